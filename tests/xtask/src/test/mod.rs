//! All tests: cargo's on the host, then those that need a cross-compiler or an emulator.

mod adapters;
pub mod boards;
pub mod c_example;
mod clients;
pub mod link;
pub mod manual;
pub mod measure;
mod protocols;
mod transcript;
mod typing;
mod uart;
mod update;

use crate::board::Board;
use crate::install::{self, Tool};
use crate::process::{cargo, show};
use crate::steps::Steps;
use crate::{forms, report};
use anyhow::{Result, ensure};
use duct::Expression;

/// Talks to firmware, given the command that runs it.
type Test = fn(&Expression) -> Result<()>;

const EXAMPLES: &[(&str, Test)] = &[
    ("console", uart::console),
    ("console", typing::console),
    ("calculator", uart::calculator),
    ("receiver", uart::receiver),
    ("gnss", protocols::gnss),
    ("at-device", protocols::at_device),
    ("modem", protocols::modem),
    ("gcode", protocols::gcode),
    ("config", protocols::config),
    ("modbus", clients::modbus),
    ("instrument", clients::instrument),
    ("spoken", protocols::spoken),
    ("pins", adapters::pins),
    ("interrupt", adapters::interrupt),
    ("embassy", adapters::embassy),
];

pub fn run() -> Result<()> {
    let mut steps = Steps::default();
    steps.run("tests on the host", || {
        install::tools([Tool::CPlusPlus])?;
        show(&cargo(["test", "--workspace", "--no-fail-fast"]))
    });
    steps.run("tables and folded code", || show(&forms::cargo("test", &["--no-fail-fast"])?));
    steps.run("random grammars beside Bison", || {
        install::tools([Tool::Bison])?;
        show(&cargo(["test", "--workspace", "--lib", "--", "--ignored", "bison"]))
    });
    steps.run("reports in a browser", || report::run(None));
    add_examples(&mut steps, &[])?;
    steps.run("the example in C", c_example::run);
    boards::add_steps(&mut steps)?;
    link::add_steps(&mut steps, &link::Options::default());
    measure::add_steps(&mut steps);
    steps.run("the tutorial", manual::with_firmware);
    steps.finish()
}

/// Tests only the examples with these names, or all.
pub fn examples(names: &[String]) -> Result<()> {
    for name in names {
        let is_known = name == update::EXAMPLE || EXAMPLES.iter().any(|(own, _)| own == name);
        ensure!(is_known, "there is no example `{name}`");
    }
    let mut steps = Steps::default();
    add_examples(&mut steps, names)?;
    steps.finish()
}

fn add_examples(steps: &mut Steps, names: &[String]) -> Result<()> {
    let is_chosen = |name: &str| names.is_empty() || names.iter().any(|it| it == name);
    let chosen = Vec::from_iter(EXAMPLES.iter().filter(|(name, _)| is_chosen(name)));
    let images = Vec::from_iter(chosen.iter().map(|(name, _)| *name));
    for board in Board::all()? {
        if board.name == update::BOARD && is_chosen(update::EXAMPLE) {
            steps.run("new tables for the running microbit", || update::run(&board));
        }
        if chosen.is_empty() {
            continue;
        }
        let mut folder = None;
        steps.run(&format!("building the examples for the {}", board.name), || {
            board.build("examples", &images).map(|built| folder = Some(built))
        });
        let Some(folder) = folder else { continue };
        for (name, test) in &chosen {
            let step = format!("the example `{name}` on the {}", board.name);
            steps.run(&step, || test(&board.emulate(&folder.join(name), &[])?));
        }
    }
    Ok(())
}
