//! What a firmware asks of new tables, and how a tool learns that from its image.

use crate::blob::MAGIC;
use crate::{LoadError, Tables};

/// The first word of a stamp.
const MARK: [u8; 4] = *b"\x89GRS";

/// The built-in tables of a firmware, and the memory that it has for others.
#[derive(Clone, Copy, Debug)]
pub struct Firmware<'t> {
    built_in: Tables<'t>,
    memory_bytes: usize,
    /// The CRC of the built-in blob.
    pub(super) fingerprint: [u8; 4],
}

impl<'t> Firmware<'t> {
    /// A firmware that was built with this blob, and with this much memory, its spare RAM included.
    pub fn new(built_in: &'t [u8], memory_bytes: usize) -> Result<Self, LoadError> {
        let tables = Tables::load(built_in)?.fitting(memory_bytes)?;
        Ok(Self { built_in: tables, memory_bytes, fingerprint: fingerprint(built_in) })
    }

    /// Its built-in tables.
    pub fn built_in(&self) -> Tables<'t> {
        self.built_in
    }

    /// Makes the checks of [`Parser::with_tables`](crate::Parser::with_tables).
    pub fn load<'b>(&self, blob: &'b [u8]) -> Result<Tables<'b>, LoadError> {
        Tables::load_for(blob, &self.built_in.0.shapes, self.memory_bytes)
    }

    /// The bytes that [`Slots`](super::Slots) leaves in an image, for [`find`](Self::find).
    pub const fn stamp(built_in: &[u8], memory_bytes: usize) -> [[u8; 4]; 4] {
        let [length, memory_bytes] = [built_in.len() as u32, memory_bytes as u32];
        [MARK, length.to_le_bytes(), fingerprint(built_in), memory_bytes.to_le_bytes()]
    }

    /// Each firmware whose stamp and built-in blob are in an image, once.
    pub fn find(image: &'t [u8]) -> impl Iterator<Item = Self> {
        let stamps = move || {
            let words = starting_with(image, MARK).map(|rest| rest.as_chunks::<4>().0);
            words.filter_map(|words| words.first_chunk::<4>())
        };
        let is_first = move |&(index, stamp): &(usize, &[[u8; 4]; 4])| {
            stamps().take(index).all(|earlier| earlier != stamp)
        };
        stamps().enumerate().filter(is_first).filter_map(|(_, &[_, length, crc, memory_bytes])| {
            let [length, memory_bytes] =
                [length, memory_bytes].map(|word| u32::from_le_bytes(word) as usize);
            starting_with(image, MAGIC)
                .filter_map(|rest| rest.get(..length).filter(|blob| fingerprint(blob) == crc))
                .find_map(|blob| Self::new(blob, memory_bytes).ok())
        })
    }
}

const fn fingerprint(blob: &[u8]) -> [u8; 4] {
    if let Some(crc) = blob.last_chunk() { *crc } else { [0; 4] }
}

fn starting_with(image: &[u8], word: [u8; 4]) -> impl Iterator<Item = &[u8]> {
    let suffixes = (0..image.len()).filter_map(|start| image.get(start..));
    suffixes.filter(move |suffix| suffix.starts_with(&word))
}
