//! What a protocol calls its errors.

use super::{ExpressionKind, Framing, Grammar, Lexeme};
use crate::scanner::Dfa;
use gramlet::expected::Cause;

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
        let lone_ends = self.alternatives().filter_map(|it| match &it.expression.kind {
            ExpressionKind::Token(token) if it.sequel.ends_itself => Some(token),
            _ => None,
        });
        let terminator =
            if let Framing::Terminated(token) = &self.framing { Some(&**token) } else { None };
        let tokens: Vec<_> = lone_ends.chain(terminator).collect();
        let ends = |byte: u8| {
            tokens.iter().any(|token| match &token.lexeme {
                Lexeme::Literal(bytes) => bytes[..] == [byte],
                Lexeme::Pattern(it) => {
                    Dfa::new(&it.0).is_some_and(|dfa| dfa.next(Dfa::START, byte).is_some())
                }
                _ => false,
            })
        };
        let mut codes = self.codes.clone();
        if !codes.is_empty() {
            let text = (0..0x80).filter(|&byte| ends(byte)).map(char::from).collect();
            codes.push(ErrorCode { cause: Cause::Ending, number: 0, text });
        }
        codes
    }
}
