//! Source files, places in them, and messages about those places.

mod render;
mod sources;
mod suggest;

pub use sources::{Sources, normalize};
pub use suggest::nearest;

index_vec::define_index_type! {
    /// A grammar's file, or one that it imports.
    pub struct FileId = u32;
}

/// A stretch of bytes in a source file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    /// The file.
    pub file: FileId,
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of a later one in the same file.
    pub fn to(self, later: Self) -> Self {
        Self { end: later.end.max(self.start), ..self }
    }
}

/// Something wrong with a grammar, or suspect.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    is_warning: bool,
    message: String,
    labels: Vec<(Span, String)>,
    notes: Vec<String>,
    help: Option<String>,
}

impl Diagnostic {
    /// An error with its cause.
    pub fn error(message: impl Into<String>) -> Self {
        let (labels, notes) = Default::default();
        Self { is_warning: false, message: message.into(), labels, notes, help: None }
    }

    /// A warning with its cause. It does not keep a grammar from being used.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::error(message).into_warning()
    }

    /// The same, where the grammar can be used all the same.
    pub fn into_warning(self) -> Self {
        Self { is_warning: true, ..self }
    }

    /// An error with its cause and its place.
    pub fn at(span: Span, message: impl Into<String>) -> Self {
        Self::error(message).label(span, "")
    }

    /// The cause, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The main place, if it has one.
    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|&(span, _)| span)
    }

    /// What to change, if it says.
    pub fn fix(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// Points at a place. The first is the main one.
    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push((span, text.into()));
        self
    }

    /// Adds a fact, such as an input that shows the fault.
    pub fn note(mut self, text: impl Into<String>) -> Self {
        self.notes.push(text.into());
        self
    }

    /// Says what to change, if there is anything to say.
    pub fn help_if(self, text: Option<impl Into<String>>) -> Self {
        Self { help: text.map(Into::into).or(self.help), ..self }
    }

    /// Says what to change.
    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help = Some(text.into());
        self
    }
}
