//! A grammar as numbered nodes, each of which knows its parent and its shortest way out.

mod build;
mod cost;

use crate::language::Language;
use gramlet_gen::diagnostic::Span;
use gramlet_gen::grammar::{AlternativeId, Checksum, Count, Grammar, Lexeme, RuleId, Token};
use index_vec::IndexVec;
use std::collections::HashMap;
use std::sync::Arc;

index_vec::define_index_type! {
    /// A node of a [`Plan`].
    pub struct NodeId = u32;
}

pub struct Plan<'g> {
    pub grammar: &'g Grammar,
    /// Whether tokens are written as their words, for a parser that has no scanner.
    pub takes_words: bool,
    /// Each comes after its children.
    pub nodes: IndexVec<NodeId, Node<'g>>,
    /// The choice among the alternatives of each reachable rule.
    pub rules: IndexVec<RuleId, Option<NodeId>>,
    /// What stands between items that `~` does not join.
    pub gap: Vec<u8>,
    pub terminator: Option<Leaf<'g>>,
    /// The first use of a token names all others.
    words: HashMap<Lexeme, String>,
    languages: HashMap<&'g Lexeme, Option<Arc<Language>>>,
}

pub struct Node<'g> {
    pub kind: Kind<'g>,
    /// The choice of a rule has none.
    pub parent: Option<NodeId>,
    /// The alternative that it lies in. For the choice of a rule, that is its first.
    pub alternative: AlternativeId,
    pub span: Span,
    /// The fewest nodes that it takes to write it.
    pub cost: u64,
}

pub enum Kind<'g> {
    Token(Leaf<'g>),
    Rule(RuleId),
    Alternative(NodeId),
    /// Each item, after whether it is glued.
    Sequence(Vec<(bool, NodeId)>),
    Choice(Choice),
    Repeat(Repeat<'g>, Joint),
    /// Members in any order, each of which is a repetition.
    Group(Vec<NodeId>, Joint),
    Region(&'g Count, NodeId),
    /// A capture that a count or `bits` refers to. Others leave no trace.
    Source(&'g str, NodeId),
    Checksum(&'g str, Checksum, NodeId),
}

pub struct Leaf<'g> {
    pub token: &'g Token,
    /// What a parser of tokens knows it by.
    pub word: Option<String>,
    /// What it matches or looks ahead for, unless it is counted.
    pub language: Option<Arc<Language>>,
}

pub struct Choice {
    pub branches: Vec<NodeId>,
    /// Those of the least cost.
    pub cheapest: Vec<NodeId>,
}

pub struct Repeat<'g> {
    pub item: NodeId,
    pub least: u32,
    pub most: Option<u32>,
    pub count: Option<&'g Count>,
}

/// What stands between the items of a repetition or a group.
#[derive(Clone, Copy, Default)]
pub struct Joint {
    pub separator: Option<NodeId>,
    pub is_tight: bool,
}

impl<'g> Plan<'g> {
    /// The node of a reachable rule.
    pub fn rule(&self, rule: RuleId) -> NodeId {
        self.rules[rule].expect("only reachable rules are used")
    }

    /// The token of a node, if it is one.
    pub fn token(&self, id: NodeId) -> Option<&'g Token> {
        match &self.nodes[id].kind {
            Kind::Token(leaf) => Some(leaf.token),
            _ => None,
        }
    }
}

impl Kind<'_> {
    fn choice(branches: Vec<NodeId>) -> Self {
        Self::Choice(Choice { branches, cheapest: Vec::new() })
    }

    fn children(&self) -> Vec<NodeId> {
        match self {
            Self::Token(_) | Self::Rule(_) => Vec::new(),
            Self::Sequence(items) => items.iter().map(|&(_, item)| item).collect(),
            Self::Choice(choice) => choice.branches.clone(),
            Self::Repeat(repeat, joint) => {
                [repeat.item].into_iter().chain(joint.separator).collect()
            }
            Self::Group(members, joint) => members.iter().copied().chain(joint.separator).collect(),
            Self::Alternative(item)
            | Self::Region(_, item)
            | Self::Source(_, item)
            | Self::Checksum(_, _, item) => vec![*item],
        }
    }
}
