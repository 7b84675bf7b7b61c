//! Bytes that have arrived and that the machine has yet to take: those that the scanner may have
//! to give back, and one that ended a result without belonging to it.

use crate::tables::Program;

/// The bytes of a queue that are not its contents.
pub const QUEUE_HEADER_SIZE: usize = 2;

/// The queue in a parser's memory: its length, how many bytes the machine has peeked past, and the
/// bytes. Most programs have none, and then all of this compiles to nothing.
pub struct Queue<'a>(&'a mut [u8]);

impl<'a> Queue<'a> {
    #[inline(always)]
    pub fn of(program: Program<'_>, memory: &'a mut [u8]) -> Self {
        Self(memory.get_mut(program.queue.into()..program.queue_end()).unwrap_or_default())
    }

    /// Whether the program has a queue with anything in it.
    pub fn holds_bytes(program: Program<'_>, memory: &[u8]) -> bool {
        program.queue_bytes != 0 && crate::memory::read(memory, program.queue.into()) != [0]
    }

    #[inline(always)]
    pub fn exists(self) -> bool {
        !self.0.is_empty()
    }

    /// How many bytes it holds.
    #[inline(always)]
    pub fn length(self) -> u8 {
        self.0.first().copied().unwrap_or(0)
    }

    /// The byte that the machine is to see next, unless that is new input.
    #[inline(always)]
    pub fn current(self) -> Option<u8> {
        let [length @ 1..=u8::MAX, peeked, bytes @ ..] = self.0 else { return None };
        core::hint::cold_path();
        bytes.get(usize::from(*peeked)).copied().filter(|_| *peeked < *length)
    }

    #[inline(always)]
    pub fn push(self, byte: u8) {
        if let [length, _, bytes @ ..] = self.0
            && let Some(place) = bytes.get_mut(usize::from(*length))
        {
            (*place, *length) = (byte, length.wrapping_add(1));
        }
    }

    /// Drops the first byte, which the machine has taken.
    #[inline(always)]
    pub fn pop(self) {
        if let [length, _, bytes @ ..] = self.0 {
            *length = length.saturating_sub(1);
            bytes.iter_mut().rev().fold(0, |later, byte| core::mem::replace(byte, later));
        }
    }

    #[inline(always)]
    pub fn peek(self) {
        if let [_, peeked, ..] = self.0 {
            *peeked = peeked.wrapping_add(1);
        }
    }

    #[inline(always)]
    pub fn rewind(self) {
        if let [_, peeked, ..] = self.0 {
            *peeked = 0;
        }
    }

    /// Drops every byte, and says how many there were.
    #[inline(always)]
    pub fn clear(self) -> usize {
        let [length, peeked, ..] = self.0 else { return 0 };
        *peeked = 0;
        core::mem::take(length).into()
    }
}
