//! What the machine remembers between two calls, apart from values.

use crate::decode::checksum::Sums;
use crate::decode::crc;
use crate::position::Lines;
use crate::step::{Address, Opcode, Opcodes};
use crate::tables::{Memory, ProgramSource};

/// All that the machine changes. With the memory first, one CPU register addresses both parts.
#[derive(Clone)]
#[repr(C)]
pub struct Core<M> {
    pub memory: M,
    pub registers: Registers,
}

impl<M: Memory> Core<M> {
    /// Moves past a byte that has been taken.
    #[inline(always)]
    pub fn took(&mut self, byte: u8, source: &impl ProgramSource) {
        self.registers.advance_by_one();
        self.sum(byte, source);
    }

    /// Gives a byte to the checksums.
    #[inline(always)]
    pub fn sum<S: ProgramSource>(&mut self, byte: u8, source: &S) {
        self.registers.sums.add(byte, S::OPCODES);
        crc::add(source, self.memory.bytes_mut(), &[byte]);
    }
}

/// The machine's registers.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Registers {
    pub state: State,
    pub lines: Lines,
    /// The number or the escape that is being read, or the facts of an error that waits.
    pub accumulator: u32,
    pub sums: Sums,
    /// The bytes of an escape so far.
    pub escape: u8,
    /// Whether the last signed number ended in its decimal point.
    pub ended_in_point: bool,
    /// Whether the last line ended with a CR.
    after_return: bool,
    offset_high: u32,
    /// The low half of the current byte's offset. Folded code's site follows it, so that one
    /// instruction loads or stores both.
    offset_low: u32,
}

impl Registers {
    /// At the start of the input. All zero, so that a `static` parser costs no flash.
    pub const NEW: Self = Self {
        state: State::at(0),
        lines: Lines::NEW,
        accumulator: 0,
        sums: Sums::NEW,
        escape: 0,
        ended_in_point: false,
        after_return: false,
        offset_high: 0,
        offset_low: 0,
    };

    /// The low half of the current byte's offset.
    #[inline(always)]
    pub fn here(&self) -> u32 {
        self.offset_low
    }

    #[inline(always)]
    pub fn set_here(&mut self, here: u32) {
        self.offset_low = here;
    }

    #[inline(always)]
    pub fn offset(&self) -> u64 {
        u64::from(self.offset_low) | u64::from(self.offset_high) << 32
    }

    #[inline(always)]
    pub fn advance(&mut self, bytes: usize) {
        self.set_offset(self.offset().wrapping_add(bytes as u64));
    }

    #[inline(always)]
    pub fn retreat(&mut self, bytes: usize) {
        self.set_offset(self.offset().wrapping_sub(bytes as u64));
    }

    #[inline(always)]
    fn set_offset(&mut self, offset: u64) {
        (self.offset_low, self.offset_high) = (offset as u32, (offset >> 32) as u32);
    }

    #[inline(always)]
    pub fn advance_by_one(&mut self) {
        self.offset_low = self.offset_low.wrapping_add(1);
        if self.offset_low == 0 {
            core::hint::cold_path();
            // Otherwise the carry becomes conditional instructions, which every byte pays for.
            crate::fold::fence();
            self.offset_high = self.offset_high.wrapping_add(1);
        }
    }

    /// Counts the CR or LF at `here`, unless it is the LF of a CR LF.
    #[inline(always)]
    pub fn count_line(&mut self, here: u32, byte: u8, used: Opcodes) {
        let mut is_new = true;
        if splits_line_ends(used) {
            is_new = !(self.after_return && self.lines.is_line_start(here) && byte == b'\n');
            self.after_return = byte == b'\r';
        }
        self.lines.end_line(here, is_new);
    }

    /// Notes that the byte at `here` is the LF of a CR LF.
    #[inline(always)]
    pub fn take_line_feed(&mut self, here: u32, used: Opcodes) {
        self.lines.end_line(here, false);
        if splits_line_ends(used) {
            self.after_return = false;
        }
    }
}

/// Whether a program with these steps can take a CR and its LF in different ones.
#[inline(always)]
fn splits_line_ends(used: Opcodes) -> bool {
    used.has(Opcode::Newline) || used.has(Opcode::TakeAndDeliver)
}

/// A step's address, with a detail and a [`Phase`] in the two bytes above it.
///
/// Between two steps those are zero. Anything else is then too large to be an address, so the
/// bounds check of the next fetch is all that it takes to notice it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State(pub u32);

/// What the machine was in the middle of when the input ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Phase {
    /// Nothing. The detail is the parser's, for the result that waits.
    Between,
    /// As `Between`, and an LF now belongs to the CR before it.
    AfterReturn,
    /// A number in base 10.
    Decimal,
    /// A number in base 16.
    Hexadecimal,
    /// The detail is how far the number has got.
    Signed,
    /// The detail is the [`Progress`](crate::fold::Progress) of a number that goes into a numeral.
    Collect,
    /// The detail is the bitwise or of the bytes so far, which says whether all are ASCII.
    Quoted,
    /// The detail is how many digits lie between the current one and the end.
    Digits,
    /// As `Digits`, in base 16.
    HexadecimalDigits,
    /// Two digits, of which one has come.
    Pair,
    /// A sprint has read a number that its step refuses.
    OutOfRange,
}

impl State {
    #[inline(always)]
    pub const fn at(address: Address) -> Self {
        Self(address as u32)
    }

    /// This state, which has only an address, with a phase and its detail.
    #[inline(always)]
    pub fn within(self, phase: Phase, detail: u8) -> Self {
        Self(self.0 | (phase as u32) << 24 | u32::from(detail) << 16)
    }

    #[inline(always)]
    pub fn address(self) -> Address {
        self.0 as Address
    }

    #[inline(always)]
    pub fn detail(self) -> u8 {
        (self.0 >> 16) as u8
    }

    /// Flips bits of the detail.
    #[inline(always)]
    pub fn toggle(&mut self, bits: u8) {
        self.0 ^= u32::from(bits) << 16;
    }

    /// Takes one from the detail.
    #[inline(always)]
    pub fn count_down(&mut self) {
        self.0 = self.0.wrapping_sub(1 << 16);
    }

    /// Sets bits of the detail.
    #[inline(always)]
    pub fn note(&mut self, bits: u8) {
        self.0 |= u32::from(bits) << 16;
    }

    /// Whether it follows a CR, and no result waits.
    #[inline(always)]
    pub fn is_after_return(self) -> bool {
        self.phase() == Phase::AfterReturn && self.detail() == 0
    }

    /// Whether a sprint can start in its phase. Those phases come first.
    #[inline(always)]
    pub fn suits_sprint(self) -> bool {
        self.0 >> 24 <= Phase::Quoted as u32
    }

    #[inline(always)]
    pub fn phase(self) -> Phase {
        match self.0 >> 24 & 15 {
            1 => Phase::AfterReturn,
            2 => Phase::Decimal,
            3 => Phase::Hexadecimal,
            4 => Phase::Signed,
            5 => Phase::Collect,
            6 => Phase::Quoted,
            7 => Phase::Digits,
            8 => Phase::HexadecimalDigits,
            9 => Phase::Pair,
            10 => Phase::OutOfRange,
            _ => Phase::Between,
        }
    }

    /// The same phase, between steps, at an address and with a detail.
    #[inline(always)]
    pub fn between_steps(self, address: Address, detail: u8) -> Self {
        let is_after_return = self.phase() == Phase::AfterReturn;
        Self::at(address)
            .within(if is_after_return { Phase::AfterReturn } else { Phase::Between }, detail)
    }

    /// Whether the step at the address has yet to begin.
    #[inline(always)]
    pub fn is_between_steps(self) -> bool {
        self.0 >> 24 <= Phase::AfterReturn as u32
    }
}
