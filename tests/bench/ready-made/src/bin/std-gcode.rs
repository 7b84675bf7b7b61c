//! Real G-code on `std:gcode`.
#![no_std]
#![no_main]

mod gcode {
    gramlet::include_parser!("gcode");
}

use core::hint::black_box;
use gcode::{GcodeLetter, GcodeLine, Parser};
use rig::totals::{self, ERRORS, Move};

gramlet_bench::image!(
    Parser,
    Parser::new(),
    |result| match &result {
        Ok(line) => count(line),
        Err(_) => ERRORS.add(1),
    },
    totals::report()
);

/// The totals read few values, so the rest go through `black_box` to be produced all the same.
#[inline(always)]
fn count(line: &GcodeLine) {
    black_box((line.is_optional, line.text));
    for string in &line.strings {
        black_box(*string);
    }
    let mut found = Move::default();
    for word in &line.words {
        match (word.letter, word.value) {
            (GcodeLetter::G, Some(0 | 1_000_000)) => found.is_move = true,
            (GcodeLetter::X, Some(millionths)) => {
                // No machine of the corpus travels the two metres that would overflow.
                let millionths = millionths as i32;
                found.x = Some((millionths + if millionths < 0 { -500 } else { 500 }) / 1000);
            }
            other => _ = black_box(other),
        }
    }
    found.count();
}
