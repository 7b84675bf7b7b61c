//! A command console on the serial port. Try it with `cargo xtask console`.
//!
//! Each byte goes straight to the parser, and out come typed commands whose ranges are checked.
//! No line is ever stored.
#![no_std]
#![no_main]

mod console {
    gramlet::include_parser!("console");
}

use console::{Command, Parser};
use core::fmt::{self, Write};
use examples::board::{self, Serial};
use examples::terminal::{Key, Terminal};

const HELP: &str = "\
Some commands to try; examples/grammars/console.gram has all 25:
  led 3 on
  pwm 0 freq 20000 duty 35
  i2c write 0x48 0x01 0xA0
  motor 1 move -1200 speed 400
  pid 1.5 -0.25 .004
  wifi join \"home\" \"secret\"";

#[board::entry]
fn main() -> ! {
    examples::run(converse)
}

/// Answers commands until Ctrl-D.
fn converse(serial: &mut Serial) -> fmt::Result {
    writeln!(serial, "Gramlet console. Try `led 3 on`, `led 9 on` or `help`.")?;
    let mut terminal = Terminal::new(serial);
    let mut parser = Parser::new();
    while let Some(key) = terminal.read()? {
        match key {
            Key::Drop => parser.reset(),
            Key::Byte(byte) => match parser.push(byte) {
                Some(Ok(command)) => answer(terminal.serial, &command)?,
                Some(Err(error)) => terminal.mistake = Some(error),
                None => {}
            },
        }
    }
    Ok(())
}

fn answer(serial: &mut Serial, command: &Command) -> fmt::Result {
    match command {
        Command::Help => writeln!(serial, "{HELP}"),
        Command::Led { index, state } => writeln!(serial, "ok: LED {index} {state:?}"),
        other => writeln!(serial, "ok: {other:?}"),
    }
}
