//! The image of `gramlet measure`, which fits any grammar.
//!
//! It first runs as the benchmark's images do, with the count of messages as its digest. A second
//! parser then takes the input again, with each call timed. That part is in uncounted sections.

use crate::{Input, chip, host, meter};
use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

static ERRORS: AtomicU32 = AtomicU32::new(0);

/// Has a value produced, as for an application that reads all of it.
#[inline(always)]
pub fn take<T>(value: &T) {
    if size_of::<T>() > 0 {
        black_box(value);
    }
}

/// Counts a result.
#[inline(always)]
pub fn count<T, E>(result: Result<T, E>) {
    match result {
        Ok(message) => {
            take(&message);
            crate::add_to_digest(1);
        }
        Err(_) => ERRORS.store(ERRORS.load(Relaxed).wrapping_add(1), Relaxed),
    }
}

/// The second run, and its slowest call so far.
pub struct Calls {
    /// The input that no call has had yet.
    rest: Input,
    offset: u32,
    slowest_ticks: u32,
    slowest_offset: u32,
}

impl Calls {
    /// Reports two more totals of the first run: its errors, and its thousands of instructions.
    #[inline(always)]
    pub fn begin() -> Self {
        host::report("total", ERRORS.load(Relaxed));
        host::report("total", chip::thousands());
        Self { rest: Input::load(), offset: 0, slowest_ticks: 0, slowest_offset: 0 }
    }

    /// The next chunk, which is not empty.
    #[inline(always)]
    pub fn next_chunk(&mut self) -> Option<&'static [u8]> {
        let Input { bytes, chunk_length } = self.rest;
        let (chunk, later) = bytes.split_at_checked(chunk_length).unwrap_or((bytes, &[]));
        self.rest.bytes = later;
        (!chunk.is_empty()).then_some(chunk)
    }

    /// Times a call that takes `length` bytes.
    #[inline(always)]
    pub fn time(&mut self, length: usize, call: impl FnOnce()) {
        let before = chip::timer();
        call();
        // The timer's ticks are finer than instructions, so equal calls may differ by one.
        let ticks = before.wrapping_sub(chip::timer());
        if ticks > self.slowest_ticks + 1 {
            (self.slowest_ticks, self.slowest_offset) = (ticks, self.offset);
        }
        self.offset += length as u32;
    }

    /// Reports the last two totals: the slowest call's instructions, and its offset.
    #[inline(always)]
    pub fn end(self) {
        // The tick that may be missing is added, and the second reading of the timer taken off.
        host::report("total", meter::instructions(self.slowest_ticks + 1) - 1);
        host::report("total", self.slowest_offset);
    }
}

/// Measures the `$parser` that `$new` makes. `$feed` is `Chunks`, `Pulled` or `Interrupt`.
#[macro_export]
macro_rules! survey {
    ($parser:ty, $new:expr, $feed:expr, $finishes:literal) => {
        $crate::receivers!($parser, |result| $crate::survey::count(result));

        #[inline(never)]
        fn finish(parser: &mut $parser) {
            while let Some(result) = parser.finish() {
                $crate::survey::count(result);
            }
        }

        $crate::both_runs!(
            $parser,
            $new,
            |parser, input| {
                deliver($feed, parser, input);
                if $finishes {
                    finish(parser);
                }
            },
            |calls| {
                while let Some(chunk @ &[byte, ..]) = calls.next_chunk() {
                    match $feed {
                        $crate::Feed::Chunks => {
                            calls.time(chunk.len(), || receive_chunk(parser, chunk))
                        }
                        $crate::Feed::Pulled => {
                            calls.time(chunk.len(), || pull_from_chunk(parser, chunk))
                        }
                        _ => calls.time(1, || interrupt(parser, byte)),
                    }
                }
                if $finishes {
                    calls.time(0, || finish(parser));
                }
            }
        );
    };
}

/// Measures a `$parser` of tokens. Each byte is the `$number` of one, or else ends a message.
#[macro_export]
macro_rules! survey_tokens {
    (
        $parser:ty,
        [$($number:literal => $value:expr),*],
        |$it:ident, $token:ident| $push:expr,
        $finish:expr
    ) => {
        #[inline(never)]
        fn receive($it: &mut $parser, number: u8) {
            let token = match number {
                $($number => Some($value),)*
                _ => None,
            };
            let result = match token {
                Some($token) => match $push {
                    Ok(()) => return,
                    Err(_) => Err(()),
                },
                None => $finish.map_err(drop),
            };
            if result.is_err() {
                $it.reset();
            }
            $crate::survey::count(result);
        }

        $crate::both_runs!(
            $parser,
            <$parser>::new(),
            |parser, input| input.bytes.iter().for_each(|&number| receive(parser, number)),
            |calls| while let Some(&[number, ..]) = calls.next_chunk() {
                calls.time(1, || receive(parser, number));
            }
        );
    };
}

/// Defines the image's program, in which `$whole` takes all the input and `$timed` takes it again.
#[macro_export]
macro_rules! both_runs {
    ($type:ty, $new:expr, |$parser:ident, $input:ident| $whole:expr, |$calls:ident| $timed:expr) => {
        #[inline(never)]
        #[unsafe(link_section = ".uncounted_code")]
        fn time_calls() {
            #[unsafe(link_section = ".uncounted_data")]
            static mut PARSER: $type = $new;
            // SAFETY: This runs once, and nothing else names the static.
            let $parser = core::hint::black_box(unsafe { &mut *(&raw mut PARSER) });
            let mut $calls = $crate::survey::Calls::begin();
            $timed;
            $calls.end();
        }

        $crate::entry!({
            static mut PARSER: $type = $new;
            // SAFETY: As above.
            let parser = unsafe { &mut *(&raw mut PARSER) };
            $crate::measure(parser, |$parser, $input| {
                $whole;
                $crate::digest()
            });
            time_calls();
        });
    };
}
