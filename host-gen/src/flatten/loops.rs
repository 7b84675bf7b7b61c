//! Counted loops, which take the tables of one turn however many turns they allow.

use super::stack::{Frame, Stacks, top};
use super::{Effect, Obstacle};
use crate::lr::Item;
use crate::productions::{END, Production, Role, Symbol, TerminalId};
use crate::scanner::Lexicon;
use gramlet::step;

/// Whether a production is another turn of a loop, and not its start.
pub fn is_turn(production: &Production) -> bool {
    production
        .symbols
        .first()
        .is_some_and(|first| first.symbol == Symbol::Nonterminal(production.left))
}

impl Stacks<'_> {
    /// Whether the terminal can be the next token of the item.
    fn goes_on_with(&self, item: Item, terminal: TerminalId) -> bool {
        self.first.sequence_starts_with(&self.production(item).symbols[item.dot..], terminal)
    }

    /// Counts the turn of a loop that the terminal begins in this state, if it begins one.
    ///
    /// Counting equals unrolling only if the first byte of a turn can start nothing else: after the
    /// last turn, something else would have to win. `ends_freely` says that a message has no
    /// terminator, so that the last turn would have to end it.
    pub fn count_turn(
        &self,
        stack: &[Frame],
        terminal: TerminalId,
        lexicon: &Lexicon,
        ends_freely: bool,
    ) -> Result<Option<Effect>, Obstacle> {
        let state = &self.automaton.states[top(stack).state];
        let counter = |item: Item| match self.role(self.production(item).left) {
            Role::Counted(most, register) if item.dot == 1 && is_turn(self.production(item)) => {
                Some((self.production(item).left, most, register))
            }
            _ => None,
        };
        let takers =
            |terminal| state.kernel.iter().filter(move |&&item| self.goes_on_with(item, terminal));
        let Some(own @ (nonterminal, most, register)) =
            takers(terminal).find_map(|&item| counter(item))
        else {
            return Ok(None);
        };
        let is_own = |terminal| takers(terminal).any(|&item| counter(item) == Some(own));
        let others: Vec<_> = self.viable(stack).filter(|&other| !is_own(other)).collect();
        let competes = |&other: &TerminalId| match other {
            END => ends_freely,
            _ => lexicon.first_bytes(other).overlaps(lexicon.first_bytes(terminal)),
        };
        if others.iter().any(competes) || takers(terminal).any(|&item| counter(item) != Some(own)) {
            return Err(Obstacle::Loop(nonterminal));
        }
        let describe = |&other: &TerminalId| self.productions.terminals[other].description.clone();
        let expects: Vec<_> = others.iter().map(describe).collect();
        Ok(Some(Effect::test(step::Count { slot: self.register(register), most }, &expects)))
    }
}
