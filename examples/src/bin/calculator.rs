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
use examples::terminal::{Key, Terminal};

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
    let mut terminal = Terminal::new(serial);
    let mut parser = calc::Parser::new(Arithmetic);
    while let Some(key) = terminal.read()? {
        match key {
            Key::Drop => parser.reset(),
            Key::Byte(byte) => match parser.push(byte) {
                Some(Ok(Some(value))) => writeln!(terminal.serial, "= {value}")?,
                Some(Ok(None)) => writeln!(terminal.serial, "error: that does not fit in 32 bits")?,
                Some(Err(error)) => terminal.mistake = Some(error),
                None => {}
            },
        }
    }
    Ok(())
}
