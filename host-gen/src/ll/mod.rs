//! LL(1) decisions over [rule automata](crate::automata).
//!
//! The parser keeps a state for each rule that it is in. A token picks a transition of the top
//! state, and a rule finishes only when its state is final and cannot take the token.

mod examples;
mod explain;
mod sets;
#[cfg(test)]
mod tests;

use crate::automata::{Automata, AutomatonId, StateId, Symbol, TokenId};
pub use explain::explain;
use index_vec::IndexVec;
pub(crate) use sets::Sets;
use std::collections::{BTreeMap, VecDeque};

/// What an LL(1) parser does.
#[derive(Clone, Debug)]
pub struct Decisions {
    /// For each state of the automata.
    pub states: IndexVec<StateId, Decision>,
    /// For each automaton, those that it can begin before it takes a token.
    pub leading: IndexVec<AutomatonId, Vec<AutomatonId>>,
    /// Where one token is not enough. The decisions then go on rather than finish.
    pub conflicts: Vec<Conflict>,
}

/// What one state does.
#[derive(Clone, Debug)]
pub struct Decision {
    /// The symbol of the transition that each token picks.
    pub by_token: BTreeMap<TokenId, Symbol>,
    /// The way to the end of the rule without a token, which all other tokens take.
    pub exit: Option<Way>,
}

/// A way on from a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Way {
    /// Finish the rule.
    Finish,
    /// Take the transition over this symbol.
    Over(Symbol),
}

/// Why a grammar is not LL(1).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Two ways fit one token equally well.
    FirstFirst(Fork),
    /// The first way takes a token that can also follow the rule, which the second way finishes.
    FirstFollow(Fork),
    /// Each automaton can begin with the next, and the last with the first.
    LeftRecursion(Vec<AutomatonId>),
}

/// A token that fits two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fork {
    /// Where.
    pub state: StateId,
    /// The token.
    pub token: TokenId,
    /// The ways.
    pub ways: [Way; 2],
}

/// Decides each state. Left recursion causes many other conflicts, which are then left out.
pub fn decide(automata: &Automata) -> Decisions {
    let sets = Sets::new(automata);
    let leading = automata.automata.iter().map(|it| sets.leading(it.start)).collect();
    let mut conflicts = Vec::new();
    let states = automata.states.indices();
    let states = states.map(|state| decide_state(automata, &sets, state, &mut conflicts)).collect();
    let cycles = left_recursion(&leading);
    Decisions { states, leading, conflicts: if cycles.is_empty() { conflicts } else { cycles } }
}

fn decide_state(
    automata: &Automata,
    sets: &Sets<'_>,
    id: StateId,
    conflicts: &mut Vec<Conflict>,
) -> Decision {
    let state = &automata.states[id];
    let mut by_token = BTreeMap::new();
    let mut exits = Vec::from_iter(state.is_final.then_some(Way::Finish));
    let mut clashes = BTreeMap::new();
    for transition in &state.transitions {
        for token in sets.first_of(transition).ones().map(TokenId::new) {
            let chosen = *by_token.entry(token).or_insert(transition.symbol);
            if chosen != transition.symbol {
                clashes.entry(token).or_insert([chosen, transition.symbol].map(Way::Over));
            }
        }
        if sets.can_finish_over(transition) {
            exits.push(Way::Over(transition.symbol));
        }
    }
    for token in sets.follow[state.automaton].ones().map(TokenId::new) {
        if let [one, other, ..] = exits[..] {
            clashes.entry(token).or_insert([one, other]);
        } else if let (Some(&exit), Some(&symbol)) = (exits.first(), by_token.get(&token))
            // Where the ways are one, they part further on, and that state reports it.
            && exit != Way::Over(symbol)
        {
            let ways = [Way::Over(symbol), exit];
            conflicts.push(Conflict::FirstFollow(Fork { state: id, token, ways }));
        }
    }
    let clashes = clashes.into_iter().map(|(token, ways)| Fork { state: id, token, ways });
    conflicts.extend(clashes.map(Conflict::FirstFirst));
    Decision { by_token, exit: exits.first().copied() }
}

/// A shortest cycle through each rule that is on one, unless an earlier cycle has the rule.
fn left_recursion(leading: &IndexVec<AutomatonId, Vec<AutomatonId>>) -> Vec<Conflict> {
    let mut cycles: Vec<Vec<AutomatonId>> = Vec::new();
    for origin in leading.indices() {
        if cycles.iter().any(|cycle| cycle.contains(&origin)) {
            continue;
        }
        let mut callers = BTreeMap::new();
        let mut pending = VecDeque::from([origin]);
        while let Some(caller) = pending.pop_front() {
            for &callee in &leading[caller] {
                callers.entry(callee).or_insert_with(|| {
                    pending.push_back(callee);
                    caller
                });
            }
        }
        let back = |rule: &AutomatonId| (*rule != origin).then(|| callers[rule]);
        let mut cycle: Vec<_> =
            std::iter::successors(callers.get(&origin).copied(), back).collect();
        cycle.reverse();
        cycles.extend((!cycle.is_empty()).then_some(cycle));
    }
    cycles.into_iter().map(Conflict::LeftRecursion).collect()
}
