//! The blocking serial port.

use crate::{Chip, Claim, LONGEST_TIMER};
use core::fmt;
use core::marker::PhantomData;

/// A blocking serial port. A UART holds only a few received bytes, so on real hardware a sender must
/// pause while the firmware writes.
pub struct Serial<C>(PhantomData<C>);

impl<C: Chip> Serial<C> {
    /// Starts the port, or gives `None` if it is already taken.
    ///
    /// This masks all interrupts: [`read`](Self::read) sleeps until one is pending, and runs no
    /// handler.
    pub fn take() -> Option<Self> {
        static PORT: Claim = Claim::new();
        PORT.is_first().then(|| {
            C::start();
            Self(PhantomData)
        })
    }

    /// Waits for a byte.
    pub fn read(&mut self) -> u8 {
        loop {
            match C::receive() {
                Ok(byte) => return byte,
                Err(_) => C::sleep(),
            }
        }
    }

    /// Waits for a byte, and gives `None` if the line stays silent for this long.
    pub fn read_within(&mut self, mut microseconds: u32) -> Option<u8> {
        let mut byte = C::receive().ok();
        while byte.is_none() && microseconds > 0 {
            let lap = microseconds.min(LONGEST_TIMER);
            microseconds -= lap;
            C::start_timer(lap);
            while byte.is_none() && !C::has_timer_run_out() {
                C::sleep();
                byte = C::receive().ok();
            }
            C::stop_timer();
        }
        byte.or_else(|| C::receive().ok())
    }

    /// Sends a byte.
    pub fn write(&mut self, byte: u8) {
        C::send(byte);
    }
}

/// Sends text with CR LF line ends, as terminals expect.
impl<C: Chip> fmt::Write for Serial<C> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            if byte == b'\n' {
                C::send(b'\r');
            }
            C::send(byte);
        }
        Ok(())
    }
}
