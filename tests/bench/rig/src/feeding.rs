//! Gives a generated parser its input.

use crate::Input;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// The ways to give a parser its input.
#[derive(Clone, Copy)]
pub enum Feed {
    /// A call of `feed_with` for each chunk.
    Chunks,
    /// Calls of `feed` until each chunk is used up.
    Pulled,
    /// A loop that calls `push` for each byte.
    Byte,
    /// A real call for each byte, of a function that calls `push`.
    Interrupt,
}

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
pub fn in_chunks(input: Input, mut receive: impl FnMut(&[u8])) {
    let mut rest = input.bytes;
    while let Some((chunk, later)) = rest.split_at_checked(input.chunk_length) {
        receive(chunk);
        rest = later;
    }
    receive(rest);
}

/// Defines `deliver`, which gives a `$parser` all of its input and runs `$handle` on each `$result`,
/// and a function for each feed.
#[macro_export]
macro_rules! receivers {
    ($parser:ty, |$result:ident| $handle:expr) => {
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

        #[inline(always)]
        fn deliver(feed: $crate::Feed, parser: &mut $parser, input: $crate::Input) {
            use $crate::{Feed, in_chunks};
            match feed {
                Feed::Chunks => in_chunks(input, |chunk| receive_chunk(parser, chunk)),
                Feed::Pulled => in_chunks(input, |chunk| pull_from_chunk(parser, chunk)),
                Feed::Byte => poll(parser, input.bytes),
                Feed::Interrupt => input.bytes.iter().for_each(|&byte| interrupt(parser, byte)),
            }
        }
    };
}
