//! Sends commands to a modem, and reads its replies. Play the modem with
//! `cargo xtask console --example modem`.
//!
//! Unsolicited lines are results like any other, so none is lost while a command waits for its end.
//! The board has one port, on which the firmware's own remarks begin with `#`.
#![no_std]
#![no_main]

mod at {
    gramlet::include_parser!("at");
}

use at::{Parser, Reply};
use core::fmt::{self, Write};
use examples::board::{self, Serial};

/// The `rssi` of a modem that has no signal.
const UNKNOWN: u8 = 99;

#[board::entry]
fn main() -> ! {
    examples::run(ask)
}

fn ask(serial: &mut Serial) -> fmt::Result {
    let mut parser = Parser::new();
    writeln!(serial, "# Gramlet host. Answer with `+CSQ: 17,99` or `RING`, and then `OK`.")?;
    loop {
        for command in ["AT+CSQ", "AT+COPS?"] {
            writeln!(serial, "{command}")?;
            await_final_result(serial, &mut parser)?;
        }
    }
}

fn await_final_result(serial: &mut Serial, parser: &mut Parser) -> fmt::Result {
    loop {
        match parser.push(serial.read()) {
            Some(Ok(Reply::Ok)) => return Ok(()),
            Some(Ok(Reply::Error | Reply::Failure { .. })) => return writeln!(serial, "# refused"),
            Some(Ok(reply)) => note(serial, reply)?,
            Some(Err(error)) => writeln!(serial, "# error: {error}")?,
            None => {}
        }
    }
}

fn note(serial: &mut Serial, reply: Reply) -> fmt::Result {
    match reply {
        Reply::Signal { rssi: UNKNOWN, .. } => writeln!(serial, "# no signal"),
        Reply::Signal { rssi, .. } => writeln!(serial, "# {} dBm", 2 * i16::from(rssi) - 113),
        Reply::Operator { name, .. } => writeln!(serial, "# network: {}", name.unwrap_or("none")),
        Reply::NewText { index } => writeln!(serial, "# a text is stored at {index}"),
        Reply::Received { link, data, .. } => writeln!(serial, "# link {link} got {data:02X?}"),
        other => writeln!(serial, "# {other:?}"),
    }
}
