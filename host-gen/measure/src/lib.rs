//! Counts the flash, RAM and instructions of a parser on an emulated chip, for `gramlet measure`
//! and for Gramlet's benchmark.
//!
//! The *rig* is the side on the chip. The folder `rig` holds links to its source, which travels
//! within this crate. [`run`] and [`Footprint`] read any image that is linked with the rig.
//! A [`Workshop`] builds such images from generated parsers, and [`Image::measure`] runs one.
//!
//! Another processor needs a [`Core`], and in the rig a file in `chip` and a linker script.

mod chip;
mod emulator;
mod footprint;
mod image;
mod program;
mod tokens;
mod workshop;

pub use chip::{Build, Core};
pub use emulator::{COUNTING, LONGEST_INPUT, Reading, run};
pub use footprint::Footprint;
pub use image::{Cost, Image};
pub use program::{Feed, Program, StandIn};
pub use workshop::Workshop;
