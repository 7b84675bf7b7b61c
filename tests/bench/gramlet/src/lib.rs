//! Feeds a generated parser on the rig. As Ragel's does, the parser lives in a `static`, and each
//! chunk costs a real call.
#![no_std]

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

pub use feed::{FEED, Feed};

static DIGEST: AtomicU32 = AtomicU32::new(0);

/// Adds one message's share to the digest.
#[inline(always)]
pub fn add_to_digest(share: u32) {
    DIGEST.store(digest().wrapping_add(share), Relaxed);
}

/// The digest so far.
#[inline(always)]
pub fn digest() -> u32 {
    DIGEST.load(Relaxed)
}

/// Gives `receive` the input in chunks, of which the last may be short.
#[inline(always)]
pub fn in_chunks(input: rig::Input, mut receive: impl FnMut(&[u8])) {
    let mut rest = input.bytes;
    while let Some((chunk, later)) = rest.split_at_checked(input.chunk_length) {
        receive(chunk);
        rest = later;
    }
    receive(rest);
}

/// Measures the generated `$parser`. `$share` gives a message's share of the digest, and `$actions`
/// build its value if it nests.
#[macro_export]
macro_rules! main {
    ($parser:ty, $share:ident $(, $actions:expr)?) => {
        $crate::image!($parser, <$parser>::new($($actions)?), |result| {
            if let Ok(message) = result {
                $crate::add_to_digest($share(message));
            }
        });
    };
}

/// Measures the `$parser` that `$new` makes, with `$handle` run on each `$result`. Then runs `$after`.
#[macro_export]
macro_rules! image {
    ($parser:ty, $new:expr, |$result:ident| $handle:expr $(, $after:expr)?) => {
        #[inline(never)]
        fn receive_chunk(parser: &mut $parser, chunk: &[u8]) {
            parser.feed_with(chunk, |$result| $handle);
        }

        #[inline(never)]
        fn pull_from_chunk(parser: &mut $parser, mut chunk: &[u8]) {
            while let Some($result) = parser.feed(&mut chunk) {
                $handle
            }
        }

        #[inline(always)]
        fn push(parser: &mut $parser, byte: u8) {
            if let Some($result) = parser.push(byte) {
                $handle
            }
        }

        #[inline(never)]
        fn poll(parser: &mut $parser, bytes: &[u8]) {
            for &byte in bytes {
                push(parser, byte);
            }
        }

        #[inline(never)]
        fn interrupt(parser: &mut $parser, byte: u8) {
            push(parser, byte);
        }

        rig::entry!({
            use $crate::{Feed, in_chunks};
            static mut PARSER: $parser = $new;
            // SAFETY: This runs once, and nothing else names the static.
            let parser = unsafe { &mut *(&raw mut PARSER) };
            rig::measure(parser, |parser, input| {
                match $crate::FEED {
                    Feed::Chunks => in_chunks(input, |chunk| receive_chunk(parser, chunk)),
                    Feed::Pulled => in_chunks(input, |chunk| pull_from_chunk(parser, chunk)),
                    Feed::Byte => poll(parser, input.bytes),
                    Feed::Interrupt => input.bytes.iter().for_each(|&byte| interrupt(parser, byte)),
                }
                $crate::digest()
            });
            $($after)?
        });
    };
}
