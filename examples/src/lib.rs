//! Gives the examples in `src/bin` the board that a feature chooses, under the name `board`.
#![no_std]

mod prompt;
mod scaled;

#[cfg(feature = "hifive1")]
pub use hifive1 as board;
#[cfg(feature = "microbit")]
pub use microbit as board;
pub use prompt::converse;
pub use scaled::Scaled;
#[cfg(feature = "stm32f405")]
pub use stm32f405 as board;

/// Runs an example on the serial port, and restarts the chip if it ends.
pub fn run(example: fn(&mut board::Serial) -> core::fmt::Result) -> ! {
    if let Some(mut serial) = board::Serial::take() {
        // Writing to the port cannot fail.
        let _ = example(&mut serial);
    }
    board::restart()
}
