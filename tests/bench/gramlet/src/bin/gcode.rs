//! The gcode workload on Gramlet.
#![no_std]
#![no_main]

mod gcode {
    gramlet::include_parser!("gcode");
}

use gcode::{Line, LineM};

gramlet_bench::main!(gcode::Parser, share);

#[inline(always)]
fn share(Line { g, m, s, f, x, y, e }: Line) -> u32 {
    let m = m.map(|code| match code {
        LineM::N104 => 104,
        LineM::N106 => 106,
        LineM::N140 => 140,
    });
    let sum = word(b'G', g.map(i32::from), 1000)
        + word(b'M', m, 1000)
        + word(b'S', s.map(i32::from), 1000)
        + word(b'F', f.map(i32::from), 1000)
        + word(b'X', x, 1)
        + word(b'Y', y, 1)
        + word(b'E', e, 1);
    sum.cast_unsigned()
}

/// The share of a word whose value is in units of this many thousandths.
#[inline(always)]
fn word(letter: u8, value: Option<i32>, unit: i32) -> i32 {
    value.map_or(0, |value| i32::from(letter) + value * unit)
}
