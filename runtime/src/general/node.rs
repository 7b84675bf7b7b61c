//! The nodes of a forest, as its users see them.

use super::record::{Field, Record, TOKEN, label};
use super::{Tables, count};
use crate::tokens::{RuleId, TokenId};
use core::ops::Range;

/// All derivations of a rule over some tokens, or of its first few children.
#[derive(Clone, Copy)]
pub struct Node<'f> {
    pub(super) tables: &'f Tables<'f>,
    pub(super) words: &'f [u32],
    pub(super) record: Record,
}

/// One way to derive a [`Node`].
#[derive(Clone, Copy)]
pub struct Way<'f> {
    /// The children so far, if there are any.
    pub before: Option<Node<'f>>,
    /// The child after them, if this way adds one.
    pub last: Option<Child<'f>>,
}

/// A child of a rule.
#[derive(Clone, Copy)]
pub enum Child<'f> {
    /// A token.
    Token(TokenId),
    /// A rule.
    Rule(Node<'f>),
}

impl<'f> Node<'f> {
    /// A number that no other node of the forest has.
    pub fn id(self) -> u32 {
        self.record.0
    }

    /// The rule that it is all or part of.
    pub fn rule(self) -> RuleId {
        self.tables.written(self.called())
    }

    /// Whether it is all of its rule.
    pub fn is_whole(self) -> bool {
        self.record.has(self.words, label::MATCH) && self.rule() == self.called()
    }

    fn called(self) -> RuleId {
        self.record.call(self.words).rule(self.words)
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

    /// The ways to derive it. As they come from a parser, first ways alone never lead round a cycle.
    pub fn ways(self) -> impl Iterator<Item = Way<'f>> {
        self.record.list(self.words, Field::More).map(move |way| {
            let parts = count::parts(self.words, way);
            let [before, last] = parts.map(|part| part.map(|record| Self { record, ..self }));
            let right = way.get(self.words, Field::Right);
            let token = (right & TOKEN != 0).then_some(Child::Token(TokenId(right as u16)));
            Way { before, last: token.or(last.map(Child::Rule)) }
        })
    }
}

impl<'f> Way<'f> {
    /// The nodes in `before` and in `last`.
    #[inline]
    pub fn nodes(self) -> [Option<Node<'f>>; 2] {
        match self.last {
            Some(Child::Rule(node)) => [self.before, Some(node)],
            _ => [self.before, None],
        }
    }
}
