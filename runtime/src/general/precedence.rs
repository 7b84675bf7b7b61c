//! Judges the ways of a forest by the grammar's precedence.
//!
//! A yacc parser chooses between ending an alternative and taking a token. A tree has a *breach*
//! wherever it shows the choice that precedence would not have made:
//!
//! - An alternative ends before a token that binds tighter, though its rule could go on.
//! - Its last child holds, along its left edge, an operator that binds less tightly.

use super::Tables;
use super::count::parts;
use super::record::{Field, Record, TOKEN, label};
use super::tables::Rank;
use crate::tokens::TokenId;

/// What is known of the best trees of a node. It takes the place of their count.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub breaches: u16,
    /// The lowest rank of a token that comes straight after a first child, along the left edge.
    pub weakest: Rank,
    /// Whether the children so far are just one rule.
    is_operand: bool,
}

impl Verdict {
    const EMPTY: Self = Self { breaches: 0, weakest: Rank(u16::MAX >> 1), is_operand: false };

    pub fn word(self) -> u32 {
        u32::from(self.breaches) << 16 | u32::from(self.weakest.0) << 1 | u32::from(self.is_operand)
    }

    fn of(words: &[u32], node: Option<Record>) -> Self {
        node.map(|it| it.get(words, Field::TREES)).map_or(Self::EMPTY, |word| Self {
            breaches: (word >> 16) as u16,
            weakest: Rank(word as u16 >> 1),
            is_operand: word & 1 != 0,
        })
    }

    /// Judges a way of a node, whose parts have been judged.
    pub fn new(tables: &Tables<'_>, words: &[u32], node: Record, way: Record) -> Self {
        let ([before, last], right) = (parts(words, way), way.get(words, Field::Right));
        let (mut verdict, child) = (Self::of(words, before), Self::of(words, last));
        let mut is_breach = false;
        if right & TOKEN != 0 {
            let rank = tables.token_rank(TokenId(right as u16));
            if verdict.is_operand && rank != Rank(0) {
                verdict.weakest = verdict.weakest.min(rank);
            }
            verdict.is_operand = false;
        } else if last.is_some() && before.is_none() {
            (verdict.weakest, verdict.is_operand) = (child.weakest, true);
        } else if last.is_some() {
            // A state with a rank always has an item.
            let is_item = !node.has(words, label::MATCH);
            let rank = tables.state_rank(node.state(words));
            is_breach = is_item && wins(rank, child.weakest, Rank::NOT_RIGHT);
            verdict.is_operand = false;
        } else if let (Some(item), true) = (before, node.has(words, label::MATCH)) {
            let next = tables.token_rank(TokenId(node.get(words, Field::Label) as u16));
            let latest = Record(node.call(words).get(words, Field::LATEST));
            let could_go_on = latest.get(words, Field::Vertex) > node.get(words, Field::Vertex);
            let rank = tables.state_rank(item.state(words));
            is_breach = could_go_on && wins(next, rank, Rank::NOT_LEFT);
        }
        let breaches = verdict.breaches.saturating_add(child.breaches);
        Self { breaches: breaches.saturating_add(is_breach.into()), ..verdict }
    }
}

/// Whether both have a level, and the first is higher, or on the same level has the flag.
fn wins(Rank(one): Rank, Rank(other): Rank, flag: u16) -> bool {
    other != 0 && (one / Rank::LEVEL > other / Rank::LEVEL || one == other && one & flag != 0)
}
