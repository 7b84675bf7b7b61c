//! Runs the LR parser on one token from one stack.

use super::stack::{Frame, Stack, top};
use super::walk::{Place, Walk};
use super::*;
use crate::grammar::Framing;
use crate::lr::{Action, Item};
use crate::productions::{END, Production, ProductionId, Role, Symbol};
use crate::values::slot_size;
use gramlet::step;

impl Walk<'_> {
    fn action(&self, stack: &Stack, terminal: TerminalId) -> Action {
        self.stacks.automaton.states[top(stack).state].actions[&terminal]
    }

    /// Whether reducing the production needs frames that only the run-time stack knows.
    fn reaches_under(&self, stack: &Stack, production: ProductionId) -> bool {
        self.stacks.productions.productions[production].symbols.len() >= stack.len()
    }

    /// Ends the message.
    pub(super) fn end(
        &mut self,
        mut stack: Stack,
        mut effects: Vec<Effect>,
    ) -> Result<Transition, Diagnostic> {
        let mut sequel = top(&stack).sequel;
        while !stack.is_empty()
            && let Action::Reduce(production) = self.action(&stack, END)
        {
            if self.reaches_under(&stack, production) {
                return Ok(Transition {
                    effects,
                    next: self.identify(Place::Under(stack, Some(END)))?,
                });
            }
            sequel = sequel.and(self.sequel(production));
            self.reduce(&mut stack, production, &mut effects)?;
        }
        effects.extend(streams::conclusion(sequel));
        let done = Place::Done(Sequel { ends_itself: false, has_streamed: false, ..sequel });
        Ok(Transition { effects, next: self.identify(done)? })
    }

    /// Makes the reductions that need no further token.
    pub(super) fn settle(
        &mut self,
        mut stack: Stack,
        mut effects: Vec<Effect>,
    ) -> Result<Transition, Diagnostic> {
        self.stacks.settle(&mut stack, &mut effects)?;
        while let Some(production) = self.sole_reduction(&stack) {
            if self.reaches_under(&stack, production) {
                return Ok(Transition { effects, next: self.identify(Place::Under(stack, None))? });
            }
            self.reduce(&mut stack, production, &mut effects)?;
        }
        if let Some(terminator) = self.stacks.productions.terminator
            && top(&stack).sequel.ends_itself
        {
            return self.end_early(stack, terminator, effects);
        }
        if self.stacks.viable(&stack).eq([END])
            && !matches!(self.grammar.framing, Framing::Document)
        {
            return self.end(stack, effects);
        }
        self.nesting.cut(&self.stacks, &mut stack, &mut effects)?;
        Ok(Transition { effects, next: self.identify(Place::Between(stack))? })
    }

    /// What the terminal does, and the first byte of memory that it leaves alone.
    ///
    /// If its reductions reach under the stack, the edge ends there, and each segment goes on with
    /// an edge of its own, for which the token `is_scanned` already.
    pub(super) fn edge(
        &mut self,
        mut stack: Stack,
        terminal: TerminalId,
        is_scanned: bool,
    ) -> Result<(Edge, usize), Obstacle> {
        let (mut checksums, mut before) = (Vec::new(), Vec::new());
        let ends_freely = matches!(self.grammar.framing, Framing::SelfFramed);
        // The frame whose symbol ends with the last token.
        let mut last = stack.len() - 1;
        let shifted = loop {
            checksums.extend(self.opening(top(&stack), terminal).map(Effect::open));
            before.extend(self.stacks.count_turn(&stack, terminal, self.lexicon, ends_freely)?);
            let production = match self.action(&stack, terminal) {
                Action::Shift(state) => break Some(state),
                Action::Reduce(production) if self.reaches_under(&stack, production) => break None,
                Action::Reduce(production) => production,
            };
            self.check_lookahead(production)?;
            let Production { left, symbols, .. } = &self.stacks.productions.productions[production];
            if let Role::Checksum(checksum, register) = self.stacks.role(*left) {
                let slot = self.stacks.register(register);
                // A checksum of nothing was never opened.
                if stack.len() - symbols.len() > last {
                    before.extend(Effect::set(slot, &checksum.of_nothing().to_le_bytes()));
                } else {
                    checksums.push(Effect::close(checksum, slot));
                }
            }
            self.reduce(&mut stack, production, &mut before)?;
            last = last.min(stack.len() - 1);
        };
        // A CRC is too slow to be left running.
        if let Some(slot) = self.crc
            && checksums.iter().any(|effect| matches!(effect.step, step::Step::CloseCrc(_)))
            && !checksums.iter().any(Effect::opens_crc)
        {
            before.extend(Effect::set(slot, &step::Address::MIN.to_le_bytes()));
        }

        let known = &self.stacks.productions.terminals[terminal];
        let mut edge = Edge {
            count: self.source_of_count(&stack, terminal)?,
            stream: self.stacks.events.streams.get(&terminal).copied(),
            checksums,
            before,
            ..Edge::bare(terminal, known.span, self.identify(Place::Done(Sequel::USUAL))?)
        };
        let Some(state) = shifted else {
            let free = top(&stack).free;
            edge.value = self.stacks.early_value(terminal)?;
            if edge.stream.is_some() && !is_scanned {
                edge.after.push(Effect::event(step::SILENT, 0));
            }
            edge.next = self.identify(Place::Under(stack, Some(terminal)))?;
            return Ok((edge, free));
        };
        let tokens = self.stacks.tokens(state);
        edge.descriptions = tokens.iter().map(|token| token.description.clone()).collect();
        edge.span = tokens[0].span;
        edge.header = tokens.iter().find_map(|token| token.header);
        edge.glued = self.has_glue && self.stacks.is_glued(&stack[last..], terminal)?;
        let value = self.stacks.shift(&mut stack, terminal, state, is_scanned, &mut edge.after)?;
        edge.after.splice(..0, self.stacks.count_members(&mut stack));
        self.pass_guard(&mut stack, &mut edge);
        edge.value = value.filter(|(reading, _)| slot_size(reading) != 0);
        let value_end = edge
            .value
            .as_ref()
            .map_or(0, |(reading, slot)| usize::from(*slot) + slot_size(reading));
        let free = top(&stack).free.max(value_end);
        edge.is_fallback = self.has_fallbacks && self.is_fallback(&stack, last);
        edge.inside = self.inside(&stack, last);
        edge.preview = self.stacks.preview(&mut stack, &edge)?;
        Transition { effects: edge.after, next: edge.next } = self.settle(stack, edge.after)?;
        Ok((edge, free))
    }

    /// The checksums that may start at the terminal, from this frame.
    fn opening(&self, frame: &Frame, terminal: TerminalId) -> impl Iterator<Item = Checksum> {
        frame.records.keys().filter_map(move |&id| {
            let checksum = self.stacks.checksum(id)?;
            self.stacks.first.starts_with(Symbol::Nonterminal(id), terminal).then_some(checksum)
        })
    }

    /// The checksums that hold both the token on top and the one that ends the frame at `last`.
    fn inside(&self, stack: &Stack, last: usize) -> Vec<Checksum> {
        let mut begun = stack[..last].iter().flat_map(|frame| frame.records.keys());
        if begun.all(|&id| self.stacks.checksum(id).is_none()) {
            return Vec::new();
        }
        let live = self.stacks.live_items(stack).into_iter().enumerate();
        let began_earlier = |(depth, items): (usize, Vec<Item>)| {
            items.into_iter().filter(move |item| depth < last + item.dot)
        };
        live.flat_map(began_earlier)
            .filter_map(|item| self.stacks.checksum(self.stacks.production(item).left))
            .collect()
    }

    /// The reduction that every next token would cause, unless it must wait for that token: an empty
    /// one bears on `~`, and a checksum ends where the next token starts.
    fn sole_reduction(&self, stack: &Stack) -> Option<ProductionId> {
        let mut actions = self.stacks.viable(stack).map(|terminal| self.action(stack, terminal));
        let first @ Action::Reduce(id) = actions.next()? else { return None };
        let production = &self.stacks.productions.productions[id];
        let must_wait = production.symbols.is_empty()
            || self.stacks.checksum(production.left).is_some()
            || self.stacks.productions.roots.contains(&id)
            || self.stacks.hides_refusal(stack);
        (!must_wait && actions.all(|action| action == first)).then_some(id)
    }

    /// Reduces a production. A root leaves the stack empty.
    fn reduce(
        &mut self,
        stack: &mut Stack,
        id: ProductionId,
        effects: &mut Vec<Effect>,
    ) -> Result<(), Diagnostic> {
        let production = &self.stacks.productions.productions[id];
        let base = stack.len() - 1 - production.symbols.len();
        effects.extend(self.stacks.end_member(&mut stack[base], production.left));
        for dot in 1..=production.symbols.len() {
            self.stacks.settle_frame(
                stack,
                base + dot,
                &[Item { production: id, dot }],
                effects,
            )?;
        }
        if let Some(record) = stack[base].records[&production.left] {
            for constant in &production.constants {
                effects.extend(Effect::set((record + constant.offset) as Slot, &[constant.value]));
            }
        }
        if let Role::Counted(_, register) = self.stacks.role(production.left)
            && !loops::is_turn(production)
        {
            effects.extend(Effect::set(self.stacks.register(register), &[0; 2]));
        }
        effects
            .extend(self.stacks.events.reductions.get(&id).map(|&number| Effect::event(number, 0)));
        if self.stacks.productions.roots.contains(&id) {
            stack.clear();
            return Ok(());
        }
        let (sequel, regions) =
            (top(stack).sequel.and(self.sequel(id)), top(stack).regions.clone());
        stack.truncate(base + 1);
        self.stacks.go_to(stack, production.left, effects)?;
        (stack[base + 1].sequel, stack[base + 1].regions) = (sequel, regions);
        self.stacks.settle(stack, effects)
    }
}
