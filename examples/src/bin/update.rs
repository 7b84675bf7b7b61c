//! A console whose tables can be replaced over its serial port, with `gramlet flash --port`.
//!
//! New tables go into one of two slots in flash, and stay there through a reset.
#![no_std]
#![no_main]

mod console {
    gramlet::include_parser!("console");
}

use console::Command;
use core::fmt::{self, Write};
use examples::board::{self, Flash, Serial};
use gramlet::update::{REQUEST, Receiver};

type Slots = gramlet::update::Slots<console::Definition, Flash>;

/// A sender that is silent for this long has gone.
const SILENCE_MICROSECONDS: u32 = 10_000_000;

#[board::entry]
fn main() -> ! {
    examples::run(serve)
}

fn serve(serial: &mut Serial) -> fmt::Result {
    let Some(Ok(mut slots)) = Flash::take().map(Slots::new) else {
        return writeln!(serial, "error: there are no slots for tables");
    };
    loop {
        match slots.in_use() {
            Some(slot) => writeln!(serial, "tables: slot {slot}")?,
            None => writeln!(serial, "tables: built in")?,
        }
        converse(serial, &slots)?;
        receive(serial, &mut slots)?;
    }
}

/// Answers commands until a sender asks for a transfer.
fn converse(serial: &mut Serial, slots: &Slots) -> fmt::Result {
    let mut parser = slots.parser();
    loop {
        match serial.read() {
            REQUEST => return Ok(()),
            byte => match parser.push(byte) {
                Some(Ok(Command::Reboot)) => board::restart(),
                Some(Ok(command)) => writeln!(serial, "ok: {command:?}")?,
                Some(Err(error)) => writeln!(serial, "error: {error}")?,
                None => {}
            },
        }
    }
}

fn receive(serial: &mut Serial, slots: &mut Slots) -> fmt::Result {
    let mut receiver = Receiver::new(slots);
    let mut next = Some(REQUEST);
    while let Some(byte) = next {
        if let Some(reply) = receiver.push(byte) {
            write!(serial, "{reply}")?;
        }
        next = if receiver.is_over() { None } else { serial.read_within(SILENCE_MICROSECONDS) };
    }
    Ok(())
}
