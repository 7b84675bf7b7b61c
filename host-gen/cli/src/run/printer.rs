//! The lines that `gramlet run` prints.

use crate::Status;
use crate::failure::{Failure, check_output};
use std::fmt::Display;
use std::io::{self, BufWriter, StdoutLock, Write};

pub type Output = BufWriter<StdoutLock<'static>>;

/// Writes results until the output fails.
pub struct Printer {
    output: Output,
    written: io::Result<()>,
    json: bool,
    status: Status,
}

/// An error, as `--json` prints it.
#[derive(serde::Serialize)]
pub struct Fault<'a> {
    pub kind: &'static str,
    pub offset: u64,
    pub line: u32,
    pub column: u32,
    pub expected: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<i16>,
}

impl Printer {
    pub fn new(json: bool) -> Self {
        Self {
            output: BufWriter::new(io::stdout().lock()),
            written: Ok(()),
            json,
            status: Status::Fine,
        }
    }

    /// Prints the JSON that `write` writes.
    pub fn value(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) {
        self.line("ok", write);
    }

    /// Prints the lines that `write` writes, as they are.
    pub fn bare(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = write(&mut self.output);
        }
    }

    /// Prints an error. Its `words` go on from its line number.
    pub fn error(&mut self, fault: &Fault<'_>, words: impl Display) {
        let json = self.json;
        if self.written.is_ok() {
            self.status = Status::WrongInput;
        }
        self.line("error", |output| {
            if json {
                Ok(serde_json::to_writer(output, fault)?)
            } else {
                write!(output, "error: line {}, {words}", fault.line)
            }
        });
    }

    fn line(&mut self, key: &str, write: impl FnOnce(&mut Output) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = self.write_line(key, write);
        }
    }

    fn write_line(
        &mut self,
        key: &str,
        write: impl FnOnce(&mut Output) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.json {
            write!(self.output, "{{\"{key}\":")?;
        }
        write(&mut self.output)?;
        self.output.write_all(if self.json { b"}\n" } else { b"\n" })
    }

    /// Says whether the output still takes results.
    pub fn flush(&mut self) -> bool {
        if self.written.is_ok() {
            self.written = self.output.flush();
        }
        self.written.is_ok()
    }

    pub fn close(mut self) -> Result<Status, Failure> {
        self.flush();
        check_output(self.written).map(|()| self.status)
    }
}
