//! The step that reads any decimal number into a numeral.

use super::state::{Phase, State};
use super::{Flow, Machine, Symbol};
use crate::decode::collect::{Progress, collect};
use crate::step::*;
use crate::tables::{Memory, ProgramSource};

impl<S: ProgramSource, M: Memory> Machine<'_, S, M> {
    #[inline(always)]
    pub(super) fn begin_collecting(mut self, step: Collect, symbol: Symbol) -> Flow {
        self.mark();
        let progress = Progress::new(step.form);
        match progress.after(symbol) {
            Some(_) => self.reach(progress, Flow::Again),
            None => Flow::Miss,
        }
    }

    #[inline(always)]
    pub(super) fn collect(mut self, symbol: Symbol) -> Flow {
        let (address, progress) = (self.state().address(), Progress(self.state().detail()));
        if Self::uses(Opcode::Peek) && progress.is_peeking() {
            let next = progress.peeked(symbol);
            return self.reach(next, if next.is_peeking() { Flow::Peek } else { Flow::Rewind });
        }
        let Some(step) = self.program().window(address.into()).map(Collect::read) else {
            return Flow::SyntaxError;
        };
        if let (1.., next) = collect(progress, symbol, &[], step.numeral, self.memory()) {
            return self.reach(next, Flow::Took);
        }
        if progress.needs_digit() {
            return Flow::SyntaxError;
        }
        if Self::uses(Opcode::Peek) && progress.may_scale(symbol) {
            return self.reach(progress.peek(), Flow::Peek);
        }
        if Self::uses(Opcode::AfterPoint) {
            self.core.registers.ended_in_point = progress.is_at_point();
        }
        self.jump(address.wrapping_add(Collect::SIZE as Address), Flow::Again)
    }

    #[inline(always)]
    fn reach(mut self, progress: Progress, flow: Flow) -> Flow {
        *self.state() = State::at(self.state().address()).within(Phase::Collect, progress.0);
        flow
    }
}
