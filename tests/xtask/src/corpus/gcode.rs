//! The totals of a slicer's or a CAM program's file, by `std:gcode`.

use super::totals::{Parsers, in_every_saving};
use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;

const MILLION: i64 = 1_000_000;

#[derive(Debug, Default, PartialEq, Deserialize)]
struct Totals {
    moves: usize,
    x_words: usize,
    x_sum_milli: i64,
}

#[derive(Deserialize)]
struct Word {
    letter: char,
    value: Option<i64>,
}

pub fn check(parsers: &Parsers, file: &[u8], expected: Value) -> Result<()> {
    let expected = Totals::deserialize(expected)?;
    let hold = |file: &[u8]| parsers.hold("gcode", file, &expected, count);
    in_every_saving(file, hold)?;
    hold(&file.to_ascii_lowercase()).context("in lower case")
}

fn count(results: &[Value]) -> Result<Totals> {
    let mut totals = Totals::default();
    for result in results {
        let line = result.get("ok").with_context(|| format!("a line is wrong: {result}"))?;
        let words = Vec::<Word>::deserialize(&line["words"])?;
        let values =
            |letter| words.iter().filter(move |it| it.letter == letter).flat_map(|it| it.value);
        if values('G').any(|value| value == 0 || value == MILLION) {
            totals.moves += 1;
            totals.x_words += values('X').count();
            // The totals round half away from zero.
            totals.x_sum_milli +=
                values('X').map(|it| (it + 500 * it.signum()) / 1000).sum::<i64>();
        }
    }
    Ok(totals)
}
