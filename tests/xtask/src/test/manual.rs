//! The tests of the manual, with those of the pages that run firmware.

use crate::install::{self, Tool};
use crate::process::{cargo, show};
use anyhow::Result;
use clap::ValueEnum;
use gramlet_measure::Core;

pub fn run() -> Result<()> {
    install::tools([Tool::Qemu])?;
    Core::value_variants().iter().try_for_each(|core| install::target(core.rust_target()))?;
    show(&cargo("test -p gramlet-cli --test manual -- --include-ignored".split(' ')))
}
