//! Running an automaton on the host, straight from its states.

use super::{Action, Automaton, StateId};
use crate::productions::{END, ProductionId, Productions, TerminalId};

impl Automaton {
    /// The reductions by which the tokens are accepted from a start state, if they are. Equal
    /// reductions mean equal trees.
    pub fn parse(
        &self,
        productions: &Productions,
        start: StateId,
        tokens: &[TerminalId],
    ) -> Option<Vec<ProductionId>> {
        let mut reductions = Vec::new();
        self.run(productions, start, tokens, |action| {
            if let Action::Reduce(id) = action {
                reductions.push(id);
            }
        })?;
        Some(reductions)
    }

    /// Reports each action short of a root's reduction, and says whether the tokens are accepted.
    pub fn run(
        &self,
        productions: &Productions,
        start: StateId,
        tokens: &[TerminalId],
        mut report: impl FnMut(Action),
    ) -> Option<()> {
        let (mut stack, mut reductions) = (vec![start], 0);
        let mut tokens = tokens.iter().peekable();
        // Settled conflicts can leave a cycle of reductions, which takes no token and never ends.
        let patience =
            (tokens.len() + 1) * productions.productions.len() * self.states.len().min(64);
        while reductions <= patience {
            let token = tokens.peek().copied().unwrap_or(&END);
            let action = *self.states[*stack.last()?].actions.get(token)?;
            match action {
                Action::Shift(target) => {
                    stack.push(target);
                    tokens.next();
                }
                Action::Reduce(id) if productions.roots.contains(&id) => return Some(()),
                Action::Reduce(id) => {
                    let production = &productions.productions[id];
                    stack.truncate(stack.len() - production.symbols.len());
                    stack.push(self.states[*stack.last()?].gotos[&production.left]);
                    reductions += 1;
                }
            }
            report(action);
        }
        None
    }
}
