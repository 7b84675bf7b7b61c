//! The tests of `gramlet measure`, which need QEMU and Rust's targets.

use crate::bench::agreement;
use crate::install;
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
        [Core::M3, Core::Rv32].into_iter().try_for_each(install::emulation)?;
        show(&cargo("test --workspace --test commands -- --ignored measure::".split(' ')))
    });
}
