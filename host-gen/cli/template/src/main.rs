//! A command console on the serial port. Its language is in `console.gram`.
#![no_std]
#![no_main]

mod console {
    gramlet::include_parser!("console");
}

use board::Serial;
use console::{Command, Parser};
use core::fmt::{self, Write};

const CONTROL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const DELETE: u8 = 0x7F;

#[board::entry]
fn main() -> ! {
    if let Some(mut serial) = Serial::take() {
        // Writing to the port cannot fail.
        let _ = converse(&mut serial);
    }
    board::restart()
}

/// Echoes and answers lines until Ctrl-D.
fn converse(serial: &mut Serial) -> fmt::Result {
    write!(serial, "Try `led 3 on` or `led 9 on`. Ctrl-D leaves.\n> ")?;
    let mut parser = Parser::new();
    // The parser reports a mistake at once. It is printed when the line is over.
    let mut mistake = None;
    let mut key = 0;
    loop {
        let previous = core::mem::replace(&mut key, serial.read());
        match key {
            b'\n' if previous == b'\r' => continue,
            // No line is stored, so none can be edited.
            BACKSPACE | DELETE => {
                parser.reset();
                mistake = None;
                write!(serial, " (dropped)\n> ")?;
                continue;
            }
            b'\r' | b'\n' | CONTROL_D => writeln!(serial)?,
            _ => serial.write(key),
        }
        let is_line_over = matches!(key, b'\r' | b'\n' | CONTROL_D);
        match parser.push(if is_line_over { b'\r' } else { key }) {
            Some(Ok(command)) => answer(serial, &command)?,
            Some(Err(error)) => mistake = Some(error),
            None => {}
        }
        if is_line_over {
            if let Some(error) = mistake.take() {
                writeln!(serial, "error: {error}")?;
            }
            if key == CONTROL_D {
                return Ok(());
            }
            write!(serial, "> ")?;
        }
    }
}

fn answer(serial: &mut Serial, command: &Command) -> fmt::Result {
    match command {
        Command::Led { index, state } => writeln!(serial, "ok: LED {index} {state:?}"),
        other => writeln!(serial, "ok: {other:?}"),
    }
}
