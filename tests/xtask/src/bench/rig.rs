//! Runs an entry's image. `tests/bench/rig` is the side on the chip.

use super::entry::Entry;
use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use gramlet_measure::Core;
pub use gramlet_measure::{COUNTING, Reading};

/// The Rust target of the rig's processor.
pub const TARGET: &str = Core::M3.rust_target();

/// Keeps the slowest peer well short of the 167 million instructions at which the timer wraps.
const LONGEST_INPUT: usize = 200_000;

/// Accepts a length of input that the rig can take.
pub fn length_parser() -> RangedU64ValueParser<usize> {
    (1..=LONGEST_INPUT as u64).into()
}

/// Accepts a processor that the peers in C and the estimate of cycles are made for.
pub fn core_parser() -> impl TypedValueParser<Value = Core> {
    let names = Core::CORTEX.iter().filter_map(Core::to_possible_value);
    PossibleValuesParser::new(names).try_map(|name| Core::from_str(&name, false))
}

/// Runs the entry's image on `input`, giving the emulator the further `options`.
pub fn run(entry: &Entry, input: &[u8], options: &[&str]) -> Result<Reading> {
    // A generated input may pass the limit by the rest of its last line.
    let allowed = 1..=LONGEST_INPUT * 11 / 10;
    ensure!(allowed.contains(&input.len()), "the rig takes 1 to {LONGEST_INPUT} bytes of input");
    gramlet_measure::run(&entry.image()?, entry.core, entry.feed.chunk_length(), input, options)
}
