//! Holds `gramlet measure` to the benchmark, on the console's grammar and input.
//!
//! Their applications differ. The benchmark adds up a command's fields where they lie, while the
//! command has each message built whole. So the benchmark also runs with the command's application.

use super::entry::{self, Entry};
use super::feed::Feed;
use super::source::{Form, Source};
use super::workloads::Workload;
use super::{measure, rust_images};
use crate::gramlet::{self, Measurement};
use crate::page::markdown;
use anyhow::{Result, ensure};
use gramlet_measure::{Build, COUNTING, Core, Cost, Footprint};
use std::path::Path;

const WORKLOAD: Workload = Workload::Console;

/// Instructions, flash and RAM.
type Figures = [u64; 3];

pub fn check(core: Core) -> Result<()> {
    let inputs = [(WORKLOAD, WORKLOAD.generate(1, 16_000))].into();
    let forms = [Form::Tables, Form::Folded].map(Source::Gramlet).into();
    let feeds = [Feed::Interrupt, Feed::Chunks(64)];
    let entries = entry::of(forms, WORKLOAD, &feeds, &[Build::Size], core);
    let rows = measure::all(&entries, &inputs)?;

    let input = &inputs[&WORKLOAD].bytes;
    let messages = input.iter().filter(|&&byte| byte == b'\n').count() as u64;
    let costs = command(core, input)?;
    ensure!(costs.len() == rows.len(), "the command gave {} rows", costs.len());

    let (mut lines, mut agrees) = (Vec::new(), true);
    for ((entry, row), cost) in entries.iter().zip(rows).zip(costs) {
        let [ours, usual] =
            [[cost.instructions, cost.flash, cost.ram], [row.instructions, row.flash, row.ram]];
        let alike = counting(entry, input)?;
        let is_near = |other: Figures, margins: Figures| {
            (0..3).all(|index| ours[index].abs_diff(other[index]) <= margins[index])
        };
        // The command has a longer report. The wider margins are for building each message.
        agrees &= is_near(alike, [0, 16, 0])
            && is_near(usual, [64 * messages, 512, 32])
            && (row.state, messages) == (cost.state, cost.messages.into());
        let cells = [0, 1, 2].map(|it| format!("{} / {} / {}", ours[it], alike[it], usual[it]));
        lines.push([&[row.title()][..], &cells].concat());
    }
    let header = ["measure / benchmark alike / benchmark", "instructions", "flash", "RAM"];
    eprintln!("{}", markdown(header, 1, lines));
    ensure!(agrees, "`gramlet measure` disagrees with the benchmark");
    Ok(())
}

fn command(core: Core, input: &[u8]) -> Result<Vec<Cost>> {
    let (gramlet, grammar) = (gramlet::unoptimised()?, WORKLOAD.grammar());
    let call = gramlet::measure(&gramlet, &grammar, Path::new("-"), core, &[])?;
    let Measurement { rows, .. } = gramlet::answer(&call.stdin_bytes(input))?;
    Ok(rows)
}

/// The benchmark's figures for an entry, with the command's application.
fn counting(entry: &Entry, input: &[u8]) -> Result<Figures> {
    let form =
        if entry.source == Source::Gramlet(Form::Folded) { Form::Folded } else { Form::Tables };
    let image = rust_images::counting(entry, form)?;
    let empty = Footprint::of(&rust_images::empty(entry.build, entry.core)?)?;
    let footprint = Footprint::of(&image)?.beyond(empty);
    let chunk_length = entry.feed.chunk_length();
    let reading = gramlet_measure::run(&image, entry.core, chunk_length, input, &COUNTING)?;
    Ok([reading.instructions, footprint.flash, footprint.static_ram + reading.stack])
}
