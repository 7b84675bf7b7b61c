//! The tokens that words stand for.

use crate::grammar::{Grammar, Token};
use gramlet::tokens::TokenId;
use std::collections::HashMap;

/// No tables have this token, so it is always refused.
const UNKNOWN: TokenId = TokenId(u16::MAX);

/// Tokens may share a word, as `u8` and `u8(hex)` do.
pub struct Vocabulary(HashMap<Vec<u8>, Vec<TokenId>>);

impl Vocabulary {
    /// The vocabulary of tables that have these words.
    pub fn new<'t>(words: impl Iterator<Item = (TokenId, &'t str)>) -> Self {
        let mut vocabulary = Self(HashMap::new());
        words.for_each(|(token, word)| vocabulary.add(token, word));
        vocabulary
    }

    /// Adds the words that tables lack. Readers that differ only in their type, as `u8` and `u16` do,
    /// are one token, of which those keep one word. `tokens` are the tables', from number 1 on.
    pub fn with_readers(mut self, grammar: &Grammar, tokens: &[Token]) -> Self {
        let numbers: HashMap<_, _> = tokens.iter().map(|it| &it.lexeme).zip(1..).collect();
        for token in grammar.tokens().filter(|token| token.reading.is_some()) {
            if let Some(&number) = numbers.get(&token.lexeme) {
                self.add(TokenId(number), &token.word());
            }
        }
        self
    }

    fn add(&mut self, token: TokenId, word: &str) {
        let tokens = self.0.entry(word.into()).or_default();
        if !tokens.contains(&token) {
            tokens.push(token);
        }
    }

    /// All that a word can stand for. A literal may be in quotes, as in its grammar.
    pub fn tokens(&self, word: &[u8]) -> &[TokenId] {
        let unquoted = || match word {
            [open @ (b'\'' | b'"'), spelling @ .., close] if open == close => self.0.get(spelling),
            _ => None,
        };
        self.0.get(word).or_else(unquoted).map_or(&[], Vec::as_slice)
    }

    /// The one that it stands for where a parser `expects` these.
    pub fn token(&self, word: &[u8], mut expects: impl FnMut(TokenId) -> bool) -> TokenId {
        match *self.tokens(word) {
            [] => UNKNOWN,
            [only] => only,
            ref several @ [first, ..] => {
                several.iter().copied().find(|&it| expects(it)).unwrap_or(first)
            }
        }
    }
}
