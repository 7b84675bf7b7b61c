//! Errors for the parts of a grammar that some kinds of parser cannot have.

use super::{Alternative, Grammar, Sequel, Stuffing};
use crate::diagnostic::{Diagnostic, Span};

impl Grammar {
    /// Fails if a rule in use has a sequel, which `obstacle` rules out.
    pub fn refuse_sequels(&self, obstacle: &str) -> Result<(), Diagnostic> {
        self.refuse_alternatives(obstacle, |alternative| match alternative.sequel {
            Sequel { is_dropped: true, .. } => Some("-> _"),
            Sequel { ends_itself: true, .. } => Some("end"),
            Sequel { next_rule, .. } => next_rule.map(|_| "then"),
        })
    }

    /// Fails if a rule in use has an `else`, which `obstacle` rules out.
    pub fn refuse_fallbacks(&self, obstacle: &str) -> Result<(), Diagnostic> {
        self.refuse_alternatives(obstacle, |alternative| alternative.is_fallback.then_some("else"))
    }

    /// Fails if messages are in stuffed frames, which `obstacle` rules out.
    pub fn refuse_stuffing(&self, obstacle: &str) -> Result<(), Diagnostic> {
        let spelling = self.stuffing.map(|stuffing| match stuffing {
            Stuffing::Slip => "in slip",
            Stuffing::Cobs => "in cobs",
        });
        refuse(self.entry_span, spelling, obstacle)
    }

    fn refuse_alternatives(
        &self,
        obstacle: &str,
        find: impl Fn(&Alternative) -> Option<&'static str>,
    ) -> Result<(), Diagnostic> {
        self.alternatives().try_for_each(|it| refuse(it.expression.span, find(it), obstacle))
    }
}

fn refuse(span: Span, spelling: Option<&str>, obstacle: &str) -> Result<(), Diagnostic> {
    let Some(spelling) = spelling else { return Ok(()) };
    Err(Diagnostic::at(span, format!("`{spelling}` cannot go with {obstacle}")))
}
