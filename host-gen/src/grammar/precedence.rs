//! How tightly tokens bind.

use super::{Grammar, Lexeme, Token};
use std::collections::HashMap;

index_vec::define_index_type! {
    /// A precedence level of a [`Grammar`]. A higher one binds tighter.
    pub struct LevelId = u32;
}

/// `left "+" "-";`
#[derive(Clone, Debug)]
pub struct Level {
    /// What happens between two tokens of this level.
    pub associativity: Associativity,
    /// Its tokens. No lexeme is on two levels. A name that serves only `prec` is
    /// [`Lexeme::External`].
    pub tokens: Vec<Token>,
}

/// How `a + b + c` groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Associativity {
    /// As `(a + b) + c`.
    Left,
    /// As `a + (b + c)`.
    Right,
    /// It is a syntax error.
    Nonassociative,
    /// It is a conflict, as under Bison's `%precedence`.
    Unspecified,
}

/// The precedence of a token or a production.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Precedence {
    /// Its level.
    pub level: LevelId,
    /// That of the level.
    pub associativity: Associativity,
}

impl Lexeme {
    /// What a level names to rank it. `text` and `stream` go by their pattern.
    pub fn ranked(&self) -> Self {
        match self {
            Self::Text(pattern, _) | Self::Stream(pattern) => Self::Pattern(pattern.clone()),
            _ => self.clone(),
        }
    }
}

impl Grammar {
    /// The precedence of each lexeme that has one.
    pub fn precedences(&self) -> HashMap<&Lexeme, Precedence> {
        let levels = self.levels.iter_enumerated();
        levels
            .flat_map(|(level, Level { associativity, tokens })| {
                let precedence = Precedence { level, associativity: *associativity };
                tokens.iter().map(move |token| (&token.lexeme, precedence))
            })
            .collect()
    }
}
