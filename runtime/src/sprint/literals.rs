//! Runs of literals, a word at a time, and the branches that lead to them.

use super::{Next, Sprint};
use crate::memory;
use crate::program::HAS_FAST_WORDS;
use crate::step::*;
use crate::tables::{Memory, ProgramSource};

/// The bit of each byte that sets an opcode apart from a literal.
const OPCODE_BITS: u32 = u32::from_le_bytes([FIRST_OPCODE; 4]);

impl<'a, S: ProgramSource, M: Memory> Sprint<'a, '_, S, M> {
    /// Runs a `Token` or a `Fork`, and those that it misses to.
    #[inline(always)]
    pub(super) fn fork(&mut self, mut window: &'a Window) -> Option<Next<'a>> {
        if self.program.is_literal(window[Fork::SIZE], self.symbol) {
            return self.pass_literal(window, Fork::SIZE);
        }
        // The machine knows whether a tab matches.
        if self.program.has_blanks && self.symbol == b'\t'.into() {
            return None;
        }
        loop {
            let target = Fork::read(window).otherwise;
            if target <= PASS_BLANK {
                return self.go(window, target);
            }
            self.address = target.into();
            window = self.program.window(self.address)?;
            if window[0] != Fork::BYTE {
                return self.arrive(window);
            }
            if self.program.is_literal(window[Fork::SIZE], self.symbol) {
                return self.pass_literal(window, Fork::SIZE);
            }
        }
    }

    #[inline(always)]
    pub(super) fn hop(&mut self, window: &'a Window) -> Option<Next<'a>> {
        let Hop { slot, value, literal, .. } = Hop::read(window);
        if !self.program.matches(literal, self.symbol) {
            return self.miss(window);
        }
        memory::write(self.memory.bytes_mut(), slot.into(), [value]);
        self.address = Hop::target(window).into();
        self.take_and_pass(0)
    }

    #[inline(always)]
    pub(super) fn row(&mut self, window: &'a Window) -> Option<Next<'a>> {
        self.branch(window, self.program.row_target(self.address, window, self.symbol))
    }

    #[inline(always)]
    pub(super) fn fan(&mut self, step: Fan) -> Option<Next<'a>> {
        loop {
            let (target, takes) = self.program.fan(self.address, step, self.symbol as u8);
            if target > PASS_BLANK {
                self.mark();
                self.address = target.into();
                return Some(if takes { Next::Took } else { Next::Again });
            }
            if target == FAIL {
                return None;
            }
            self.take()?;
        }
    }

    /// Goes where a fork or a row says, which is most often a literal that matches.
    #[inline(always)]
    pub(super) fn branch(&mut self, window: &'a Window, target: Address) -> Option<Next<'a>> {
        if target <= PASS_BLANK {
            return self.go(window, target);
        }
        self.address = target.into();
        self.arrive(self.program.window(self.address)?)
    }

    /// Runs the step in the window at once if it is a literal that matches.
    #[inline(always)]
    fn arrive(&mut self, window: &'a Window) -> Option<Next<'a>> {
        match self.program.is_literal(window[0], self.symbol) {
            true => self.literal(window),
            false => Some(Next::Again),
        }
    }

    #[inline(always)]
    pub(super) fn range(&mut self, window: &'a Window) -> Option<Next<'a>> {
        self.mark_in_form(window);
        self.test(Range::read(window).has(self.symbol), window)
    }

    #[inline(always)]
    pub(super) fn member(&mut self, window: &'a Window) -> Option<Next<'a>> {
        self.mark_in_form(window);
        // A sprint's symbol is a byte, and saying so saves a check.
        self.test(self.program.set_has(Member::read(window).set, self.symbol & 0xff), window)
    }

    #[inline(always)]
    fn mark_in_form(&mut self, window: &Window) {
        if Range::read(window).form & test_form::MARK != 0 {
            self.mark();
        }
    }

    /// Finishes a `Range` or a `Member`, which are laid out alike.
    #[inline(always)]
    fn test(&mut self, holds: bool, window: &'a Window) -> Option<Next<'a>> {
        let form = Range::read(window).form;
        match holds {
            true if form & test_form::TAKE != 0 => self.take_and_pass(Range::SIZE),
            true => self.pass(Range::SIZE, Next::Again),
            false => self.miss(window),
        }
    }

    #[inline(always)]
    pub(super) fn letter(&mut self, window: &'a Window) -> Option<Next<'a>> {
        let Some(index) = self.program.letter(window, self.symbol) else {
            return self.mark_and_miss(window);
        };
        let step = Letter::read(window);
        memory::write(self.memory.bytes_mut(), step.slot.into(), [index]);
        self.end_value(window, Letter::SIZE + usize::from(step.count), true)
    }

    #[inline(always)]
    pub(super) fn alphabet(&mut self, window: &'a Window) -> Option<Next<'a>> {
        let step = Alphabet::read(window);
        while step.is_gap(self.symbol) {
            self.take()?;
        }
        self.mark();
        let Some(number) = step.number(self.symbol) else { return self.miss(window) };
        memory::write(self.memory.bytes_mut(), step.slot.into(), [number]);
        self.take_and_pass(Alphabet::SIZE)
    }

    /// Takes the last byte of a value, and passes its step of `size` bytes.
    #[inline(always)]
    pub(super) fn end_value(
        &mut self,
        window: &'a Window,
        size: usize,
        marks_next: bool,
    ) -> Option<Next<'a>> {
        let next = self.pass_to_separator(window, size);
        if self.take().is_none() {
            if marks_next {
                self.registers.lines.mark = self.here().wrapping_add(1);
            }
            return None;
        }
        if marks_next {
            self.mark();
        }
        next
    }

    /// Passes a step of `size` bytes whose value has ended.
    #[inline(always)]
    pub(super) fn pass_to_separator(
        &mut self,
        window: &'a Window,
        size: usize,
    ) -> Option<Next<'a>> {
        if S::OPCODES.has(Opcode::Fan) || S::OPCODES.has(Opcode::Hop) {
            // The separator is then theirs to take.
            return self.pass(size, Next::Again);
        }
        self.pass(size, window.get(size).map_or(Next::Again, Next::Separator))
    }

    /// Passes the literal that starts the window, if it is one that matches.
    #[inline(always)]
    pub(super) fn bare_literal(&mut self, window: &'a Window) -> Option<Next<'a>> {
        if self.program.is_literal(window[0], self.symbol) { self.literal(window) } else { None }
    }

    /// Passes the literal that starts the window, which matches and often stands alone.
    #[inline(always)]
    fn literal(&mut self, window: &'a Window) -> Option<Next<'a>> {
        if window[1] < FIRST_OPCODE {
            self.pass_literal(window, 0)
        } else {
            self.pass(1, Next::Took)
        }
    }

    /// Passes the literal at an offset in the window, which matches.
    #[inline(always)]
    fn pass_literal(&mut self, window: &'a Window, offset: usize) -> Option<Next<'a>> {
        self.pass(offset + 1, Next::Literals(memory::chunk(window, offset + 1)?))
    }

    /// Takes the current byte, and some of those after it that equal these bytes of the program.
    #[inline(always)]
    pub(super) fn take_literals(&mut self, literals: &[u8; 8]) -> Option<()> {
        // A byte must follow the words that are compared, to become current.
        let input = self.later.as_slice();
        if HAS_FAST_WORDS && input.len() > 8 {
            return match self.stops(literals, input, 0) {
                0 => self.take_equal(u32::BITS + self.stops(literals, input, 4).trailing_zeros()),
                stops => self.take_equal(stops.trailing_zeros()),
            };
        }
        if HAS_FAST_WORDS {
            core::hint::cold_path();
            if input.len() > 4 {
                return self.take_equal(self.stops(literals, input, 0).trailing_zeros());
            }
        }
        for &literal in literals {
            let symbol = self.take()?;
            if !self.program.is_literal(literal, symbol) {
                return Some(());
            }
            self.pass(1, Next::Again);
        }
        self.take().map(drop)
    }

    /// Has bits in each byte of a word of input that the word of the program does not take.
    #[inline(always)]
    fn stops(&self, literals: &[u8], input: &[u8], offset: usize) -> u32 {
        let literals = u32::from_le_bytes(memory::read(literals, offset));
        let input = u32::from_le_bytes(memory::read(input, offset));
        self.program.difference(literals, input) | literals & OPCODE_BITS
    }

    /// Takes the current byte, and the whole bytes among this many bits after it.
    #[inline(always)]
    fn take_equal(&mut self, bits: u32) -> Option<()> {
        let bytes = bits as usize / 8;
        self.symbol = self.later.nth(bytes).map_or(0, |&byte| byte.into());
        self.pass(bytes, Next::Again).map(drop)
    }
}
