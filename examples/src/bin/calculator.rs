//! A calculator on the serial port. Try it with `cargo xtask console --example calculator`.
//!
//! Expressions nest, so `Actions` build their values. The stack is fixed: a line with too many open
//! brackets is an ordinary error.
#![no_std]
#![no_main]

mod calc {
    gramlet::include_parser!("calc");
}

use core::fmt::{self, Write};
use examples::board::{self, Serial};
use gramlet::console::Console;

/// `None` once a result does not fit.
type Number = Option<i32>;

struct Arithmetic;

impl calc::Actions for Arithmetic {
    type Expression = Number;

    fn or(&mut self, left: Number, right: Number) -> Number {
        Some(left? | right?)
    }

    fn and(&mut self, left: Number, right: Number) -> Number {
        Some(left? & right?)
    }

    fn add(&mut self, left: Number, right: Number) -> Number {
        left?.checked_add(right?)
    }

    fn subtract(&mut self, left: Number, right: Number) -> Number {
        left?.checked_sub(right?)
    }

    fn multiply(&mut self, left: Number, right: Number) -> Number {
        left?.checked_mul(right?)
    }

    fn negate(&mut self, operand: Number) -> Number {
        operand?.checked_neg()
    }

    fn number(&mut self, value: u32) -> Number {
        value.try_into().ok()
    }
}

#[board::entry]
fn main() -> ! {
    examples::run(converse)
}

/// Answers expressions until Ctrl-D.
fn converse(serial: &mut Serial) -> fmt::Result {
    writeln!(serial, "Gramlet calculator. Try `2 * (3 + 4)`.")?;
    let console = Console::new(calc::Parser::new(Arithmetic), "> ", "");
    examples::converse(console, serial, |serial, value| match value {
        Some(value) => writeln!(serial, "= {value}"),
        None => writeln!(serial, "that does not fit in 32 bits"),
    })
}
