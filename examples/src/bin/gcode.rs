//! Follows a machine's position through G-code. Try it with `cargo xtask console --example gcode`.
//!
//! `std:gcode` gives each line as words, whatever its spaces, case, comments and checksum. What the
//! words mean is the firmware's business.
#![no_std]
#![no_main]

mod gcode {
    gramlet::include_parser!("gcode");
}

use core::fmt::{self, Write};
use examples::Scaled;
use examples::board::{self, Serial};
use gcode::GcodeLetter::{G, M, X, Y, Z};
use gcode::{GcodeLine, Parser};

/// Values are in millionths.
const ONE: i64 = 1_000_000;

#[derive(Clone, Copy, Default)]
struct Machine {
    position: [i64; 3],
    is_relative: bool,
}

#[board::entry]
fn main() -> ! {
    examples::run(follow)
}

fn follow(serial: &mut Serial) -> fmt::Result {
    let (mut parser, mut machine) = (Parser::new(), Machine::default());
    writeln!(serial, "Gramlet machine. It knows G0, G1, G90, G91 and M117. Try `G1 X7.5 Y-.25`.")?;
    loop {
        match parser.push(serial.read()) {
            Some(Ok(line)) => match machine.after(&line) {
                Some(next) => {
                    machine = next;
                    let [x, y, z] = machine.position.map(|value| Scaled(value, 6));
                    writeln!(serial, "ok X{x} Y{y} Z{z} {}", line.text.unwrap_or_default())?;
                }
                None => writeln!(serial, "error: the machine cannot do that")?,
            },
            Some(Err(error)) => writeln!(serial, "error: {error}")?,
            None => {}
        }
    }
}

impl Machine {
    /// Modes come first, wherever on the line they stand. Coordinates alone repeat the last move.
    fn after(mut self, line: &GcodeLine) -> Option<Self> {
        for word in line.words.iter().filter(|word| matches!(word.letter, G | M)) {
            let value = word.value?;
            match (word.letter, value / ONE, value % ONE) {
                (G, 0 | 1, 0) | (M, 117, 0) => {}
                (G, code @ (90 | 91), 0) => self.is_relative = code == 91,
                _ => return None,
            }
        }
        for (axis, place) in [X, Y, Z].into_iter().zip(&mut self.position) {
            if let Some(word) = line.words.iter().find(|word| word.letter == axis) {
                *place = word.value?.checked_add(if self.is_relative { *place } else { 0 })?;
            }
        }
        Some(self)
    }
}
