//! How the stack and the forest lie in the arena.

use super::tables::StateId;
use crate::tokens::RuleId;
use core::iter::successors;

/// Where a record starts. The one at 0 stands for none.
///
/// - A *call* is a rule that began at a vertex: a node of the graph-structured stack, and the
///   descriptor of the rule's first state.
/// - An *item* is a state that a call has reached at a vertex: a descriptor, and also the forest's
///   node for the children so far.
/// - A *match* is a call that has ended at a vertex.
/// - A *link* has only the last three fields. It is a further way to derive an item or a match,
///   which hold their first way themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Record(pub u32);

#[derive(Clone, Copy)]
pub(super) enum Field {
    /// The flags of [`label`], above a state, or above the token that follows a match.
    Label,
    /// The call of an item or a match.
    Call,
    Vertex,
    /// The next record in the queue. In a forest, the next node.
    Next,
    /// The next record in its chain of the index. In a forest, what is known of the node.
    Chain,
    /// The call or the item that a way goes on from.
    Left,
    /// A way's last child, if it has one: a match, or a number with [`TOKEN`] or [`MARK`].
    Right,
    /// The next link.
    More,
}

/// The words of a record.
pub(super) type Fields = [u32; 8];

impl Field {
    /// Under GLL, a call's edges. Under Earley's, the first record of the set where it began.
    pub const CALLERS: Self = Self::Left;
    /// Under Earley's engine, the token that came next there.
    pub const LOOKAHEAD: Self = Self::Chain;
    /// The latest match that a call's callers have heard of.
    pub const MATCHES: Self = Self::Right;
    /// In a graph, where a match keeps only one way, the match before it.
    pub const EARLIER: Self = Self::More;
    /// A call's chain in the index of a sequence.
    pub const LATEST: Self = Self::More;
    pub const TREES: Self = Self::Chain;
}

pub(super) mod label {
    pub const CALL: u32 = 1 << 16;
    pub const MATCH: u32 = 1 << 17;
    /// The forest has reached the node.
    pub const REACHED: u32 = 1 << 18;
    /// It has counted its trees too.
    pub const COUNTED: u32 = 1 << 19;
}

/// Marks a word that holds a token in place of a record.
pub(super) const TOKEN: u32 = 1 << 31;
/// Marks one that holds the number of a [mark](super::tables::Kind::Mark).
pub(super) const MARK: u32 = 1 << 30;

impl Record {
    pub const NONE: Self = Self(0);
    /// The two bits above this are free for marks.
    pub const LIMIT: u32 = 1 << 30;

    /// Where a field is.
    #[inline(always)]
    pub fn place(self, field: Field) -> usize {
        self.0 as usize + field as usize
    }

    #[inline(always)]
    pub fn get(self, words: &[u32], field: Field) -> u32 {
        words.get(self.place(field)).copied().unwrap_or(0)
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

    /// The records after this one.
    #[inline(always)]
    pub fn later(self, words: &[u32], field: Field) -> impl Iterator<Item = Self> {
        successors(self.follow(words, field), move |record| record.follow(words, field))
    }

    #[inline(always)]
    pub fn has(self, words: &[u32], flag: u32) -> bool {
        self.get(words, Field::Label) & flag != 0
    }

    /// The state of an item or a call.
    #[inline(always)]
    pub fn state(self, words: &[u32]) -> StateId {
        StateId(self.get(words, Field::Label) as u16)
    }

    /// The rule of a call.
    #[inline(always)]
    pub fn rule(self, words: &[u32]) -> RuleId {
        RuleId(self.state(words).0)
    }

    /// The call that it belongs to, or is.
    #[inline(always)]
    pub fn call(self, words: &[u32]) -> Self {
        if self.has(words, label::CALL) { self } else { Self(self.get(words, Field::Call)) }
    }
}
