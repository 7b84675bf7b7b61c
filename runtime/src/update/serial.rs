//! How a blob crosses a serial port.
//!
//! The sender writes each of its [`pieces`], and waits for a [`Reply`]. A chip may stop while it
//! erases or writes its flash, and so loses no byte. No grammar has a part in this, so tables with
//! a mistake in them can always be replaced.

use super::{BLOCK_BYTES, Slots, Update, UpdateError};
use crate::LoadError;
use crate::blob::MAGIC;
use crate::tables::Definition;
use core::{fmt, mem};
use embedded_storage::nor_flash::NorFlash;

/// The first byte of a transfer. UTF-8 has no such byte.
pub const REQUEST: u8 = 0xF5;

/// [`REQUEST`], [`MAGIC`] and the blob's length. Noise that looks like a request erases nothing.
const OPENING_BYTES: usize = 9;

/// What a sender writes: the request, the rest of the opening, and then each block of the blob.
pub fn pieces(blob: &[u8]) -> impl Iterator<Item = heapless::Vec<u8, BLOCK_BYTES>> {
    let opening = [MAGIC, u32::try_from(blob.len()).unwrap_or(u32::MAX).to_le_bytes()];
    let piece = |bytes: &[u8]| heapless::Vec::from_slice(bytes).unwrap_or_default();
    [piece(&[REQUEST]), piece(opening.as_flattened())]
        .into_iter()
        .chain(blob.chunks(BLOCK_BYTES).map(piece))
}

/// The answer to a piece. `Display` gives the bytes to send.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reply {
    /// The next piece may come.
    Next,
    /// The transfer is over, and the new tables are in use.
    Installed,
    /// The transfer is over, and the old tables stay.
    Refused(UpdateError),
}

impl Reply {
    /// ASCII's ACK.
    pub const NEXT: u8 = 0x06;
    /// ASCII's ETB.
    pub const INSTALLED: u8 = 0x17;
    /// ASCII's NAK. A line with the reason follows it.
    pub const REFUSED: u8 = 0x15;
}

impl fmt::Display for Reply {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        use fmt::Write;
        match self {
            Self::Next => formatter.write_char(Self::NEXT.into()),
            Self::Installed => formatter.write_char(Self::INSTALLED.into()),
            Self::Refused(error) => {
                formatter.write_char(Self::REFUSED.into())?;
                writeln!(formatter, "{error}")
            }
        }
    }
}

// A derived `Debug` would link `core`'s formatting of fields, which can panic.
impl fmt::Debug for Reply {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Next => formatter.write_str("Next"),
            Self::Installed => formatter.write_str("Installed"),
            Self::Refused(error) => write!(formatter, "Refused({error})"),
        }
    }
}

/// Takes one transfer, a byte at a time. Drop it if the sender falls silent: the old tables stay.
pub struct Receiver<'s, D, F>(State<'s, D, F>);

enum State<'s, D, F> {
    Opening { slots: &'s mut Slots<D, F>, count: usize, length: u32 },
    Writing(Update<'s, D, F>),
    Over,
}

impl<'s, D: Definition, F: NorFlash + AsRef<[u8]>> Receiver<'s, D, F> {
    /// A receiver whose first byte is to be the [`REQUEST`].
    pub fn new(slots: &'s mut Slots<D, F>) -> Self {
        Self(State::Opening { slots, count: 0, length: 0 })
    }

    /// Takes a byte, and gives the reply to the piece that it ends.
    pub fn push(&mut self, byte: u8) -> Option<Reply> {
        self.advance(byte).unwrap_or_else(|error| Some(Reply::Refused(error)))
    }

    /// Whether it has given its last reply. Further bytes are ignored.
    pub fn is_over(&self) -> bool {
        matches!(self.0, State::Over)
    }

    /// Any error leaves it over.
    fn advance(&mut self, byte: u8) -> Result<Option<Reply>, UpdateError> {
        let update = match mem::replace(&mut self.0, State::Over) {
            State::Opening { slots, count, length } => {
                let expected = count.checked_sub(1).map_or(Some(&REQUEST), |at| MAGIC.get(at));
                if expected.is_some_and(|&expected| byte != expected) {
                    return Err(LoadError::NotTables.into());
                }
                // After the last byte, this holds the last four.
                let (count, length) = (count + 1, length >> 8 | u32::from(byte) << 24);
                if count < OPENING_BYTES {
                    self.0 = State::Opening { slots, count, length };
                    return Ok((count == 1).then_some(Reply::Next));
                }
                slots.begin(usize::try_from(length).unwrap_or(usize::MAX))?
            }
            State::Writing(mut update) => {
                update.write(&[byte])?;
                update
            }
            State::Over => return Ok(None),
        };
        if update.remaining() == 0 {
            return update.finish().map(|()| Some(Reply::Installed));
        }
        let reply = update.is_between_blocks().then_some(Reply::Next);
        self.0 = State::Writing(update);
        Ok(reply)
    }
}
