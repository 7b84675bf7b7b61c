//! Lets other people's clients drive the example firmware, through a pseudo-terminal.

use crate::install::{self, CLIENTS};
use crate::port::Port;
use crate::process::capture;
use anyhow::Result;
use duct::Expression;

pub fn modbus(emulator: &Expression) -> Result<()> {
    drive(emulator, "modbus_client.py")
}

pub fn instrument(emulator: &Expression) -> Result<()> {
    drive(emulator, "instrument_client.py")
}

fn drive(emulator: &Expression, script: &str) -> Result<()> {
    let port = Port::start(emulator)?;
    capture(&install::python([&format!("{CLIENTS}/{script}"), port.path.as_str()])?)?;
    Ok(())
}
