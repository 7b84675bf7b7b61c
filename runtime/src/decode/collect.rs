//! Finds the bytes of a decimal number, and adds them to a [`Numeral`].

use super::digit;
use super::numeral::Numeral;
use crate::machine::Symbol;
use crate::step::{Slot, numeral_form};

/// How far a number has got. It is the detail of the machine's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress(pub u8);

// Each of these says that the thing may yet come.
const SIGN: u8 = numeral_form::SIGN;
const POINT: u8 = numeral_form::POINT;
const EXPONENT: u8 = numeral_form::EXPONENT;

/// It is no number without one more digit.
const NEEDS_DIGIT: u8 = 0x08;
/// Its last byte is its point.
const AT_POINT: u8 = 0x10;
/// The machine is peeking past an `e`.
const PEEKING: u8 = 0x20;
/// That has shown a digit, so the `e` belongs to the number.
const CONFIRMED: u8 = 0x40;
/// It has no byte yet, so its numeral holds something else.
const FRESH: u8 = 0x80;

#[inline(always)]
fn is_sign(symbol: Symbol) -> bool {
    symbol == b'-'.into() || symbol == b'+'.into()
}

impl Progress {
    /// Before a number of this [form](numeral_form).
    #[inline(always)]
    pub fn new(form: u8) -> Self {
        Self(form | NEEDS_DIGIT | FRESH)
    }

    #[inline(always)]
    fn has(self, bit: u8) -> bool {
        self.0 & bit != 0
    }

    /// After a digit, a sign or a point, if that can come next.
    #[inline(always)]
    pub fn after(self, symbol: Symbol) -> Option<Self> {
        let kept = self.0 & !(FRESH | SIGN);
        if digit::<10>(symbol) < 10 {
            Some(Self(kept & !(NEEDS_DIGIT | AT_POINT)))
        } else if symbol == b'.'.into() && self.has(POINT) {
            Some(Self(kept ^ POINT | AT_POINT))
        } else {
            (is_sign(symbol) && self.has(SIGN)).then_some(Self(kept))
        }
    }

    /// Whether it would be no number if it ended here.
    #[inline(always)]
    pub fn needs_digit(self) -> bool {
        self.has(NEEDS_DIGIT)
    }

    /// Whether its last byte is its point.
    #[inline(always)]
    pub fn is_at_point(self) -> bool {
        self.has(AT_POINT)
    }

    /// Whether the symbol is an `e` that starts an exponent if a digit follows.
    #[inline(always)]
    pub fn may_scale(self, symbol: Symbol) -> bool {
        self.0 & (EXPONENT | NEEDS_DIGIT) == EXPONENT && symbol | 0x20 == b'e'.into()
    }

    /// Just past such an `e`, which is held back.
    #[inline(always)]
    pub(crate) fn peek(self) -> Self {
        Self(self.0 & AT_POINT | PEEKING | SIGN)
    }

    #[inline(always)]
    pub(crate) fn is_peeking(self) -> bool {
        self.has(PEEKING)
    }

    /// After peeking at a symbol. Unless it is still peeking, it is back at the `e`.
    #[inline(always)]
    pub(crate) fn peeked(self, symbol: Symbol) -> Self {
        match digit::<10>(symbol) {
            ..10 => Self(EXPONENT | CONFIRMED),
            _ if is_sign(symbol) && self.has(SIGN) => Self(self.0 ^ SIGN),
            _ => Self(self.0 & AT_POINT),
        }
    }

    /// Whether the symbol is known to start an exponent, given some of the bytes after it.
    #[inline(always)]
    fn scales(self, symbol: Symbol, later: &[u8]) -> bool {
        let digits = match later {
            [sign, rest @ ..] if is_sign((*sign).into()) => rest,
            _ => later,
        };
        self.may_scale(symbol)
            && (self.has(CONFIRMED) || digits.first().is_some_and(u8::is_ascii_digit))
    }
}

/// Adds the symbol and the bytes after it to the numeral in a slot, for as long as they are known to
/// belong to the number. Says how many did, and how far that got.
#[inline(never)]
pub fn collect(
    mut progress: Progress,
    mut symbol: Symbol,
    later: &[u8],
    slot: Slot,
    memory: &mut [u8],
) -> (usize, Progress) {
    let mut numeral =
        if progress.has(FRESH) { Numeral::default() } else { Numeral::load(memory, slot.into()) };
    let mut taken = 0;
    loop {
        progress = match progress.after(symbol) {
            Some(next) => next,
            None if progress.scales(symbol, later.get(taken..).unwrap_or_default()) => {
                Progress(SIGN | NEEDS_DIGIT)
            }
            None => break,
        };
        match digit::<10>(symbol) {
            digit @ ..10 => {
                numeral.add_digit(digit as u8, 10);
                taken += numeral.add_short_digits(later.get(taken..).unwrap_or_default());
            }
            _ => numeral.add_mark(symbol as u8),
        }
        taken += 1;
        let Some(&byte) = later.get(taken - 1) else { break };
        symbol = byte.into();
    }
    numeral.save(memory, slot.into());
    (taken, progress)
}
