//! Turns entries into rows of figures.

use super::entry::Entry;
use super::figures::Row;
use super::rig::Reading;
use super::workloads::{Input, Workload};
use super::{c_images, cycles, rig, rust_images};
use crate::install::{self, Tool};
use anyhow::Result;
use gramlet_measure::Footprint;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Builds and runs `entries`, and returns their rows in the same order.
pub fn all(entries: &[Entry], inputs: &BTreeMap<Workload, Input>) -> Result<Vec<Row>> {
    with_images(entries, |entry, empty| {
        let input = &inputs[&entry.workload].bytes;
        let mut row = row(entry, &rig::run(entry, input, &rig::COUNTING)?, input.len(), empty)?;
        if entry.is_traced {
            let per_byte = row.instructions as f64 / input.len() as f64;
            row.cycles_per_byte = Some(rounded(per_byte * cycles::per_instruction(entry, input)?));
        }
        Ok(row)
    })
}

/// Builds `entries`, and gives `run` each with the footprint of an image that parses nothing.
pub fn with_images<T: Send>(
    entries: &[Entry],
    run: impl Fn(&Entry, &Footprint) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    install::tools(
        entries.iter().flat_map(|entry| entry.source.tools()).copied().chain([Tool::Qemu]),
    )?;
    rust_images::build(entries)?;

    let baseline = |entry: &Entry| (entry.source.is_rust(), entry.build, entry.core);
    let mut empty = BTreeMap::new();
    for (is_rust, build, core) in entries.iter().map(baseline).collect::<BTreeSet<_>>() {
        let image =
            if is_rust { rust_images::empty(build, core)? } else { c_images::empty(build, core)? };
        empty.insert((is_rust, build, core), Footprint::of(&image)?);
    }

    let build_and_run = |entry: &Entry| {
        if !entry.source.is_rust() {
            c_images::build(entry)?;
        }
        run(entry, &empty[&baseline(entry)])
    };
    entries.par_iter().map(build_and_run).collect()
}

fn rounded(figure: f64) -> f64 {
    (figure * 100.0).round() / 100.0
}

/// The figures of an image that gave this reading on `length` bytes.
pub fn row(entry: &Entry, reading: &Reading, length: usize, empty: &Footprint) -> Result<Row> {
    let footprint = Footprint::of(&entry.image()?)?.beyond(*empty);
    Ok(Row {
        workload: entry.workload,
        parser: entry.source.name(),
        kind: entry.source.kind(),
        feed: entry.feed,
        build: entry.build,
        core: entry.core,
        digest: reading.digest,
        instructions: reading.instructions,
        instructions_per_byte: rounded(reading.instructions as f64 / length as f64),
        cycles_per_byte: None,
        flash: footprint.flash,
        ram: footprint.static_ram + reading.stack,
        state: reading.state,
        stack: reading.stack,
    })
}
