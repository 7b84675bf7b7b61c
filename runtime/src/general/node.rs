//! The nodes of a forest, as its users see them.

use super::record::{Field, Record, TOKEN, label};
use crate::tokens::{RuleId, TokenId};
use core::ops::Range;

/// All derivations of a rule over some tokens, or of its first few children.
#[derive(Clone, Copy)]
pub struct Node<'f> {
    pub(super) words: &'f [u32],
    pub(super) record: Record,
}

/// One way to derive a [`Node`].
///
/// A whole rule has only `before`. The start of a rule has neither.
#[derive(Clone, Copy)]
pub struct Way<'f> {
    /// The children so far.
    pub before: Option<Node<'f>>,
    /// The child after them.
    pub last: Option<Child<'f>>,
    pub(super) record: Record,
}

/// A child of a rule.
#[derive(Clone, Copy)]
pub enum Child<'f> {
    /// A token.
    Token(TokenId),
    /// A whole rule.
    Rule(Node<'f>),
}

impl<'f> Node<'f> {
    /// A number that no other node of the forest has.
    pub fn id(self) -> u32 {
        self.record.0
    }

    /// The rule that it is all or part of.
    pub fn rule(self) -> RuleId {
        self.record.call(self.words).rule(self.words)
    }

    /// Whether it is all of its rule.
    pub fn is_whole(self) -> bool {
        self.record.has(self.words, label::MATCH)
    }

    /// Its tokens, counted from 0.
    pub fn span(self) -> Range<u32> {
        let vertex = |record: Record| record.get(self.words, Field::Vertex);
        vertex(self.record.call(self.words))..vertex(self.record)
    }

    /// Whether it has several ways.
    pub fn is_ambiguous(self) -> bool {
        self.record.follow(self.words, Field::More).is_some()
    }

    /// The ways to derive it. First ways alone never lead round a cycle.
    pub fn ways(self) -> impl Iterator<Item = Way<'f>> {
        self.record.list(self.words, Field::More).map(move |record| Way::at(self.words, record))
    }
}

impl<'f> Way<'f> {
    #[inline]
    pub(super) fn at(words: &'f [u32], record: Record) -> Self {
        let node = |field| record.follow(words, field).map(|record| Node { words, record });
        let right = record.get(words, Field::Right);
        let token = (right & TOKEN != 0).then_some(Child::Token(TokenId(right as u16)));
        Self {
            before: node(Field::Left),
            last: token.or(node(Field::Right).map(Child::Rule)),
            record,
        }
    }

    /// The nodes in `before` and in `last`.
    #[inline]
    pub fn nodes(self) -> [Option<Node<'f>>; 2] {
        match self.last {
            Some(Child::Rule(node)) => [self.before, Some(node)],
            _ => [self.before, None],
        }
    }
}
