//! Chooses the LR states at which the known part of the stack starts afresh.
//!
//! Any set will do that has a state of every cycle. With fewer, less is left to run time, and there
//! are more configurations.

use crate::cycles;
use crate::lr::{Action, Automaton, StateId};
use std::collections::BTreeSet;

/// The states at which the stack is cut.
pub type Calls = BTreeSet<StateId>;

/// Whether the parser needs a stack at run time.
pub fn nests(automaton: &Automaton) -> bool {
    !everywhere(automaton).is_empty()
}

/// Every state from which a cycle goes on into a new rule.
pub fn everywhere(automaton: &Automaton) -> Calls {
    let links = links_on_cycles(automaton, &Calls::new());
    links.into_iter().filter(|&(_, next)| begins_rule(automaton, next)).map(|it| it.0).collect()
}

/// Also the states that lead onto a cycle from outside, such as that after `return` in a language of
/// statements. Each costs a frame, and saves a copy of what follows for every way to it.
pub fn at_entrances(automaton: &Automaton) -> Calls {
    let links = links_on_cycles(automaton, &Calls::new()).into_iter();
    let beginnings: Calls = links.map(|it| it.1).filter(|&it| begins_rule(automaton, it)).collect();
    let enters = |&state: &StateId| successors(automaton, state).any(|it| beginnings.contains(&it));
    let calls: Calls = automaton.states.indices().filter(enters).collect();
    // After `if a`, the operand may grow. With a cut there, each operator would reach under it.
    let ends_operand = |&state: &StateId| {
        let mut kernel = automaton.states[state].kernel.iter();
        begins_rule(automaton, state) && kernel.any(|item| item.dot > 1)
    };
    spare(automaton, calls.clone(), calls.into_iter().filter(ends_operand))
}

/// A set from which no state can be spared. It prefers the state after an opening bracket, so that
/// what stands between brackets has the same configurations wherever they are.
pub fn sparingly(automaton: &Automaton) -> Calls {
    let opens = |&state: &StateId| {
        let mut actions = automaton.states[state].actions.values();
        begins_rule(automaton, state) && actions.all(|it| matches!(it, Action::Shift(_)))
    };
    let on_cycles = links_on_cycles(automaton, &Calls::new()).into_iter().map(|(state, _)| state);
    let (openings, callers): (Calls, _) =
        (on_cycles.filter(opens).collect(), everywhere(automaton));
    spare(automaton, &openings | &callers, callers.difference(&openings).chain(&openings).copied())
}

/// Takes each of the `unwanted` out in turn, unless that leaves a cycle with no call.
fn spare(
    automaton: &Automaton,
    mut calls: Calls,
    unwanted: impl Iterator<Item = StateId>,
) -> Calls {
    for state in unwanted {
        calls.remove(&state);
        if !links_on_cycles(automaton, &calls).is_empty() {
            calls.insert(state);
        }
    }
    calls
}

fn begins_rule(automaton: &Automaton, state: StateId) -> bool {
    automaton.states[state].kernel.iter().any(|item| item.dot == 1)
}

/// Where a state's shifts and gotos lead.
fn successors(automaton: &Automaton, state: StateId) -> impl Iterator<Item = StateId> {
    automaton.states[state].transitions().map(|(_, next)| next)
}

/// The shifts and gotos that lie on a cycle with none of these calls.
fn links_on_cycles(automaton: &Automaton, calls: &Calls) -> Vec<(StateId, StateId)> {
    let successors = automaton.states.indices().map(|id| {
        successors(automaton, id).filter(|_| !calls.contains(&id)).map(StateId::index).collect()
    });
    let successors: Vec<Vec<usize>> = successors.collect();
    let components = cycles::components(&successors);
    let links =
        (0..).zip(&successors).flat_map(|(id, all)| all.iter().map(move |&next| (id, next)));
    links
        .filter(|&(id, next)| components[id] == components[next])
        .map(|(id, next)| (StateId::new(id), StateId::new(next)))
        .collect()
}
