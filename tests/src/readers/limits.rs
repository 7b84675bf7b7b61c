//! The integer types and ranges whose readers are tested, and the values at their edges.

use num_bigint::BigInt;
use std::ops::RangeInclusive;

/// An integer type, with a range that lies in it.
pub struct Limits {
    name: String,
    /// The type's size.
    pub bytes: usize,
    /// Whether the type has a sign.
    pub is_signed: bool,
    /// The range.
    pub range: RangeInclusive<i128>,
}

impl Limits {
    /// Every type, with all of its values and with ranges at its ends and in its middle.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for (bits, is_signed) in
            [8, 16, 32, 64].into_iter().flat_map(|it| [(it, false), (it, true)])
        {
            let least = if is_signed { -1 << (bits - 1) } else { 0 };
            let most = least + (1 << bits) - 1;
            let name = format!("{}{bits}", if is_signed { 'i' } else { 'u' });
            for range in
                [least..=most, least + 1..=most - 1, least..=least + 9, most - 9..=most, 7..=100]
            {
                all.push(Self { name: name.clone(), bytes: bits / 8, is_signed, range });
            }
        }
        all
    }

    /// The values around its limits and around each power of two at which arithmetic could wrap,
    /// and those that would wrap into its range.
    pub fn edges(&self) -> Vec<i128> {
        let (least, most) = (*self.range.start(), *self.range.end());
        let powers = [7, 8, 15, 16, 31, 32, 63, 64].map(|bits| 1 << bits);
        let wrapping = [8, 32, 64].map(|bits| most + (1 << bits));
        let centres =
            [0, least, most, most * 10, most * 16].into_iter().chain(powers).chain(wrapping);
        let edges = centres.flat_map(|it| [it - 1, it, it + 1]).flat_map(|it| [it, -it]);
        edges.filter(|&it| self.is_signed || it >= 0).collect()
    }

    /// Its reader with these options, each of which ends in a comma and a space.
    pub fn reader(&self, options: &str) -> String {
        format!("{}({options}{:?})", self.name, self.range)
    }

    /// Its reader of fixed-point numbers.
    pub fn fixed_reader(&self, places: usize, options: &str) -> String {
        let bound = |&limit| unscaled(limit, places).trim_end_matches('.').to_owned();
        let (least, most) = (bound(self.range.start()), bound(self.range.end()));
        format!("fixed({places}, {}, {options}{least}..={most})", self.name)
    }

    /// Its reader of varints, which is `zigzag` if it has a sign.
    pub fn varint_reader(&self) -> String {
        self.reader(if self.is_signed { "zigzag, " } else { "varint, " })
    }

    /// The shortest input of that reader for a value.
    pub fn varint(&self, value: i128) -> Vec<u8> {
        let code = if self.is_signed { value << 1 ^ value >> 127 } else { value };
        let mut bytes = BigInt::from(code).to_radix_le(128).1;
        bytes.iter_mut().rev().skip(1).for_each(|byte| *byte += 128);
        bytes
    }

    /// The counts to try as `digits`, of which each can spell some value in the range.
    pub fn digit_counts(&self) -> &'static [usize] {
        if *self.range.start() < 10 { &[1, 2, 3, 8, 9, 10, 20] } else { &[] }
    }

    /// The places and the options to try with `fixed`, for the limits at this index of
    /// [`all`](Self::all).
    pub fn scales(index: usize) -> [(usize, &'static str); 5] {
        [(0, ""), (3, ""), (9, ""), (index % 19, ""), (index % 7, "exp, ")]
    }
}

/// A scaled integer as a decimal numeral, which ends in its point if it has no places.
pub fn unscaled(value: i128, places: usize) -> String {
    let mut digits = format!("{:01$}", value.unsigned_abs(), places + 1);
    digits.insert(digits.len() - places, '.');
    if value < 0 { format!("-{digits}") } else { digits }
}
