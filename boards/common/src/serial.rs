//! The blocking serial port.

use crate::chip::laps;
use crate::{Chip, Claim, Receiver, receiver};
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

    /// Its two halves.
    pub fn split(self) -> (Receiver<C>, Transmitter<C>) {
        (Receiver(PhantomData), Transmitter(PhantomData))
    }

    /// Waits for a byte. Only a [`Receiver`] reports the UART's errors.
    pub fn read(&mut self) -> u8 {
        loop {
            if let Ok(byte) = receiver::wait::<C>() {
                return byte;
            }
        }
    }

    /// Waits for a byte, and gives `None` if the line stays silent for this long.
    pub fn read_within(&mut self, microseconds: u32) -> Option<u8> {
        let mut byte = C::receive().ok();
        let mut laps = laps(microseconds);
        while byte.is_none()
            && let Some(lap) = laps.next()
        {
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

impl<C: Chip> fmt::Write for Serial<C> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        Transmitter::<C>(PhantomData).write_str(text)
    }
}

/// The sending half of a [`Serial`].
pub struct Transmitter<C>(PhantomData<C>);

/// Sends text with CR LF line ends, as terminals expect.
impl<C: Chip> fmt::Write for Transmitter<C> {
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
