//! A lamp that takes AT commands. Try it with `cargo xtask console --example at-device`.
//!
//! A whole line is one message, so none of its commands runs if one of them is wrong.
#![no_std]
#![no_main]

mod lamp {
    gramlet::include_parser!("lamp");
}

use core::fmt::{self, Write};
use examples::board::{self, Serial};
use gramlet::heapless::String;
use lamp::{AtBasic, Command, Line, Parser};

#[derive(Default)]
struct Lamp {
    levels: [u8; 4],
    name: String<16>,
}

#[board::entry]
fn main() -> ! {
    examples::run(serve)
}

fn serve(serial: &mut Serial) -> fmt::Result {
    let (mut parser, mut lamp) = (Parser::new(), Lamp::default());
    writeln!(serial, "Gramlet lamp. Try `AT+LED=2,75;+LED?` or `ATI`.")?;
    loop {
        match parser.push(serial.read()) {
            Some(Ok(line)) => lamp.run(serial, line)?,
            Some(Err(_)) => writeln!(serial, "ERROR")?,
            None => {}
        }
    }
}

impl Lamp {
    fn run(&mut self, serial: &mut Serial, line: Line) -> fmt::Result {
        let Line::Run { basic, extended } = line;
        for command in basic {
            match command {
                AtBasic::Identify { .. } => writeln!(serial, "Gramlet lamp")?,
                AtBasic::Reset { .. } | AtBasic::Factory { .. } => *self = Self::default(),
                // It never echoes, so it can grant the `ATE0` with which most hosts begin.
                AtBasic::Echo { value: None | Some(0) } => {}
                _ => return writeln!(serial, "ERROR"),
            }
        }
        for command in extended {
            self.obey(serial, command)?;
        }
        writeln!(serial, "OK")
    }

    /// The grammar has checked each index, level and length.
    fn obey(&mut self, serial: &mut Serial, command: Command) -> fmt::Result {
        match command {
            Command::SetLed { index, level } => self.levels[usize::from(index)] = level,
            Command::ReadLeds => {
                for (index, level) in self.levels.iter().enumerate() {
                    writeln!(serial, "+LED: {index},{level}")?;
                }
            }
            Command::TestLed => writeln!(serial, "+LED: (0-3),(0-100)")?,
            Command::SetName { name } => self.name = name.try_into().unwrap_or_default(),
            Command::ReadName => writeln!(serial, "+NAME: \"{}\"", self.name)?,
        }
        Ok(())
    }
}
