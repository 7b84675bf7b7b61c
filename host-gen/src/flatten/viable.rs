//! The tokens that a stack can take.
//!
//! A merged state also reduces on the tokens of its other contexts, and `nonassoc` can refuse a
//! token after some reductions. With the whole stack known, both are found beforehand.

use super::stack::{Frame, Stacks, top};
use crate::lr::{Action, StateId};
use crate::productions::TerminalId;

impl Stacks<'_> {
    /// The terminals whose reductions end in a shift, or in accepting.
    pub fn viable(&self, stack: &[Frame]) -> impl Iterator<Item = TerminalId> {
        let state = &self.automaton.states[top(stack).state];
        state.actions.keys().copied().filter(|&terminal| self.takes(stack, terminal))
    }

    /// Whether `nonassoc` refuses a token here, which reducing early would let through.
    pub fn hides_refusal(&self, stack: &[Frame]) -> bool {
        !self.automaton.states[top(stack).state].errors.is_empty()
    }

    /// Whether the terminal is one of the [viable](Self::viable) ones.
    pub fn takes(&self, stack: &[Frame], terminal: TerminalId) -> bool {
        let mut states: Vec<StateId> = stack.iter().map(|frame| frame.state).collect();
        loop {
            match self.automaton.states[states[states.len() - 1]].actions.get(&terminal) {
                None => return false,
                Some(Action::Reduce(id)) if !self.productions.roots.contains(id) => {
                    let production = &self.productions.productions[*id];
                    // What lies under the known frames is for run time to say.
                    if production.symbols.len() >= states.len() {
                        return true;
                    }
                    states.truncate(states.len() - production.symbols.len());
                    let below = &self.automaton.states[states[states.len() - 1]];
                    states.push(below.gotos[&production.left]);
                }
                Some(_) => return true,
            }
        }
    }
}
