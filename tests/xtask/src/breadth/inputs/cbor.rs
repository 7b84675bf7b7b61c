//! Telemetry: maps from short names to numbers, text, keys, lists and further maps.

use crate::bench::word;
use fastrand::Rng;

// The major types.
const UNSIGNED: u8 = 0;
const NEGATIVE: u8 = 1;
const BYTES: u8 = 2;
const TEXT: u8 = 3;
const ARRAY: u8 = 4;
const MAP: u8 = 5;
const SIMPLE: u8 = 7;

const SINGLE_PRECISION: u8 = 0xFA;

struct Encoder<'a> {
    random: &'a mut Rng,
    bytes: &'a mut Vec<u8>,
    heads: u32,
}

pub fn write(random: &mut Rng, bytes: &mut Vec<u8>) -> u32 {
    let mut encoder = Encoder { random, bytes, heads: 0 };
    encoder.map(2);
    encoder.heads
}

impl Encoder<'_> {
    fn map(&mut self, depth: u32) {
        for _ in 0..self.head(MAP, 2..=7) {
            let key = word(self.random, 2..=10);
            self.string(TEXT, &key);
            self.value(depth);
        }
    }

    fn value(&mut self, depth: u32) {
        match self.random.u8(..16) {
            0 if depth > 0 => self.map(depth - 1),
            1 if depth > 0 => (0..self.head(ARRAY, 1..=6)).for_each(|_| self.value(0)),
            ..4 => _ = self.head(UNSIGNED, 0..=40),
            4..6 => _ = self.head(UNSIGNED, 0..=5000),
            6 => _ = self.head(UNSIGNED, 1_700_000_000..=1_800_000_000),
            7 => _ = self.head(NEGATIVE, 0..=120),
            // False, true and null.
            8 | 9 => _ = self.head(SIMPLE, 20..=22),
            10..13 => {
                self.heads += 1;
                self.bytes.push(SINGLE_PRECISION);
                self.bytes.extend((self.random.f32() * 100.0).to_be_bytes());
            }
            kind => {
                let content = word(self.random, 4..=32);
                self.string(if kind == 13 { BYTES } else { TEXT }, &content);
            }
        }
    }

    fn string(&mut self, major: u8, content: &str) {
        let length = content.len() as u32;
        self.head(major, length..=length);
        self.bytes.extend(content.bytes());
    }

    /// Writes a head with one of these arguments, in its shortest form, and gives that argument.
    fn head(&mut self, major: u8, arguments: std::ops::RangeInclusive<u32>) -> u32 {
        let argument = self.random.u32(arguments);
        let (minor, width) = match argument {
            ..24 => (argument as u8, 0),
            24..0x100 => (24, 1),
            0x100..0x1_0000 => (25, 2),
            _ => (26, 4),
        };
        self.heads += 1;
        self.bytes.push(major << 5 | minor);
        self.bytes.extend(&argument.to_be_bytes()[4 - width..]);
        argument
    }
}
