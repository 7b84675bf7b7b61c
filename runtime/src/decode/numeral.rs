//! Numbers of any width, base and notation.
//!
//! The scanner decides what is a number. A [`Numeral`] only collects its digits, so one serves all
//! the readers of its base that compete for the same bytes.

use super::{digit, float, multiply_add};
use crate::machine::numbers::extend_roomy;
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
    #[inline(always)]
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

    #[inline(always)]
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
            (b'+' | b'-' | b'.', _) | (b'e' | b'E', 10) => self.add_mark(byte),
            (b'x' | b'X', PREFIXED) => self.radix = 16,
            (b'b' | b'B', PREFIXED) => self.radix = 2,
            _ => {
                let radix = if radix == PREFIXED { 10 } else { radix };
                self.add_digit(digit::<16>(byte.into()) as u8, radix)
            }
        }
    }

    /// Takes a sign, a point or an `e`.
    #[inline(always)]
    pub fn add_mark(&mut self, byte: u8) {
        self.flags |= match byte {
            b'+' => 0,
            b'-' if self.has(IN_EXPONENT) => NEGATIVE_EXPONENT,
            b'-' => NEGATIVE,
            b'.' => IN_FRACTION,
            _ => IN_EXPONENT,
        };
    }

    #[inline(always)]
    pub fn add_digit(&mut self, digit: u8, radix: u8) {
        if self.has(IN_EXPONENT) {
            self.exponent = self.exponent.saturating_mul(10).saturating_add(digit.into());
            return;
        }
        match multiply_add(self.significand, radix.into(), digit.into()) {
            Some(significand) if !self.has(FULL) => self.significand = significand,
            _ => {
                if !self.has(FULL) {
                    self.first_dropped = digit;
                }
                self.flags |= if digit == 0 { FULL } else { FULL | INEXACT };
                self.scale = self.scale.saturating_add(1);
            }
        }
        if self.has(IN_FRACTION) {
            self.scale = self.scale.saturating_sub(1);
        }
    }

    /// Takes the decimal digits that the bytes start with, for as long as 32 bits do. Counts them.
    #[inline(always)]
    pub fn add_short_digits(&mut self, bytes: &[u8]) -> usize {
        let Ok(mut value) = u32::try_from(self.significand) else { return 0 };
        let mut count = 0;
        while !self.has(IN_EXPONENT)
            && let Some(&byte @ b'0'..=b'9') = bytes.get(count)
            && let Some(extended) = extend_roomy::<10>(value, byte.into())
        {
            (value, count) = (extended, count + 1);
        }
        self.significand = value.into();
        if self.has(IN_FRACTION) {
            self.scale = self.scale.saturating_sub_unsigned(count as u32);
        }
        count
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
        // The first digit that was dropped adds its tenths of the factor.
        let tenths = u32::from(self.first_dropped);
        let carried = (factor / 10).wrapping_mul(tenths).wrapping_add(factor % 10 * tenths / 10);
        let product = u128::from(self.significand) * u128::from(factor) + u128::from(carried);
        let mut product = product.to_le_bytes();
        self.first_dropped = 0;
        while u128::from_le_bytes(product) > u64::MAX.into() {
            self.first_dropped = divide_by_ten(&mut product);
            self.flags |= if self.first_dropped == 0 { FULL } else { FULL | INEXACT };
            self.scale = self.scale.saturating_add(1);
        }
        self.significand = u128::from_le_bytes(product) as u64;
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
            magnitude = multiply_add(magnitude, 10, 0)?;
        }
        for _ in power..0 {
            let mut bytes = magnitude.to_le_bytes();
            next_digit = divide_by_ten(&mut bytes);
            magnitude = u64::from_le_bytes(bytes);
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

/// Divides a little-endian integer, and gives the remainder. A wide `/` would link 900 bytes.
#[inline(never)]
fn divide_by_ten(bytes: &mut [u8]) -> u8 {
    let mut remainder = 0;
    for half in bytes.as_chunks_mut().0.iter_mut().rev() {
        let dividend = remainder << 16 | u32::from(u16::from_le_bytes(*half));
        (*half, remainder) = (((dividend / 10) as u16).to_le_bytes(), dividend % 10);
    }
    remainder as u8
}
