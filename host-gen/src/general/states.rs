//! Numbers the states as the runtime wants them, and works out their precedence.

use super::marks::{MarkId, Marks};
use crate::automata::{Automata, AutomatonId, StateId, Symbol, TokenId, Transition};
use crate::grammar::{Associativity, Grammar, Lexeme};
use gramlet::general::tables::Rank;
use index_vec::IndexVec;
use std::collections::HashMap;

/// A state, and the rank of the last token on the way to it, which an alternative takes as its own.
pub(super) type Point = (StateId, Rank);

/// The most levels of precedence that a [`Rank`] holds.
pub(super) const MOST_LEVELS: usize = (u16::MAX / Rank::LEVEL) as usize;

pub(super) struct States<'a> {
    pub automata: &'a Automata,
    /// How many automata are rules. The marks come next, and then the roots.
    pub rules: usize,
    pub token_ranks: IndexVec<TokenId, Rank>,
    /// The rank of each mark's `prec`.
    mark_ranks: IndexVec<MarkId, Option<Rank>>,
    /// Each rule's start has the rule's own number.
    pub points: Vec<Point>,
    numbers: HashMap<Point, usize>,
}

impl<'a> States<'a> {
    pub fn new(grammar: &Grammar, automata: &'a Automata, marks: &Marks) -> Self {
        let precedences = grammar.precedences();
        let rank = |lexeme: &Lexeme| {
            precedences.get(&lexeme.ranked()).map_or(Rank(0), |it| {
                let flags = match it.associativity {
                    Associativity::Left => Rank::NOT_RIGHT,
                    Associativity::Right => Rank::NOT_LEFT,
                    Associativity::Nonassociative => Rank::NOT_LEFT | Rank::NOT_RIGHT,
                    Associativity::Unspecified => 0,
                };
                Rank((it.level.raw() as u16 + 1) * Rank::LEVEL + flags)
            })
        };
        let tokens = automata.tokens.iter().map(|it| it.as_ref().map(|it| rank(&it.lexeme)));
        let mut states = Self {
            automata,
            rules: automata.automata.len() - automata.roots.len() - marks.len(),
            token_ranks: tokens.map(Option::unwrap_or_default).collect(),
            mark_ranks: marks.iter().map(|(_, prec)| prec.as_ref().map(rank)).collect(),
            points: Vec::new(),
            numbers: HashMap::new(),
        };
        for automaton in &automata.automata.raw[..states.rules] {
            states.number((automaton.start, Rank(0)));
        }
        states
    }

    fn number(&mut self, point: Point) -> usize {
        *self.numbers.entry(point).or_insert_with(|| {
            self.points.push(point);
            self.points.len() - 1
        })
    }

    /// The mark that a rule is, if it is one.
    pub fn mark(&self, rule: AutomatonId) -> Option<MarkId> {
        rule.index().checked_sub(self.rules).map(MarkId::new)
    }

    /// The number of the point that a transition leads to. A new one joins [`Self::points`].
    pub fn target(&mut self, last: Rank, transition: &Transition) -> usize {
        let last = match transition.symbol {
            Symbol::Token(token) => self.token_ranks[token],
            Symbol::Rule(_) if self.closing_mark(transition).is_some() => Rank(0),
            Symbol::Rule(_) => last,
        };
        self.number((transition.target, last))
    }

    /// The rank with which a rule can end at a point, with no more than marks to come.
    pub fn rank(&self, (state, last): Point) -> Rank {
        let state = &self.automata.states[state];
        let mut ranks = state.transitions.iter().filter_map(|transition| {
            match (self.closing_mark(transition), transition.symbol) {
                (Some(mark), _) => Some(self.mark_ranks[mark].unwrap_or(last)),
                // Marks follow symbols, so they form no cycle.
                (_, Symbol::Rule(rule)) => {
                    self.mark(rule).map(|_| self.rank((transition.target, last)))
                }
                _ => None,
            }
        });
        ranks.find(|&rank| rank != Rank(0)).unwrap_or(if state.is_final { last } else { Rank(0) })
    }

    /// The mark of a transition after which its rule must end.
    fn closing_mark(&self, transition: &Transition) -> Option<MarkId> {
        let Symbol::Rule(rule) = transition.symbol else { return None };
        self.mark(rule).filter(|_| self.automata.states[transition.target].transitions.is_empty())
    }
}
