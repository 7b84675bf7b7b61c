//! The alternatives of a grammar, each with its place and its text.

use gramlet_gen::diagnostic::{FileId, Sources, Span};
use gramlet_gen::grammar::{Name, Rule};
use index_vec::IndexVec;
use std::collections::HashMap;

index_vec::define_index_type! {
    pub struct AlternativeId = u32;
}

/// An alternative of a rule or a group, an optional item, or a member of a group in any order.
#[derive(serde::Serialize)]
pub struct Alternative<'g> {
    pub rule: &'g str,
    pub file: String,
    pub line: usize,
    /// In characters.
    pub column: usize,
    /// On one line.
    pub text: String,
    #[serde(skip)]
    pub label: Option<&'g str>,
}

pub struct Alternatives<'g> {
    pub all: IndexVec<AlternativeId, Alternative<'g>>,
    sources: &'g Sources,
    line_starts: HashMap<FileId, Vec<usize>>,
    /// By the place of a rule's name, and their number in it. The copy of a rule that `tight` makes
    /// thus shares those of the rule.
    known: HashMap<(Span, usize), AlternativeId>,
}

impl<'g> Alternatives<'g> {
    pub fn new(sources: &'g Sources) -> Self {
        Self { all: IndexVec::new(), sources, line_starts: HashMap::new(), known: HashMap::new() }
    }

    /// The alternative with this number in its rule.
    pub fn add(
        &mut self,
        rule: &'g Rule,
        number: usize,
        span: Span,
        label: Option<&'g Name>,
    ) -> AlternativeId {
        *self.known.entry((rule.name.span, number)).or_insert_with(|| {
            let text = self.sources.text(span.file);
            let starts = self.line_starts.entry(span.file).or_insert_with(|| {
                [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
            });
            let line = starts.partition_point(|&start| start <= span.start);
            self.all.push(Alternative {
                rule: &rule.name.text,
                file: self.sources.path(span.file).display().to_string(),
                line,
                column: text[starts[line - 1]..span.start].chars().count() + 1,
                text: Vec::from_iter(self.sources.slice(span).lines().map(str::trim)).join(" "),
                label: label.map(|label| &*label.text),
            })
        })
    }
}
