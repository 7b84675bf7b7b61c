//! Repetitions, and groups whose members come in any order.

use super::{Expression, ExpressionKind};
use crate::diagnostic::Span;

/// A repetition.
#[derive(Clone, Debug)]
pub struct Repeat {
    /// What is repeated.
    pub item: Expression,
    /// The fewest times.
    pub least: u32,
    /// The most times, if there is a bound. Never zero.
    pub most: Option<u32>,
    /// What stands between two items.
    pub separator: Option<Expression>,
    /// Whether no `skip` may stand between its items and separators.
    pub is_tight: bool,
    /// What else limits it.
    pub limit: Limit,
}

/// What limits a repetition that has no `most`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Limit {
    /// Nothing.
    #[default]
    None,
    /// [Guards](super::Guard) keep it to this many items.
    Guarded(u32),
    /// `(a & b?)`: the item is a choice, with a quota for each branch.
    Quotas(Vec<Quota>),
}

/// How often a member of a group may occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    /// Whether it must occur.
    pub is_required: bool,
    /// The most times, if there is a bound.
    pub most: Option<u32>,
}

impl Repeat {
    /// A repetition with nothing but its bounds.
    pub fn plain(item: Expression, least: u32, most: Option<u32>) -> Self {
        Self { item, least, most, separator: None, is_tight: false, limit: Limit::None }
    }

    /// The expression that it is, written at `span`.
    pub fn at(self, span: Span) -> Expression {
        Expression { kind: ExpressionKind::Repeat(Box::new(self)), span }
    }

    /// Each member with its quota, if it is a group in any order.
    pub fn members(&self) -> Option<impl Iterator<Item = (&Expression, Quota)>> {
        match (&self.item.kind, &self.limit) {
            (ExpressionKind::Choice(members), Limit::Quotas(quotas)) => {
                Some(members.iter().zip(quotas.iter().copied()))
            }
            _ => None,
        }
    }
}
