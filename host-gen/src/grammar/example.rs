//! Short inputs that tokens match, for diagnostics.

use super::{Count, Lexeme, Numeral, Radix, Reading, Token, unscale};
use regex_syntax::hir::{Class, Hir, HirKind};

/// No one reads more of a run of bytes than this.
const LONGEST_RUN: usize = 4096;

impl Lexeme {
    /// A shortest input that it matches, in letters or digits where there is a choice. Counted
    /// bytes have a count of zero, and a very long `bytes(n)` is cut short. An external token
    /// is its name.
    pub fn example(&self) -> Vec<u8> {
        match self {
            Self::Literal(bytes) => bytes.clone(),
            Self::Pattern(pattern) | Self::Text(pattern, _) | Self::Stream(pattern) => {
                pattern.example()
            }
            Self::EndOfLine => vec![b'\n'],
            Self::Number(numeral) => spell(*numeral, 0).into_bytes(),
            Self::Quantity(numeral, units) => {
                let shortest =
                    units.iter().map(|unit| &unit.spelling[..]).min_by_key(|it| it.len());
                [spell(*numeral, 0).as_bytes(), shortest.unwrap_or_default()].concat()
            }
            Self::Digits(..) => b"0".to_vec(),
            Self::Binary { width, .. } => vec![0; usize::from(*width)],
            Self::Quoted { quote, .. } => vec![*quote; 2],
            Self::Bytes(Count::Constant(count)) | Self::Block(Count::Constant(count)) => {
                vec![0; LONGEST_RUN.min(*count as usize)]
            }
            Self::Bytes(_) | Self::Block(_) | Self::Bits(..) | Self::Ahead(_) | Self::Guard(..) => {
                Vec::new()
            }
            Self::External(name) => name.clone().into_bytes(),
        }
    }
}

impl super::Pattern {
    /// A shortest input that it matches.
    pub fn example(&self) -> Vec<u8> {
        shortest_match(&self.0)
    }
}

impl Token {
    /// Like [`Lexeme::example`], but a number is the one of its range that is nearest to zero.
    pub fn example(&self) -> Vec<u8> {
        match (&self.lexeme, &self.reading) {
            (lexeme, Some(Reading::Integer(_, range))) => {
                let value = 0.clamp(*range.start(), *range.end());
                match *lexeme {
                    Lexeme::Number(numeral) => spell(numeral, value).into_bytes(),
                    Lexeme::Binary { width, big_endian } => {
                        let mut bytes = value.to_le_bytes()[..width.into()].to_vec();
                        if big_endian {
                            bytes.reverse();
                        }
                        bytes
                    }
                    _ => lexeme.example(),
                }
            }
            (Lexeme::Number(_), Some(Reading::Float(_, Some(range)))) => {
                format!("{:?}", 0.0_f64.clamp(*range.start(), *range.end())).into_bytes()
            }
            (lexeme, _) => lexeme.example(),
        }
    }
}

fn spell(numeral: Numeral, value: i128) -> String {
    match numeral {
        Numeral::Integer { radix, digits, .. } => {
            let (sign, magnitude) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
            let width = usize::from(digits.unwrap_or(1));
            match radix {
                Radix::Hexadecimal => format!("{sign}{magnitude:0width$X}"),
                Radix::Decimal | Radix::Prefixed => format!("{sign}{magnitude:0width$}"),
            }
        }
        Numeral::Fixed { places, .. } if value != 0 => unscale(value, places),
        Numeral::Fixed { .. } | Numeral::Float(_) => value.to_string(),
        Numeral::Varint { .. } => "\0".to_owned(),
    }
}

fn shortest_match(hir: &Hir) -> Vec<u8> {
    match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => Vec::new(),
        HirKind::Literal(literal) => literal.0.to_vec(),
        HirKind::Class(Class::Bytes(class)) => {
            let members = class.iter().flat_map(|range| range.start()..=range.end());
            members.min_by_key(|&byte| obscurity(byte.into())).into_iter().collect()
        }
        HirKind::Class(Class::Unicode(class)) => {
            // The first members include all of ASCII, and so the plainest.
            let members = class.iter().flat_map(|range| range.start()..=range.end()).take(128);
            String::from_iter(members.min_by_key(|&member| obscurity(member))).into_bytes()
        }
        HirKind::Repetition(repetition) => {
            shortest_match(&repetition.sub).repeat(repetition.min as usize)
        }
        HirKind::Capture(group) => shortest_match(&group.sub),
        HirKind::Concat(parts) => parts.iter().flat_map(shortest_match).collect(),
        HirKind::Alternation(branches) => {
            branches.iter().map(shortest_match).min_by_key(Vec::len).unwrap_or_default()
        }
    }
}

/// Lower for a character that reads better in a message.
fn obscurity(character: char) -> u8 {
    match character {
        'a'..='z' => 0,
        'A'..='Z' | '0'..='9' => 1,
        ' '..='~' => 2,
        _ => 3,
    }
}
