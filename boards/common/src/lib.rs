//! The part of every board that does not depend on its chip. A board implements [`Chip`], and gets
//! its [`Serial`] from here.
#![no_std]

mod serial;

pub use embedded_hal_nb::nb;
pub use embedded_hal_nb::serial::ErrorKind;
pub use serial::Serial;

use core::cell::Cell;
use critical_section::Mutex;

/// The speed of every board's UART, which sends 8 data bits, no parity and 1 stop bit.
pub const BAUD: u32 = 115_200;

/// The most that [`Chip::start_timer`] must count, in microseconds.
pub const LONGEST_TIMER: u32 = 500_000;

/// A chip's UART, and a one-shot timer.
pub trait Chip {
    /// Masks all interrupts, and starts the clocks, the UART and its pins.
    fn start();

    /// The next byte. An error stands where bytes are missing or damaged.
    fn receive() -> nb::Result<u8, ErrorKind>;

    /// Sends a byte, and waits until the UART can take the next.
    fn send(byte: u8);

    /// Starts the timer, for 1 to [`LONGEST_TIMER`] microseconds.
    fn start_timer(microseconds: u32);

    /// Whether that time has passed. It need say so only once.
    fn has_timer_run_out() -> bool;

    /// Stops the timer, and forgets its event.
    fn stop_timer();

    /// Sleeps until the UART or the timer has an event, and runs no handler.
    fn sleep();
}

/// Lets only one caller have a peripheral.
struct Claim(Mutex<Cell<bool>>);

impl Claim {
    const fn new() -> Self {
        Self(Mutex::new(Cell::new(true)))
    }

    fn is_first(&self) -> bool {
        critical_section::with(|section| self.0.borrow(section).replace(false))
    }
}
