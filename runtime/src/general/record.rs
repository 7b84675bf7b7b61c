//! How the stack and the forest lie in the arena.

use super::tables::StateId;
use crate::tokens::RuleId;
use core::iter::successors;

/// Where a record starts. No record is at 0, which stands for none.
///
/// - A *call* is a rule that began at a vertex: a node of the graph-structured stack.
/// - An *item* is a state that a call has reached at a vertex: a descriptor, and also the forest's
///   node for the children so far.
/// - A *match* is a call that has ended at a vertex.
/// - A *link* has only the last three fields. It is an edge of the stack, or a further way to derive
///   an item or a match, which hold their first way themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Record(pub u32);

#[derive(Clone, Copy)]
pub(super) enum Field {
    /// A state or a rule, and the flags of [`label`].
    Label,
    /// The call of an item or a match.
    Call,
    Vertex,
    /// The next item in the queue, or the next match of a call. In a forest, the next node.
    Next,
    /// The next record in its chain of the index. In a forest, the count of trees.
    Chain,
    /// The item that a way or an edge goes on from.
    Left,
    /// A way's last child: a match, or a token with [`TOKEN`]. An edge's state after the call.
    Right,
    /// The next link.
    More,
}

impl Field {
    /// Under GLL, a call's edges. Under Earley's, the first item of the set where it began.
    pub const CALLERS: Self = Self::Left;
    pub const MATCHES: Self = Self::Right;
    /// A call's chain in the index of a sequence.
    pub const LATEST: Self = Self::More;
    pub const TREES: Self = Self::Chain;
}

pub(super) mod label {
    pub const CALL: u32 = 1 << 16;
    pub const MATCH: u32 = 1 << 17;
    /// The bits that never change.
    pub const KEY: u32 = (1 << 18) - 1;
    /// An item has made its calls, or a call is where paths start.
    pub const SERVED: u32 = 1 << 18;
    /// The forest has reached the node.
    pub const REACHED: u32 = 1 << 19;
    /// It has counted its trees too.
    pub const COUNTED: u32 = 1 << 20;
}

/// Marks a word that holds a token in place of a record.
pub(super) const TOKEN: u32 = 1 << 31;

impl Record {
    /// The two bits above this are free for marks.
    pub const LIMIT: u32 = 1 << 30;

    #[inline(always)]
    pub fn get(self, words: &[u32], field: Field) -> u32 {
        words.get(self.0 as usize + field as usize).copied().unwrap_or(0)
    }

    /// The record in a field, if it holds one.
    #[inline(always)]
    pub fn follow(self, words: &[u32], field: Field) -> Option<Self> {
        Some(Self(self.get(words, field))).filter(|it| (1..Self::LIMIT).contains(&it.0))
    }

    /// This record, and those that a field leads on to.
    #[inline(always)]
    pub fn list(self, words: &[u32], field: Field) -> impl Iterator<Item = Self> {
        successors(Some(self), move |record| record.follow(words, field))
    }

    #[inline(always)]
    pub fn has(self, words: &[u32], flag: u32) -> bool {
        self.get(words, Field::Label) & flag != 0
    }

    /// The state of an item.
    #[inline(always)]
    pub fn state(self, words: &[u32]) -> StateId {
        StateId(self.get(words, Field::Label) as u16)
    }

    /// The rule of a call.
    #[inline(always)]
    pub fn rule(self, words: &[u32]) -> RuleId {
        RuleId(self.get(words, Field::Label) as u16)
    }

    #[inline(always)]
    pub fn call(self, words: &[u32]) -> Self {
        Self(self.get(words, Field::Call))
    }
}
