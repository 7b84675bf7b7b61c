//! Tokens: what each matches, and the value that it reads.

use super::{CounterId, Guard, Numeral, Radix, Scalar};
use crate::diagnostic::Span;
pub use gramlet::Escapes;
use regex_syntax::hir::Hir;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

/// One use of a token in a rule.
#[derive(Clone, Debug)]
pub struct Token {
    /// What it matches.
    pub lexeme: Lexeme,
    /// The value that a reader gives.
    pub reading: Option<Reading>,
    /// The checksum, earlier in the same alternative, that an integer must equal.
    pub equals: Option<String>,
    /// How errors name it: `"on"`, `a number in 0..=7`, `REST`, `end of line`.
    pub description: String,
    /// The long form of a mnemonic, which stands for all that it matches.
    pub long_form: Option<Vec<u8>>,
    /// Its part in a `header`.
    pub header: Option<HeaderPart>,
    /// Where it is used.
    pub span: Span,
}

/// A token's part in a `header`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HeaderPart {
    /// A mnemonic, its suffix, or the question mark.
    Node,
    /// A colon. The next message on the line may start where the last one ends.
    Joint,
}

impl Token {
    /// A use of a token that reads no value.
    pub fn plain(lexeme: Lexeme, description: impl Into<String>, span: Span) -> Self {
        let description = description.into();
        Self {
            lexeme,
            reading: None,
            equals: None,
            description,
            long_form: None,
            header: None,
            span,
        }
    }

    /// The word that it stands for, if it is a literal or a mnemonic.
    pub fn spelling(&self) -> Option<&[u8]> {
        match &self.lexeme {
            Lexeme::Literal(bytes) => Some(bytes),
            _ => self.long_form.as_deref(),
        }
    }
}

/// How a token matches and decodes. Uses with equal lexemes are one token to the parser.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Lexeme {
    /// These bytes, in lower case under `ignore_case`.
    Literal(Vec<u8>),
    /// `/re/`
    Pattern(Pattern),
    /// `EOL`
    EndOfLine,
    /// A number in text, or a varint.
    Number(Numeral),
    /// A decimal number and its unit.
    Quantity(Numeral, Vec<Unit>),
    /// `u32(digits = n)`, where `n` is a capture.
    Digits(Radix, Count),
    /// A number of `width` raw bytes.
    Binary {
        /// 1, 2, 3, 4 or 8.
        width: u8,
        /// Always false at width 1.
        big_endian: bool,
    },
    /// `text(/re/)`
    Text(Pattern, Ending),
    /// `stream(/re/)`
    Stream(Pattern),
    /// `quoted()`
    Quoted {
        /// An ASCII punctuation mark other than a backslash.
        quote: u8,
        /// How the string holds its quote and other awkward characters.
        escapes: Escapes,
    },
    /// `bytes(n)`
    Bytes(Count),
    /// `stream(n)`, whose value is its length.
    Block(Count),
    /// `ahead(/re/)`, which leaves the input that it matches.
    Ahead(Pattern),
    /// A token that a counter stands in for.
    Guard(CounterId, Guard),
    /// `bits(name, 4..=7)`, which takes no input. It names its capture as [`Count::Capture`] does.
    Bits(super::RuleId, String, BitField),
    /// `token NAME;`, which the user's own scanner supplies.
    External(String),
}

impl Lexeme {
    /// The earlier capture that it works from, with the rule that holds both.
    pub fn source(&self) -> Option<(super::RuleId, &str)> {
        match (self, self.count()) {
            (Self::Bits(rule, name, _), _) | (_, Some(Count::Capture(rule, name, _))) => {
                Some((*rule, name))
            }
            _ => None,
        }
    }

    /// The count that it works from.
    pub fn count(&self) -> Option<&Count> {
        match self {
            Self::Bytes(count)
            | Self::Block(count)
            | Self::Digits(_, count)
            | Self::Guard(_, Guard::Load(count, _) | Guard::Open(count)) => Some(count),
            _ => None,
        }
    }

    /// How its number is spelt, if it is one.
    pub fn numeral(&self) -> Option<Numeral> {
        match *self {
            Self::Number(numeral) | Self::Quantity(numeral, _) => Some(numeral),
            Self::Digits(radix, _) => Some(Numeral::Integer { radix, signed: false, digits: None }),
            _ => None,
        }
    }

    /// Whether it is a pattern or reads one, and so does not mean a byte order mark that it matches.
    pub fn is_any_text(&self) -> bool {
        matches!(self, Self::Text(..) | Self::Stream(_) | Self::Pattern(_))
    }

    /// Whether it is a reader, which `skip` must part from the next.
    pub fn is_reader(&self) -> bool {
        !matches!(self, Self::Literal(_) | Self::Pattern(_) | Self::EndOfLine | Self::Ahead(_))
    }

    /// Whether it is read by a count, and so must be all that can come next.
    pub fn is_counted(&self) -> bool {
        matches!(self, Self::Bytes(_) | Self::Block(_) | Self::Digits(..) | Self::Bits(..))
    }

    /// Whether any byte at all can be part of its value.
    pub fn is_binary(&self) -> bool {
        matches!(
            self,
            Self::Binary { .. }
                | Self::Bytes(_)
                | Self::Block(_)
                | Self::Bits(..)
                | Self::Number(Numeral::Varint { .. })
        )
    }

    /// Whether any input can belong to it.
    pub fn takes_input(&self) -> bool {
        !matches!(self, Self::Guard(..) | Self::Bits(..) | Self::Ahead(_))
    }
}

/// How `text` ends, besides where its pattern does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ending {
    /// It stops before this.
    pub until: Option<Pattern>,
    /// Whether blanks at its end are dropped.
    pub trims: bool,
}

/// One way to write the unit of a number, which multiplies that by `factor` × 10^`power`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Unit {
    /// In lower case under `ignore_case`. That of a bare number is empty.
    pub spelling: Vec<u8>,
    /// At least 1.
    pub factor: u32,
    /// The power of ten.
    pub power: i8,
}

/// How many bytes, digits or items there are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Count {
    /// This many.
    Constant(u32),
    /// As many as an unsigned integer of at most 32 bits says, which every way through the
    /// alternative captures exactly once, earlier, under this name.
    Capture(super::RuleId, String, Scale),
    /// As many bytes as the innermost region has left.
    Rest,
}

/// What turns a captured number into a count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scale {
    /// What it is multiplied by.
    pub factor: u16,
    /// What is then added.
    pub addend: i32,
}

impl Scale {
    /// The number as it is.
    pub const IDENTITY: Self = Self { factor: 1, addend: 0 };
}

/// Adjacent bits of an integer, whose least significant is bit 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BitField {
    /// The lowest.
    pub low: u8,
    /// The highest.
    pub high: u8,
}

impl BitField {
    /// Its value when all are set.
    pub fn largest(self) -> u32 {
        u32::MAX >> (u32::BITS - 1 - u32::from(self.high - self.low))
    }
}

/// The value that a reader gives, with the limits that are tested on the winning token.
#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    /// An integer, or a `fixed` number after scaling. The range lies within the type's.
    Integer(Scalar, RangeInclusive<i128>),
    /// A float. With no range, decimal text must be finite and binary may be anything.
    Float(Scalar, Option<RangeInclusive<f64>>),
    /// UTF-8 of at most this many bytes. Only an uncaptured reader may have no bound.
    Text(Option<u16>),
    /// At most this many bytes. Only an uncaptured reader may have no bound.
    Bytes(Option<u16>),
}

/// A regular expression over bytes, with no anchors or look-around, that cannot match nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern(pub Hir);

impl Hash for Pattern {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_string().hash(state);
    }
}
