//! Turns bytes into values, one byte at a time, with no knowledge of the machine.

pub mod checksum;
pub mod collect;
pub mod crc;
pub mod escape;
mod float;
pub mod numeral;

/// The value of a digit in base 10 or 16, or something not below the base.
#[inline(always)]
pub const fn digit<const RADIX: u32>(symbol: u32) -> u32 {
    let decimal = symbol.wrapping_sub(b'0' as u32);
    if RADIX == 10 || decimal < 10 {
        return decimal;
    }
    let letter = (symbol | 0x20).wrapping_sub(b'a' as u32);
    if letter < 6 { letter + 10 } else { RADIX }
}

/// `value` × `factor` + `addend`, unless that overflows. In halves, this is two instructions on Arm.
#[inline(always)]
pub fn multiply_add(value: u64, factor: u32, addend: u32) -> Option<u64> {
    let low = u64::from(value as u32) * u64::from(factor) + u64::from(addend);
    let high = (value >> 32) * u64::from(factor) + (low >> 32);
    (high >> 32 == 0).then_some(high << 32 | u64::from(low as u32))
}
