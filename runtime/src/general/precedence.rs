//! Judges the ways of a forest by the grammar's precedence.
//!
//! An LR parser asks precedence where an alternative could end, or a token could go on with it or with
//! its last child. A tree has a *breach* wherever it shows the choice that would not have been made:
//!
//! - The alternative ends before a token that binds tighter.
//! - Its last child holds, along its left edge, an operator that binds less tightly.

use super::Tables;
use super::count::parts;
use super::record::{Field, MARK, Record, TOKEN, label};
use super::tables::{Kind, Rank};
use crate::tokens::{RuleId, TokenId};

/// What is known of the best trees of a node. It takes the place of their count.
///
/// What does not fit that word counts as no operator, or as a tie, and so settles nothing.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub breaches: u8,
    /// The lowest rank of the operators along the left edge that come straight after an `operand`.
    pub weakest: Rank,
    operand: RuleId,
    /// Whether the children so far are just one rule.
    is_operand: bool,
}

const MOST_BREACHES: u8 = 0x3f;
const NO_OPERATOR: Rank = Rank(0x1ff);

impl Verdict {
    const EMPTY: Self =
        Self { breaches: 0, weakest: NO_OPERATOR, operand: RuleId(0), is_operand: false };

    pub fn word(self) -> u32 {
        let high = u32::from(self.breaches) << 10 | u32::from(self.weakest.0) << 1;
        (high | u32::from(self.is_operand)) << 16 | u32::from(self.operand.0)
    }

    fn of(words: &[u32], node: Option<Record>) -> Self {
        node.map(|it| it.get(words, Field::TREES)).map_or(Self::EMPTY, |word| Self {
            breaches: (word >> 26) as u8,
            weakest: Rank((word >> 17) as u16 & NO_OPERATOR.0),
            operand: RuleId(word as u16),
            is_operand: word >> 16 & 1 != 0,
        })
    }

    /// Judges a way of a node, whose parts have been judged.
    pub fn new(tables: &Tables<'_>, words: &[u32], node: Record, way: Record) -> Self {
        let ([before, last], right) = (parts(words, way), way.get(words, Field::Right));
        let (mut verdict, child) = (Self::of(words, before), Self::of(words, last));
        let (is_match, mut is_breach) = (node.has(words, label::MATCH), false);
        let rule = |node: Record| node.call(words).rule(words);
        match (before, last) {
            (_, None) if right & TOKEN != 0 => {
                let operand =
                    before.and_then(|it| last_child(words, it)).filter(|_| verdict.is_operand);
                if let Some(operand) = operand {
                    verdict.add_operator(rule(operand), tables.token_rank(TokenId(right as u16)));
                }
                verdict.is_operand = false;
            }
            (None, Some(_)) => verdict = Self { breaches: 0, is_operand: true, ..child },
            (Some(_), Some(last)) => {
                // A state with a rank always has an item.
                let rank = tables.state_rank(node.state(words));
                let is_rival =
                    !is_match && child.weakest != NO_OPERATOR && child.operand == rule(last);
                is_breach = is_rival && wins(rank, child.weakest, Rank::NOT_RIGHT);
                verdict.is_operand = false;
            }
            (Some(item), None) if is_match => {
                let next = TokenId(node.get(words, Field::Label) as u16);
                let rank = tables.state_rank(item.state(words));
                is_breach = wins(tables.token_rank(next), rank, Rank::NOT_LEFT)
                    && could_go_on(tables, words, item, next);
            }
            (_, None) => {}
        }
        let breaches = verdict.breaches + child.breaches + u8::from(is_breach);
        Self { breaches: breaches.min(MOST_BREACHES), ..verdict }
    }

    fn add_operator(&mut self, operand: RuleId, rank: Rank) {
        if rank != Rank(0) {
            let others = if self.operand == operand { self.weakest } else { NO_OPERATOR };
            (self.weakest, self.operand) = (others.min(rank), operand);
        }
    }
}

/// Whether both have a level, and the first is higher, or on the same level has the flag.
fn wins(Rank(one): Rank, Rank(other): Rank, flag: u16) -> bool {
    other != 0 && (one / Rank::LEVEL > other / Rank::LEVEL || one == other && one & flag != 0)
}

/// An item, and those before it as far as only marks lie between.
fn before_marks(words: &[u32], item: Record) -> impl Iterator<Item = Record> {
    core::iter::successors(Some(item), move |&item| {
        parts(words, item)[0].filter(|_| item.get(words, Field::Right) & MARK != 0)
    })
}

/// The last child of an item, if that is a rule.
fn last_child(words: &[u32], item: Record) -> Option<Record> {
    before_marks(words, item).last()?.follow(words, Field::Right)
}

/// Whether the token could have gone on from an item, or did go on in its last child's call.
fn could_go_on(tables: &Tables<'_>, words: &[u32], item: Record, token: TokenId) -> bool {
    let takes_it = before_marks(words, item).any(|item| {
        let stop = |kind, _, _| if let Kind::Shift | Kind::Call = kind { Err(()) } else { Ok(()) };
        tables.lookahead(token).each_move(item.state(words), stop).is_err()
    });
    let vertex = |record: Record| record.get(words, Field::Vertex);
    let latest = |child: Record| Record(child.call(words).get(words, Field::LATEST));
    takes_it || last_child(words, item).is_some_and(|child| vertex(latest(child)) > vertex(item))
}
