//! What numerals mean, in arithmetic that cannot overflow.

use num_bigint::BigInt;

/// The value of digits in this base, after an optional sign.
pub fn integer(numeral: &str, radix: u32) -> BigInt {
    BigInt::parse_bytes(numeral.as_bytes(), radix).expect("the numeral is well formed")
}

/// The value of a numeral that is decimal, or starts with `0x` or `0b`.
pub fn prefixed(numeral: &str) -> BigInt {
    let base = [("0x", 16), ("0b", 2)].into_iter().find(|(prefix, _)| numeral.contains(prefix));
    match base {
        Some((prefix, radix)) => integer(&numeral.replacen(prefix, "", 1), radix),
        None => integer(numeral, 10),
    }
}

/// A decimal numeral times 10 to the power of `places`, rounded half away from zero.
pub fn scaled(numeral: &str, places: u32) -> BigInt {
    let (mantissa, exponent) = numeral.split_once(['e', 'E']).unwrap_or((numeral, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = integer(&format!("{whole}{fraction}"), 10);
    let shift = exponent.parse::<i64>().unwrap() + i64::from(places) - fraction.len() as i64;
    let power = BigInt::from(10).pow(shift.unsigned_abs().try_into().unwrap());
    if shift >= 0 { digits * power } else { quotient(digits, &power) }
}

/// Rounded half away from zero. The divisor is positive.
pub fn quotient(dividend: BigInt, divisor: &BigInt) -> BigInt {
    let half = divisor / 2;
    if dividend < BigInt::ZERO { (dividend - half) / divisor } else { (dividend + half) / divisor }
}

/// The value of bytes that hold seven bits each, lowest first.
pub fn varint(bytes: &[u8]) -> BigInt {
    bytes.iter().rev().fold(BigInt::ZERO, |value, byte| value * 128 + byte % 128)
}

/// The same, where 0, 1, 2 and 3 stand for 0, -1, 1 and -2.
pub fn zigzag(bytes: &[u8]) -> BigInt {
    let value = varint(bytes);
    if value.bit(0) { (-1 - value) / 2 } else { value / 2 }
}
