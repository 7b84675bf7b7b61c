//! Reads messages from a serial port. Each kind of port has the feature of its crate's name.
//!
//! | feature | method of [`Reader`] |
//! |---|---|
//! | `embedded-io` | `read` |
//! | `embedded-io-async` | `read_async` |
//! | `embedded-hal-nb` | `try_read`, which also reads a queue that an interrupt fills |

#[cfg(feature = "embedded-io")]
mod io;
#[cfg(feature = "embedded-hal-nb")]
mod non_blocking;
#[cfg(feature = "embedded-hal-nb")]
pub mod queue;

use crate::Parser;
use crate::tables::{Memory, ProgramSource};

/// The most bytes that [`Reader::new`] asks of its port at once.
pub const CHUNK_BYTES: usize = 16;

/// A parser, its port, and the bytes that have left the one and not yet reached the other.
///
/// An error of the port, such as an overrun, [discards](Parser::discard) the message that it has
/// damaged. The next call goes on with the message after that.
#[derive(Debug)]
pub struct Reader<S: ProgramSource, M, P, const BYTES: usize = CHUNK_BYTES> {
    /// The parser, for its controls.
    pub parser: Parser<S, M>,
    /// The port.
    pub port: P,
    chunk: [u8; BYTES],
    /// Where the chunk's unread bytes start and end.
    unread: (usize, usize),
    /// Whether the port has reached its end, and the parser may still owe results.
    #[cfg(feature = "embedded-io")]
    is_ending: bool,
}

impl<S: ProgramSource, M: Memory, P> Reader<S, M, P> {
    /// Joins a parser to a port, or to a `&mut` of one.
    pub const fn new(parser: Parser<S, M>, port: P) -> Self {
        Self::with_chunk(parser, port, [0; CHUNK_BYTES])
    }
}

impl<S: ProgramSource, M: Memory, P, const BYTES: usize> Reader<S, M, P, BYTES> {
    /// As [`new`](Self::new), with a chunk of another size. That never limits a message's length.
    pub const fn with_chunk(parser: Parser<S, M>, port: P, chunk: [u8; BYTES]) -> Self {
        const { assert!(BYTES > 0, "a chunk must hold a byte") };
        Self {
            parser,
            port,
            chunk,
            unread: (0, 0),
            #[cfg(feature = "embedded-io")]
            is_ending: false,
        }
    }

    /// Parses unread bytes until a result waits, and says whether one does.
    fn advance(&mut self) -> bool {
        let (start, end) = self.unread;
        let mut rest = self.chunk.get(start..end).unwrap_or_default();
        let has_result = self.parser.advance(&mut rest);
        self.unread.0 = end.saturating_sub(rest.len());
        has_result
    }
}
