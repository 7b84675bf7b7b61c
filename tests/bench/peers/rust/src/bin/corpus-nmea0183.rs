//! Real receivers' logs on nmea0183, with every sentence that it knows.
#![no_std]
#![no_main]

use core::hint::black_box;
use nmea0183::{ParseResult, Parser};
use rig::totals::{self, ERRORS, GGA, RMC, SATELLITES};

peers::main!(parse, totals::report());

fn parse(input: &[u8]) -> u32 {
    let mut parser = Parser::new();
    for result in input.iter().filter_map(|&byte| parser.parse_from_byte(byte)) {
        match black_box(&result) {
            // A sentence with no fix has no contents.
            Ok(ParseResult::GGA(gga)) => {
                GGA.add(1);
                SATELLITES.add(gga.as_ref().map_or(0, |gga| gga.sat_in_use.into()));
            }
            Ok(ParseResult::RMC(_)) => RMC.add(1),
            Ok(_) => {}
            Err(_) => ERRORS.add(1),
        }
    }
    0
}
