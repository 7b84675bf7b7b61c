//! What commands print.

use crate::failure::Failure;
use gramlet_gen::diagnostic::{Diagnostic, Sources};
use std::io::{self, Write};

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

/// Writes a value as one line of JSON.
pub fn write_json(mut output: impl Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut output, value)?;
    writeln!(output)
}
