//! The caller's memory, and how it is handed out.

use super::Error;
use super::record::{Field, Record};

/// The words that a general parser works in. They need not be zeroed.
pub trait Arena: AsRef<[u32]> + AsMut<[u32]> {
    /// Adds room after the words that it has, and says whether it could.
    fn grow(&mut self) -> bool {
        false
    }
}

impl Arena for &mut [u32] {}

impl<const N: usize> Arena for [u32; N] {}

/// An arena, and how many of its words are in use.
pub(super) struct Store<A> {
    pub arena: A,
    pub used: u32,
}

impl<A: Arena> Store<A> {
    pub const fn new(arena: A) -> Self {
        Self { arena, used: 0 }
    }

    /// The same store at its present size, whose place a busy loop can keep in registers.
    #[inline(always)]
    pub fn fixed(&mut self) -> Store<&mut [u32]> {
        let words = self.arena.as_mut();
        let length = words.len().min(Record::LIMIT as usize);
        Store { arena: words.get_mut(..length).unwrap_or_default(), used: self.used }
    }

    #[inline(always)]
    pub fn words(&self) -> &[u32] {
        self.arena.as_ref()
    }

    #[inline(always)]
    pub fn get(&self, record: Record, field: Field) -> u32 {
        record.get(self.words(), field)
    }

    #[inline(always)]
    pub fn follow(&self, record: Record, field: Field) -> Option<Record> {
        record.follow(self.words(), field)
    }

    /// Writes a field, and gives what it held.
    #[inline(always)]
    pub fn set(&mut self, record: Record, field: Field, value: u32) -> u32 {
        let word = self.arena.as_mut().get_mut(record.place(field));
        word.map_or(0, |word| core::mem::replace(word, value))
    }

    #[inline(always)]
    pub fn raise(&mut self, record: Record, flag: u32) {
        self.set(record, Field::Label, self.get(record, Field::Label) | flag);
    }

    /// Some adjacent words, for the price of one test. An error is the cheapest way out of what
    /// cannot happen.
    #[inline(always)]
    pub fn read<const N: usize>(&self, Record(start): Record) -> Result<[u32; N], Error> {
        let words = self.words().get(start as usize..start as usize + N);
        words.and_then(<[u32]>::first_chunk).copied().ok_or(Error::Memory)
    }

    /// One word, likewise.
    #[inline(always)]
    pub fn word(&mut self, place: usize) -> Result<&mut u32, Error> {
        self.arena.as_mut().get_mut(place).ok_or(Error::Memory)
    }

    /// Takes `count` words, and gives where they start.
    #[inline(always)]
    fn take(&mut self, count: usize) -> Result<(Record, &mut [u32]), Error> {
        let start = self.used as usize;
        let words = self.arena.as_mut().get_mut(start..start + count).ok_or(Error::Memory)?;
        self.used = (start + count) as u32;
        Ok((Record(start as u32), words))
    }

    pub fn zeros(&mut self, count: usize) -> Result<Record, Error> {
        let (record, words) = self.take(count)?;
        words.fill(0);
        Ok(record)
    }

    #[inline(always)]
    pub fn push<const N: usize>(&mut self, fields: [u32; N]) -> Result<Record, Error> {
        let (record, words) = self.take(N)?;
        *words.first_chunk_mut().ok_or(Error::Memory)? = fields;
        Ok(record)
    }

    /// Pushes, even if the arena must grow for that.
    #[inline(always)]
    pub fn push_growing<const N: usize>(&mut self, fields: [u32; N]) -> Result<Record, Error> {
        while self.words().len() < self.used as usize + N && self.arena.grow() {}
        self.push(fields)
    }
}
