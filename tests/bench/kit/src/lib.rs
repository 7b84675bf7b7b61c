//! What both consoles share. Each keeps its state in a `static`, and its digest counts the commands
//! that it accepts.
#![no_std]

use core::hint::black_box;

/// The bytes of a line, and also those for earlier lines.
pub const LINE: usize = 80;

/// Stands for a UART.
pub struct Port;

impl Port {
    #[inline(never)]
    fn send(bytes: &[u8]) {
        bytes.iter().for_each(|&byte| _ = black_box(byte));
    }
}

impl core::fmt::Write for Port {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        Self::send(text.as_bytes());
        Ok(())
    }
}

impl embedded_io::ErrorType for Port {
    type Error = core::convert::Infallible;
}

impl embedded_io::Write for Port {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Self::Error> {
        Self::send(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}
