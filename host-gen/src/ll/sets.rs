//! Which tokens can come next in each state, and after each rule.

use crate::automata::{Automata, AutomatonId, END, StateId, Symbol, Transition};
use fixedbitset::FixedBitSet;
use index_vec::{IndexVec, index_vec};
use std::collections::BTreeSet;

pub(crate) struct Sets<'a> {
    automata: &'a Automata,
    /// The tokens that can come next within the state's rule.
    pub first: IndexVec<StateId, FixedBitSet>,
    /// Whether the state's rule can end without another token.
    pub can_finish: IndexVec<StateId, bool>,
    /// The tokens that can come after a rule.
    pub follow: IndexVec<AutomatonId, FixedBitSet>,
}

impl<'a> Sets<'a> {
    pub fn new(automata: &'a Automata) -> Self {
        let empty = FixedBitSet::with_capacity(automata.tokens.len());
        let mut sets = Self {
            automata,
            first: index_vec![empty.clone(); automata.states.len()],
            can_finish: automata.states.iter().map(|state| state.is_final).collect(),
            follow: index_vec![empty; automata.automata.len()],
        };
        while sets.grow_first() {}
        automata.roots.iter().for_each(|&root| sets.follow[root].insert(END.index()));
        while sets.grow_follow() {}
        sets
    }

    /// Goes backwards, since a state mostly depends on later ones.
    fn grow_first(&mut self) -> bool {
        let mut grew = false;
        for (id, state) in self.automata.states.iter_enumerated().rev() {
            for transition in &state.transitions {
                let first = self.first_of(transition);
                grew |= absorb(&mut self.first[id], &first);
                if self.can_finish_over(transition) {
                    grew |= !std::mem::replace(&mut self.can_finish[id], true);
                }
            }
        }
        grew
    }

    fn grow_follow(&mut self) -> bool {
        let mut grew = false;
        for state in &self.automata.states {
            for &Transition { symbol, target, .. } in &state.transitions {
                let Symbol::Rule(callee) = symbol else { continue };
                let mut after = self.first[target].clone();
                if self.can_finish[target] {
                    after.union_with(&self.follow[state.automaton]);
                }
                grew |= absorb(&mut self.follow[callee], &after);
            }
        }
        grew
    }

    pub fn is_nullable(&self, symbol: Symbol) -> bool {
        matches!(symbol, Symbol::Rule(rule) if self.can_finish[self.automata.automata[rule].start])
    }

    /// The tokens that can come next within the rule, by way of this transition.
    pub fn first_of(&self, transition: &Transition) -> FixedBitSet {
        let mut first = FixedBitSet::with_capacity(self.automata.tokens.len());
        match transition.symbol {
            Symbol::Token(token) => first.insert(token.index()),
            Symbol::Rule(rule) => first.union_with(&self.first[self.automata.automata[rule].start]),
        }
        if self.is_nullable(transition.symbol) {
            first.union_with(&self.first[transition.target]);
        }
        first
    }

    /// Whether the rule can end without another token, by way of this transition.
    pub fn can_finish_over(&self, transition: &Transition) -> bool {
        self.is_nullable(transition.symbol) && self.can_finish[transition.target]
    }

    /// The rules that can begin between a state and its next token.
    pub fn leading(&self, state: StateId) -> Vec<AutomatonId> {
        let (mut rules, mut seen, mut pending) = (BTreeSet::new(), BTreeSet::new(), vec![state]);
        while let Some(state) = pending.pop() {
            for transition in &self.automata.states[state].transitions {
                if let Symbol::Rule(rule) = transition.symbol {
                    rules.insert(rule);
                }
                if self.is_nullable(transition.symbol) && seen.insert(transition.target) {
                    pending.push(transition.target);
                }
            }
        }
        rules.into_iter().collect()
    }
}

/// Adds to a set, and says whether that changed it.
fn absorb(set: &mut FixedBitSet, more: &FixedBitSet) -> bool {
    let grows = !more.is_subset(set);
    set.union_with(more);
    grows
}
