//! Turns words into the input of an image whose parser takes tokens: a byte for each call.

use super::host::Results;
use crate::failure::Failure;
use crate::run::{Audience, Messages, Outcome, Word};
use gramlet::tokens::{Tables, TokenId};
use gramlet_gen::grammar::Grammar;
use gramlet_gen::tokens::Compiled;

/// The most kinds of tokens. The number 0 ends a message.
pub const MOST_KINDS: usize = u8::MAX as usize;

#[derive(Default)]
struct Calls {
    numbers: Vec<u8>,
    results: Results,
    /// The line, from 0, of the first word that no parser can be given.
    stranger: Option<u32>,
}

impl Audience for Calls {
    fn outcome(&mut self, token: TokenId, word: &Word, outcome: Outcome<'_>) {
        match u8::try_from(token.0) {
            Ok(number) => self.numbers.push(number),
            Err(_) => self.stranger = self.stranger.or(Some(word.position.line)),
        }
        if token == TokenId::END || outcome.is_err() {
            self.results.count(outcome.is_ok());
        }
    }
}

/// The calls that `gramlet run --tokens` would make, and what they give on this machine.
pub fn of(
    grammar: &Grammar,
    compiled: &Compiled,
    words: &[u8],
) -> Result<(Vec<u8>, Results), Failure> {
    let mut messages = Tables::load(&compiled.blob)
        .and_then(|it| Messages::new(it, Some((grammar, &compiled.tokens))))
        .expect("the generator writes a valid blob");
    let mut calls = Calls::default();
    messages.feed(words, &mut calls);
    messages.finish(&mut calls);
    match calls.stranger {
        Some(line) => Err(Failure::new(format!(
            "line {} has a word that is no token; `gramlet run --tokens` shows it",
            line + 1
        ))),
        None if calls.numbers.is_empty() => Err(Failure::new("the input has no message".into())),
        None => Ok((calls.numbers, calls.results)),
    }
}
