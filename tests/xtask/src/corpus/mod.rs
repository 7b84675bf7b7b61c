//! Holds grammars to collections of real input, which are not part of this repository.

mod gcode;
mod gnss;
mod json;
mod nmea;
mod totals;

use crate::steps::Steps;
use anyhow::Result;
use std::path::Path;

pub fn run(folder: &Path) -> Result<()> {
    let mut steps = Steps::default();
    steps.run("the JSON cases", || json::check(&folder.join("json/cases.jsonl")));
    totals::check(folder, &mut steps)?;
    nmea::check(&folder.join("nmea"), &mut steps)?;
    steps.finish()
}
