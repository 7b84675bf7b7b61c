//! What a board must supply.

use crate::{ErrorKind, nb};

/// The speed of every board's UART, which sends 8 data bits, no parity and 1 stop bit.
pub const BAUD: u32 = 115_200;

/// The most that [`Chip::start_timer`] must count, in microseconds.
pub const LONGEST_TIMER: u32 = 500_000;

/// The period of the PWM, in microseconds.
pub const FULL_DUTY: u16 = 1000;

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

    /// Turns the timer's interrupt off, and unmasks interrupts. The UART's handler must call
    /// [`on_interrupt`](crate::on_interrupt).
    ///
    /// # Safety
    ///
    /// The caller must not be in a critical section.
    unsafe fn run_handlers();

    /// Chooses whether a received byte interrupts. At first it does.
    fn allow_interrupt(is_allowed: bool);
}

/// A board's LED, and a pin with PWM.
pub trait Pins: Chip {
    /// Makes both outputs, and turns them off.
    fn start_pins();

    /// Turns the LED on or off.
    fn set_led(is_on: bool);

    /// Sets the PWM, from 0 to [`FULL_DUTY`].
    fn set_duty(duty: u16);
}

/// Cuts a time into pieces that the timer can count.
pub fn laps(microseconds: u32) -> impl Iterator<Item = u32> {
    let mut left = microseconds;
    core::iter::from_fn(move || {
        let lap = left.min(LONGEST_TIMER);
        left -= lap;
        (lap > 0).then_some(lap)
    })
}
