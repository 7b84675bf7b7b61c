//! The tests of `gramlet measure`, which need QEMU and Rust's targets.

use crate::bench::agreement;
use crate::install::{self, Tool};
use crate::process::{cargo, show};
use crate::steps::Steps;
use anyhow::Result;
use gramlet_measure::Core;

pub fn run() -> Result<()> {
    let mut steps = Steps::default();
    add_steps(&mut steps);
    steps.finish()
}

pub fn add_steps(steps: &mut Steps) {
    for core in Core::CORTEX {
        let name = format!("gramlet measure beside the benchmark, on a {}", core.title());
        steps.run(&name, || agreement::check(core));
    }
    steps.run("gramlet measure on other grammars and input", || {
        install::tools([Tool::Qemu, Tool::QemuRiscv])?;
        install::target(Core::M3.rust_target())?;
        install::target(Core::Rv32.rust_target())?;
        show(&cargo("test -p gramlet-cli --test commands -- --ignored measure::".split(' ')))
    });
}
