//! A step that reads a whole number, as the folder sees it.

use crate::scanner::Symbols;
use gramlet::fold::{Limits, Lookahead, Phase, signed};
use gramlet::step::{self, Address, number_form};

/// A step that reads a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Number {
    /// Its address.
    pub address: Address,
    /// The phase that it reads in, which says what kind it is.
    pub phase: Phase,
    /// Where the value goes.
    pub slot: step::Slot,
    /// What the value may be, unless it is long.
    pub limits: Limits,
    /// Whether the value takes eight bytes.
    pub is_long: bool,
    pub(super) form: u8,
}

impl Number {
    /// Its base.
    pub fn radix(self) -> u32 {
        if matches!(self.phase, Phase::Hexadecimal | Phase::HexadecimalDigits) { 16 } else { 10 }
    }

    /// The digits of its base.
    pub fn digits(self) -> Symbols {
        (0..=u8::MAX).filter(|&byte| char::from(byte).is_digit(self.radix())).collect()
    }

    /// The bytes that it most often starts with.
    pub fn first_bytes(self) -> Symbols {
        let is_negative = self.phase == Phase::Signed && self.admitted() & signed::NEGATIVE != 0;
        let has_point = self.admits_point() && self.room().is_none();
        self.digits()
            | Symbols::of(if is_negative { b"-" } else { b"" })
            | Symbols::of(if has_point { b"." } else { b"" })
    }

    /// The bytes that a leap's window needs for it, unless its usual values could overflow there.
    pub fn room(self) -> Option<usize> {
        let most = Lookahead::MOST_DIGITS;
        if let Some(count) = self.fixed_count() {
            return Some(count.into()).filter(|&count| count <= most);
        }
        if self.phase != Phase::Signed {
            return Some(self.most_digits().min(most));
        }
        let places = usize::from(self.places());
        let digits = self.most_digits().max(places + 1).min(most);
        let marks = self.admitted() & (signed::NEGATIVE | signed::ADMITS_POINT);
        (places < digits && !self.is_long).then_some(digits + marks.count_ones() as usize)
    }

    /// Its number of digits, if that is fixed.
    pub fn fixed_count(self) -> Option<u8> {
        let is_fixed = matches!(self.phase, Phase::Digits | Phase::HexadecimalDigits | Phase::Pair);
        is_fixed.then_some(self.form & number_form::COUNT)
    }

    /// The decimal places of a signed one.
    pub fn places(self) -> u8 {
        self.form & signed::PLACES
    }

    /// The bits of a signed number's detail that say which places, point and sign it may have.
    pub fn admitted(self) -> u8 {
        let is_negative = self.is_long || self.limits.low.cast_signed() < 0;
        let sign = if is_negative { signed::NEGATIVE } else { 0 };
        self.form & (signed::PLACES | signed::ADMITS_POINT) | sign
    }

    /// Whether it may have a point.
    pub fn admits_point(self) -> bool {
        self.phase == Phase::Signed && self.form & number_form::POINT != 0
    }

    /// Whether its value takes four bytes, and not one.
    pub fn is_wide(self) -> bool {
        self.form & number_form::WIDE != 0
    }

    /// Whether it marks the token after it.
    pub fn marks_next(self) -> bool {
        self.phase == Phase::Pair || self.form & number_form::MARK_NEXT != 0
    }

    /// The digits of its largest value, with any places.
    fn most_digits(self) -> usize {
        let ends = [self.limits.low, self.limits.low.wrapping_add(self.limits.span)];
        let largest = match self.phase {
            Phase::Signed => ends.map(|end| end.cast_signed().unsigned_abs()),
            _ => ends,
        };
        1 + largest.into_iter().fold(1, u32::max).ilog(self.radix()) as usize
    }

    /// The address of the step after it.
    pub fn end(self) -> Address {
        let usual = step::Decimal::SIZE + number_form::limits_size(self.form);
        self.address + if self.is_long { step::Long::SIZE } else { usual } as Address
    }
}
