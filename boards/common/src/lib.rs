//! The part of every board that does not depend on its chip. A board implements [`Chip`] and
//! [`Pins`], and gets its [`Serial`] and its [`Outputs`] from here.
#![no_std]

mod chip;
mod interrupt;
mod outputs;
mod receiver;
mod serial;

pub use chip::{BAUD, Chip, FULL_DUTY, LONGEST_TIMER, Pins};
pub use embedded_hal_nb::nb;
pub use embedded_hal_nb::serial::ErrorKind;
pub use interrupt::{AsyncReceiver, on_interrupt};
pub use outputs::{Delay, Dimmer, Led, Outputs};
pub use receiver::{Fault, Receiver};
pub use serial::{Serial, Transmitter};

use core::cell::Cell;
use critical_section::Mutex;

/// Lets only one caller have a peripheral.
struct Claim(Mutex<Cell<bool>>);

impl Claim {
    const fn new() -> Self {
        Self(Mutex::new(Cell::new(false)))
    }

    fn is_first(&self) -> bool {
        !critical_section::with(|section| self.0.borrow(section).replace(true))
    }
}
