//! The stored form of a grammar's automata.
//!
//! Arrays are rows of little-endian 16-bit numbers. Every read is total and all work takes room in
//! the arena, so wrong entries need no check.

use super::Engine;
use crate::blob::{self, Input, LoadError};
use crate::tokens::{RuleId, TokenId, names};
use serde::{Deserialize, Serialize};

/// What a blob of automata holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Contents<'a> {
    /// The engine that the grammar asks for.
    pub engine: Engine,
    /// How many tokens there are, with [`TokenId::END`].
    pub tokens: u16,
    /// How many rules there are. Each starts at the state of its own number.
    pub rules: u16,
    /// The rules that a message may follow. The first is the default.
    pub entries: &'a [u8],
    /// For each state: the [`Rank`] with which its rule can end there; and that rule, or the written
    /// one that it is a part of.
    pub states: &'a [u8],
    /// For each token and each state, where the list starts of the moves that can lead to the token:
    /// [`NO_CHOICE`], [`ONLY_FINISH`] or more. After the last token's row comes one for all moves.
    pub choices: &'a [u8],
    /// Lists of moves. Each has a [`Kind`], plus [`LAST`] at the end of a list; the number of its
    /// token, rule or mark; and the state that it leads to.
    pub moves: &'a [u8],
    /// The [`Rank`] of each token, if the grammar has precedence.
    pub ranks: &'a [u8],
    /// As in [token tables](crate::tokens::format::Contents::names).
    pub names: &'a [u8],
}

/// No move can lead to the token.
pub const NO_CHOICE: u16 = 0;
/// The rule must end, and nothing needs to know in which state it did.
pub const ONLY_FINISH: u16 = 1;
/// Marks the last move of a list.
pub const LAST: u16 = 4;

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// It takes a token.
    Shift,
    /// It takes a match of a rule.
    Call,
    /// It takes nothing, and leaves a number in the tree, which says how to make a value.
    Mark,
    /// It ends the rule.
    Finish,
}

/// A level of precedence, counted from 1, above two flags. Zero is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub u16);

impl Rank {
    /// The lowest bit of the level.
    pub const LEVEL: u16 = 4;
    /// On this level, operators may not group to the right.
    pub const NOT_RIGHT: u16 = 1;
    /// On this level, they may not group to the left.
    pub const NOT_LEFT: u16 = 2;
}

/// A blob of automata that has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Tables<'t> {
    contents: Contents<'t>,
    moves: &'t [[[u8; 2]; 3]],
}

#[derive(Clone, Copy)]
pub(super) struct StateId(pub u16);

/// What the states can do before one token.
#[derive(Clone, Copy)]
pub(super) struct Lookahead<'t> {
    /// It is one past the last token if any may come next.
    pub token: TokenId,
    choices: &'t [[[u8; 2]; 1]],
    moves: &'t [[[u8; 2]; 3]],
}

fn rows<const N: usize>(section: &[u8]) -> &[[[u8; 2]; N]] {
    section.as_chunks().0.as_chunks().0
}

#[inline(always)]
fn row<const N: usize>(rows: &[[[u8; 2]; N]], index: usize) -> Option<[u16; N]> {
    rows.get(index).map(|row| row.map(u16::from_le_bytes))
}

impl<'t> Tables<'t> {
    /// Checks that a blob is whole. Nothing is copied.
    pub fn load(blob: &'t [u8]) -> Result<Self, LoadError> {
        let (contents, stuffing) = blob::open::<Contents<'t>>(blob, Input::Automata)?;
        let tables = Self { contents, moves: rows(contents.moves) };
        let is_whole = stuffing.is_none() && tables.entry(0).is_some();
        is_whole.then_some(tables).ok_or(LoadError::Malformed)
    }

    /// The parts of the blob.
    pub fn contents(&self) -> &Contents<'t> {
        &self.contents
    }

    /// Each token, from [`TokenId::END`] on, as an error names it.
    pub fn descriptions(&self) -> impl Iterator<Item = (TokenId, &'t str)> + use<'t> {
        (0..self.contents.tokens).map(TokenId).zip(names(self.contents.names))
    }

    /// Each token that can be pushed, with its name or its spelling.
    pub fn words(&self) -> impl Iterator<Item = (TokenId, &'t str)> + use<'t> {
        let Contents { tokens, names: section, .. } = self.contents;
        (0..tokens).map(TokenId).zip(names(section).skip(tokens.into())).skip(1)
    }

    /// Each written rule, with its name.
    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &'t str)> + use<'t> {
        let names = names(self.contents.names).skip(2 * usize::from(self.contents.tokens));
        let tables = *self;
        let rules = (0..self.contents.rules).map(RuleId);
        rules.take_while(move |&rule| tables.written(rule) == rule).zip(names)
    }

    pub(super) fn entry(&self, entry: u16) -> Option<RuleId> {
        row(rows(self.contents.entries), entry.into()).map(|[rule]| RuleId(rule))
    }

    /// The written rule that a rule is, or is a part of.
    #[inline]
    pub(super) fn written(&self, rule: RuleId) -> RuleId {
        RuleId(row(rows(self.contents.states), rule.0.into()).map_or(0, |[_, rule]| rule))
    }

    pub(super) fn state_rank(&self, state: StateId) -> Rank {
        Rank(row(rows(self.contents.states), state.0.into()).map_or(0, |[rank, _]| rank))
    }

    pub(super) fn token_rank(&self, token: TokenId) -> Rank {
        Rank(row(rows(self.contents.ranks), token.0.into()).map_or(0, |[rank]| rank))
    }

    #[inline(always)]
    pub(super) fn lookahead(&self, token: TokenId) -> Lookahead<'t> {
        let first = usize::from(token.0).wrapping_mul(rows::<2>(self.contents.states).len());
        let choices = rows(self.contents.choices).get(first..).unwrap_or_default();
        Lookahead { token, choices, moves: self.moves }
    }
}

impl Lookahead<'_> {
    #[inline(always)]
    pub fn choice(self, state: StateId) -> u16 {
        row(self.choices, state.0.into()).map_or(NO_CHOICE, |[choice]| choice)
    }

    /// Gives `take` the kind, the symbol and the target of each move from a state that can lead to the
    /// token.
    #[inline(always)]
    pub fn each_move<E>(
        self,
        state: StateId,
        mut take: impl FnMut(Kind, u16, StateId) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut place = usize::from(self.choice(state));
        if place == usize::from(NO_CHOICE) {
            return Ok(());
        }
        while let Some([flags, symbol, target]) = row(self.moves, place) {
            let kind = match flags % LAST {
                0 => Kind::Shift,
                1 => Kind::Call,
                2 => Kind::Mark,
                _ => Kind::Finish,
            };
            take(kind, symbol, StateId(target))?;
            if flags & LAST != 0 {
                break;
            }
            place += 1;
        }
        Ok(())
    }
}
