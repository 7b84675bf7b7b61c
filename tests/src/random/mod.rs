//! Random grammars and inputs, and a slow interpreter that says what must come of them.
//!
//! None of it shares code with the generator. It follows `docs/notation.md` and `docs/values.md`.

mod checksum;
mod contest;
mod generate;
mod model;
mod notation;
mod reference;
mod sample;
mod threads;
mod vocabulary;

use fastrand::Rng;
pub use model::Grammar;
pub use reference::{Fault, Verdict};

/// Bytes that mean something to many grammars.
pub const TELLING_BYTES: &[u8] = b" \t\r\n\"\\-.,;019abex\x00\xff";

/// The input with a few bytes changed, dropped, repeated or added, or with its end cut off.
pub fn damage(input: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut damaged = input.to_vec();
    for _ in 0..random.usize(1..=3) {
        let start = random.usize(..=damaged.len());
        let end = damaged.len().min(start + 1);
        let telling = *random.choice(TELLING_BYTES).unwrap();
        let byte = match random.u8(..5) {
            0 => random.u8(..),
            1 | 2 => random.choice(input).copied().unwrap_or(telling),
            _ => telling,
        };
        match random.u8(..8) {
            0 => damaged.truncate(start),
            1 | 2 => drop(damaged.drain(start..end)),
            3 | 4 => drop(damaged.splice(start..end, [byte])),
            5 => drop(damaged.splice(start..start, vec![byte; random.usize(2..12)])),
            _ => damaged.insert(start, byte),
        }
    }
    damaged
}
