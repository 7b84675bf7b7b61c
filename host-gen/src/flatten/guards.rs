//! Turns [guards](crate::grammar::Guard) into choices on their counters.

use super::stack::{REGISTER_SIZE, Stack, top};
use super::walk::{Place, Walk};
use super::{Basis, Choice, Edge, Effect, Obstacle, Transition};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Count, Guard, Lexeme};
use crate::productions::TerminalId;
use gramlet::step::{self, ONE_BYTE, Slot};

impl<'a> Walk<'a> {
    /// What a terminal does with which counter, if it is a guard.
    fn as_guard(&self, terminal: TerminalId) -> Option<(&'a Guard, Slot)> {
        let Lexeme::Guard(_, guard) = self.stacks.lexeme(terminal)? else { return None };
        Some((guard, self.stacks.register(self.stacks.productions.terminals[terminal].counter?)))
    }

    /// The choice that a counter makes among the terminals at a place, if it makes one. Leaves
    /// those that the scanner is to choose among.
    pub(super) fn guard(
        &mut self,
        place: &Place,
        stack: &Stack,
        terminals: &mut Vec<TerminalId>,
    ) -> Result<Option<Choice>, Obstacle> {
        let closes: Vec<_> = terminals
            .extract_if(.., |it| matches!(self.as_guard(*it), Some((Guard::Close, _))))
            .collect();
        // What is counted may take no byte, and finds out for itself whether it fits.
        let is_scanned = |&terminal: &TerminalId| {
            self.as_guard(terminal).is_none()
                && !self.stacks.lexeme(terminal).is_some_and(Lexeme::is_counted)
        };
        if let (Place::Between(_), Some(&left)) = (place, top(stack).regions.last())
            && (!closes.is_empty() || terminals.iter().any(is_scanned))
        {
            let close =
                closes.into_iter().find(|&it| self.as_guard(it).is_some_and(|it| it.1 == left));
            let mut inside = None;
            if !terminals.is_empty() {
                inside = Some(Transition {
                    effects: Vec::new(),
                    next: self.identify(Place::Inside(stack.clone()))?,
                });
            }
            let arms = vec![close.map(|close| self.through(stack, close)).transpose()?, inside];
            let expected = terminals.drain(..).chain(close).collect();
            return Ok(Some(Choice { basis: Basis::Count(left), arms, expected }));
        }

        let Some(&first) = terminals.iter().find(|&&it| self.as_guard(it).is_some()) else {
            return Ok(None);
        };
        terminals.sort_by_key(|&it| matches!(self.as_guard(it), Some((Guard::More, _))));
        let basis = match Vec::from_iter(terminals.iter().map(|&it| self.as_guard(it)))[..] {
            [Some((Guard::Done, counter)), Some((Guard::More, same))] if counter == same => {
                Basis::Count(counter)
            }
            [Some((Guard::Load(..) | Guard::Open(_), _))] => Basis::Nothing,
            _ => {
                let span = self.stacks.productions.terminals[first].span;
                return Err(Diagnostic::at(span, "what is counted here is not the only thing that can come next")
                    .help("put a token before it that settles the choice, and end each item with a token that nothing may extend")
                    .into());
            }
        };
        let arms = terminals.drain(..).map(|terminal| self.through(stack, terminal).map(Some));
        Ok(Some(Choice { basis, arms: arms.collect::<Result<_, _>>()?, ..Choice::default() }))
    }

    fn through(&mut self, stack: &Stack, guard: TerminalId) -> Result<Transition, Obstacle> {
        let (Edge { checksums, before, after, next, .. }, _) =
            self.edge(stack.clone(), guard, false)?;
        Ok(Transition { effects: [checksums, before, after].concat(), next })
    }

    /// Where a terminal finds the number that it works from.
    pub(super) fn source_of_count(
        &self,
        stack: &Stack,
        terminal: TerminalId,
    ) -> Result<Option<Slot>, Diagnostic> {
        let known = &self.stacks.productions.terminals[terminal];
        match (known.lexeme.as_ref().and_then(Lexeme::count), top(stack).regions.last()) {
            (Some(Count::Rest), None) => {
                Err(Diagnostic::at(known.span, "`..` is the rest of a region, and there is none")
                    .help("put it in `within(length, …)`"))
            }
            (Some(Count::Rest), left) => Ok(left.copied()),
            _ => Ok(known.count.map(|register| self.stacks.register(register))),
        }
    }

    /// Does the work of the token on top, if that is a guard.
    pub(super) fn pass_guard(&mut self, stack: &mut Stack, edge: &mut Edge) {
        let (Some((guard, counter)), Some(frame)) =
            (self.as_guard(edge.terminal), stack.last_mut())
        else {
            return;
        };
        let spend =
            |count| Effect::test(step::Spend { count, amount: counter }, &edge.descriptions);
        match guard {
            Guard::Load(count, most) => {
                let room = self.stacks.allocate(&mut frame.free.clone(), REGISTER_SIZE) as Slot;
                edge.after.extend(Effect::count(count, edge.count, counter));
                edge.after.extend(Effect::count_test(count, counter));
                edge.after.extend(Effect::set(room, &most.to_le_bytes()));
                edge.after.push(spend(room));
            }
            Guard::More => edge.after.push(step::Spend { count: counter, amount: ONE_BYTE }.into()),
            Guard::Done => {}
            Guard::Open(count) => {
                edge.after.extend(Effect::count(count, edge.count, counter));
                edge.after.extend(Effect::count_test(count, counter));
                edge.after.extend(match frame.regions.last() {
                    Some(&outer) => Some(spend(outer)),
                    None => self
                        .limit
                        .map(|limit| step::Limit { count: counter, limit, early: 0 }.into()),
                });
                frame.regions.push(counter);
            }
            Guard::Close => {
                frame.regions.pop();
                let limit = self.limit.filter(|_| frame.regions.is_empty());
                edge.after.extend(limit.into_iter().flat_map(|limit| Effect::set(limit, &[0])));
            }
        }
    }
}
