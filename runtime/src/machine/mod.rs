//! The machine that runs a program of [steps](crate::step), one symbol at a time.
//!
//! This is the whole meaning of a program, and all that `push` links. Steps that a parser's tables
//! never use are left out.

mod collect;
mod dispatch;
pub mod effects;
pub mod long;
pub mod lookahead;
pub mod nesting;
pub mod numbers;
mod scanning;
pub mod state;
mod text;
#[cfg(feature = "trace")]
mod trace;

use crate::step::{Address, FAIL, Opcode, PASS_BLANK};
use crate::tables::{Memory, Program, ProgramSource};
use state::{Core, State};

/// A byte, or [`END_OF_INPUT`].
pub type Symbol = u32;

/// The symbol that `finish` supplies. No range or set holds it.
pub const END_OF_INPUT: Symbol = 256;

/// What a step comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "trace", derive(defmt::Format))]
#[repr(u32)]
pub enum Flow {
    /// It took the symbol.
    Took,
    /// The next step is to look at the same symbol.
    Again,
    /// Its test did not hold. [`Machine::step`] follows that up, so that its code is there once.
    Miss,
    /// A number, now in the accumulator, ended before the symbol. `step` stores it.
    NumberBefore,
    /// A number ended with the symbol.
    Number,
    /// It took the last byte of a message.
    Message,
    /// The symbol showed that a message had ended.
    MessageBefore,
    /// The input ended between messages.
    Halted,
    /// It wants the symbol after this one.
    Peek,
    /// It wants the bytes that it peeked past.
    Rewind,
    /// A loaded program went round without taking a byte.
    Stuck,
    SyntaxError,
    RangeError,
    LengthError,
    ChecksumError,
    DepthError,
}

/// The machine at work on one symbol. Steps take it by value, as it fits in two CPU registers.
pub struct Machine<'a, S, M> {
    pub core: &'a mut Core<M>,
    pub source: &'a S,
}

impl<'a, S: ProgramSource, M: Memory> Machine<'a, S, M> {
    /// Whether most symbols meet a literal, which is then tested for before the jump table.
    const FAVOURS_LITERALS: bool = !S::OPCODES.has(Opcode::Fan) && !S::OPCODES.is_large();

    #[inline(always)]
    fn uses(opcode: Opcode) -> bool {
        S::OPCODES.has(opcode)
    }

    #[inline(always)]
    fn program(&self) -> Program<'a> {
        self.source.program()
    }

    #[inline(always)]
    fn memory(&mut self) -> &mut [u8] {
        self.core.memory.bytes_mut()
    }

    #[inline(always)]
    fn state(&mut self) -> &mut State {
        &mut self.core.registers.state
    }

    /// Moves `size` bytes on in the program.
    #[inline(always)]
    fn pass(mut self, size: usize, flow: Flow) -> Flow {
        self.state().0 = self.state().0.wrapping_add(size as u32);
        flow
    }

    #[inline(always)]
    fn jump(mut self, target: Address, flow: Flow) -> Flow {
        *self.state() = State::at(target);
        flow
    }

    #[inline(always)]
    fn mark(&mut self) {
        self.core.registers.lines.mark = self.core.registers.here();
    }

    /// Marks the symbol after this one.
    #[inline(always)]
    fn mark_next(&mut self) {
        self.core.registers.lines.mark = self.core.registers.here().wrapping_add(1);
    }

    /// Goes where a test or a row says.
    #[inline(always)]
    fn branch(self, target: Address, symbol: Symbol) -> Flow {
        match target {
            PASS_BLANK if is_blank(symbol) => Flow::Took,
            FAIL | PASS_BLANK => Flow::SyntaxError,
            _ => self.jump(target, Flow::Again),
        }
    }

    /// Goes past a test of `size` bytes if it holds.
    #[inline(always)]
    fn test(self, holds: bool, size: usize) -> Flow {
        if holds { self.pass(size, Flow::Again) } else { Flow::Miss }
    }

    #[inline(always)]
    fn reborrow(&mut self) -> Machine<'_, S, M> {
        Machine { core: self.core, source: self.source }
    }
}

#[inline(always)]
pub fn is_blank(symbol: Symbol) -> bool {
    symbol == b' '.into() || symbol == b'\t'.into()
}

/// Whether the symbol is CR, LF or the end of input.
#[inline(always)]
pub fn ends_line(symbol: Symbol) -> bool {
    symbol == b'\r'.into() || symbol == b'\n'.into() || symbol == END_OF_INPUT
}
