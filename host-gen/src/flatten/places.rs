//! Gets each value tested and into its place, as soon as the alternatives agree on how.

use super::Effect;
use super::stack::{Frame, Stack, Stacks, resolve, top};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Lexeme, Reading, Token};
use crate::lr::{Item, StateId};
use crate::productions::{NonterminalId, Occurrence, Role, Symbol, Target, TerminalId};
use crate::values::slot_size;
use gramlet::step::{self, LATEST_MARK, SAVED_MARK_SIZE, Slot};
use gramlet::value::length_width;

/// A value that is not yet in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Held {
    pub slot: Slot,
    /// Where its token's start is saved, if its tests are yet to be made.
    pub untested: Option<Slot>,
    /// Whether it is in the form that suits every use of its token, and not just those here.
    pub is_early: bool,
}

/// What one item wants done with the symbol before its dot.
struct Wish<'a> {
    target: Target,
    occurrence: &'a Occurrence,
}

impl Wish<'_> {
    fn has_same_tests(&self, other: &Self) -> bool {
        let reading =
            |wish: &Self| wish.occurrence.token.as_ref().map(|token| token.reading.clone());
        reading(self) == reading(other) && self.occurrence.equals == other.occurrence.equals
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.target == other.target && self.has_same_tests(other)
    }
}

impl<'a> Stacks<'a> {
    fn occurrence_before(&self, item: Item) -> &'a Occurrence {
        &self.production(item).symbols[item.dot - 1]
    }

    /// What a kernel item of the frame at `depth`, which may be the next one pushed, wants.
    fn wish(&self, stack: &[Frame], depth: usize, item: Item) -> Wish<'a> {
        let occurrence = self.occurrence_before(item);
        Wish { target: resolve(occurrence.target, self.record(stack, depth, item)), occurrence }
    }

    /// The uses of the token that leads to a state.
    pub fn tokens(&self, state: StateId) -> Vec<&'a Token> {
        let kernel = self.automaton.states[state].kernel.iter();
        kernel.filter_map(|&item| self.occurrence_before(item).token.as_ref()).collect()
    }

    /// Shifts a token. Gives the value that the scanner must write, and where, unless it `is_early`
    /// and has done so.
    pub fn shift(
        &mut self,
        stack: &mut Stack,
        terminal: TerminalId,
        state: StateId,
        is_early: bool,
        effects: &mut Vec<Effect>,
    ) -> Result<Option<(Reading, Slot)>, Diagnostic> {
        let mut free = top(stack).free;
        let event = self.events.shifts.get(&terminal);
        let Some(stored) = self.stored(state, is_early)? else {
            effects.extend(event.map(|&number| Effect::event(number, 0)));
            self.push(stack, state, None, free)?;
            return Ok(None);
        };
        let kernel = &self.automaton.states[state].kernel;
        let wishes: Vec<_> =
            kernel.iter().map(|&item| self.wish(stack, stack.len(), item)).collect();
        let is_agreed = wishes.iter().all(|wish| wish.agrees_with(&wishes[0]));
        let mut free_if_held = free;
        let slot = match wishes[0].target {
            Target::At(address) if is_agreed && !is_early => address,
            _ => self.allocate(&mut free_if_held, slot_size(&stored)),
        } as Slot;

        if is_early {
            effects.push(Effect::copy(self.early_slot, slot, slot_size(&stored)));
        }
        let mut held = Held { slot, untested: None, is_early };
        if wishes.iter().all(|wish| wish.has_same_tests(&wishes[0])) {
            self.test(wishes[0].occurrence, &stored, slot, LATEST_MARK, effects);
        } else {
            let mark = self.allocate(&mut free_if_held, SAVED_MARK_SIZE) as Slot;
            effects.push(step::SaveMark { slot: mark }.into());
            held.untested = Some(mark);
        }
        self.copy_counts(state, slot, effects);
        effects.extend(event.map(|&number| Effect::event(number, slot)));
        if is_agreed {
            self.release(held, state, &wishes[0], effects)?;
        } else {
            free = free_if_held;
        }
        self.push(stack, state, Some(held).filter(|_| !is_agreed), free)?;
        Ok(Some((stored, slot)))
    }

    /// Pushes the state that follows a nonterminal.
    pub fn go_to(
        &mut self,
        stack: &mut Stack,
        nonterminal: NonterminalId,
        effects: &mut Vec<Effect>,
    ) -> Result<(), Diagnostic> {
        let top = top(stack);
        let state = self.automaton.states[top.state].gotos[&nonterminal];
        let mut held = None;
        if let (Role::Rule { .. }, Some(record)) =
            (self.role(nonterminal), top.records[&nonterminal])
        {
            held = Some(Held { slot: record as Slot, untested: None, is_early: false });
            self.copy_counts(state, record as Slot, effects);
        }
        self.push(stack, state, held, top.free)?;
        self.settle_frame(stack, stack.len() - 1, &self.automaton.states[state].kernel, effects)
    }

    /// Releases each held value whose fate the tokens since have decided.
    pub fn settle(&self, stack: &mut Stack, effects: &mut Vec<Effect>) -> Result<(), Diagnostic> {
        if stack.iter().any(|frame| frame.held.is_some()) {
            for (depth, mut items) in self.live_items(stack).into_iter().enumerate() {
                items.retain(|item| item.dot > 0);
                self.settle_frame(stack, depth, &items, effects)?;
            }
        }
        Ok(())
    }

    /// Releases a frame's held value if these items agree on it.
    pub fn settle_frame(
        &self,
        stack: &mut Stack,
        depth: usize,
        items: &[Item],
        effects: &mut Vec<Effect>,
    ) -> Result<(), Diagnostic> {
        let Some(held) = stack[depth].held else { return Ok(()) };
        let wishes: Vec<_> = items.iter().map(|&item| self.wish(stack, depth, item)).collect();
        if wishes.iter().all(|wish| wish.agrees_with(&wishes[0])) {
            stack[depth].held = None;
            self.release(held, stack[depth].state, &wishes[0], effects)?;
        }
        Ok(())
    }

    /// Makes any tests that a value still owes, and moves it to its target.
    fn release(
        &self,
        held: Held,
        state: StateId,
        wish: &Wish<'_>,
        effects: &mut Vec<Effect>,
    ) -> Result<(), Diagnostic> {
        let stored = self.stored(state, held.is_early)?;
        if let (Some(blame), Some(stored)) = (held.untested, &stored) {
            self.test(wish.occurrence, stored, held.slot, blame, effects);
        }
        let wanted = wish.occurrence.token.as_ref().and_then(|token| token.reading.as_ref());
        let mut from = held.slot;
        // Text that is held under a larger `max` may have a longer length than its target.
        if let (Some(&Reading::Text(Some(max)) | &Reading::Bytes(Some(max))), Some(stored)) =
            (wanted, &stored)
            && matches!(*stored, Reading::Text(Some(room)) | Reading::Bytes(Some(room))
                if length_width(room) > length_width(max))
        {
            effects.push(Effect::copy(from, from + 1, 1));
            from += 1;
        }
        let size = match (wanted, wish.occurrence.symbol) {
            (Some(Reading::Integer(scalar, _) | Reading::Float(scalar, _)), _) => {
                scalar.width().into()
            }
            (Some(reading), _) => slot_size(reading),
            (None, Symbol::Nonterminal(id)) if let Role::Rule { size } = self.role(id) => size,
            (None, _) => 0,
        };
        match wish.target {
            Target::At(address) if address as Slot != from => {
                effects.push(Effect::copy(from, address as Slot, size));
            }
            Target::Append(append) => effects.push(
                step::Append {
                    from,
                    stride: append.stride as u16,
                    list: append.list as Slot,
                    capacity: append.capacity,
                    first: append.first.into(),
                }
                .into(),
            ),
            Target::At(_) | Target::Discard => {}
        }
        Ok(())
    }

    /// Tests a token's value against the limits of one use of it.
    fn test(
        &self,
        occurrence: &Occurrence,
        stored: &Reading,
        slot: Slot,
        blame: Slot,
        effects: &mut Vec<Effect>,
    ) {
        let Some(token @ Token { reading: Some(wanted), .. }) = &occurrence.token else { return };
        let expects = std::slice::from_ref(&token.description);
        let (wanted, stored) = match (&token.lexeme, wanted) {
            // Raw bytes take the type of their use, and nothing has tested them.
            (Lexeme::Binary { width, .. }, Reading::Integer(scalar, _)) => {
                let (low, high) = scalar.integer_range().into_inner();
                let possible = low..=high >> (8 * (scalar.width() - width));
                (wanted.clone(), Reading::Integer(*scalar, possible))
            }
            (Lexeme::Number(_) | Lexeme::Quantity(..), Reading::Float(scalar, None)) => {
                (Reading::Float(*scalar, Some(f64::MIN..=f64::MAX)), stored.clone())
            }
            _ => (wanted.clone(), stored.clone()),
        };
        let limit = Effect::limit(&wanted, &stored, slot, blame, expects);
        effects.extend(limit.map(|it| Effect { is_in_header: token.header.is_some(), ..it }));
        if let (Some(register), Reading::Integer(scalar, _)) = (occurrence.equals, wanted) {
            let (width, sum) = (scalar.width(), self.register(register));
            effects.push(Effect::test(step::Equals { slot, width, sum, blame }, expects));
        }
    }

    /// Copies a value to the register of each `bytes` or `bits` that may work from it.
    fn copy_counts(&self, state: StateId, slot: Slot, effects: &mut Vec<Effect>) {
        let kernel = self.automaton.states[state].kernel.iter();
        let mut counts: Vec<_> =
            kernel.filter_map(|&item| self.occurrence_before(item).count).collect();
        counts.sort();
        counts.dedup();
        for (register, width) in counts {
            let register = self.register(register);
            effects.push(Effect::copy(slot, register, width.into()));
            effects.extend(Effect::set(register + Slot::from(width), &[0; 4][width.into()..]));
        }
    }
}
