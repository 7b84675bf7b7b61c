//! The steps that pass over or keep runs of bytes: patterns, quoted strings and counted data.

use super::state::{Core, Phase, State};
use super::{END_OF_INPUT, Flow, Machine, Symbol, effects, ends_line};
use crate::decode::escape::{self, Decoded, Escapes};
use crate::memory::{self, Buffer, as_text};
use crate::step::*;
use crate::tables::{Memory, ProgramSource};

/// A byte that UTF-8 never holds, which makes a string fail when it is tested.
const NOT_UTF8: u8 = 0xff;

/// In the escape register: the string has had a wrong escape, and the rest of it does not matter.
const SPOILT: u8 = u8::MAX;

impl<S: ProgramSource, M: Memory> Machine<'_, S, M> {
    #[inline(always)]
    pub(super) fn pass_run(self, step: Run, symbol: Symbol) -> Flow {
        if self.program().run_has(step, symbol) {
            Flow::Took
        } else {
            self.pass(Run::SIZE, Flow::Again)
        }
    }

    #[inline(always)]
    pub(super) fn copy_run(self, step: CopyRun, symbol: Symbol) -> Flow {
        match self.program().run_has(step.into(), symbol) {
            true => self.core.push(symbol as u8, step.slot, step.max),
            false => self.pass(CopyRun::SIZE, Flow::Again),
        }
    }

    #[inline(always)]
    pub(super) fn begin_quoted(mut self, symbol: Symbol, window: &Window) -> Flow {
        self.mark();
        let step = Quoted::read(window);
        if symbol != step.quote.into() {
            return Flow::Miss;
        }
        self.open_string(step.slot, step.max);
        *self.state() = self.state().within(Phase::Quoted, 0);
        Flow::Took
    }

    #[inline(always)]
    fn open_string(&mut self, slot: Slot, max: u16) {
        Buffer::new(self.memory(), slot, max).set_length(self.memory(), 0);
        self.core.registers.escape = 0;
    }

    #[inline(always)]
    pub(super) fn quoted(mut self, symbol: Symbol) -> Flow {
        let address = self.state().address();
        let Some(step) = self.program().window(address.into()).map(Quoted::read) else {
            return Flow::SyntaxError;
        };
        if ends_line(symbol) {
            return Flow::SyntaxError;
        }
        if symbol != step.quote.into() || self.core.registers.escape != 0 {
            self.state().note(symbol as u8);
            return self.core.unescape(symbol as u8, step.slot, step.max, step.quote);
        }
        let is_ascii = core::mem::replace(self.state(), State::at(address)).detail().is_ascii();
        match Buffer::new(self.memory(), step.slot, step.max).contents(self.memory()) {
            None => Flow::LengthError,
            Some(bytes) if !is_ascii && as_text(bytes).is_none() => Flow::SyntaxError,
            Some(_) => self.pass(Quoted::SIZE, Flow::Took),
        }
    }

    #[inline(always)]
    pub(super) fn unquote(mut self, step: Unquote, symbol: Symbol) -> Flow {
        let (Unquote { slot, max, quote, .. }, byte) = (step, symbol as u8);
        if step.first != 0 {
            self.open_string(slot, max);
        } else if byte == quote && self.core.registers.escape == 0 {
            // It closes the string, unless the scanner lets another follow.
            self.core.registers.escape = 1;
        } else if step.escapes != Escapes::Json as u8 {
            self.core.registers.escape = 0;
            self.core.push(byte, slot, max);
        } else if self.core.registers.escape != SPOILT
            && self.core.unescape(byte, slot, max, quote) != Flow::Took
        {
            // `Quoted` fails at such an escape, so the string must not fail by its length here.
            self.open_string(slot, max);
            self.core.push(NOT_UTF8, slot, max);
            self.core.registers.escape = SPOILT;
        }
        self.pass(Unquote::SIZE, Flow::Again)
    }

    #[inline(always)]
    pub(super) fn bytes(mut self, step: Bytes, symbol: Symbol) -> Flow {
        if symbol == END_OF_INPUT {
            return Flow::SyntaxError;
        }
        if step.max != 0 {
            self.core.push(symbol as u8, step.slot, step.max);
        }
        match effects::count(step.count, self.memory()) {
            left @ 2.. => {
                memory::write(self.memory(), step.count.into(), (left - 1).to_le_bytes());
                Flow::Took
            }
            _ => self.pass(Bytes::SIZE, Flow::Again),
        }
    }

    #[inline(always)]
    pub(super) fn limit(mut self, step: Limit) -> Flow {
        effects::limit(step, self.core.registers.here(), self.memory());
        self.pass(Limit::SIZE, Flow::Again)
    }

    #[inline(always)]
    pub(super) fn drain(mut self, step: Drain, symbol: Symbol) -> Flow {
        let [is_noted, end @ ..]: [u8; LIMIT_SIZE] = memory::read(self.memory(), step.limit.into());
        if is_noted != 0
            && u32::from_le_bytes(end) != self.core.registers.here()
            && symbol != END_OF_INPUT
        {
            return Flow::Took;
        }
        memory::write(self.memory(), step.limit.into(), [0]);
        self.pass(Drain::SIZE, Flow::Again)
    }
}

impl<M: Memory> Core<M> {
    /// Adds a byte to a buffer.
    #[inline(always)]
    fn push(&mut self, byte: u8, slot: Slot, max: u16) -> Flow {
        Buffer::new(self.memory.bytes(), slot, max).push(self.memory.bytes_mut(), byte);
        Flow::Took
    }

    /// Takes a byte from inside a string with JSON's escapes, if it may stand there.
    #[inline(always)]
    fn unescape(&mut self, byte: u8, slot: Slot, max: u16, quote: u8) -> Flow {
        if self.registers.escape == 0 && byte != b'\\' {
            return self.push(byte, slot, max);
        }
        match self.escape(byte, quote, (slot, max)) {
            true => Flow::Took,
            false => Flow::SyntaxError,
        }
    }

    #[cold]
    #[inline(never)]
    fn escape(&mut self, byte: u8, quote: u8, (slot, max): (Slot, u16)) -> bool {
        let seen = self.registers.escape;
        self.registers.escape = seen.wrapping_add(1);
        match escape::json(seen, &mut self.registers.accumulator, byte, quote) {
            Decoded::Pending => {}
            Decoded::Character(code) => {
                self.registers.escape = 0;
                escape::encode_utf8(code, |byte| _ = self.push(byte, slot, max));
            }
            Decoded::Invalid => return false,
        }
        true
    }
}
