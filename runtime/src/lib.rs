//! The Gramlet runtime: one small machine that turns bytes into checked, typed messages.
//!
//! It runs tables that `gramlet-gen` makes from a grammar, and never knows a particular grammar. It
//! needs no heap and no line buffer, holds no `unsafe` code, and has no path to a panic.
//!
//! Firmware uses [`include_parser!`] and the methods of [`Parser`]. [`Tables::load`] and
//! [`Parser::untyped`] run any blob without generated code. The public modules define the blob's
//! format, for the generator and for other tools.
#![no_std]

pub mod actions;
pub mod blob;
pub mod console;
mod decode;
mod digits;
mod error;
pub mod expected;
pub mod fold;
#[cfg(feature = "general")]
pub mod general;
mod large;
pub mod listener;
mod machine;
mod memory;
mod parser;
mod position;
mod program;
#[cfg(any(feature = "embedded-io", feature = "embedded-hal-nb"))]
pub mod serial;
#[allow(clippy::diverging_sub_expression, reason = "some arms of its dispatch leave by a label")]
mod sprint;
pub mod step;
pub mod stream;
pub mod tables;
pub mod tokens;
#[cfg(feature = "update")]
pub mod update;
mod validator;
pub mod value;

pub use blob::{LoadError, Tables};
pub use decode::checksum::Checksum;
pub use decode::escape::Escapes;
pub use error::{Error, ErrorKind};
pub use expected::Code;
pub use parser::{Outcome, Parser};
pub use value::Value;

#[cfg(feature = "defmt")]
pub use defmt;
pub use {heapless, serde};

/// Where this crate was compiled from, for tools that write projects which depend on it.
#[doc(hidden)]
pub const SOURCE_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

/// SLIP and COBS, for tools that show what is in a frame.
#[doc(hidden)]
pub use parser::stuffing;

/// What the machine keeps in a parser's memory besides values, for the generator to leave room for.
pub mod reserved {
    pub use crate::decode::numeral::{NUMERAL_SIZE, PREFIXED};
    pub use crate::parser::parser_size;
    pub use crate::parser::queue::QUEUE_HEADER_SIZE;
}

/// Includes the code that `gramlet_gen::build` wrote for the grammar file of this name.
#[macro_export]
macro_rules! include_parser {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));
    };
}
