//! Runs a script that arrives over the UART.
#![no_std]
#![no_main]

use board_tests::board::{self, Serial};
use board_tests::script::{self, Line};
use core::fmt;

struct Uart(Serial);

impl Line for Uart {
    fn read(&mut self) -> u8 {
        self.0.read()
    }
}

impl fmt::Write for Uart {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write_str(text)
    }
}

#[board::entry]
fn main() -> ! {
    // A failure shows as missing lines.
    _ = Serial::take().map(|serial| script::run(&mut Uart(serial)));
    board::restart()
}
