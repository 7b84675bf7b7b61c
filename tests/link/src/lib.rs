//! Firmware with nothing in it but a parser, so that any panic code left in it is the parser's.
#![no_std]

mod sink;

pub use sink::Sink;

use core::fmt::{self, Debug, Display, Write};
use core::hint::black_box;
use gramlet::Parser;
use gramlet::tables::{Memory, ProgramSource};

/// Drives the parser that was generated from a grammar, with and without other tables.
#[macro_export]
macro_rules! main {
    ($grammar:literal, $entry:ident) => {
        mod generated {
            gramlet::include_parser!($grammar);
        }

        #[unsafe(no_mangle)]
        extern "C" fn _start() {
            use generated::{Entry, Parser};
            $crate::drive(Parser::new(), Entry::$entry);
            // Other tables never run as folded code.
            #[cfg(not(feature = "folded"))]
            match Parser::with_tables($crate::unknown_bytes()) {
                Ok(parser) => $crate::drive(parser, Entry::$entry),
                Err(error) => $crate::print(error),
            }
        }
    };
}

/// Calls every method of a parser, and prints its errors.
pub fn drive<S: ProgramSource, M: Memory>(mut parser: Parser<S, M>, entry: S::Entry) {
    // Hiding the parser's state keeps the optimiser from ruling out any path.
    black_box(&black_box(&mut parser).push(black_box(0)));
    black_box(&black_box(&mut parser).feed(&mut unknown_bytes()));
    black_box(&mut parser).feed_with(unknown_bytes(), |result| {
        if let Err(error) = black_box(result) {
            black_box(error.code());
            print(error);
        }
    });
    black_box(black_box(&mut parser).advance(&mut unknown_bytes()));
    black_box(&black_box(&mut parser).take());
    black_box(&black_box(&mut parser).finish());
    black_box(&mut parser).enter(black_box(entry));
    black_box(&mut parser).discard();
    black_box(&mut parser).reset();
    black_box(black_box(&parser).is_idle());
}

/// An output of which the optimiser cannot tell whether it fails.
pub struct Port;

impl Write for Port {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        black_box(Ok(()))
    }
}

/// Formats an error in both ways.
pub fn print(error: impl Display + Debug) {
    let _ = write!(Port, "{error} {error:?}");
}

/// Bytes of which the optimiser knows neither the values nor the number.
pub fn unknown_bytes() -> &'static [u8] {
    black_box(&[])
}

/// Never inlined, so that a path to it always leaves a symbol.
#[inline(never)]
fn panic_is_reachable(information: &core::panic::PanicInfo) -> ! {
    loop {
        black_box(information);
    }
}

#[panic_handler]
fn panic(information: &core::panic::PanicInfo) -> ! {
    panic_is_reachable(information)
}
