//! The steps that take a line end.

use super::{Next, Sprint, origin};
use crate::machine::Symbol;
use crate::machine::state::{Phase, State};
use crate::memory;
use crate::step::*;
use crate::tables::{Memory, ProgramSource};

#[inline(always)]
pub(super) fn is_line_end(symbol: Symbol) -> bool {
    symbol == b'\r'.into() || symbol == b'\n'.into()
}

impl<'a, S: ProgramSource, M: Memory> Sprint<'a, '_, S, M> {
    #[inline(always)]
    pub(super) fn end_line(&mut self, step: EndLine) -> Option<Next<'a>> {
        if step.tag != NO_TAG {
            memory::write(self.memory.bytes_mut(), 0, [step.tag]);
        }
        self.address = self.program.home.into();
        self.count_line();
        Some(Next::Message)
    }

    #[inline(always)]
    pub(super) fn line_end(&mut self) -> Option<Next<'a>> {
        self.mark();
        let next = self.pass(LineEnd::SIZE, Next::Took);
        self.count_line();
        next
    }

    #[inline(always)]
    pub(super) fn newline(&mut self) -> Option<Next<'a>> {
        let (here, slot) = (self.here(), self.program.earlier_mark);
        let mut spot = self.registers.lines.marked(here, self.memory.bytes_mut(), Some(slot));
        spot.offset = spot.offset.wrapping_sub(origin(self.registers, self.chunk));
        spot.save(self.memory.bytes_mut(), slot);
        self.registers.count_line(here, self.symbol as u8, S::OPCODES);
        self.pass(Newline::SIZE, Next::Took)
    }

    /// Takes the LF of a CR LF that the last chunk cut.
    #[inline(always)]
    pub(super) fn after_return(&mut self) -> Option<Next<'a>> {
        self.end_phase();
        if self.symbol != b'\n'.into() {
            return Some(Next::Again);
        }
        self.registers.take_line_feed(self.here(), S::OPCODES);
        Some(Next::Took)
    }

    /// Counts the line end that starts at the current byte, and moves to its last byte.
    #[inline(always)]
    fn count_line(&mut self) {
        let first = self.symbol as u8;
        if first == b'\r' && self.later.as_slice().first() == Some(&b'\n') {
            self.later.next();
            self.registers.count_line(self.here(), first, S::OPCODES);
            return self.registers.take_line_feed(self.here(), S::OPCODES);
        }
        self.registers.count_line(self.here(), first, S::OPCODES);
        if first == b'\r' && self.later.len() == 0 {
            core::hint::cold_path();
            self.address = State(self.address).within(Phase::AfterReturn, 0).0;
        }
    }
}
