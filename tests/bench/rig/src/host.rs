//! Talks to the emulator through semihosting. Nothing here uses `core::fmt`, which would hide
//! that code's size from a parser that needs it.

use crate::chip::semihost;

const WRITE_CHARACTER: u32 = 0x03;
const EXIT: u32 = 0x18;

/// The reasons that semihosting's exit call turns into statuses 1 and 0.
#[derive(Clone, Copy)]
pub enum Outcome {
    Failed = 0x20023,
    Finished = 0x20026,
}

/// Prints a line `key=value`.
#[inline(never)]
pub fn report(key: &str, mut value: u32) {
    let put = |byte: u8| semihost(WRITE_CHARACTER, &raw const byte as usize);
    key.bytes().for_each(put);
    put(b'=');
    let mut unit = 1;
    while value / unit >= 10 {
        unit *= 10;
    }
    while unit > 0 {
        put(b'0' + (value / unit) as u8);
        value %= unit;
        unit /= 10;
    }
    put(b'\n');
}

pub fn exit(outcome: Outcome) -> ! {
    loop {
        semihost(EXIT, outcome as usize);
    }
}
