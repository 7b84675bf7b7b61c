//! A command console on the serial port. Try it with `cargo xtask console`.
//!
//! Out come typed commands whose ranges are checked. Help, completion and the errors' words all come
//! from the grammar.
#![no_std]
#![no_main]

mod console {
    gramlet::include_parser!("console");
}

use console::{Command, Parser};
use core::fmt::{self, Write};
use examples::board::{self, Serial};
use gramlet::console::Console;

#[board::entry]
fn main() -> ! {
    examples::run(converse)
}

/// Answers commands until Ctrl-D.
fn converse(serial: &mut Serial) -> fmt::Result {
    writeln!(serial, "Gramlet console. Try `led 3 on`, `help` or Tab.")?;
    let console = Console::new(Parser::new(), "> ", console::HELP);
    examples::converse(console, serial, |serial, command| match command {
        Command::Led { index, state } => writeln!(serial, "ok: LED {index} {state:?}"),
        other => writeln!(serial, "ok: {other:?}"),
    })
}
