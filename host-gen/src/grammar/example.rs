//! Short inputs that tokens match, for diagnostics.

use super::{Count, Lexeme, Reading, Token};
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
            Self::Number(numeral) => numeral.spell(0),
            Self::Quantity(numeral, units) => {
                let shortest =
                    units.iter().map(|unit| &unit.spelling[..]).min_by_key(|it| it.len());
                [&numeral.spell(0)[..], shortest.unwrap_or_default()].concat()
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
                lexeme.spell(value).unwrap_or_else(|| lexeme.example())
            }
            (Lexeme::Number(_), Some(Reading::Float(_, Some(range)))) => {
                format!("{:?}", 0.0_f64.clamp(*range.start(), *range.end())).into_bytes()
            }
            (lexeme, _) => lexeme.example(),
        }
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
