//! Seeded inputs, each with the digest that a correct parser computes from it.
//!
//! A digest is a wrapping 32-bit sum of decoded values, so it adds almost nothing to the work that
//! is measured. Each module is the exact definition of one language and of its digest.

mod calc;
mod console;
mod gcode;
mod json;
mod nmea;
mod scpi;
mod xpath;

use super::source_path;
use crate::paths;
use clap::ValueEnum;
use fastrand::Rng;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Workload {
    Console,
    Calc,
    Json,
    Nmea,
    Xpath,
    Scpi,
    Gcode,
}

pub struct Input {
    pub bytes: Vec<u8>,
    /// Unknown for a file that comes without one.
    pub digest: Option<u32>,
}

/// Some text, and its share of the digest.
type Piece = (String, i64);

impl Workload {
    /// Whole lines, until there are at least `length` bytes.
    pub fn generate(self, seed: u64, length: usize) -> Input {
        let line = match self {
            Self::Console => console::line,
            Self::Calc => calc::line,
            Self::Json => json::line,
            Self::Nmea => nmea::line,
            Self::Xpath => xpath::line,
            Self::Scpi => scpi::line,
            Self::Gcode => gcode::line,
        };
        let mut random = Rng::with_seed(seed);
        let (mut bytes, mut digest) = (Vec::new(), 0u32);
        while bytes.len() < length {
            let (text, share) = line(&mut random);
            bytes.extend(text.bytes());
            digest = digest.wrapping_add(share as u32);
        }
        Input { bytes, digest: Some(digest) }
    }

    /// The grammar that Gramlet's images are built from.
    pub fn grammar(self) -> PathBuf {
        match self {
            Self::Xpath => source_path("xpath/grammars/bytes.gram"),
            Self::Scpi | Self::Gcode => source_path(&format!("gramlet/grammars/{self}.gram")),
            Self::Console | Self::Calc | Self::Json | Self::Nmea => {
                paths::root().join(format!("examples/grammars/{self}.gram"))
            }
        }
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

fn number(random: &mut Rng, range: RangeInclusive<i64>) -> Piece {
    let value = random.i64(range);
    (value.to_string(), value)
}

/// A scaled integer from `range`, written with `places` decimals.
fn decimal(random: &mut Rng, range: RangeInclusive<i64>, places: usize) -> Piece {
    let value = random.i64(range);
    (format!("{:.places$}", value as f64 / 10f64.powi(places as i32)), value)
}

pub fn word(random: &mut Rng, lengths: RangeInclusive<usize>) -> String {
    (0..random.usize(lengths)).map(|_| random.lowercase()).collect()
}

/// A word in quotes, which counts for its length.
fn quoted(random: &mut Rng, lengths: RangeInclusive<usize>) -> Piece {
    let word = word(random, lengths);
    (format!("\"{word}\""), word.len() as i64)
}

pub fn choose<Choice: Clone>(random: &mut Rng, choices: &[Choice]) -> Choice {
    choices[random.usize(..choices.len())].clone()
}

fn join(pieces: Vec<Piece>, separator: &str) -> Piece {
    let (texts, shares): (Vec<_>, Vec<_>) = pieces.into_iter().unzip();
    (texts.join(separator), shares.iter().sum())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seed_alone_decides_the_input() {
        for workload in Workload::value_variants() {
            let [first, again, other] = [1, 1, 2].map(|seed| workload.generate(seed, 2000).bytes);
            assert_eq!(first, again);
            assert_ne!(first, other);
            assert!(first.len() >= 2000 && first.ends_with(b"\n"));
        }
    }

    #[test]
    fn a_decimal_keeps_its_sign_and_zeros() {
        assert_eq!(decimal(&mut Rng::with_seed(1), -50..=-50, 3), ("-0.050".to_owned(), -50));
    }
}
