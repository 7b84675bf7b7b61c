//! `gramlet run`

mod byte_tree;
mod json;
mod printer;
mod streams;
mod tokens;
mod tree;
mod values;
mod vocabulary;
mod words;

use crate::Status;
use crate::failure::Failure;
use crate::general;
use crate::load::{Legend, Source};
use byte_tree::ByteTree;
use gramlet::listener::{Listener, Listening};
use gramlet::stream::Streaming;
use gramlet::{Code, Error, LoadError, Parser, Tables, Value};
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::tokens::Purpose;
use json::Json;
use printer::Output;
pub use printer::{Fault, Printer};
use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use streams::Streams;
use tokens::Messages;
pub use tree::JsonTree;
pub use values::JsonValues;
pub use vocabulary::Vocabulary;
pub use words::{Position, Words};

const BUFFER_BYTES: usize = 64 << 10;

/// Parse input with the runtime that firmware uses, and print a line for each result
#[derive(clap::Args)]
#[command(after_help = "Example: echo 'led 3 on' | gramlet run console.gram")]
pub struct Run {
    #[command(flatten)]
    source: Source,
    /// The file to parse, or - for standard input
    #[arg(default_value = "-")]
    input: PathBuf,
    /// Feed the parser at most N bytes at a time
    #[arg(long, value_name = "N")]
    chunk: Option<NonZeroUsize>,
    /// Print the concrete tree, ["rule", child, …], with tokens as their text
    #[arg(long)]
    tree: bool,
    /// Print {"ok": …} and {"error": …}
    #[arg(long)]
    json: bool,
}

impl Run {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let purpose = if self.tree { Purpose::Tree } else { Purpose::Verdict };
        let (blob, legend) = self.source.blob(sources, purpose)?;
        let mut printer = Printer::new(self.json);
        match legend {
            Legend::None if self.source.tokens => self.parse_tokens(&blob, &mut printer)?,
            Legend::None => self.parse_bytes(&blob, &mut printer)?,
            Legend::Values(script) => {
                self.listen(&blob, JsonValues::new(&script), |_, _| {}, &mut printer)?
            }
            Legend::Tree(nodes) => {
                self.listen(&blob, ByteTree::new(&nodes), ByteTree::remember, &mut printer)?
            }
            Legend::Forest(parts) => general::run(
                &parts.0,
                &parts.1,
                self.source.tokens,
                self.tree,
                &self.input,
                &mut printer,
            )?,
        }
        printer.close()
    }

    fn parse_bytes(&self, blob: &[u8], printer: &mut Printer) -> Result<(), Failure> {
        let streams = Streams::default();
        let parser = Tables::load(blob).and_then(|tables| {
            Parser::untyped(tables, Streaming::new(vec![0; tables.memory_bytes()], &streams))
        });
        let mut parser = parser.map_err(|error| self.cannot_load(error))?;
        let write = |output: &mut Output, value: Value<'_>| streams.write_message(output, value);
        self.read(printer, |mut piece, printer| {
            while let Some(result) = parser.feed(&mut piece) {
                print(printer, result, write);
            }
        })?;
        while let Some(result) = parser.finish() {
            print(printer, result, write);
        }
        Ok(())
    }

    /// Prints what a listener makes of the input, each piece of which it is first told of.
    fn listen<L: Listener<Message = Json>>(
        &self,
        blob: &[u8],
        listener: L,
        tell: impl Fn(&mut L, &[u8]),
        printer: &mut Printer,
    ) -> Result<(), Failure> {
        let tables = Tables::load(blob).map_err(|error| self.cannot_load(error))?;
        let mut parser = Listening::with(tables, vec![0; tables.memory_bytes()], listener);
        self.read(printer, |mut piece, printer| {
            tell(parser.listener(), piece);
            while let Some(result) = parser.feed(&mut piece) {
                print(printer, result, |output, json| json.write(output));
            }
        })?;
        while let Some(result) = parser.finish() {
            print(printer, result, |output, json| json.write(output));
        }
        Ok(())
    }

    fn parse_tokens(&self, blob: &[u8], printer: &mut Printer) -> Result<(), Failure> {
        let tables =
            gramlet::tokens::Tables::load(blob).map_err(|error| self.cannot_load(error))?;
        if self.tree && !tables.contents().program.has_tree {
            return Err(self
                .source
                .refuse("leaves out rules of the tree; run its grammar instead"));
        }
        let mut messages =
            Messages::new(tables, self.tree).map_err(|error| self.cannot_load(error))?;
        let mut words = Words::default();
        self.read(printer, |piece, printer| {
            for word in piece.iter().filter_map(|&byte| words.push(byte)) {
                messages.push(&word, printer);
            }
        })?;
        if let Some(word) = words.take() {
            messages.push(&word, printer);
        }
        messages.finish(words.position(), printer);
        Ok(())
    }

    /// Gives `feed` the input in chunks, for as long as the output takes results.
    fn read(
        &self,
        printer: &mut Printer,
        mut feed: impl FnMut(&[u8], &mut Printer),
    ) -> Result<(), Failure> {
        let unreadable = |error| Failure::reading(self.input.display(), &error);
        let mut input = open(&self.input).map_err(unreadable)?;
        let mut buffer = vec![0; BUFFER_BYTES];
        let chunk = self.chunk.map_or(BUFFER_BYTES, NonZeroUsize::get);
        // Flushing before each read shows the results of a serial port or a keyboard at once.
        while printer.flush() {
            match input.read(&mut buffer) {
                Ok(0) => break,
                Ok(length) => buffer[..length].chunks(chunk).for_each(|piece| feed(piece, printer)),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(unreadable(error)),
            }
        }
        Ok(())
    }

    fn cannot_load(&self, error: LoadError) -> Failure {
        Failure::new(format!("cannot load `{}`: {error}", self.source.path.display()))
    }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// Prints a message or an error. Untyped errors find their words in the blob.
fn print<T>(
    printer: &mut Printer,
    result: Result<T, Error<&[u8]>>,
    write: impl FnOnce(&mut Output, T) -> io::Result<()>,
) {
    match result {
        Ok(value) => printer.value(|output| write(output, value)),
        Err(error) => {
            let fault = Fault {
                kind: error.kind().name(),
                offset: error.offset(),
                line: error.line(),
                column: error.column(),
                expected: error.expected().collect(),
                code: error.code().map(|code| code.number),
            };
            match error.code() {
                Some(Code { number, text }) => {
                    printer.error(&fault, format!("{error} ({number}, {text:?})"))
                }
                None => printer.error(&fault, error),
            }
        }
    }
}
