//! Installs what a command needs where that is possible, and otherwise says what to install.

mod python;
mod targets;
mod tools;

pub use python::{CLIENTS, python};
pub use targets::target;
pub use tools::{Tool, tools};

use crate::process::{capture, cargo, show};
use anyhow::{Context, Result};
use gramlet_measure::Core;

/// Makes sure that images can be built for `core`, and run.
pub fn emulation(core: Core) -> Result<()> {
    tools([if core == Core::Rv32 { Tool::QemuRiscv } else { Tool::Qemu }])?;
    target(core.rust_target())
}

/// Makes sure that cargo has `subcommand`, which the toolchain's component `name` provides.
pub fn component(subcommand: &str, name: &str) -> Result<()> {
    if capture(&cargo([subcommand, "--version"])).is_ok() {
        return Ok(());
    }
    show(&duct::cmd!("rustup", "component", "add", name))
        .with_context(|| format!("please install {name}, with `rustup component add {name}`"))
}
