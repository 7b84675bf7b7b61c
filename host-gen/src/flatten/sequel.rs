//! What `else`, `end`, `then` and `-> _` mean for a stack.

use super::stack::{Stack, top};
use super::walk::Walk;
use super::{Configuration, ConfigurationId, Effect, Transition};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Alternative, RuleId, Sequel};
use crate::lr::{Action, Item};
use crate::productions::{ProductionId, TerminalId};
use index_vec::IndexVec;

impl Walk<'_> {
    fn alternative(&self, production: ProductionId) -> Option<&Alternative> {
        let written = self.stacks.productions.productions[production].alternative;
        written.map(|id| self.grammar.alternative(id))
    }

    /// What reducing the production says of the message.
    pub(super) fn sequel(&self, production: ProductionId) -> Sequel {
        self.alternative(production).map_or(Sequel::USUAL, |alternative| alternative.sequel)
    }

    /// The entry rules that `then` picks, with their places. The first needs no picking.
    fn next_rules(&self) -> impl Iterator<Item = (usize, RuleId)> {
        let is_picked =
            |rule| self.grammar.alternatives().any(|it| it.sequel.next_rule == Some(rule));
        let entries = self.grammar.entries.iter().copied().enumerate().skip(1);
        entries.filter(move |&(_, rule)| is_picked(rule))
    }

    /// Gives each of them a start of its own.
    pub(super) fn next_starts(
        &self,
        starts: &[ConfigurationId],
        configurations: &mut IndexVec<ConfigurationId, Configuration>,
    ) -> Vec<(RuleId, ConfigurationId)> {
        let copy =
            |(place, rule)| (rule, self.later_start(starts[place], Some(rule), configurations));
        self.next_rules().map(copy).collect()
    }

    /// Copies a start for a message that follows another on its line. There an empty message is one
    /// that is dropped, so that a line end returns to the first rule, as it does not after `enter`.
    pub(super) fn later_start(
        &self,
        start: ConfigurationId,
        next_rule: Option<RuleId>,
        configurations: &mut IndexVec<ConfigurationId, Configuration>,
    ) -> ConfigurationId {
        let (mut start, terminator) =
            (configurations[start].clone(), self.stacks.productions.terminator);
        for edge in start.edges.iter_mut().filter(|edge| Some(edge.terminal) == terminator) {
            let sequel = Sequel { is_dropped: true, next_rule, ..Sequel::USUAL };
            edge.next = configurations.push(Configuration { sequel, ..Configuration::DONE });
        }
        configurations.push(start)
    }

    /// Whether the token on top can only be the first of an `else` alternative. The frame at `last`
    /// ends with the token before it.
    pub(super) fn is_fallback(&self, stack: &Stack, last: usize) -> bool {
        let is_regular = |item: Item| {
            item.dot > 0 || self.alternative(item.production).is_none_or(|it| !it.is_fallback)
        };
        let regular = self.stacks.live_items_among(&stack[last..], is_regular);
        let roots = &self.stacks.productions.roots;
        !regular[0].iter().any(|item| item.dot > 0 || roots.contains(&item.production))
    }

    /// Refuses to reduce an `end` alternative on seeing the token after it.
    pub(super) fn check_lookahead(&self, production: ProductionId) -> Result<(), Diagnostic> {
        if !self.sequel(production).ends_itself || self.stacks.productions.terminator.is_none() {
            return Ok(());
        }
        let span = self.stacks.productions.productions[production].span;
        Err(Diagnostic::at(
            span,
            "only the token after this `end` alternative shows that it is complete",
        )
        .help("end it with a token that nothing else can follow, and outside any checksum"))
    }

    /// Ends a message that needs no terminator, as the terminator would.
    pub(super) fn end_early(
        &mut self,
        mut stack: Stack,
        terminator: TerminalId,
        mut effects: Vec<Effect>,
    ) -> Result<Transition, Diagnostic> {
        let (productions, state) =
            (self.stacks.productions, &self.stacks.automaton.states[top(&stack).state]);
        let goes_on = state.kernel.iter().find(|it| !productions.roots.contains(&it.production));
        let (None, Some(&Action::Shift(next))) = (goes_on, state.actions.get(&terminator)) else {
            let item = goes_on.unwrap_or(&state.kernel[0]);
            let span = productions.productions[item.production].span;
            return Err(Diagnostic::at(
                span,
                "this can go on after an `end` alternative within it",
            )
            .help("use the rule that has the `end` only as the last item of a message"));
        };
        self.stacks.shift(&mut stack, terminator, next, false, &mut effects)?;
        self.end(stack, effects)
    }
}
