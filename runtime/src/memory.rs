//! Reads and writes the parser's memory. A place outside it reads as nothing and takes no write,
//! so no program can fault.

use crate::fold::fence;
use crate::program::HAS_FAST_WORDS;
use crate::step::Slot;
use crate::value::length_width;
use core::cell::Cell;

/// The `N` bytes at `offset`.
#[inline(always)]
pub fn chunk<const N: usize>(bytes: &[u8], offset: usize) -> Option<&[u8; N]> {
    // In this form, a slice of known length costs one comparison.
    if offset > bytes.len().checked_sub(N)? {
        return None;
    }
    bytes.get(offset..)?.first_chunk()
}

/// The `N` bytes at `offset`, to write to.
#[inline(always)]
pub fn chunk_mut<const N: usize>(bytes: &mut [u8], offset: usize) -> Option<&mut [u8; N]> {
    if offset > bytes.len().checked_sub(N)? {
        return None;
    }
    bytes.get_mut(offset..)?.first_chunk_mut()
}

/// The `N` bytes at `offset`, or zeros.
#[inline(always)]
pub fn read<const N: usize>(bytes: &[u8], offset: usize) -> [u8; N] {
    chunk(bytes, offset).copied().unwrap_or([0; N])
}

/// Writes `N` bytes at `offset`.
#[inline(always)]
pub fn write<const N: usize>(memory: &mut [u8], offset: usize, bytes: [u8; N]) {
    if let Some(place) = chunk_mut(memory, offset) {
        *place = bytes;
    }
}

/// The unsigned integer of `width` bytes, at most four, in a slot.
#[inline(always)]
pub fn read_unsigned(memory: &[u8], slot: Slot, width: u8) -> u32 {
    let slot = usize::from(slot);
    match width {
        1 => u8::from_le_bytes(read(memory, slot)).into(),
        2 => u16::from_le_bytes(read(memory, slot)).into(),
        _ => u32::from_le_bytes(read(memory, slot)),
    }
}

/// Writes the low `width` bytes of a value, which is one, four or eight.
pub fn write_wide(memory: &mut [u8], slot: Slot, width: u8, value: u64) {
    match width {
        1 => write(memory, slot.into(), [value as u8]),
        8 => write(memory, slot.into(), value.to_le_bytes()),
        _ => write(memory, slot.into(), (value as u32).to_le_bytes()),
    }
}

/// Copies bytes, the lowest first. These loops keep `memmove` out of flash.
#[inline(always)]
pub fn copy(memory: &mut [u8], from: usize, to: usize, length: usize) {
    let cells = Cell::from_mut(memory).as_slice_of_cells();
    let part = |start: usize| cells.get(start..start.wrapping_add(length));
    let (Some(mut source), Some(mut target)) = (part(from), part(to)) else { return };
    while let Some((word, later)) = source.split_first_chunk::<4>()
        && let Some((place, rest)) = target.split_first_chunk::<4>()
    {
        // Reading all four first lets them be one load and one store. A build for size would not
        // unroll a loop.
        let bytes = [word[0].get(), word[1].get(), word[2].get(), word[3].get()];
        place[0].set(bytes[0]);
        place[1].set(bytes[1]);
        place[2].set(bytes[2]);
        place[3].set(bytes[3]);
        (source, target) = (later, rest);
    }
    target.iter().zip(source).for_each(|(target, source)| target.set(source.get()));
}

/// Copies input to a place of its length. The fences keep these loops from becoming `memcpy`.
#[inline(never)]
fn fill(mut place: &mut [u8], mut bytes: &[u8]) {
    while HAS_FAST_WORDS && let Some((words, later)) = bytes.split_first_chunk::<8>() {
        let Some((own, rest)) = place.split_first_chunk_mut() else { return };
        *own = u64::from_ne_bytes(*words).to_ne_bytes();
        (place, bytes) = (rest, later);
        fence();
    }
    for (own, &byte) in place.iter_mut().zip(bytes) {
        *own = byte;
        fence();
    }
}

/// The bytes as text, if they are UTF-8. All callers share this one copy of the test.
#[inline(never)]
pub fn as_text(bytes: &[u8]) -> Option<&str> {
    core::str::from_utf8(bytes).ok()
}

/// Whether the bytes are UTF-8. ASCII is tested by words.
#[inline(never)]
pub fn is_text(bytes: &[u8]) -> bool {
    bytes.is_ascii() || as_text(bytes).is_some()
}

/// A length and then the contents: text, bytes or a list.
///
/// A buffer that has overflowed has a length of one more than its `max`.
#[derive(Clone, Copy)]
pub struct Buffer {
    slot: usize,
    max: usize,
    is_wide: bool,
}

impl Buffer {
    /// The buffer in a slot. Its length takes two bytes only if it must and the memory is large
    /// enough for that, which lets a small parser drop the case.
    #[inline(always)]
    pub fn new(memory: &[u8], slot: Slot, max: u16) -> Self {
        let is_wide = memory.len() > usize::from(u8::MAX) && length_width(max) == 2;
        Self { slot: slot.into(), max: max.into(), is_wide }
    }

    /// Where the contents start.
    #[inline(always)]
    pub fn start(self) -> usize {
        self.slot + 1 + usize::from(self.is_wide)
    }

    #[inline(always)]
    pub fn length(self, memory: &[u8]) -> usize {
        read_unsigned(memory, self.slot as Slot, 1 + u8::from(self.is_wide)) as usize
    }

    #[inline(always)]
    pub fn set_length(self, memory: &mut [u8], length: usize) {
        if self.is_wide {
            write(memory, self.slot, (length as u16).to_le_bytes());
        } else {
            write(memory, self.slot, [length as u8]);
        }
    }

    /// Adds a byte.
    #[inline(always)]
    pub fn push(self, memory: &mut [u8], byte: u8) {
        if self.is_wide {
            let length = self.length(memory).min(self.max);
            if length < self.max {
                write(memory, self.start() + length, [byte]);
            }
            return self.set_length(memory, length + 1);
        }
        let Some([length, room @ ..]) = memory.get_mut(self.slot..) else { return };
        let end = usize::from(*length);
        match room.get_mut(end) {
            Some(place) if end < self.max => (*place, *length) = (byte, length.wrapping_add(1)),
            _ => *length = (self.max + 1) as u8,
        }
    }

    /// Adds bytes.
    #[inline(always)]
    pub fn extend(self, memory: &mut [u8], bytes: &[u8]) {
        let start = self.length(memory);
        let end = start.wrapping_add(bytes.len());
        let place = self.room(memory).and_then(|room| room.get_mut(start..end));
        let length = place.map_or(self.max + 1, |place| {
            fill(place, bytes);
            end
        });
        self.set_length(memory, length);
    }

    /// Takes the last byte off.
    #[inline(always)]
    pub fn pop(self, memory: &mut [u8]) -> Option<u8> {
        let length = self.length(memory).wrapping_sub(1);
        let last = *self.room(memory)?.get(length)?;
        self.set_length(memory, length);
        Some(last)
    }

    /// The place of the contents.
    #[inline(always)]
    pub fn room(self, memory: &mut [u8]) -> Option<&mut [u8]> {
        memory.get_mut(self.start()..self.start() + self.max)
    }

    /// The contents, unless they overflowed.
    #[inline(always)]
    pub fn contents(self, memory: &[u8]) -> Option<&[u8]> {
        let length = self.length(memory);
        memory.get(self.start()..self.start() + length).filter(|_| length <= self.max)
    }
}
