//! Which token wins at one place of the input.

use super::model::{Framing, Grammar};
use super::threads::{Thread, Wish};
use super::vocabulary::{Reading, Token, UNITS, VOCABULARY};
use std::cmp::Reverse;

/// A thread, and what it takes next.
pub type Way<'g> = (Wish<'g>, Thread<'g>);

/// How good a match is: the longer the better, and then the narrower.
type Score = (usize, Reverse<u8>);

/// What came just before a place.
#[derive(Clone, Copy, PartialEq)]
pub enum Before {
    Nothing,
    Skip,
    Token { is_reader: bool },
}

/// What comes next, with its length.
pub enum Winner {
    Terminator(usize),
    Skip(usize),
    /// A token, and for each way whether it takes that.
    Token(usize, Vec<bool>),
    /// A string that the scanner is committed to, and that is never closed.
    OpenString,
}

pub struct Contest<'c, 'g> {
    pub grammar: &'g Grammar,
    pub ways: &'c [Way<'g>],
    /// Up to the end of any region.
    pub input: &'g [u8],
    pub offset: usize,
    pub before: Before,
    /// Where the region that is open ends.
    pub limit: Option<usize>,
    pub terminator: Option<&'static Token>,
}

impl<'g> Contest<'_, 'g> {
    /// `ahead` comes before all other tokens, and `else` after them.
    pub fn winner(&self) -> Option<Winner> {
        let sees = |(wish, thread): &Way| match wish {
            Wish::Ahead(token) => token.lies_ahead(self.rest()) && self.admits(token, thread),
            _ => false,
        };
        if self.ways.iter().any(sees) {
            return Some(Winner::Token(0, self.ways.iter().map(sees).collect()));
        }
        let terminator = self.terminator.and_then(|token| self.score(token));
        self.round(false, terminator, self.skip()).or_else(|| self.round(true, None, None))
    }

    fn round(&self, yielding: bool, end: Option<Score>, skip: Option<Score>) -> Option<Winner> {
        let competes = |way: &&Way<'g>| self.yields(way) == yielding;
        let bid = |way| Some(way).filter(competes).and_then(|way| self.bid(way));
        let token = self.ways.iter().filter_map(bid).max();
        let best = end.max(token).max(skip);
        let open_string = self.ways.iter().filter(competes).find_map(|way| self.open_string(way));
        Some(match best.map(|(length, _)| length) {
            length if open_string > length => Winner::OpenString,
            length if best == end => Winner::Terminator(length?),
            length if best == token => {
                Winner::Token(length?, self.ways.iter().map(|way| bid(way) == best).collect())
            }
            length => Winner::Skip(length?),
        })
    }

    /// Whether all the ways that wish for this one's token do so after `else`.
    fn yields(&self, (wish, thread): &Way) -> bool {
        let insists = |(other, thread): &Way| {
            !thread.marks.yields
                && wish.token().zip(other.token()).is_some_and(|it| it.0.is_like(it.1))
        };
        thread.marks.yields && !self.ways.iter().any(insists)
    }

    fn rest(&self) -> &'g [u8] {
        &self.input[self.offset..]
    }

    fn score(&self, token: &Token) -> Option<Score> {
        Some((token.longest(self.rest(), self.grammar.ignores_case)?, Reverse(token.breadth)))
    }

    fn skip(&self) -> Option<Score> {
        let ends_freely = matches!(self.grammar.framing, Framing::SelfFramed);
        let admits =
            |(wish, thread): &Way| !(thread.is_glued() || ends_freely && matches!(wish, Wish::End));
        self.score(self.grammar.skip?).filter(|_| self.ways.iter().any(admits))
    }

    /// How far a way's string gets. The scanner is committed to it that far.
    fn open_string(&self, (wish, thread): &Way) -> Option<usize> {
        let token = wish.token().filter(|it| matches!(it.reading, Reading::Quoted(_)))?;
        let (length, _) = self.score(&VOCABULARY.open_string)?;
        self.admits(token, thread).then_some(length)
    }

    /// How well a way's next token matches, if it may stand here.
    fn bid(&self, (wish, thread): &Way) -> Option<Score> {
        let length = match *wish {
            Wish::Bytes(_, count) if count <= self.rest().len() => count,
            Wish::Open(_) => 0,
            Wish::Close if self.limit == Some(self.offset) => 0,
            _ => {
                let token = wish.token()?;
                return self.score(token).filter(|_| self.admits(token, thread));
            }
        };
        Some((length, Reverse(u8::MAX)))
    }

    /// Whether `~` and the demands of `skip` let a token start at the next byte.
    fn admits(&self, token: &Token, thread: &Thread) -> bool {
        let is_word = |offset: usize| {
            self.input.get(offset).is_some_and(|&it| it.is_ascii_alphanumeric() || it == b'_')
        };
        let demands_skip = self.grammar.skip.is_some() && !self.grammar.skip_is_optional;
        let is_barred = match self.before {
            before if thread.is_glued() => before == Before::Skip,
            _ if matches!(token.reading, Reading::Text(_)) && self.skip().is_some() => true,
            Before::Token { is_reader } if demands_skip => {
                is_reader && token.is_reader() || is_word(self.offset - 1) && is_word(self.offset)
            }
            _ => false,
        };
        !is_barred
    }
}

impl Grammar {
    /// The length of the unit that the input starts with, and of any blanks before that.
    pub(super) fn unit(&self, input: &[u8]) -> Option<usize> {
        let is_skipped = |byte| self.skip.is_some_and(|it| it.longest(&[byte], false).is_some());
        let blanks = input.iter().take_while(|&&it| b" \t".contains(&it) && is_skipped(it)).count();
        let mut rest = input[blanks..].to_vec();
        if self.ignores_case {
            rest.make_ascii_lowercase();
        }
        let (unit, _) = UNITS.iter().find(|(unit, _)| rest.starts_with(unit.as_bytes()))?;
        Some(blanks + unit.len())
    }
}
