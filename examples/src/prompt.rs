//! Runs a console on the serial port.

use crate::board::Serial;
use core::fmt;
use gramlet::console::{Console, LineParser};

const CONTROL_D: u8 = 0x04;

/// Gives `answer` each command, until Ctrl-D.
pub fn converse<P: LineParser>(
    mut console: Console<P>,
    serial: &mut Serial,
    mut answer: impl FnMut(&mut Serial, P::Message<'_>) -> fmt::Result,
) -> fmt::Result {
    let (mut byte, mut is_line_open) = (0, false);
    loop {
        while let Some(command) = console.next_command(serial)? {
            answer(serial, command)?;
        }
        if byte != CONTROL_D {
            byte = serial.read();
        }
        match byte {
            CONTROL_D if !is_line_open => return Ok(()),
            // Piped input may lack its last line end.
            CONTROL_D => console.push(b'\r', serial)?,
            _ => console.push(byte, serial)?,
        }
        is_line_open = !matches!(byte, b'\r' | b'\n' | CONTROL_D);
    }
}
