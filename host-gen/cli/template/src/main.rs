//! A command console on the serial port. Its language, help and completion come from `console.gram`.
#![no_std]
#![no_main]

mod console {
    gramlet::include_parser!("console");
}

use board::Serial;
use console::{Command, Parser};
use core::fmt::{self, Write};
use gramlet::console::Console;

const CONTROL_D: u8 = 0x04;

#[board::entry]
fn main() -> ! {
    if let Some(mut serial) = Serial::take() {
        // Writing to the port cannot fail.
        let _ = converse(&mut serial);
    }
    board::restart()
}

/// Answers commands until Ctrl-D. The console explains each error by itself.
fn converse(serial: &mut Serial) -> fmt::Result {
    writeln!(serial, "Try `led 3 on`, `help` or Tab. Ctrl-D leaves.")?;
    let mut console: Console<_> = Console::new(Parser::new(), "> ", console::HELP);
    let mut key = 0;
    loop {
        while let Some(command) = console.next_command(serial)? {
            answer(serial, command)?;
        }
        if key == CONTROL_D {
            return writeln!(serial);
        }
        let is_line_over = matches!(key, b'\r' | b'\n');
        key = serial.read();
        // Ctrl-D also ends the line, as piped input may lack its last line end.
        console.push(if key == CONTROL_D && !is_line_over { b'\r' } else { key }, serial)?;
    }
}

fn answer(serial: &mut Serial, command: Command) -> fmt::Result {
    match command {
        Command::Led { index, state } => writeln!(serial, "ok: LED {index} {state:?}"),
        other => writeln!(serial, "ok: {other:?}"),
    }
}
