//! Why a command cannot do its job.

use gramlet_gen::compile::Rejected;
use gramlet_gen::diagnostic::Diagnostic;
use std::fmt::Display;
use std::io;
use std::path::Path;

pub struct Failure(pub Vec<Diagnostic>);

impl Failure {
    pub fn new(message: String) -> Self {
        Diagnostic::error(message).into()
    }

    pub fn reading(name: impl Display, error: &io::Error) -> Self {
        Self::new(format!("cannot read `{name}`: {error}"))
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self::new(format!("cannot write `{}`: {error}", path.display()))
    }

    /// A failure that is a file's fault. The `reason` goes on from its name.
    pub fn about(path: &Path, reason: impl Display) -> Self {
        Self::new(format!("`{}` {reason}", path.display()))
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl From<Rejected> for Failure {
    fn from(rejected: Rejected) -> Self {
        Self(rejected.diagnostics)
    }
}
