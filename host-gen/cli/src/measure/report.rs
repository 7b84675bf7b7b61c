//! Prints the figures.

use super::Form;
use super::host::Results;
use crate::output::write_json;
use gramlet_measure::{Build, Core, Cost, Feed, StandIn};
use serde::Serialize;
use std::io::{self, Write};

#[derive(Serialize)]
pub struct Report {
    pub cpu: Core,
    pub build: Build,
    #[serde(flatten)]
    pub length: Length,
    pub messages: u32,
    pub errors: u32,
    pub rows: Vec<Row>,
    pub notes: Vec<&'static str>,
}

/// How much input there is. The end of a message counts as a token.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Length {
    Bytes(usize),
    Tokens(usize),
}

/// The figures of one image.
#[derive(Serialize)]
pub struct Row {
    form: Form,
    method: &'static str,
    chunk: usize,
    #[serde(flatten)]
    cost: Cost,
}

impl Row {
    pub fn new(form: Form, feed: Feed, cost: Cost) -> Self {
        let method = match feed {
            Feed::Push | Feed::Tokens => "push",
            Feed::Pulled(_) => "feed",
            Feed::Chunks(_) => "feed_with",
        };
        Self { form, method, chunk: feed.chunk_length(), cost }
    }
}

/// What a reader must know to judge the figures.
pub fn notes(stand_in: &StandIn, results: &Results, is_too_large: bool) -> Vec<&'static str> {
    let stand_in = match stand_in {
        StandIn::None => None,
        StandIn::Sink => Some("streams go to a sink that does nothing; yours adds its own cost"),
        StandIn::Actions(_) => {
            Some("the actions do nothing, and their values take no RAM; yours add their own cost")
        }
    };
    let finish = "the last result waits for the end of input, so the figures include `finish`";
    let errors = "the figures include the wrong input, which `gramlet run` shows";
    let notes = [
        stand_in,
        results.needs_finish.then_some(finish),
        (results.errors > 0).then_some(errors),
        is_too_large.then_some("the grammar is too large to fold"),
    ];
    notes.into_iter().flatten().collect()
}

impl Report {
    pub fn write(&self, output: &mut impl Write, as_json: bool) -> io::Result<()> {
        if as_json {
            return write_json(output, self);
        }
        let Self { messages, errors, .. } = self;
        let (unit, length) = match self.length {
            Length::Bytes(length) => ("byte", length),
            Length::Tokens(length) => ("token", length),
        };
        writeln!(output, "{}, built for {}", self.cpu.title(), self.build.name())?;
        writeln!(output, "{unit}s: {length}, messages: {messages}, errors: {errors}\n")?;
        writeln!(output, "                                  bytes   instructions per {unit}")?;
        writeln!(output, "form    method            flash     RAM     mean    worst  at offset")?;
        for Row { form, method, chunk, cost } in &self.rows {
            let form = if *form == Form::Folded { "folded" } else { "tables" };
            let method =
                if *method == "push" { method.to_string() } else { format!("{method} {chunk}") };
            let Cost { flash, ram, mean, worst, worst_offset, .. } = cost;
            writeln!(
                output,
                "{form}  {method:15} {flash:7} {ram:7} {mean:8.1} {worst:8.1} {worst_offset:10}"
            )?;
        }
        self.notes.iter().try_for_each(|note| writeln!(output, "note: {note}"))
    }
}
