//! Number types, and how their values are spelt.

use super::Lexeme;
use std::ops::RangeInclusive;

/// How a number is spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Numeral {
    /// `u8`, `i32(hex)`, `u8(digits = 2)`
    Integer {
        /// The digits' base.
        radix: Radix,
        /// Whether `+` or `-` may lead.
        signed: bool,
        /// The exact number of digits, if it is fixed. Never with [`Radix::Prefixed`].
        digits: Option<u8>,
    },
    /// `fixed(3)`. A sign may always lead.
    Fixed {
        /// The value is scaled by ten to this power.
        places: u8,
        /// Whether `1e3` is admitted.
        exponent: bool,
    },
    /// `f32` or `f64`
    Float(Scalar),
    /// Seven bits to a byte, lowest first, with the top bit set in all but the last.
    Varint {
        /// Whether the lowest bit is the sign.
        zigzag: bool,
    },
}

/// The base of an integer's digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Radix {
    /// Ten.
    Decimal,
    /// Sixteen, with no prefix.
    Hexadecimal,
    /// Ten, or as `0x` or `0b` says.
    Prefixed,
}

/// A Rust number type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is the Rust type of that name")]
pub enum Scalar {
    U8,
    U16,
    U32,
    U64,
    I8,
    I16,
    I32,
    I64,
    F32,
    F64,
}

impl Scalar {
    /// The size of the type in bytes.
    pub fn width(self) -> u8 {
        match self {
            Self::U8 | Self::I8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::U32 | Self::I32 | Self::F32 => 4,
            Self::U64 | Self::I64 | Self::F64 => 8,
        }
    }

    /// Whether it is one of `i8` to `i64`.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64)
    }

    /// The values of an integer type.
    pub fn integer_range(self) -> RangeInclusive<i128> {
        let count = 1_i128 << (8 * self.width());
        if self.is_signed() { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }
}

impl Lexeme {
    /// The plainest input that it reads as this integer, if it reads one with no unit or count.
    pub fn spell(&self, value: i128) -> Option<Vec<u8>> {
        match *self {
            Self::Number(numeral) => Some(numeral.spell(value)),
            Self::Binary { width, big_endian } => {
                let mut bytes = value.to_le_bytes()[..width.into()].to_vec();
                if big_endian {
                    bytes.reverse();
                }
                Some(bytes)
            }
            _ => None,
        }
    }
}

impl Numeral {
    /// The plainest spelling of an integer, or of a `fixed` number after scaling.
    pub fn spell(self, value: i128) -> Vec<u8> {
        let (sign, magnitude) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
        match self {
            Self::Integer { radix, digits, .. } => {
                let width = usize::from(digits.unwrap_or(1));
                match radix {
                    Radix::Hexadecimal => format!("{sign}{magnitude:0width$X}").into(),
                    Radix::Decimal | Radix::Prefixed => format!("{sign}{magnitude:0width$}").into(),
                }
            }
            Self::Fixed { places, .. } if value != 0 => unscale(value, places).into(),
            Self::Fixed { .. } | Self::Float(_) => value.to_string().into(),
            Self::Varint { zigzag } => {
                let bits = if zigzag { 2 * magnitude - u128::from(value < 0) } else { magnitude };
                let rests =
                    std::iter::successors(Some(bits), |it| Some(it >> 7).filter(|&it| it > 0));
                rests.map(|rest| if rest < 0x80 { rest as u8 } else { rest as u8 | 0x80 }).collect()
            }
        }
    }
}

/// Writes a scaled integer as the decimal that it stands for: 1500 at three places is `1.5`.
pub fn unscale(value: i128, places: u8) -> String {
    if places == 0 {
        return value.to_string();
    }
    let places = usize::from(places);
    let digits = format!("{:0width$}", value.unsigned_abs(), width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    let sign = if value < 0 { "-" } else { "" };
    format!("{sign}{whole}.{:0<1}", fraction.trim_end_matches('0'))
}

/// A number times ten to the power of `places`, exactly, or what is wrong with it. One that is
/// too large saturates, and so fits no type.
pub fn scale(text: &str, places: u8) -> Result<i128, &'static str> {
    const MALFORMED: &str = "is not a decimal, `0x…` or `0b…` number";
    let text = text.replace('_', "");
    let (sign, magnitude) = text.strip_prefix('-').map_or((1, text.as_str()), |rest| (-1, rest));
    let (radix, (whole, fraction)) = match magnitude.split_at_checked(2) {
        Some(("0x", digits)) => (16, (digits, "")),
        Some(("0b", digits)) => (2, (digits, "")),
        _ => (10, magnitude.split_once('.').unwrap_or((magnitude, ""))),
    };
    if whole.is_empty() && fraction.is_empty() {
        return Err(MALFORMED);
    }
    let fraction = fraction.trim_end_matches('0');
    let mut value = 0_i128;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = digit.to_digit(radix).ok_or(MALFORMED)?;
        value = value.saturating_mul(radix.into()).saturating_add(digit.into());
    }
    let missing = usize::from(places).checked_sub(fraction.len());
    let missing = missing.ok_or("has more decimal places than the reader keeps")?;
    Ok(sign * value.saturating_mul(10_i128.pow(missing as u32)))
}
