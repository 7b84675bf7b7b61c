//! Ways to word and gather errors that all stages of the notation share.

use super::limits;
use crate::diagnostic::{Diagnostic, Span};

/// The errors of a stage that goes on after a fault, so that one run reports several.
#[derive(Default)]
pub struct Errors(Vec<Diagnostic>);

impl Errors {
    /// Whether further errors would be dropped, so that looking for them is wasted work.
    pub fn is_full(&self) -> bool {
        self.0.len() >= limits::ERRORS
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, error: Diagnostic) {
        if !self.is_full() {
            self.0.push(error);
        }
    }

    /// Does one step, unless there are errors enough, and keeps its error.
    pub fn attempt<T>(&mut self, step: impl FnOnce() -> Result<T, Diagnostic>) -> Option<T> {
        if self.is_full() {
            return None;
        }
        step().map_err(|error| self.push(error)).ok()
    }

    /// Fails if there is any error, with all of them in the order of the source.
    pub fn finish(mut self) -> Result<(), Vec<Diagnostic>> {
        self.0.sort_by_key(Diagnostic::span);
        if self.0.is_empty() { Ok(()) } else { Err(self.0) }
    }
}

/// One of the [`limits`] is passed.
pub fn beyond_limit(span: Span, message: &str, limit: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::at(span, message).note(format!("the limit is {limit}"))
}

/// Something that may be written once stands twice.
pub fn repeated(message: impl Into<String>, first: Span, again: Span) -> Diagnostic {
    Diagnostic::error(message).label(again, "again here").label(first, "first here")
}
