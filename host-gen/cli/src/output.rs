//! What commands print or write.

use crate::failure::Failure;
use gramlet_gen::diagnostic::{Diagnostic, Sources};
use std::io::{self, Write};
use std::path::Path;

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

/// Refuses a file for the output that the command reads from: the grammar's, or its `input`.
pub fn protect(
    output: Option<&Path>,
    sources: &Sources,
    input: Option<&Path>,
) -> Result<(), Failure> {
    if let Some(path) = output.and_then(|it| it.canonicalize().ok())
        && sources.paths().chain(input).any(|read| read.canonicalize().is_ok_and(|it| it == path))
    {
        return Err(Failure::about(&path, "is a file that this command reads; choose another"));
    }
    Ok(())
}
