//! The steps that read a whole number of at most 32 bits.

use super::state::{Phase, State};
use super::{Flow, Machine, Symbol, long};
use crate::decode::digit;
use crate::memory;
use crate::step::*;
use crate::tables::{Memory, ProgramSource};

/// The detail of a signed number: its bits, and what they mean for its value.
pub mod signed {
    use crate::step::number_form;

    /// The decimal places that are left. All ones once the number has been rounded.
    pub const PLACES: u8 = number_form::COUNT;
    /// It has a minus sign.
    pub const NEGATIVE: u8 = 0x10;
    /// It has no digit yet.
    pub const NEEDS_DIGIT: u8 = 0x20;
    /// A point may yet come.
    pub const ADMITS_POINT: u8 = number_form::POINT;
    /// It has come.
    pub const IN_FRACTION: u8 = 0x80;
    /// The bits that a point flips.
    pub const AT_POINT: u8 = ADMITS_POINT | IN_FRACTION;

    /// Whether a number has a digit, has not been rounded, and fits `i32` with either sign.
    #[inline(always)]
    pub fn is_plain(magnitude: u32, detail: u8) -> bool {
        i32::try_from(magnitude).is_ok() && detail & NEEDS_DIGIT == 0 && detail & PLACES != PLACES
    }

    /// Whether a number in this form has its point and no digit after that.
    #[inline(always)]
    pub fn is_at_point(detail: u8, form: u8) -> bool {
        detail & !NEGATIVE == IN_FRACTION | form & PLACES
    }

    /// As [`scale`], for a magnitude within `i32`. Most numbers fill their places.
    #[inline(always)]
    pub fn scale_roomy(magnitude: u32, detail: u8) -> Option<u32> {
        #[cold]
        #[inline(never)]
        fn fill(magnitude: u32, detail: u8) -> Option<u32> {
            scale(magnitude, detail)
        }
        match detail & PLACES {
            0 => Some(if detail & NEGATIVE != 0 { magnitude.wrapping_neg() } else { magnitude }),
            _ => fill(magnitude, detail),
        }
    }

    /// What fills the places that a number has left out.
    #[inline(always)]
    pub fn factor(detail: u8) -> u32 {
        static POWERS_OF_TEN: [u32; 10] = {
            let (mut powers, mut index) = ([1; 10], 1);
            while index < powers.len() {
                powers[index] = powers[index - 1] * 10;
                index += 1;
            }
            powers
        };

        // One that has been rounded has none left, and an index past the powers.
        POWERS_OF_TEN.get(usize::from(detail & PLACES)).map_or(1, |&power| power)
    }

    /// Fills the places that a number left out and gives it its sign, unless that passes `i32`.
    #[inline(always)]
    pub fn scale(magnitude: u32, detail: u8) -> Option<u32> {
        let magnitude = magnitude.checked_mul(factor(detail))?;
        let is_negative = detail & NEGATIVE != 0;
        let fits = magnitude <= i32::MAX as u32 + u32::from(is_negative);
        fits.then_some(if is_negative { magnitude.wrapping_neg() } else { magnitude })
    }
}

/// Puts a digit on the end of a value, unless that overflows.
#[inline(always)]
fn extend<const RADIX: u32>(value: u32, digit: u32) -> Option<u32> {
    if RADIX == 16 {
        return (value >> 28 == 0).then_some(value << 4 | digit);
    }
    (u64::from(value) * u64::from(RADIX) + u64::from(digit)).try_into().ok()
}

/// Up to this, a value has room for another digit: within `i32` in base 10, and `u32` in base 16.
/// With few significant bits, it fits in the comparing instruction on Arm.
pub const fn roomy(radix: u32) -> u32 {
    if radix == 16 { 0x0ff0_0000 } else { 0x0c00_0000 }
}

/// As [`extend`], for a value that is [`roomy`].
#[inline(always)]
pub fn extend_roomy<const RADIX: u32>(value: u32, symbol: Symbol) -> Option<u32> {
    (value < roomy(RADIX)).then(|| value * RADIX + digit::<RADIX>(symbol))
}

/// The values that a number may have. They wrap, so they serve signed values too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limits {
    /// The lowest.
    pub low: u32,
    /// How far the highest is above that.
    pub span: u32,
}

impl Limits {
    /// Those that follow the step in the window.
    #[inline(always)]
    pub fn read(window: &Window, is_wide: bool) -> Self {
        let width = if is_wide { 4 } else { 1 };
        let limit = |index: u8| {
            memory::read_unsigned(window, Decimal::SIZE as Slot + Slot::from(index * width), width)
        };
        Self { low: limit(0), span: limit(1) }
    }

    /// Whether the value is one of them.
    #[inline(always)]
    pub fn hold(self, value: u32) -> bool {
        value.wrapping_sub(self.low) <= self.span
    }
}

/// Writes a value if it is within the limits that follow its step, and gives the size of both.
#[inline(always)]
pub fn store(window: &Window, value: u32, memory: &mut [u8]) -> Option<usize> {
    let step = Decimal::read(window);
    if step.form & number_form::WIDE == 0 {
        return store_byte(window, value, memory);
    }
    let place = memory::chunk_mut(memory, step.slot.into())?;
    *place = Limits::read(window, true).hold(value).then_some(value.to_le_bytes())?;
    Some(Decimal::SIZE + size_of::<WideLimits>())
}

/// As [`store`], for a step that is known not to be wide.
#[inline(always)]
pub fn store_byte(window: &Window, value: u32, memory: &mut [u8]) -> Option<usize> {
    let limits = Limits::read(window, false);
    let place = memory.get_mut(usize::from(Decimal::read(window).slot))?;
    *place = limits.hold(value).then_some(value as u8)?;
    Some(Decimal::SIZE + 2)
}

impl<'a, S: ProgramSource, M: Memory> Machine<'a, S, M> {
    #[inline(always)]
    fn begin_number(mut self, value: u32, phase: Phase, detail: u8) -> Flow {
        *self.state() = self.state().within(phase, detail);
        self.keep(Some(value))
    }

    #[inline(always)]
    fn keep(self, value: Option<u32>) -> Flow {
        let Some(value) = value else { return Flow::RangeError };
        self.core.registers.accumulator = value;
        Flow::Took
    }

    #[inline(always)]
    fn end_number(self, value: u32, flow: Flow) -> Flow {
        self.core.registers.accumulator = value;
        flow
    }

    /// Stores a number. `flow` says whether the symbol is its last.
    #[inline(always)]
    pub(super) fn store_number(mut self, flow: Flow) -> Flow {
        let (address, value) = (self.state().address(), self.core.registers.accumulator);
        let Some(window) = self.program().window(address.into()) else { return Flow::SyntaxError };
        let Some(size) = store(window, value, self.memory()) else { return Flow::RangeError };
        if Decimal::read(window).form & number_form::MARK_NEXT != 0 {
            let registers = &mut self.core.registers;
            registers.lines.mark = registers.here().wrapping_add((flow == Flow::Took).into());
        }
        *self.state() = State::at(address);
        self.pass(size, flow)
    }

    #[inline(always)]
    pub(super) fn begin_unsigned<const RADIX: u32>(mut self, phase: Phase, symbol: Symbol) -> Flow {
        self.mark();
        match digit::<RADIX>(symbol) {
            digit if digit < RADIX => self.begin_number(digit, phase, 0),
            _ => Flow::Miss,
        }
    }

    #[inline(always)]
    pub(super) fn unsigned<const RADIX: u32>(self, symbol: Symbol) -> Flow {
        let value = self.core.registers.accumulator;
        match digit::<RADIX>(symbol) {
            digit if digit < RADIX => self.keep(extend::<RADIX>(value, digit)),
            _ => Flow::NumberBefore,
        }
    }

    #[inline(always)]
    pub(super) fn begin_digits<const RADIX: u32>(
        mut self,
        phase: Phase,
        symbol: Symbol,
        window: &Window,
    ) -> Flow {
        self.mark();
        match (digit::<RADIX>(symbol), Digits::read(window).form & number_form::COUNT) {
            (digit, _) if digit >= RADIX => Flow::Miss,
            (digit, count @ 2..) => self.begin_number(digit, phase, count - 2),
            (digit, _) => self.end_number(digit, Flow::Number),
        }
    }

    /// Takes one of a fixed number of digits, which cannot overflow.
    #[inline(always)]
    pub(super) fn digits<const RADIX: u32>(mut self, symbol: Symbol) -> Flow {
        let digit = digit::<RADIX>(symbol);
        if digit >= RADIX {
            return Flow::SyntaxError;
        }
        let value = self.core.registers.accumulator.wrapping_mul(RADIX).wrapping_add(digit);
        if self.state().detail() == 0 {
            return self.end_number(value, Flow::Number);
        }
        self.state().count_down();
        self.keep(Some(value))
    }

    /// Takes the second of two digits. A pair always marks the token after it.
    #[inline(always)]
    pub(super) fn pair(mut self, symbol: Symbol) -> Flow {
        let (address, digit) = (self.state().address(), digit::<10>(symbol));
        let Some(window) = self.program().window(address.into()).filter(|_| digit < 10) else {
            return Flow::SyntaxError;
        };
        let value = self.core.registers.accumulator.wrapping_mul(10).wrapping_add(digit);
        let Some(size) = store_byte(window, value, self.memory()) else { return Flow::RangeError };
        self.mark_next();
        *self.state() = State::at(address);
        self.pass(size, Flow::Took)
    }

    #[inline(always)]
    pub(super) fn begin_signed(mut self, symbol: Symbol, window: &Window) -> Flow {
        self.mark();
        let detail = Signed::read(window).form & (signed::PLACES | signed::ADMITS_POINT);
        let (value, changes) = match symbol as u8 {
            digit @ b'0'..=b'9' => (digit - b'0', 0),
            b'-' => (0, signed::NEEDS_DIGIT | signed::NEGATIVE),
            b'+' => (0, signed::NEEDS_DIGIT),
            b'.' if detail & signed::ADMITS_POINT != 0 => {
                (0, signed::NEEDS_DIGIT | signed::AT_POINT)
            }
            _ => return Flow::Miss,
        };
        self.begin_number(value.into(), Phase::Signed, detail ^ changes)
    }

    #[inline(always)]
    pub(super) fn signed(mut self, symbol: Symbol) -> Flow {
        let (value, detail, digit) =
            (self.core.registers.accumulator, self.state().detail(), digit::<10>(symbol));
        if digit >= 10 {
            if symbol != b'.'.into() || detail & signed::ADMITS_POINT == 0 {
                return self.end_signed(value, detail);
            }
            self.state().toggle(signed::AT_POINT);
            return Flow::Took;
        }
        self.state().toggle(detail & signed::NEEDS_DIGIT);
        match detail & signed::PLACES {
            _ if detail & signed::IN_FRACTION == 0 => {}
            signed::PLACES => return Flow::Took,
            // The first digit beyond the places rounds.
            0 => {
                self.state().toggle(signed::PLACES);
                let carry = (digit >= 5).into();
                return self.keep_or_spill(Some(value.saturating_add(carry)), 1, carry);
            }
            _ => self.state().count_down(),
        }
        self.keep_or_spill(extend::<10>(value, digit), 10, digit)
    }

    /// The window of the step that is reading a signed number, if that is a `Long`.
    #[inline(always)]
    fn long_window(&mut self) -> Option<&'a Window> {
        let window = self.program().window(self.state().address().into());
        window.filter(|window| long::is_long(window, S::OPCODES))
    }

    /// Keeps a signed number's new magnitude, which is the old one times `factor`, plus `addend`.
    #[inline(always)]
    fn keep_or_spill(mut self, mut value: Option<u32>, factor: u32, addend: u32) -> Flow {
        let old = self.core.registers.accumulator;
        if old > roomy(10)
            && let Some(window) = self.long_window()
        {
            value = long::spill(Long::read(window), old, factor, addend, self.memory());
        }
        self.keep(value)
    }

    #[inline(always)]
    fn end_signed(mut self, magnitude: u32, detail: u8) -> Flow {
        if detail & signed::NEEDS_DIGIT != 0 {
            return Flow::SyntaxError;
        }
        if Self::uses(Opcode::AfterPoint) {
            let window = self.program().window(self.state().address().into());
            let form = window.map_or(0, |window| Signed::read(window).form);
            self.core.registers.ended_in_point = signed::is_at_point(detail, form);
        }
        if let Some(window) = self.long_window() {
            let (steps, address) = (self.program().steps, self.state().address());
            return match long::store(Long::read(window), magnitude, detail, self.memory(), steps) {
                Some(()) => self.jump(address.wrapping_add(Long::SIZE as Address), Flow::Again),
                None => Flow::RangeError,
            };
        }
        match signed::scale(magnitude, detail).filter(|_| Self::uses(Opcode::Signed)) {
            Some(value) => self.end_number(value, Flow::NumberBefore),
            None => Flow::RangeError,
        }
    }
}
