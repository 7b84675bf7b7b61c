//! Sets of input symbols: the 256 bytes and the end of input.

use std::ops::{BitAnd, BitOr, RangeInclusive, Sub};

/// A set of bytes, and perhaps the end of input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbols {
    bytes: [u128; 2],
    end: bool,
}

impl Symbols {
    /// Nothing.
    pub const NONE: Self = Self { bytes: [0; 2], end: false };
    /// The end of input alone.
    pub const END: Self = Self { bytes: [0; 2], end: true };
    /// Every byte.
    pub const BYTES: Self = Self { bytes: [u128::MAX; 2], end: false };
    /// CR and LF.
    pub const LINE_ENDS: Self = Self::of(b"\r\n");
    /// A space and a tab.
    pub const BLANKS: Self = Self::of(b" \t");

    /// These bytes.
    pub const fn of(mut bytes: &[u8]) -> Self {
        let mut set = Self::NONE;
        while let [byte, rest @ ..] = bytes {
            set.bytes[*byte as usize / 128] |= 1 << (*byte % 128);
            bytes = rest;
        }
        set
    }

    /// The letters, the digits and `_`.
    pub fn word() -> Self {
        (0..=u8::MAX).filter(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').collect()
    }

    /// Whether the byte is in the set.
    pub fn contains(self, byte: u8) -> bool {
        self.bytes[usize::from(byte) / 128] >> (byte % 128) & 1 != 0
    }

    /// Whether the end of input is.
    pub fn has_end(self) -> bool {
        self.end
    }

    /// Whether it has neither a byte nor the end.
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Whether the sets share a symbol.
    pub fn overlaps(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether all of it is in the other.
    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Its bytes, in order.
    pub fn bytes(self) -> impl DoubleEndedIterator<Item = u8> {
        (0..=u8::MAX).filter(move |&byte| self.contains(byte))
    }

    /// How many bytes it has.
    pub fn byte_count(self) -> u32 {
        self.bytes[0].count_ones() + self.bytes[1].count_ones()
    }

    /// From its lowest byte to its highest.
    pub fn hull(self) -> Option<RangeInclusive<u8>> {
        Some(self.bytes().next()?..=self.bytes().next_back()?)
    }

    /// Its runs of consecutive bytes.
    pub fn ranges(self) -> Vec<RangeInclusive<u8>> {
        let bytes: Vec<u8> = self.bytes().collect();
        bytes
            .chunk_by(|one, next| one + 1 == *next)
            .map(|run| run[0]..=run[run.len() - 1])
            .collect()
    }

    /// A bit for each byte, as the runtime reads a set.
    pub fn bitmap(self) -> Vec<u8> {
        self.bytes.iter().flat_map(|half| half.to_le_bytes()).collect()
    }

    fn combine(self, other: Self, operation: impl Fn(u128, u128) -> u128) -> Self {
        Self {
            bytes: [0, 1].map(|half| operation(self.bytes[half], other.bytes[half])),
            end: operation(self.end.into(), other.end.into()) != 0,
        }
    }
}

impl FromIterator<u8> for Symbols {
    fn from_iter<I: IntoIterator<Item = u8>>(bytes: I) -> Self {
        bytes.into_iter().fold(Self::NONE, |set, byte| set | Self::of(&[byte]))
    }
}

impl BitOr for Symbols {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |one, other| one | other)
    }
}

impl BitAnd for Symbols {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |one, other| one & other)
    }
}

impl Sub for Symbols {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |one, other| one & !other)
    }
}

/// Splits the bytes of these sets into classes that no set divides, and gives the values of the sets
/// that hold each. The classes come in order of their lowest byte.
pub fn split<T: Clone>(sets: impl IntoIterator<Item = (Symbols, T)>) -> Vec<(Symbols, Vec<T>)> {
    let mut classes: Vec<(Symbols, Vec<T>)> = Vec::new();
    for (mut set, value) in sets {
        for index in 0..classes.len() {
            let (class, shared) = (classes[index].0, classes[index].0 & set);
            if shared.is_empty() {
                continue;
            }
            if shared != class {
                classes.push((class - shared, classes[index].1.clone()));
                classes[index].0 = shared;
            }
            classes[index].1.push(value.clone());
            set = set - shared;
        }
        if !set.is_empty() {
            classes.push((set, vec![value]));
        }
    }
    classes.sort_by_cached_key(|(class, _)| class.bytes().next());
    classes
}
