//! The steps that match input and decode nothing: literals, branches and line ends.

use super::state::{Core, Phase, State};
use super::{END_OF_INPUT, Flow, Machine, Symbol, ends_line};
use crate::memory;
use crate::position::Spot;
use crate::step::*;
use crate::tables::{Memory, ProgramSource};

impl<S: ProgramSource, M: Memory> Machine<'_, S, M> {
    /// Looks at a symbol that has not been found to be the literal byte itself.
    #[inline(always)]
    pub(super) fn other_literal(mut self, symbol: Symbol, literal: u8) -> Flow {
        if !Self::FAVOURS_LITERALS && self.program().is_literal(literal, symbol) {
            return self.pass(1, Flow::Took);
        }
        core::hint::cold_path();
        if self.program().is_blank(literal) {
            if symbol == b'\t'.into() {
                return self.pass(1, Flow::Took);
            }
            // A blank is a token of its own.
            self.mark();
        }
        Flow::SyntaxError
    }

    #[inline(always)]
    pub(super) fn fork(self, symbol: Symbol, window: &Window) -> Flow {
        match self.program().matches(window[Fork::SIZE], symbol) {
            true => self.pass(Fork::SIZE + 1, Flow::Took),
            false => Flow::Miss,
        }
    }

    #[inline(always)]
    pub(super) fn hop(mut self, symbol: Symbol, window: &Window) -> Flow {
        let Hop { slot, value, literal, .. } = Hop::read(window);
        if !self.program().matches(literal, symbol) {
            return Flow::Miss;
        }
        memory::write(self.memory(), slot.into(), [value]);
        self.jump(Hop::target(window), Flow::Took)
    }

    #[inline(always)]
    pub(super) fn row(mut self, symbol: Symbol, window: &Window) -> Flow {
        let target = self.program().row_target(self.state().0, window, symbol);
        self.branch(target, symbol)
    }

    #[inline(always)]
    pub(super) fn fan(mut self, step: Fan, symbol: Symbol) -> Flow {
        self.mark();
        let Ok(byte) = u8::try_from(symbol) else { return Flow::Miss };
        match self.program().fan(self.state().0, step, byte) {
            (FAIL, _) => Flow::SyntaxError,
            (PASS_BLANK, _) => Flow::Took,
            (target, takes) => self.jump(target, if takes { Flow::Took } else { Flow::Again }),
        }
    }

    #[inline(always)]
    pub(super) fn letter(mut self, step: Letter, symbol: Symbol, window: &Window) -> Flow {
        let Some(index) = self.program().letter(window, symbol) else {
            self.mark();
            return Flow::Miss;
        };
        memory::write(self.memory(), step.slot.into(), [index]);
        self.mark_next();
        self.pass(Letter::SIZE + usize::from(step.count), Flow::Took)
    }

    #[inline(always)]
    pub(super) fn alphabet(mut self, step: Alphabet, symbol: Symbol) -> Flow {
        self.mark();
        let Some(number) = step.number(symbol) else {
            return if step.is_gap(symbol) { Flow::Took } else { Flow::Miss };
        };
        memory::write(self.memory(), step.slot.into(), [number]);
        self.pass(Alphabet::SIZE, Flow::Took)
    }

    /// Finishes a `Range` or a `Member`, which are laid out alike.
    #[inline(always)]
    pub(super) fn test_in_form(mut self, window: &Window, holds: bool) -> Flow {
        let form = Range::read(window).form;
        if form & test_form::MARK != 0 {
            self.mark();
        }
        match holds {
            true => self.pass(
                Range::SIZE,
                if form & test_form::TAKE != 0 { Flow::Took } else { Flow::Again },
            ),
            false => Flow::Miss,
        }
    }

    #[inline(always)]
    pub(super) fn end_line(mut self, symbol: Symbol, window: &Window) -> Flow {
        if !ends_line(symbol) {
            self.mark();
            return Flow::Miss;
        }
        let (tag, home) = (EndLine::read(window).tag, self.program().home);
        if tag != NO_TAG {
            memory::write(self.memory(), 0, [tag]);
        }
        self.take_line_end(symbol, home.into());
        Flow::Message
    }

    #[inline(always)]
    pub(super) fn line_end(mut self, symbol: Symbol) -> Flow {
        self.mark();
        if !ends_line(symbol) || symbol == END_OF_INPUT {
            return Flow::Miss;
        }
        let next = self.state().0.wrapping_add(LineEnd::SIZE as u32);
        self.take_line_end(symbol, next);
        Flow::Took
    }

    #[inline(always)]
    fn take_line_end(mut self, symbol: Symbol, next: u32) {
        self.count_line(symbol);
        let phase = if symbol == b'\r'.into() { Phase::AfterReturn } else { Phase::Between };
        *self.state() = State(next).within(phase, 0);
    }

    /// Takes the byte that failed, in a program that has no queue for it to wait in.
    #[inline(always)]
    pub fn drop_failed(self, symbol: Symbol) {
        let program = self.program();
        if program.ends_at_lines && ends_line(symbol) {
            self.take_line_end(symbol, program.home.into());
        }
    }

    #[inline(always)]
    pub(super) fn marked(&self) -> Spot {
        let Core { memory, registers } = &*self.core;
        registers.lines.marked(registers.here(), memory.bytes(), Some(self.program().earlier_mark))
    }

    #[inline(always)]
    pub(super) fn newline(mut self, symbol: Symbol) -> Flow {
        let slot = self.program().earlier_mark;
        self.marked().save(self.memory(), slot);
        self.count_line(symbol);
        self.pass(Newline::SIZE, Flow::Took)
    }

    #[inline(always)]
    pub(super) fn take_and_deliver(mut self, step: TakeAndDeliver, symbol: Symbol) -> Flow {
        if step.newline != 0 {
            self.count_line(symbol);
        }
        self.deliver(Flow::Message)
    }

    /// Ends a message. The next one starts at home.
    #[inline(always)]
    pub(super) fn deliver(self, flow: Flow) -> Flow {
        let home = self.program().home;
        self.jump(home, flow)
    }

    #[inline(always)]
    fn count_line(&mut self, symbol: Symbol) {
        self.core.registers.count_line(self.core.registers.here(), symbol as u8, S::OPCODES);
    }
}
