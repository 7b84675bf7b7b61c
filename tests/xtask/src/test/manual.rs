//! The tests of the manual, with those of the pages that run firmware.

use crate::install;
use crate::process::{cargo, show};
use anyhow::Result;
use clap::ValueEnum;
use gramlet_measure::Core;

pub fn run() -> Result<()> {
    test("--include-ignored")
}

/// Only what the tests on the host leave out.
pub fn with_firmware() -> Result<()> {
    test("--ignored")
}

fn test(choice: &str) -> Result<()> {
    Core::value_variants().iter().copied().try_for_each(install::emulation)?;
    show(&cargo(["test", "--workspace", "--test", "manual", "--", choice]))
}
