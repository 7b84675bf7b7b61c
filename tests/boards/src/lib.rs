//! Gives the images in `src/bin` the board that a feature chooses, under the name `board`.
#![no_std]

pub mod script;

#[cfg(feature = "hifive1")]
pub use hifive1 as board;
#[cfg(feature = "microbit")]
pub use microbit as board;
#[cfg(feature = "stm32f405")]
pub use stm32f405 as board;
