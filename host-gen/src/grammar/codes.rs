//! What a protocol calls its errors.

use super::{ExpressionKind, Framing, Grammar, Lexeme};
use crate::scanner::Dfa;
use gramlet::expected::Cause;
use std::collections::BTreeSet;

/// `error range -222 "Data out of range";`
#[derive(Clone, Debug)]
pub struct ErrorCode {
    /// The errors that have it.
    pub cause: Cause,
    /// Its number.
    pub number: i16,
    /// Its words, in at most 255 bytes.
    pub text: String,
}

impl Grammar {
    /// Its codes, and if it has any, the entry that lists the bytes which end a message by themselves.
    pub fn codes_with_endings(&self) -> Vec<ErrorCode> {
        if self.codes.is_empty() {
            return Vec::new();
        }
        let lone_ends = self.alternatives().filter_map(|it| match &it.expression.kind {
            ExpressionKind::Token(token) if it.sequel.ends_itself => Some(token),
            _ => None,
        });
        let terminator =
            if let Framing::Terminated(token) = &self.framing { Some(&**token) } else { None };
        let mut endings = BTreeSet::<u8>::new();
        for token in lone_ends.chain(terminator) {
            match &token.lexeme {
                Lexeme::Literal(bytes) if bytes.len() == 1 => endings.extend(bytes),
                Lexeme::Pattern(pattern) if let Some(dfa) = Dfa::new(&pattern.0) => {
                    endings.extend((0..=u8::MAX).filter(|&it| dfa.next(Dfa::START, it).is_some()));
                }
                _ => {}
            }
        }
        let text = endings.into_iter().filter(u8::is_ascii).map(char::from).collect();
        [&self.codes[..], &[ErrorCode { cause: Cause::Ending, number: 0, text }]].concat()
    }
}
