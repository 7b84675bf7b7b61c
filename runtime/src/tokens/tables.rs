//! A blob of token tables that has been checked, and the names in it.

use super::format::{Contents, NAME_END, Numbers, Program};
use super::{RuleId, TokenId};
use crate::blob::{self, Input, LoadError};
use crate::memory;
use serde::{Deserialize, Serialize};

/// How the grammar divides its input into messages. A parser reads one message at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Framing {
    /// `start rule;`
    Document,
    /// `messages rule;`
    SelfFramed,
    /// `messages rule until TOKEN;`, with the number of that token.
    Terminated(u16),
}

/// A blob of token tables that has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Tables<'t>(Contents<'t>);

impl<'t> Tables<'t> {
    /// Checks that a blob is whole and well formed. Nothing is copied.
    pub fn load(blob: &'t [u8]) -> Result<Self, LoadError> {
        let (contents, stuffing): (Contents<'t>, _) = blob::open(blob, Input::Tokens)?;
        if stuffing.is_none() && contents.program.is_well_formed() {
            Ok(Self(contents))
        } else {
            Err(LoadError::Malformed)
        }
    }

    /// The parts of the blob.
    pub fn contents(&self) -> &Contents<'t> {
        &self.0
    }

    /// The words of memory that a parser needs to run these tables.
    pub fn memory_words(&self) -> usize {
        self.0.program.counts.memory_words()
    }

    /// The counters that a [`Tree`](super::Tree) needs.
    pub fn frames(&self) -> usize {
        usize::from(self.0.program.counts.depth) + 1
    }

    /// Each token that can be pushed, with its name or its spelling.
    pub fn words(&self) -> impl Iterator<Item = (TokenId, &'t str)> + use<'t> {
        let tokens = self.0.program.counts.tokens;
        (0..tokens).map(TokenId).zip(names(self.0.names).skip(tokens.into())).skip(1)
    }

    /// Each written rule, with its name.
    pub fn rules(&self) -> impl Iterator<Item = (RuleId, &'t str)> + use<'t> {
        let counts = self.0.program.counts;
        (0..counts.rules).map(RuleId).zip(names(self.0.names).skip(2 * usize::from(counts.tokens)))
    }
}

/// The names in a section.
pub(crate) fn names(section: &[u8]) -> impl Iterator<Item = &str> {
    section.split(|&byte| byte == NAME_END).map(|name| memory::as_text(name).unwrap_or_default())
}

impl Program<'_> {
    /// Wrong entries need no check: every read is total, and the parser bounds its own work.
    fn is_well_formed(&self) -> bool {
        let counts = self.counts;
        let sparse = [&self.exceptions, &self.gotos];
        let sparse = sparse.into_iter().flat_map(|it| [&it.bases, &it.checks, &it.values]);
        let dense = [
            &self.set_of_state,
            &self.sets,
            &self.usual_actions,
            &self.default_actions,
            &self.usual_gotos,
            &self.lefts,
            &self.lengths,
        ];
        sparse.chain(dense).all(|numbers| numbers.width <= Numbers::WIDEST)
            && counts.tokens > 0
            && (1..=counts.states).contains(&counts.entries)
            && counts.states.checked_add(counts.productions).is_some()
    }
}
