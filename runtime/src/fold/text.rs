//! Runs of text and data.

use super::Runner;
use crate::memory::{self, Buffer};
use crate::program::HAS_FAST_WORDS;
use crate::sprint::copy_while;
use crate::step::{Bytes, Slot};
use crate::tables::{Memory, ProgramSource};

const ONES: u32 = 0x0101_0101;
const TOP_BITS: u32 = 0x8080_8080;

/// A set of ASCII bytes that four bytes can be tested against at once: a range, less two holes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plain {
    /// Its lowest byte.
    pub low: u8,
    /// Its highest.
    pub high: u8,
    /// Bytes between those that it lacks.
    pub holes: [Option<u8>; 2],
}

impl Plain {
    /// Whether it has the byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn has(self, byte: u8) -> bool {
        (self.low..=self.high).contains(&byte)
            && self.holes[0] != Some(byte)
            && self.holes[1] != Some(byte)
    }

    /// Has the top bit of the word's first byte that is not in the set, and of none before that.
    #[inline(always)]
    fn strangers(self, word: u32) -> u32 {
        let below = |word: u32, limit: u8| word.wrapping_sub(u32::from(limit) * ONES);
        let hole =
            |hole: Option<u8>| hole.map_or(0, |hole| below(word ^ (u32::from(hole) * ONES), 1));
        let above = word.wrapping_add(u32::from(0x7f - self.high) * ONES);
        (below(word, self.low) | above | hole(self.holes[0]) | hole(self.holes[1])) & TOP_BITS
    }

    /// Counts some of the plain bytes that the input starts with, and copies them to any `room`.
    #[inline(always)]
    fn span(self, input: &[u8], mut room: Option<&mut [u8]>) -> usize {
        let most = room.as_ref().map_or(input.len(), |room| room.len().min(input.len()));
        let mut count = 0;
        while HAS_FAST_WORDS
            && let Some(word) = memory::chunk::<4>(input.get(..most).unwrap_or_default(), count)
        {
            room.iter_mut().for_each(|room| memory::write(room, count, *word));
            match self.strangers(u32::from_le_bytes(*word)) {
                0 => count += 4,
                strangers => return count + strangers.trailing_zeros() as usize / 8,
            }
        }
        while let Some(&byte) = input.get(count).filter(|&&byte| count < most && self.has(byte)) {
            room.iter_mut().for_each(|room| memory::write(room, count, [byte]));
            count += 1;
        }
        count
    }
}

impl<S: ProgramSource, M: Memory> Runner<'_, '_, S, M> {
    /// Takes bytes while they are wanted.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pass_while(&mut self, is_wanted: impl Fn(u8) -> bool) {
        while let [byte, rest @ ..] = self.input
            && is_wanted(*byte)
        {
            self.input = rest;
        }
    }

    /// Takes bytes while they are plain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pass_plain(&mut self, plain: Plain) {
        self.skip(plain.span(self.input, None));
    }

    /// Takes bytes while they are plain, and there is room for them in a buffer of `max` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn copy_plain(&mut self, slot: Slot, max: u16, plain: Plain) {
        let (input, memory) = (self.input, self.memory());
        let buffer = Buffer::new(memory, slot, max);
        let length = buffer.length(memory);
        let Some(room) = buffer.room(memory).and_then(|room| room.get_mut(length..)) else {
            return;
        };
        let count = plain.span(input, Some(room));
        buffer.set_length(memory, length + count);
        self.skip(count);
    }

    /// Takes bytes while they are wanted, and there is room for them in a buffer of `max` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn copy_while(&mut self, slot: Slot, max: u16, is_wanted: impl Fn(u8) -> bool) {
        let input = self.input.iter();
        self.input = copy_while(self.memory(), (slot, max), input, is_wanted).as_slice();
    }

    /// Starts a string in a buffer of `max` bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open_string(&mut self, slot: Slot, max: u16) {
        Buffer::new(self.memory(), slot, max).set_length(self.memory(), 0);
        self.core.registers.escape = 0;
    }

    /// Adds a byte to a buffer of `max` bytes, if that has room.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn keep(&mut self, slot: Slot, max: u16, symbol: u8) -> bool {
        let buffer = Buffer::new(self.memory(), slot, max);
        let has_room = buffer.length(self.memory()) < max.into();
        if has_room {
            buffer.push(self.memory(), symbol);
        }
        has_room
    }

    /// Runs a [`Bytes`] on one byte, and says whether that was the last.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count_byte(&mut self, step: Bytes, symbol: u8) -> bool {
        if step.max != 0 {
            Buffer::new(self.memory(), step.slot, step.max).push(self.memory(), symbol);
        }
        let left = self.count(step.count);
        if left > 1 {
            self.write(step.count, left - 1, true);
        }
        left <= 1
    }

    /// Runs a [`Bytes`] on the input up to the last byte that it counts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pass_counted(&mut self, step: Bytes) {
        let left = self.count(step.count);
        let data = self.input.get(..left.saturating_sub(1) as usize).unwrap_or(self.input);
        let count = data.len();
        if step.max != 0 {
            Buffer::new(self.memory(), step.slot, step.max).extend(self.memory(), data);
        }
        self.write(step.count, left.wrapping_sub(count as u32), true);
        self.skip(count);
    }
}
