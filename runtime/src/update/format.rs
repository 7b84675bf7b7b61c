//! What the two slots hold, and which of them is in use.
//!
//! A slot is a header of one [`Block`], and then a blob. The header has four little-endian words: a
//! sequence number, the blob's length, the CRC of the firmware's built-in blob, and the CRC-32 of
//! those three. The rest of it is left erased.
//!
//! A slot counts only if both CRCs are right and the firmware can run its blob. So the format needs
//! no write to be atomic, and none to come before another.

use super::{Firmware, UpdateError};
use crate::Tables;
use crate::blob::CRC;
use core::ops::Range;

/// The size of every write to flash. It is a multiple of the words of the flash in common chips.
pub const BLOCK_BYTES: usize = 32;

/// The unit of writing.
pub type Block = [u8; BLOCK_BYTES];

pub(super) const ERASED: Block = [0xFF; BLOCK_BYTES];

/// Tables in a slot.
#[derive(Clone, Copy, Debug)]
pub struct Stored<'s> {
    /// Which slot: 0 or 1.
    pub slot: usize,
    /// The tables.
    pub tables: Tables<'s>,
    sequence: u32,
}

/// Where a new blob goes.
#[derive(Clone, Debug)]
pub struct Vacancy {
    /// Which slot: 0 or 1.
    pub slot: usize,
    /// Where its header goes, in bytes from the start of the first slot.
    pub start: usize,
    /// The header that puts it in use.
    pub header: Block,
    /// Where the blob goes, straight after the header.
    pub blob: Range<usize>,
}

impl Firmware<'_> {
    /// The newest tables that it can run, given the contents of both slots.
    pub fn newest<'s>(&self, slots: &'s [u8]) -> Option<Stored<'s>> {
        match (self.stored(slots, 0), self.stored(slots, 1)) {
            (Some(first), Some(second)) => {
                let is_first_newer = first.sequence.wrapping_sub(second.sequence).cast_signed() > 0;
                Some(if is_first_newer { first } else { second })
            }
            (first, second) => first.or(second),
        }
    }

    /// The place for a blob of this length, in the slot that is not in use.
    pub fn vacancy(&self, slots: &[u8], length: usize) -> Result<Vacancy, UpdateError> {
        let slot_bytes = slots.len() / 2;
        let available = slot_bytes.checked_sub(BLOCK_BYTES).ok_or(UpdateError::Layout)?;
        if length > available {
            return Err(UpdateError::TooLong { needed: length, available });
        }
        let after = |newest: Stored<'_>| (newest.slot ^ 1, newest.sequence.wrapping_add(1));
        let (slot, sequence) = self.newest(slots).map_or((0, 0), after);
        let start = slot * slot_bytes;
        let blob = start + BLOCK_BYTES..start + BLOCK_BYTES + length;
        Ok(Vacancy { slot, start, header: self.header(sequence, length as u32), blob })
    }

    fn stored<'s>(&self, slots: &'s [u8], slot: usize) -> Option<Stored<'s>> {
        let slot_bytes = slots.len() / 2;
        let contents = slots.get(slot * slot_bytes..)?.get(..slot_bytes)?;
        let (header, rest) = contents.split_first_chunk::<BLOCK_BYTES>()?;
        let [sequence, length] = header.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
        if *header != self.header(sequence, length) {
            return None;
        }
        let tables = self.load(rest.get(..length as usize)?).ok()?;
        Some(Stored { slot, tables, sequence })
    }

    /// The fingerprint keeps an earlier firmware's tables from hiding a new one's grammar.
    fn header(&self, sequence: u32, length: u32) -> Block {
        let words = [sequence.to_le_bytes(), length.to_le_bytes(), self.fingerprint];
        let crc = CRC.checksum(words.as_flattened()).to_le_bytes();
        let mut header = ERASED;
        for (place, byte) in header.iter_mut().zip(words.as_flattened().iter().chain(&crc)) {
            *place = *byte;
        }
        header
    }
}
