//! The caller's memory, and how it is handed out.

use super::Error;
use super::record::{Field, Record};

/// The words that a general parser works in. They need not be zeroed.
pub trait Arena: AsRef<[u32]> + AsMut<[u32]> {
    /// Makes room for this many words in all, if it can, and keeps those that it has.
    fn grow(&mut self, _words: usize) {}
}

impl Arena for &mut [u32] {}

impl<const N: usize> Arena for [u32; N] {}

/// An arena, and how many of its words are in use.
pub(super) struct Store<A> {
    arena: A,
    pub used: u32,
}

impl<A: Arena> Store<A> {
    pub const fn new(arena: A) -> Self {
        Self { arena, used: 0 }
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
        let word = self.arena.as_mut().get_mut(record.0 as usize + field as usize);
        word.map_or(0, |word| core::mem::replace(word, value))
    }

    #[inline(always)]
    pub fn raise(&mut self, record: Record, flag: u32) {
        self.set(record, Field::Label, self.get(record, Field::Label) | flag);
    }

    /// Takes `count` words, and gives where they start.
    #[inline(always)]
    fn take(&mut self, count: u32) -> Result<(Record, &mut [u32]), Error> {
        let start = self.used;
        let end =
            start.checked_add(count).filter(|&end| end < Record::LIMIT).ok_or(Error::Memory)?;
        if self.words().len() < end as usize {
            self.arena.grow(end as usize);
        }
        let words =
            self.arena.as_mut().get_mut(start as usize..end as usize).ok_or(Error::Memory)?;
        self.used = end;
        Ok((Record(start), words))
    }

    pub fn zeros(&mut self, count: u32) -> Result<Record, Error> {
        let (record, words) = self.take(count)?;
        words.fill(0);
        Ok(record)
    }

    #[inline(always)]
    pub fn push<const N: usize>(&mut self, fields: [u32; N]) -> Result<Record, Error> {
        let (record, words) = self.take(N as u32)?;
        *words.first_chunk_mut().ok_or(Error::Memory)? = fields;
        Ok(record)
    }

    /// Adds a [link](Record) to the front of the list in a field.
    #[inline(always)]
    pub fn link(
        &mut self,
        owner: Record,
        list: Field,
        [left, right]: [u32; 2],
    ) -> Result<(), Error> {
        let Record(start) = self.push([left, right, self.get(owner, list)])?;
        self.set(owner, list, start.wrapping_sub(Field::Left as u32));
        Ok(())
    }
}
