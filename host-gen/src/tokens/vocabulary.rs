//! The tokens that words stand for.

use gramlet::tokens::TokenId;
use std::collections::HashMap;

/// No tables have this token, so it is always refused.
const UNKNOWN: TokenId = TokenId(u16::MAX);

/// Tokens may share a word, as `u8` and `u8(hex)` do.
pub struct Vocabulary<'t>(HashMap<&'t [u8], Vec<TokenId>>);

impl<'t> Vocabulary<'t> {
    /// The vocabulary of tables that have these words.
    pub fn new(words: impl Iterator<Item = (TokenId, &'t str)>) -> Self {
        let mut tokens: HashMap<_, Vec<_>> = HashMap::new();
        for (token, word) in words {
            tokens.entry(word.as_bytes()).or_default().push(token);
        }
        Self(tokens)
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
