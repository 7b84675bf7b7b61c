//! What the Rust peers share: the measurement, the limits and a few decoders.
#![no_std]

use core::future::Future;
use core::task::{Context, Poll, Waker};

pub mod combinators;

/// The largest number in any workload; checked at each digit.
pub const MAX_DECIMAL: u32 = 1_000_000;
/// The deepest nesting in calc and json.
pub const MAX_DEPTH: u32 = 8;
/// The longest name of a console setting.
pub const MAX_NAME: usize = 13;
/// The longest quoted text in console and scpi.
pub const MAX_QUOTED: usize = 16;
/// The longest JSON key or string.
pub const MAX_JSON_TEXT: usize = 20;
/// The numbers in json, in hundredths.
pub const JSON_NUMBERS: core::ops::RangeInclusive<i32> = -1000 * 100..=100_000 * 100;

/// Measures `$parse`, a function from the input to its digest. Then runs `$after`.
#[macro_export]
macro_rules! main {
    ($parse:expr $(, $after:expr)?) => {
        #[inline(never)]
        fn measured(input: &[u8]) -> u32 {
            $parse(input)
        }
        rig::entry!({
            rig::measure(&mut (), |(), input| measured(input.bytes));
            $($after)?
        });
    };
}

/// What follows the first line end.
pub fn next_line(input: &[u8]) -> &[u8] {
    input.iter().position(|&byte| byte == b'\n').map_or(&[], |at| &input[at + 1..])
}

/// Decodes `-?digits(.digits)?` with at most `places` decimals, scaled to a whole number.
pub fn fixed(text: &[u8], places: usize) -> Option<i32> {
    let (sign, mut rest) = text.strip_prefix(b"-").map_or((1, text), |rest| (-1, rest));
    let (mut value, before) = (0, rest.len());
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        (value, rest) = (value * 10 + u32::from(digit - b'0'), tail);
        if value > MAX_DECIMAL {
            return None;
        }
    }
    let decimals = match rest {
        _ if rest.len() == before => return None,
        [] => rest,
        [b'.', decimals @ ..] if (1..=places).contains(&decimals.len()) => decimals,
        _ => return None,
    };
    for place in 0..places {
        value = value * 10
            + decimals.get(place).map_or(Some(0), |&byte| char::from(byte).to_digit(10))?;
    }
    Some(sign * value as i32)
}

/// A G-code word's share of the digest, if the word is in range.
#[inline]
pub fn gcode_word(letter: u8, thousandths: i32) -> Option<u32> {
    let valid = match letter {
        b'G' => matches!(thousandths, 0 | 1000),
        b'X' | b'Y' => (0..=220_000).contains(&thousandths),
        b'E' => (-2000..=90_000).contains(&thousandths),
        b'F' => (600_000..=9_000_000).contains(&thousandths),
        b'M' => matches!(thousandths, 104_000 | 106_000 | 140_000),
        b'S' => (0..=255_000).contains(&thousandths),
        _ => false,
    };
    valid.then(|| u32::from(letter).wrapping_add_signed(thousandths))
}

/// The cheapest executor there is: these futures never wait.
#[inline(always)]
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = core::pin::pin!(future);
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
}
