//! The real runtime, which has the last word on each draft.

mod bytes;
mod forest;
mod reading;
mod tokens;

use gramlet::ErrorKind;
use gramlet_gen::compile::{self, Rejected};
use gramlet_gen::general::{self, Form, Scanner};
use gramlet_gen::grammar::{Grammar, Lexeme, Token};
use gramlet_gen::source::Input;
use gramlet_gen::tokens::Purpose;
use gramlet_gen::watch::Watched;
pub use reading::Reading;
use std::sync::OnceLock;

/// What some input gives, up to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Results {
    pub messages: usize,
    pub errors: usize,
    /// Right messages that have several trees, under GLL or Earley.
    pub forests: usize,
}

impl Results {
    pub const NONE: Self = Self { messages: 0, errors: 0, forests: 0 };
    pub const MESSAGE: Self = Self { messages: 1, ..Self::NONE };
    pub const ERROR: Self = Self { errors: 1, ..Self::NONE };
    pub const FOREST: Self = Self { forests: 1, ..Self::NONE };

    fn combine(self, other: Self, operation: fn(usize, usize) -> usize) -> Self {
        Self {
            messages: operation(self.messages, other.messages),
            errors: operation(self.errors, other.errors),
            forests: operation(self.forests, other.forests),
        }
    }

    fn and(self, other: Self) -> Self {
        self.combine(other, usize::saturating_add)
    }

    fn less(self, other: Self) -> Self {
        self.combine(other, usize::saturating_sub)
    }
}

/// An entry rule is known by its place in `messages`.
pub trait Judge {
    /// What a new parser makes of the bytes, and the kind of its first error.
    fn alone(&mut self, entry: usize, bytes: &[u8]) -> (Results, Option<ErrorKind>);

    /// How it reads them, unless the grammar is too large to be watched.
    fn reading(&mut self, entry: usize, bytes: &[u8]) -> Option<Reading<'_>>;

    /// Adds the bytes to the stream, if they give these results there, and
    /// if a right message, the `probe`, would still be read after them.
    fn admit(&mut self, bytes: &[u8], results: Results, _probe: Option<&[u8]>) -> bool {
        self.alone(0, bytes).0 == results
    }
}

/// What a grammar's judge runs on.
pub enum Tables {
    /// The blob that firmware gets, and one that tells its tokens, which near misses never need.
    Bytes(Vec<u8>, Box<OnceLock<Option<Watched>>>),
    Tokens(gramlet_gen::tokens::Compiled),
    /// It takes words if it has no scanner.
    Automata(Box<general::Compiled>, Option<Box<Scanner>>),
}

impl Tables {
    pub fn new(grammar: &Grammar, input: Input) -> Result<Self, Rejected> {
        let takes_words = input == Input::Tokens
            || grammar.tokens().any(|it| matches!(it.lexeme, Lexeme::External(_)));
        Ok(if grammar.algorithm.is_general() {
            let compiled = general::compile(grammar, Form::Minimal)?;
            let scanner = (!takes_words).then(|| Scanner::new(grammar, &compiled).map(Box::new));
            let scanner = scanner.transpose()?;
            Self::Automata(compiled.into(), scanner)
        } else if takes_words {
            Self::Tokens(gramlet_gen::tokens::compile(grammar, Purpose::Tree)?)
        } else {
            Self::Bytes(compile::compile(grammar)?.blob, Box::default())
        })
    }

    /// The tokens whose words the parser takes, unless it takes bytes.
    pub fn words(&self) -> Option<&[Token]> {
        match self {
            Self::Tokens(compiled) => Some(&compiled.tokens),
            Self::Automata(compiled, None) => Some(&compiled.tokens),
            _ => None,
        }
    }

    pub fn judge<'t>(&'t self, grammar: &'t Grammar) -> Box<dyn Judge + 't> {
        match self {
            Self::Bytes(blob, watched) => Box::new(bytes::Bytes::new(grammar, blob, watched)),
            Self::Tokens(compiled) => Box::new(tokens::Tokens::new(grammar, compiled)),
            Self::Automata(compiled, scanner) => {
                Box::new(forest::Forest::new(grammar, compiled, scanner.as_deref()))
            }
        }
    }
}

const LOADS: &str = "tables that were just made load";

fn words(bytes: &[u8]) -> Vec<&[u8]> {
    bytes.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).collect()
}
