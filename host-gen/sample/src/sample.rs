//! What a sampler is asked for, and what it gives.

use crate::goal::Flaw;
use gramlet::ErrorKind;
use gramlet_gen::diagnostic::Span;
use gramlet_gen::grammar::{Framing, Grammar};

/// What a [`Sampler`](crate::Sampler) writes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The same seed gives the same messages on every machine.
    pub seed: u64,
    /// Whether to write near misses in place of right messages.
    pub near_misses: bool,
    /// How the messages will reach a parser.
    pub arrangement: Arrangement,
}

/// How messages reach a parser. Documents always come apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Arrangement {
    /// One after the other. They follow the first entry rule, and those that `then` leads to.
    #[default]
    Stream,
    /// Each to a new parser. They follow the first entry rule.
    Apart,
    /// Each to a new parser that has entered its rule, which may be any.
    EachEntry,
}

/// Whether nothing parts a grammar's messages, so that each must reach a new parser.
pub fn is_document(grammar: &Grammar) -> bool {
    matches!(grammar.framing, Framing::Document) && grammar.stuffing.is_none()
}

/// One message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sample {
    /// Its bytes on the wire, with any terminator or delimiter.
    pub bytes: Vec<u8>,
    /// The place of its rule in `messages`.
    pub entry: usize,
    /// Whether `-> _` keeps it from giving a result.
    pub is_dropped: bool,
    /// Whether it has several trees under GLL or Earley, which only a goal that needs it brings about.
    pub is_ambiguous: bool,
    /// What is wrong with it, if anything is.
    pub near_miss: Option<NearMiss>,
}

/// What is wrong with a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NearMiss {
    /// Its one flaw.
    pub flaw: Flaw,
    /// The same in words.
    pub description: String,
    /// The kind of the one error that it gives.
    pub error: ErrorKind,
}

/// A part of the grammar that no right message has reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Missed {
    /// Where it is written.
    pub span: Span,
    /// What it is, such as "this branch".
    pub description: String,
}
