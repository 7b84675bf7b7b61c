//! Runs an image on the emulated Cortex-M3. `tests/bench/rig` is the side on the chip.

use super::entry::Entry;
use super::processor::Core;
use crate::process::capture;
use anyhow::{Context, Result, ensure};
use clap::builder::RangedU64ValueParser;
use duct::cmd;
use std::path::Path;

/// The Rust target of the rig's processor.
pub const TARGET: &str = Core::M3.rust_target();

/// Keeps the slowest peer well short of the 167 million instructions at which the timer wraps.
const LONGEST_INPUT: usize = 200_000;

/// `rig_input` in `rig.ld`.
const INPUT_ADDRESS: u32 = 0x2100_0000;

/// A Cortex-M3 runs code for a Cortex-M0 as it is. With `UNALIGN_TRP` set in its Configuration and
/// Control Register, it also faults on unaligned access as an M0 does.
const AS_M0: [&str; 2] = ["-device", "loader,addr=0xe000ed14,data=0x208,data-len=4"];

/// Ties the board's timer to the count of instructions.
pub const COUNTING: [&str; 2] = ["-icount", "shift=10,align=off,sleep=off"];

/// What an image reports about its run.
pub struct Reading {
    pub digest: u32,
    pub instructions: u64,
    pub stack: u64,
    /// The size of the parser's value. A C peer's state is static data instead.
    pub state: u64,
    /// What an image for the corpus has counted, in the order of `rig::totals`.
    pub totals: Vec<u32>,
}

/// Accepts a length of input that the rig can take.
pub fn length_parser() -> RangedU64ValueParser<usize> {
    (1..=LONGEST_INPUT as u64).into()
}

/// Runs the entry's image on `input`, giving the emulator the further `options`.
pub fn run(entry: &Entry, input: &[u8], options: &[&str]) -> Result<Reading> {
    run_image(&entry.image()?, entry.core, entry.feed.chunk_length(), input, options)
}

/// The same for any image.
pub fn run_image(
    image: &Path,
    core: Core,
    chunk_length: Option<usize>,
    input: &[u8],
    options: &[&str],
) -> Result<Reading> {
    // A generated input may pass the limit by the rest of its last line.
    let allowed = 1..=LONGEST_INPUT * 11 / 10;
    ensure!(allowed.contains(&input.len()), "the rig takes 1 to {LONGEST_INPUT} bytes of input");

    let memory = image.with_extension("input");
    let chunk_length = chunk_length.unwrap_or(usize::MAX);
    let header = [input.len(), chunk_length].map(|word| (word as u32).to_le_bytes());
    // re2c and hand C stop at a NUL, and flex wants two.
    fs_err::write(&memory, [header.as_flattened(), input, &[0, 0]].concat())?;

    let file = memory.display().to_string().replace(',', ",,");
    let loader = format!("loader,file={file},addr={INPUT_ADDRESS:#x},force-raw=on");
    let kernel = image.to_string_lossy();
    let machine = "-M mps2-an385 -display none -monitor none -serial none -semihosting".split(' ');
    let core: &[&str] = if core == Core::M0 { &AS_M0 } else { &[] };
    let arguments =
        machine.chain([&["-device", &loader, "-kernel", &kernel], core, options].concat());
    let report = capture(&cmd("qemu-system-arm", arguments))?;

    let all = |key: &'static str| {
        let values = report.lines().filter_map(move |it| it.strip_prefix(key)?.strip_prefix('='));
        values.filter_map(|value| value.parse::<u32>().ok())
    };
    let find = |key| all(key).next();
    let require = |key| find(key).with_context(|| format!("{kernel} reported no {key}:\n{report}"));
    Ok(Reading {
        digest: require("digest")?,
        instructions: require("instructions")?.into(),
        stack: require("stack")?.into(),
        state: find("state").unwrap_or(0).into(),
        totals: all("total").collect(),
    })
}
