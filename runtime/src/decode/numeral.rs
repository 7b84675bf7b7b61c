//! Numbers of any width, base and notation.
//!
//! The scanner decides what is a number. A [`Numeral`] only collects its digits, so one serves all
//! the readers of its base that compete for the same bytes.

use super::{digit, float};
use crate::memory;

/// The bytes of memory that a numeral takes.
pub const NUMERAL_SIZE: usize = 20;

/// A `Digit` step's radix for a number whose prefix gives it.
pub const PREFIXED: u8 = 0;

const NEGATIVE: u8 = 1;
const IN_FRACTION: u8 = 2;
const IN_EXPONENT: u8 = 4;
const NEGATIVE_EXPONENT: u8 = 8;
/// The significand is full, and later digits only scale it.
const FULL: u8 = 16;
/// A digit that was dropped is not zero.
const INEXACT: u8 = 32;

/// A number so far: `significand` × 10^(`scale` ± `exponent`).
#[derive(Clone, Copy, Default)]
pub struct Numeral {
    significand: u64,
    scale: i32,
    exponent: i32,
    radix: u8,
    flags: u8,
    first_dropped: u8,
}

impl Numeral {
    pub fn load(memory: &[u8], slot: usize) -> Self {
        let bytes: [u8; NUMERAL_SIZE] = memory::read(memory, slot);
        let [radix, flags, first_dropped] = memory::read(&bytes, 16);
        Self {
            significand: u64::from_le_bytes(memory::read(&bytes, 0)),
            scale: i32::from_le_bytes(memory::read(&bytes, 8)),
            exponent: i32::from_le_bytes(memory::read(&bytes, 12)),
            radix,
            flags,
            first_dropped,
        }
    }

    pub fn save(self, memory: &mut [u8], slot: usize) {
        let Some(bytes) = memory::chunk_mut::<NUMERAL_SIZE>(memory, slot) else { return };
        memory::write(bytes, 0, self.significand.to_le_bytes());
        memory::write(bytes, 8, self.scale.to_le_bytes());
        memory::write(bytes, 12, self.exponent.to_le_bytes());
        memory::write(bytes, 16, [self.radix, self.flags, self.first_dropped]);
    }

    fn has(&self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    /// Takes the next byte of a number in the given radix, or [`PREFIXED`].
    pub fn add(&mut self, byte: u8, radix: u8) {
        let radix = if radix == PREFIXED { self.radix } else { radix };
        match (byte, radix) {
            (b'+', _) => {}
            (b'-', _) if self.has(IN_EXPONENT) => self.flags |= NEGATIVE_EXPONENT,
            (b'-', _) => self.flags |= NEGATIVE,
            (b'.', _) => self.flags |= IN_FRACTION,
            (b'x' | b'X', PREFIXED) => self.radix = 16,
            (b'b' | b'B', PREFIXED) => self.radix = 2,
            (b'e' | b'E', 10) => self.flags |= IN_EXPONENT,
            (_, PREFIXED) => self.add_digit(digit::<16>(byte.into()) as u8, 10),
            _ => self.add_digit(digit::<16>(byte.into()) as u8, radix),
        }
    }

    fn add_digit(&mut self, digit: u8, radix: u8) {
        if self.has(IN_EXPONENT) {
            self.exponent = self.exponent.saturating_mul(10).saturating_add(digit.into());
            return;
        }
        let shifted = self.significand.checked_mul(radix.into());
        match shifted.and_then(|shifted| shifted.checked_add(digit.into())) {
            Some(significand) if !self.has(FULL) => self.significand = significand,
            _ => {
                if !self.has(FULL) {
                    self.first_dropped = digit;
                }
                self.flags |= if digit == 0 { FULL } else { FULL | INEXACT };
                self.scale = self.scale.saturating_add(1);
            }
        }
        self.scale = self.scale.saturating_sub(self.has(IN_FRACTION).into());
    }

    /// Takes the next byte of a varint. Its `first_dropped` counts the bits so far.
    pub fn add_septet(&mut self, byte: u8, is_zigzag: bool) {
        let (bits, shift) = (u64::from(byte & 0x7f), u32::from(self.first_dropped));
        match bits.checked_shl(shift).filter(|shifted| shifted.wrapping_shr(shift) == bits) {
            Some(shifted) => self.significand |= shifted,
            None if bits == 0 => {}
            None => (self.flags, self.scale) = (FULL, 1),
        }
        self.first_dropped = if byte.is_ascii() { 0 } else { self.first_dropped.saturating_add(7) };
        if byte.is_ascii() && is_zigzag {
            self.flags |= if self.significand & 1 != 0 { NEGATIVE } else { 0 };
            self.significand = self.significand.div_ceil(2);
        }
    }

    /// Multiplies it by `factor` × 10^`power`. Digits that no longer fit are dropped.
    pub fn multiply(&mut self, factor: u32, power: i8) {
        self.scale = self.scale.saturating_add(power.into());
        if factor == 1 {
            return;
        }
        // The product is `high` × 2³² + `low`.
        let low = (self.significand & u64::from(u32::MAX)) * u64::from(factor)
            + u64::from(self.first_dropped) * u64::from(factor) / 10;
        let mut high = (self.significand >> 32) * u64::from(factor) + (low >> 32);
        let mut low = low as u32;
        self.first_dropped = 0;
        while high > u32::MAX.into() {
            let rest = (high % 10) << 32 | u64::from(low);
            (high, low, self.first_dropped) = (high / 10, (rest / 10) as u32, (rest % 10) as u8);
            self.flags |= if self.first_dropped == 0 { FULL } else { FULL | INEXACT };
            self.scale = self.scale.saturating_add(1);
        }
        self.significand = high << 32 | u64::from(low);
    }

    fn power(&self) -> i32 {
        if self.has(NEGATIVE_EXPONENT) {
            self.scale.saturating_sub(self.exponent)
        } else {
            self.scale.saturating_add(self.exponent)
        }
    }

    /// The number times 10^`places`, rounded half away from zero, unless that needs over 64 bits.
    pub fn to_integer(self, places: u8) -> Option<i128> {
        // Beyond these powers, every significand but zero overflows or rounds to zero.
        let power = self.power().saturating_add(places.into()).clamp(-21, 20);
        if power > 0 && self.has(FULL) {
            return None;
        }
        let (mut magnitude, mut next_digit) = (self.significand, self.first_dropped);
        for _ in 0..power {
            magnitude = magnitude.checked_mul(10)?;
        }
        for _ in power..0 {
            (magnitude, next_digit) = (magnitude / 10, (magnitude % 10) as u8);
        }
        let magnitude = i128::from(magnitude.checked_add((next_digit >= 5).into())?);
        Some(if self.has(NEGATIVE) { -magnitude } else { magnitude })
    }

    /// The bits of the nearest float of four or eight bytes.
    pub fn to_float(self, width: u8) -> u64 {
        let format = if width == 8 { float::DOUBLE } else { float::SINGLE };
        format.nearest(self.has(NEGATIVE), self.significand, self.power(), self.has(INEXACT))
    }
}
