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
    /// The rules that a message may follow. The first is the default.
    pub entries: &'a [u8],
    /// The first state of each rule.
    pub starts: &'a [u8],
    /// For each state: where its moves over tokens start, where those over rules start, and where
    /// they end; whether it is final; the set of tokens that can come next within its rule; and the
    /// set that can follow the rule, if that can end without another token.
    pub states: &'a [u8],
    /// For each move, its token or rule and the state that it leads to.
    pub moves: &'a [u8],
    /// Sets of a bit for each token, in whole bytes.
    pub sets: &'a [u8],
    /// As in [token tables](crate::tokens::format::Contents::names).
    pub names: &'a [u8],
}

/// A blob of automata that has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Tables<'t>(Contents<'t>);

#[derive(Clone, Copy)]
pub(super) struct StateId(pub u16);

#[derive(Clone, Copy)]
pub(super) struct State<'t>(&'t [[u8; 2]; 6]);

type Moves<'t> = &'t [[[u8; 2]; 2]];

fn rows<const N: usize>(section: &[u8]) -> &[[[u8; 2]; N]] {
    section.as_chunks().0.as_chunks().0
}

fn number(section: &[u8], index: u16) -> Option<u16> {
    rows(section).get(usize::from(index)).map(|&[number]| u16::from_le_bytes(number))
}

impl<'t> Tables<'t> {
    /// Checks that a blob is whole. Nothing is copied.
    pub fn load(blob: &'t [u8]) -> Result<Self, LoadError> {
        match blob::open::<Contents<'t>>(blob, Input::Automata)? {
            (contents, None) if number(contents.entries, 0).is_some() => Ok(Self(contents)),
            _ => Err(LoadError::Malformed),
        }
    }

    /// The parts of the blob.
    pub fn contents(&self) -> &Contents<'t> {
        &self.0
    }

    /// Each token, from [`TokenId::END`] on, as an error names it.
    pub fn descriptions(&self) -> impl Iterator<Item = (TokenId, &'t str)> + use<'t> {
        (0..self.0.tokens).map(TokenId).zip(names(self.0.names))
    }

    /// Each token that can be pushed, with its name or its spelling.
    pub fn words(&self) -> impl Iterator<Item = (TokenId, &'t str)> + use<'t> {
        let tokens = self.0.tokens;
        (0..tokens).map(TokenId).zip(names(self.0.names).skip(tokens.into())).skip(1)
    }

    /// Each rule, with its name.
    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &'t str)> + use<'t> {
        let names = names(self.0.names).skip(2 * usize::from(self.0.tokens));
        (0..self.rule_count()).map(RuleId).zip(names)
    }

    pub(super) fn rule_count(&self) -> u16 {
        rows::<1>(self.0.starts).len() as u16
    }

    pub(super) fn entry(&self, entry: u16) -> Option<RuleId> {
        number(self.0.entries, entry).map(RuleId)
    }

    pub(super) fn start(&self, rule: RuleId) -> Option<StateId> {
        number(self.0.starts, rule.0).filter(|_| rule.0 < self.rule_count()).map(StateId)
    }

    #[inline]
    pub(super) fn state(&self, id: StateId) -> State<'t> {
        State(rows(self.0.states).get(usize::from(id.0)).unwrap_or(&[[0; 2]; 6]))
    }

    #[inline]
    fn moves(&self, start: usize, end: usize) -> impl Iterator<Item = (u16, StateId)> + use<'t> {
        let moves: Moves<'t> = rows(self.0.moves).get(start..end).unwrap_or_default();
        let rows = moves.iter().map(|row| row.map(u16::from_le_bytes));
        rows.map(|[symbol, target]| (symbol, StateId(target)))
    }

    #[inline]
    pub(super) fn shifts(
        &self,
        state: State<'t>,
    ) -> impl Iterator<Item = (TokenId, StateId)> + use<'t> {
        self.moves(state.column(0), state.column(1)).map(|(token, to)| (TokenId(token), to))
    }

    #[inline]
    pub(super) fn calls(
        &self,
        state: State<'t>,
    ) -> impl Iterator<Item = (RuleId, StateId)> + use<'t> {
        self.moves(state.column(1), state.column(2)).map(|(rule, to)| (RuleId(rule), to))
    }

    /// Whether the token can come next within the state's rule.
    #[inline]
    pub(super) fn goes_on(&self, state: State<'t>, token: TokenId) -> bool {
        self.set_has(state.column(4), token)
    }

    /// Whether the state's rule can end before the token, in some use of it.
    #[inline]
    pub(super) fn ends_before(&self, state: State<'t>, token: TokenId) -> bool {
        self.set_has(state.column(5), token)
    }

    /// Whether a parse in the state could be alive at the token.
    #[inline]
    pub(super) fn admits(&self, id: StateId, token: TokenId) -> bool {
        let state = self.state(id);
        self.goes_on(state, token) || self.ends_before(state, token)
    }

    #[inline]
    fn set_has(&self, set: usize, TokenId(token): TokenId) -> bool {
        let place = set * usize::from(self.0.tokens.div_ceil(8)) + usize::from(token / 8);
        self.0.sets.get(place).is_some_and(|byte| byte >> (token % 8) & 1 != 0)
    }
}

impl State<'_> {
    #[inline(always)]
    fn column(self, column: usize) -> usize {
        self.0.get(column).map_or(0, |&number| u16::from_le_bytes(number).into())
    }

    #[inline]
    pub fn is_final(self) -> bool {
        self.column(3) != 0
    }
}
