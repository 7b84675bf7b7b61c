//! Runs a parser of bytes, and prints its results.

mod onlooker;
mod replay;
mod tape;
mod trees;

use super::input::Input;
use super::place::Position;
use super::printer::{Fault, Output, Printer};
use super::streams::Streams;
use super::values::JsonValues;
use super::watch::{Sight, Watch};
use crate::failure::Failure;
use gramlet::listener::Listening;
use gramlet::stream::Streaming;
use gramlet::{Code, Error, LoadError, Parser, Tables};
use gramlet_gen::script::Script;
use gramlet_gen::watch::Watched;
use onlooker::Onlooker;
use std::io;
use tape::Keep;
pub use trees::Trees;

/// The rest of a piece of input, or `None` at the end of all.
type Rest<'a, 'i> = Option<&'a mut &'i [u8]>;

/// A message that has yet to be written as JSON.
pub trait Print: FnOnce(&mut Output) -> io::Result<()> {}

impl<F: FnOnce(&mut Output) -> io::Result<()>> Print for F {}

/// A message, or an error that finds its words in the blob.
type Outcome<'t, M> = Result<M, Error<&'t [u8]>>;

/// A parser whose results can be printed.
pub trait Results {
    /// Takes input up to the next result.
    fn next(&mut self, input: Rest<'_, '_>) -> Option<Outcome<'_, impl Print>>;
}

/// Prints each result, after the steps that a follower has seen on the way to it.
pub fn parse(
    mut parser: impl Results,
    mut follower: Option<Follower<'_>>,
    input: Input<'_>,
    printer: &mut Printer,
) -> Result<(), Failure> {
    let mut take = |mut ahead: Option<&[u8]>, printer: &mut Printer| {
        let mut behind = ahead;
        let mut follow = |printer: &mut Printer, fault| {
            follower.as_mut().is_some_and(|it| it.next(behind.as_mut(), fault, printer))
        };
        while let Some(outcome) = parser.next(ahead.as_mut()) {
            follow(printer, outcome.as_ref().err().map(position));
            match outcome {
                Ok(message) => printer.value(message),
                Err(error) => print_error(&error, printer),
            }
        }
        while follow(printer, None) {}
    };
    // A port that is unplugged ends no message, but what came before it has its coverage.
    let read = input.read(printer, |piece, printer| take(Some(piece), printer));
    if read.is_ok() {
        take(None, printer);
    }
    if let Some(follower) = follower {
        follower.watch.finish(printer);
    }
    printer.flush();
    read
}

/// A second parser that is watched, while the grammar's own tables give the results.
pub struct Follower<'w> {
    onlooker: Onlooker<'w>,
    watch: Watch<'w>,
}

impl<'w> Follower<'w> {
    pub fn new(watched: &'w Watched, watch: Watch<'w>) -> Self {
        let keep = if watch.is_tracing() { Keep::Starts } else { Keep::Nothing };
        Self { onlooker: Onlooker::new(watched, keep), watch }
    }

    /// Goes on to the next result, and says whether there was one. Tables that keep the start of each
    /// token may blame another byte than the grammar's own, whose `fault` therefore counts.
    fn next(
        &mut self,
        input: Rest<'_, '_>,
        fault: Option<Position>,
        printer: &mut Printer,
    ) -> bool {
        let see = |sight| match (sight, fault) {
            (Sight::Refuse(kind, _), Some(fault)) => {
                self.watch.see(&Sight::Refuse(kind, fault), printer)
            }
            (sight, _) => self.watch.see(&sight, printer),
        };
        self.onlooker.next(input, see).is_some()
    }
}

/// A parser whose tables describe its values.
pub struct Untyped<'t> {
    parser: Parser<Tables<'t>, Streaming<Vec<u8>, &'t Streams>>,
    tables: Tables<'t>,
    names: Vec<&'t str>,
    streams: &'t Streams,
}

impl<'t> Untyped<'t> {
    pub fn new(tables: Tables<'t>, streams: &'t Streams) -> Result<Self, LoadError> {
        let parser =
            Parser::untyped(tables, Streaming::new(vec![0; tables.memory_bytes()], streams))?;
        Ok(Self { parser, tables, names: tables.names().collect(), streams })
    }
}

impl Results for Untyped<'_> {
    fn next(&mut self, input: Rest<'_, '_>) -> Option<Outcome<'_, impl Print>> {
        let Self { parser, tables, names, streams } = self;
        let result = match input {
            Some(input) => parser.feed(input),
            None => parser.finish(),
        };
        Some(result?.map(|value| {
            move |output: &mut Output| {
                let gathered = streams.take();
                let streams =
                    Vec::from_iter(gathered.iter().map(|(slot, bytes)| (*slot, &bytes[..])));
                Ok(serde_json::to_writer(output, &tables.serializable(value, names, &streams))?)
            }
        }))
    }
}

/// A parser whose events build its values.
pub struct WithActions<'t>(Listening<Tables<'t>, Vec<u8>, JsonValues<'t>>);

impl<'t> WithActions<'t> {
    pub fn new(tables: Tables<'t>, script: &'t Script) -> Self {
        Self(Listening::with(tables, vec![0; tables.memory_bytes()], JsonValues::new(script)))
    }
}

impl Results for WithActions<'_> {
    fn next(&mut self, input: Rest<'_, '_>) -> Option<Outcome<'_, impl Print>> {
        let result = match input {
            Some(input) => self.0.feed(input),
            None => self.0.finish(),
        };
        Some(result?.map(|json| |output: &mut Output| json.write(output)))
    }
}

fn print_error(error: &Error<&[u8]>, printer: &mut Printer) {
    let fault = Fault {
        code: error.code().map(|code| code.number),
        ..Fault::new(error.kind().name(), position(error), error.expected().collect())
    };
    match error.code() {
        Some(Code { number, text }) => {
            printer.error(&fault, format_args!("{error} ({number}, {text:?})"))
        }
        None => printer.error(&fault, error),
    }
}

fn position(error: &Error<&[u8]>) -> Position {
    let (line, column) = (error.line().wrapping_sub(1), error.column().wrapping_sub(1));
    Position { offset: error.offset(), line, column }
}
