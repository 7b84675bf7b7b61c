//! Numbers, for as long as they are far from overflow.

use super::dispatch::Reading;
use super::{Next, Sprint};
use crate::decode::collect::{Progress, collect};
use crate::decode::digit;
use crate::machine::numbers::{roomy, signed, store, store_byte};
use crate::machine::state::Phase;
use crate::machine::{END_OF_INPUT, Symbol, long};
use crate::step::*;
use crate::tables::{Memory, ProgramSource};

#[inline(always)]
pub(super) fn is_digit<const RADIX: u32>(symbol: Symbol) -> bool {
    digit::<RADIX>(symbol) < RADIX
}

#[inline(always)]
pub(super) fn is_digit_or_minus(symbol: Symbol) -> bool {
    is_digit::<10>(symbol) || symbol == b'-'.into()
}

#[inline(always)]
pub(super) fn is_point_or_plus(symbol: Symbol) -> bool {
    symbol == b'.'.into() || symbol == b'+'.into()
}

/// The detail of the signed number that starts at the step in the window.
#[inline(always)]
fn first_detail(window: &Window) -> u8 {
    Signed::read(window).form & (signed::PLACES | signed::ADMITS_POINT)
}

impl<'a, S: ProgramSource, M: Memory> Sprint<'a, '_, S, M> {
    /// Stops in the middle of a number.
    #[inline(always)]
    fn suspend_number<T>(&mut self, value: u32, phase: Phase, detail: u8) -> Option<T> {
        self.registers.accumulator = value;
        self.suspend(phase, detail)
    }

    /// Takes the current byte, which leaves the number with this value.
    #[inline(always)]
    fn take_digit(&mut self, value: u32, phase: Phase, detail: u8) -> Option<u32> {
        match self.take() {
            Some(_) => Some(value),
            None => self.suspend_number(value, phase, detail),
        }
    }

    /// Takes a number's first digit, and gives its value.
    #[inline(always)]
    pub(super) fn begin_unsigned<const RADIX: u32>(&mut self, phase: Phase) -> Option<u32> {
        self.mark();
        self.take_digit(digit::<RADIX>(self.symbol), phase, 0)
    }

    /// Puts digits on the end of a value.
    #[inline(always)]
    pub(super) fn whole<const RADIX: u32>(
        &mut self,
        mut value: u32,
        phase: Phase,
        detail: u8,
    ) -> Option<u32> {
        loop {
            let digit = digit::<RADIX>(self.symbol);
            if digit >= RADIX {
                return Some(value);
            }
            if value > roomy(RADIX) {
                return self.suspend_number(value, phase, detail);
            }
            value = self.take_digit(value * RADIX + digit, phase, detail)?;
        }
    }

    /// Takes a number's first digit and any minus sign before it.
    #[inline(always)]
    pub(super) fn begin_signed(&mut self, window: &'a Window) -> Option<(&'a Window, Reading)> {
        self.mark();
        let mut detail = first_detail(window);
        if self.symbol == b'-'.into() {
            detail |= signed::NEGATIVE;
            if !self.take().is_some_and(is_digit::<10>) {
                return match self.begin_fraction(window, detail) {
                    None => self.suspend_number(0, Phase::Signed, detail | signed::NEEDS_DIGIT),
                    reading => reading,
                };
            }
        }
        let value = self.take_digit(digit::<10>(self.symbol), Phase::Signed, detail)?;
        Some((window, Reading::Signed(value, detail)))
    }

    /// Begins a number that has no sign and no whole part. A plus sign is left to the machine.
    #[inline(always)]
    pub(super) fn begin_at_point(&mut self, window: &'a Window) -> Option<(&'a Window, Reading)> {
        let reading = self.begin_fraction(window, first_detail(window))?;
        self.mark();
        Some(reading)
    }

    /// Begins a number at its point, if a digit follows. A small program leaves that to the machine.
    #[inline(always)]
    fn begin_fraction(&self, window: &'a Window, detail: u8) -> Option<(&'a Window, Reading)> {
        let is_fraction = S::OPCODES.is_large()
            && self.symbol == b'.'.into()
            && detail & signed::ADMITS_POINT != 0
            && self.later.as_slice().first().is_some_and(u8::is_ascii_digit);
        is_fraction.then_some((window, Reading::Signed(0, detail)))
    }

    /// Reads the rest of a signed number, and gives its magnitude and its detail.
    #[inline(always)]
    pub(super) fn signed(
        &mut self,
        mut value: u32,
        mut detail: u8,
        window: &'a Window,
    ) -> Option<(u32, u8)> {
        if detail & signed::IN_FRACTION == 0 {
            value = self.whole::<10>(value, Phase::Signed, detail)?;
            if self.symbol == b'.'.into() && detail & signed::ADMITS_POINT != 0 {
                detail ^= signed::AT_POINT;
                self.take_digit(value, Phase::Signed, detail)?;
            }
        }
        while let digit @ ..10 = digit::<10>(self.symbol) {
            if detail & signed::PLACES == 0 || value > roomy(10) {
                (value, detail) = self.round(value, detail)?;
                break;
            }
            detail -= 1;
            value = self.take_digit(value * 10 + digit, Phase::Signed, detail)?;
        }
        if S::OPCODES.has(Opcode::AfterPoint) {
            self.registers.ended_in_point = signed::is_at_point(detail, Signed::read(window).form);
        }
        Some((value, detail))
    }

    /// Takes the digits beyond a number's places, of which the first rounds. Stops at any that is
    /// within them.
    #[inline(always)]
    fn round(&mut self, mut value: u32, mut detail: u8) -> Option<(u32, u8)> {
        core::hint::cold_path();
        // This costs a small program too much of its flash.
        if !S::OPCODES.is_large() || value > roomy(10) {
            return self.suspend_number(value, Phase::Signed, detail);
        }
        value += u32::from(self.symbol >= b'5'.into());
        detail |= signed::PLACES;
        while is_digit::<10>(self.symbol) {
            self.take_digit(value, Phase::Signed, detail)?;
        }
        Some((value, detail))
    }

    /// The value of a signed number of 32 bits.
    #[inline(always)]
    pub(super) fn scale(&mut self, value: u32, detail: u8) -> Option<u32> {
        // A number that fills its places cannot fail, and keeps a path of its own.
        if detail & signed::PLACES != 0 {
            let scaled = match S::OPCODES.is_large() {
                true => signed::scale(value, detail),
                false => signed::scale_roomy(value, detail),
            };
            let Some(scaled) = scaled else { return self.suspend(Phase::OutOfRange, 0) };
            return Some(scaled);
        }
        signed::scale_roomy(value, detail)
    }

    /// Stores a number of 64 bits that ended before the current byte.
    #[inline(always)]
    pub(super) fn end_long(&mut self, window: &Window, value: u32, detail: u8) -> Option<Next<'a>> {
        let steps = self.program.steps;
        if long::store_roomy(Long::read(window), value, detail, self.memory.bytes_mut(), steps)
            .is_none()
        {
            return self.suspend(Phase::OutOfRange, 0);
        }
        self.end_phase();
        self.pass(Long::SIZE, Next::Again)
    }

    /// Reads a number into its numeral, from the current byte on.
    #[inline(always)]
    pub(super) fn collect(&mut self, window: &Window, progress: Progress) -> Option<Next<'a>> {
        let (slot, later) = (Collect::read(window).numeral, self.later.as_slice());
        let (taken, progress) =
            collect(progress, self.symbol, later, slot, self.memory.bytes_mut());
        if let Some(rest) = later.get(taken.wrapping_sub(1)..) {
            self.later = rest.iter();
            self.take();
        }
        if self.symbol == END_OF_INPUT || progress.needs_digit() || progress.may_scale(self.symbol)
        {
            return self.suspend(Phase::Collect, progress.0);
        }
        if S::OPCODES.has(Opcode::AfterPoint) {
            self.registers.ended_in_point = progress.is_at_point();
        }
        self.end_phase();
        self.pass(Collect::SIZE, Next::Again)
    }

    /// Stores a number that ended before the current byte.
    #[inline(always)]
    pub(super) fn end_number(&mut self, window: &'a Window, value: u32) -> Option<Next<'a>> {
        // In each arm the size is a constant.
        if Decimal::read(window).form & number_form::WIDE == 0 {
            if let Some(size) = store_byte(window, value, self.memory.bytes_mut()) {
                return self.pass_number(window, size);
            }
        } else if let Some(size) = store(window, value, self.memory.bytes_mut()) {
            return self.pass_number(window, size);
        }
        self.suspend(Phase::OutOfRange, 0)
    }

    #[inline(always)]
    fn pass_number(&mut self, window: &'a Window, size: usize) -> Option<Next<'a>> {
        self.end_phase();
        if S::OPCODES.has(Opcode::Hop) && window.get(size) == Some(&Hop::BYTE) {
            self.pass(size, Next::Again);
            self.mark();
            return self.hop(self.program.window(self.address)?);
        }
        if Decimal::read(window).form & number_form::MARK_NEXT != 0 {
            self.mark();
        }
        self.pass_to_separator(window, size)
    }

    #[inline(always)]
    pub(super) fn digits<const RADIX: u32>(
        &mut self,
        phase: Phase,
        window: &'a Window,
    ) -> Option<Next<'a>> {
        self.mark();
        let (form, mut value) = (Digits::read(window).form, digit::<RADIX>(self.symbol));
        let mut left = u32::from(form & number_form::COUNT);
        while left > 1 {
            let detail = left as u8 - 2;
            self.take_digit(value, phase, detail)?;
            let digit = digit::<RADIX>(self.symbol);
            if digit >= RADIX {
                return self.suspend_number(value, phase, detail);
            }
            (value, left) = (value.wrapping_mul(RADIX).wrapping_add(digit), left - 1);
        }
        match store(window, value, self.memory.bytes_mut()) {
            Some(size) => self.end_value(window, size, form & number_form::MARK_NEXT != 0),
            None => self.suspend(Phase::OutOfRange, 0),
        }
    }

    /// Reads two digits into one byte. Only a `Pair` marks the token after them.
    #[inline(always)]
    pub(super) fn pair<const RADIX: u32>(
        &mut self,
        phase: Phase,
        window: &'a Window,
    ) -> Option<Next<'a>> {
        self.mark();
        let high = digit::<RADIX>(self.symbol);
        let Some(&low) = self.later.as_slice().first() else {
            self.take();
            return self.suspend_number(high, phase, 0);
        };
        let low = Some(digit::<RADIX>(low.into())).filter(|&low| low < RADIX)?;
        let size = store_byte(window, high * RADIX + low, self.memory.bytes_mut())?;
        self.later.next();
        self.end_value(window, size, phase == Phase::Pair)
    }
}
