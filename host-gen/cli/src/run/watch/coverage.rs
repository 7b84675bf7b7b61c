//! Which alternatives right messages have reached.

use super::alternatives::{Alternative, AlternativeId, Alternatives};
use crate::run::excerpt::visible;
use crate::run::printer::Printer;
use index_vec::{IndexVec, index_vec};
use std::io::Write;

const TEXT_COLUMNS: usize = 72;

pub struct Coverage {
    is_reached: IndexVec<AlternativeId, bool>,
    /// Those that only the message under way has reached.
    fresh: Vec<AlternativeId>,
}

#[derive(serde::Serialize)]
struct Summary<'a> {
    reached: usize,
    alternatives: usize,
    missed: Vec<&'a Alternative<'a>>,
}

impl Coverage {
    pub fn new(alternatives: &Alternatives<'_>) -> Self {
        Self { is_reached: index_vec![false; alternatives.all.len()], fresh: Vec::new() }
    }

    pub fn reach(&mut self, way: &[AlternativeId]) {
        let is_new = |id: &AlternativeId| !std::mem::replace(&mut self.is_reached[*id], true);
        self.fresh.extend(way.iter().copied().filter(is_new));
    }

    /// Ends a message. A wrong one has reached nothing.
    pub fn settle(&mut self, is_right: bool) {
        self.fresh.drain(..).for_each(|id| self.is_reached[id] = is_right);
    }

    pub fn print(&self, alternatives: &Alternatives<'_>, printer: &mut Printer) {
        let all = alternatives.all.iter().zip(&self.is_reached);
        let missed = Vec::from_iter(all.filter(|(_, is_reached)| !**is_reached).map(|it| it.0));
        let (reached, alternatives) = (self.is_reached.len() - missed.len(), self.is_reached.len());
        if printer.is_json() {
            return printer.object("coverage", &Summary { reached, alternatives, missed });
        }
        for Alternative { rule, file, line, column, text, .. } in missed {
            let text = match text.is_empty() {
                true => "the empty alternative".into(),
                false => visible(text.as_bytes(), TEXT_COLUMNS),
            };
            printer.bare(|output| {
                writeln!(output, "{file}:{line}:{column}: missed in `{rule}`: {text}")
            });
        }
        printer
            .bare(|output| writeln!(output, "coverage: {reached} of {alternatives} alternatives"));
    }
}
