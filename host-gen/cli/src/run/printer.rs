//! The lines that `gramlet run`, `forest` and `paths` print.

use super::excerpt::{BYTES_AFTER, Recent};
use super::place::Position;
use crate::Status;
use crate::failure::Failure;
use crate::output::check_output;
use indicatif::ProgressBar;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

/// Lines that wait to be written. Only whole lines are, so that a progress bar cuts none.
pub type Output = Vec<u8>;

/// How much may wait.
const OUTPUT_BYTES: usize = 64 << 10;

/// Writes results until the output fails.
pub struct Printer {
    output: Output,
    written: io::Result<()>,
    json: bool,
    status: Status,
    recent: Recent,
    progress: Option<ProgressBar>,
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

impl<'a> Fault<'a> {
    /// One with no code. People count its line and column from 1.
    pub fn new(kind: &'static str, position: Position, expected: Vec<&'a str>) -> Self {
        let [line, column] = [position.line, position.column].map(|it| it.wrapping_add(1));
        Self { kind, offset: position.offset, line, column, expected, code: None }
    }
}

impl Printer {
    pub fn new(json: bool) -> Self {
        Self {
            output: Output::new(),
            written: Ok(()),
            json,
            status: Status::Fine,
            recent: Recent::default(),
            progress: None,
        }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Takes the next piece of the input before it is parsed, so that errors can show their line.
    pub fn remember(&mut self, piece: &[u8]) {
        self.recent.push(piece);
    }

    /// The same for an input that is all in memory, as far as an error at this offset needs.
    pub fn remember_up_to(&mut self, input: &[u8], offset: usize) {
        let end = input.len().min(offset + BYTES_AFTER);
        self.recent.push(input.get(self.recent.end() as usize..end).unwrap_or_default());
    }

    /// Keeps the output clear of this bar.
    pub fn make_room_for(&mut self, progress: &ProgressBar) {
        self.progress = Some(progress.clone());
    }

    /// Prints the JSON that `write` writes.
    pub fn value(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) {
        match self.json {
            true => self.bare(|output| keyed(output, "ok", write)),
            false => self.bare(|output| write(output).map(|()| output.push(b'\n'))),
        }
    }

    /// Prints the lines that `write` writes, as they are.
    pub fn bare(&mut self, write: impl FnOnce(&mut Output) -> io::Result<()>) {
        if self.written.is_ok() {
            self.written = write(&mut self.output);
        }
        if self.output.len() >= OUTPUT_BYTES {
            self.flush();
        }
    }

    /// Prints an error. Its `words` go on from its line number.
    pub fn error(&mut self, fault: &Fault<'_>, words: impl Display) {
        if self.written.is_ok() {
            self.status = Status::WrongInput;
        }
        if self.json {
            return self.object("error", fault);
        }
        let excerpt = self.recent.excerpt(fault.offset, fault.column).unwrap_or_default();
        self.bare(|output| write!(output, "error: line {}, {words}\n{excerpt}", fault.line));
    }

    /// Prints `{"key": value}`.
    pub fn object(&mut self, key: &str, value: &impl serde::Serialize) {
        self.bare(|output| keyed(output, key, |output| Ok(serde_json::to_writer(output, value)?)));
    }

    /// Says whether the output still takes results.
    pub fn flush(&mut self) -> bool {
        if self.written.is_ok() && !self.output.is_empty() {
            let mut stdout = io::stdout().lock();
            let is_in_the_way = stdout.is_terminal();
            let mut write = || stdout.write_all(&self.output).and_then(|()| stdout.flush());
            self.written = match &self.progress {
                Some(progress) if is_in_the_way => progress.suspend(write),
                _ => write(),
            };
        }
        self.output.clear();
        self.written.is_ok()
    }

    pub fn close(mut self) -> Result<Status, Failure> {
        self.flush();
        check_output(self.written).map(|()| self.status)
    }
}

fn keyed(
    output: &mut Output,
    key: &str,
    write: impl FnOnce(&mut Output) -> io::Result<()>,
) -> io::Result<()> {
    for part in ["{\"", key, "\":"] {
        output.extend_from_slice(part.as_bytes());
    }
    write(output)?;
    output.write_all(b"}\n")
}
