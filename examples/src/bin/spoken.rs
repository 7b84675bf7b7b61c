//! Finds every reading of a spoken command, in 4 KiB. Try it with
//! `cargo xtask console --example spoken`.
//!
//! Words come from the serial port here, in place of a keyword spotter.
#![no_std]
#![no_main]

mod spoken {
    gramlet::include_parser!("spoken");
}

use core::fmt::{self, Write};
use examples::board::{self, Serial};
use gramlet::general::{Error, Parser, Tables, Trees};
use gramlet::heapless::Vec;
use gramlet::tokens::TokenId;
use static_cell::ConstStaticCell;

static ARENA: ConstStaticCell<[u32; 1024]> = ConstStaticCell::new([0; 1024]);

#[board::entry]
fn main() -> ! {
    examples::run(listen)
}

fn listen(serial: &mut Serial) -> fmt::Result {
    let tables = Tables::load(spoken::TABLES).map_err(|_| fmt::Error)?;
    let mut parser = Parser::new(tables, &mut ARENA.take()[..]);
    writeln!(serial, "Gramlet listens. Try `switch on lamp and fan in kitchen`.")?;
    loop {
        let (mut outcome, mut is_blank, mut is_last) = (Ok(()), true, false);
        while !is_last {
            let word;
            (word, is_last) = hear(serial);
            if !word.is_empty() {
                let token = tables.words().find(|(_, known)| known.as_bytes() == word);
                outcome = outcome.and_then(|()| parser.push(token.map_or(TokenId::END, |it| it.0)));
                is_blank = false;
            }
        }
        match outcome.and_then(|()| parser.finish().map(|mut forest| forest.trees())) {
            _ if is_blank => {}
            Ok(Trees::Exactly(trees)) => writeln!(serial, "readings: {trees}")?,
            Ok(Trees::Many | Trees::Infinite) => writeln!(serial, "readings: countless")?,
            Err(Error::Syntax) => {
                write!(serial, "error: expected")?;
                parser.expected().try_for_each(|(_, token)| write!(serial, " {token}"))?;
                writeln!(serial)?;
            }
            Err(error) => writeln!(serial, "error: {error}")?,
        }
        parser.reset();
    }
}

/// A word, and whether it ends its line. One that is cut short is longer than any of the grammar's.
fn hear(serial: &mut Serial) -> (Vec<u8, 16>, bool) {
    let mut word = Vec::new();
    loop {
        match serial.read() {
            byte @ (b' ' | b'\r' | b'\n') => return (word, byte != b' '),
            byte => _ = word.push(byte),
        }
    }
}
