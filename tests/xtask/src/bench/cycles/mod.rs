//! Estimates the cycles that an image would take on a real core, from a trace of it.

mod instruction;
mod timing;

use super::entry::Entry;
use super::trace;
use crate::elf;
use anyhow::{Context, Result};
use gramlet_measure::Core;
use instruction::{Decoder, Instruction};
use std::collections::{BTreeMap, BTreeSet};

/// Tracing is slow, so only the lines that start within this many bytes are traced.
const SAMPLE_LENGTH: usize = 2000;

/// The mean cycles of an instruction, while the image parses the start of `input`.
pub fn per_instruction(entry: &Entry, input: &[u8]) -> Result<f64> {
    let line_end = input.iter().skip(SAMPLE_LENGTH).position(|&byte| byte == b'\n');
    let sample = line_end.map_or(input, |end| &input[..=SAMPLE_LENGTH + end]);
    let (addresses, _) = trace::addresses(entry, sample)?;

    let (code, decoder) = (elf::code(&entry.image()?)?, Decoder::new()?);
    let decode = |&address: &u64| Ok((address, decoder.decode(&code, address)?));
    let distinct = BTreeSet::from_iter(&addresses);
    let instructions = distinct.into_iter().map(decode).collect::<Result<BTreeMap<_, _>>>()?;

    let mut cycles = timing::total(entry.core, addresses.iter().map(|it| &instructions[it]));
    if entry.core == Core::M3 {
        cycles += misalignment(entry, sample, &instructions)?;
    }
    Ok(cycles as f64 / addresses.len() as f64)
}

/// The cycles that unaligned access adds. A second run logs the registers that make each address.
fn misalignment(entry: &Entry, input: &[u8], code: &BTreeMap<u64, Instruction>) -> Result<u64> {
    let may_be_unaligned = |it: &&Instruction| it.access.is_some_and(|it| it.may_be_unaligned());
    let suspects = Vec::from_iter(code.values().filter(may_be_unaligned).map(|it| it.address));
    let mut cycles = 0;
    for registers in trace::registers(entry, input, &suspects)? {
        let access = code.get(&registers[instruction::PC].into()).and_then(|it| it.access);
        let access = access.context("the emulator logged an instruction that is no access")?;
        cycles += timing::unaligned_penalty(access.width, access.address(&registers));
    }
    Ok(cycles)
}
