//! Prints the scaled integers that `fixed` reads.

use core::fmt;

/// A value, and how many of its digits come after the decimal point.
pub struct Scaled(pub i64, pub u8);

impl fmt::Display for Scaled {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(value, places) = *self;
        let (sign, size) = (if value < 0 { "-" } else { "" }, value.unsigned_abs());
        let one = 10_u64.pow(places.into());
        write!(formatter, "{sign}{}.{:02$}", size / one, size % one, places.into())
    }
}
