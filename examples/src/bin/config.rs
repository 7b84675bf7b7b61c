//! Takes a configuration in JSON. Send it one with
//! `cargo xtask console --example config < config.json`.
//!
//! The document goes straight into a struct, and is never stored. A wrong one changes nothing.
#![no_std]
#![no_main]

mod config {
    gramlet::include_parser!("config");
}

use config::{Config, Error, OwnedConfig, Parser};
use core::fmt::{self, Write};
use examples::board::{self, Serial};

/// Ctrl-D, which no JSON holds.
const END_OF_DOCUMENT: u8 = 0x04;

#[board::entry]
fn main() -> ! {
    examples::run(configure)
}

fn configure(serial: &mut Serial) -> fmt::Result {
    let (mut parser, mut active) = (Parser::new(), None);
    writeln!(
        serial,
        r#"Gramlet device. Try {{"name": "a", "network": {{"host": "b"}}, "limits": []}}"#
    )?;
    loop {
        match serial.read() {
            END_OF_DOCUMENT => {
                while let Some(result) = parser.finish() {
                    adopt(serial, result, &mut active)?;
                }
                writeln!(serial, "active: {active:?}")?;
            }
            byte => {
                if let Some(result) = parser.push(byte) {
                    adopt(serial, result, &mut active)?;
                }
            }
        }
    }
}

/// A message borrows its text from the parser, so the one that is to last is copied.
fn adopt(
    serial: &mut Serial,
    result: Result<Config, Error>,
    active: &mut Option<OwnedConfig>,
) -> fmt::Result {
    match result {
        Ok(config) => *active = Some(config.into_owned()),
        Err(error) => writeln!(serial, "error: line {}, {error}", error.line())?,
    }
    Ok(())
}
