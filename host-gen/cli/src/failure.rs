//! Why a command cannot do its job.

use gramlet_gen::compile::Rejected;
use gramlet_gen::diagnostic::{Diagnostic, Sources};
use std::io::{self, Write};

pub struct Failure(pub Vec<Diagnostic>);

impl Failure {
    pub fn new(message: String) -> Self {
        Diagnostic::error(message).into()
    }

    pub fn reading(name: impl std::fmt::Display, error: &io::Error) -> Self {
        Self::new(format!("cannot read `{name}`: {error}"))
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

/// Prints errors or warnings. If standard error is closed, the status still tells.
pub fn show(sources: &Sources, diagnostics: &[Diagnostic]) {
    let _ = write!(anstream::stderr(), "{}", sources.render_styled(diagnostics));
}

/// Judges a write to standard output. A reader that has seen enough, as `head` has, is no fault.
pub fn check_output(written: io::Result<()>) -> Result<(), Failure> {
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}
