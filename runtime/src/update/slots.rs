//! The two slots on the chip's own flash.

use super::format::ERASED;
use super::{BLOCK_BYTES, Block, Firmware, UpdateError, Vacancy};
use crate::Parser;
use crate::tables::{Definition, Loaded};
use core::marker::PhantomData;
use embedded_storage::nor_flash::NorFlash;

/// Two slots of tables for the grammar `D`, which is the generated `Definition`.
///
/// `F` is the flash of both slots and no more, with offsets from the first. Tables run where they
/// lie, so it must be mapped into memory, and `as_ref` gives that view. A parser borrows the
/// slots, and so cannot run while they are written.
pub struct Slots<D, F> {
    flash: F,
    firmware: Firmware<'static>,
    definition: PhantomData<D>,
}

impl<D: Definition, F: NorFlash + AsRef<[u8]>> Slots<D, F> {
    const MEMORY_BYTES: usize = size_of::<D::SpareMemory>();

    /// Fails if the flash is not two slots of whole sectors, or if the built-in tables are damaged.
    /// It writes nothing, and the slots may hold anything.
    pub fn new(flash: F) -> Result<Self, UpdateError> {
        const {
            assert!(
                BLOCK_BYTES.is_multiple_of(F::WRITE_SIZE)
                    && F::ERASE_SIZE.is_multiple_of(BLOCK_BYTES)
                    && F::ERASE_SIZE > 0,
                "a block of 32 bytes must be whole words of the flash, and a sector whole blocks"
            );
        }
        // Only `gramlet flash` reads the stamp, so the compiler would leave it out.
        core::hint::black_box(const { &Firmware::stamp(D::TABLES, Self::MEMORY_BYTES) });
        let bytes = flash.as_ref().len();
        if bytes == 0 || bytes != flash.capacity() || !bytes.is_multiple_of(2 * F::ERASE_SIZE) {
            return Err(UpdateError::Layout);
        }
        let firmware = Firmware::new(D::TABLES, Self::MEMORY_BYTES)?;
        Ok(Self { flash, firmware, definition: PhantomData })
    }

    /// A parser on the newest tables that pass every check, or else on the built-in ones.
    pub fn parser(&self) -> Parser<Loaded<'_, D>, D::SpareMemory> {
        let newest = self.firmware.newest(self.flash.as_ref());
        Parser::loaded(newest.map_or(self.firmware.built_in(), |stored| stored.tables))
    }

    /// The slot that [`parser`](Self::parser) uses, or `None` for the built-in tables.
    pub fn in_use(&self) -> Option<usize> {
        self.firmware.newest(self.flash.as_ref()).map(|stored| stored.slot)
    }

    /// Erases room for a blob of this length, in the slot that is not in use.
    pub fn begin(&mut self, length: usize) -> Result<Update<'_, D, F>, UpdateError> {
        let vacancy = self.firmware.vacancy(self.flash.as_ref(), length)?;
        let end = vacancy.blob.end.next_multiple_of(F::ERASE_SIZE);
        self.flash.erase(vacancy.start as u32, end as u32).map_err(UpdateError::flash)?;
        Ok(Update { slots: self, next: vacancy.blob.start, vacancy, block: ERASED })
    }

    fn write(&mut self, offset: usize, block: &Block) -> Result<(), UpdateError> {
        self.flash.write(offset as u32, block).map_err(UpdateError::flash)
    }
}

/// A blob on its way into a slot, of which only one block is ever in RAM. If this is dropped before
/// [`finish`](Self::finish), the old tables stay.
pub struct Update<'s, D, F> {
    slots: &'s mut Slots<D, F>,
    vacancy: Vacancy,
    /// Where the next byte goes.
    next: usize,
    block: Block,
}

impl<D: Definition, F: NorFlash + AsRef<[u8]>> Update<'_, D, F> {
    /// Takes the next bytes of the blob, in pieces of any size.
    pub fn write(&mut self, bytes: &[u8]) -> Result<(), UpdateError> {
        if bytes.len() > self.remaining() {
            return Err(UpdateError::WrongLength);
        }
        for &byte in bytes {
            let position = self.next % BLOCK_BYTES;
            let block_start = self.next - position;
            self.block[position] = byte;
            self.next += 1;
            if self.is_between_blocks() {
                self.slots.write(block_start, &core::mem::replace(&mut self.block, ERASED))?;
            }
        }
        Ok(())
    }

    /// How many bytes are still to come.
    pub fn remaining(&self) -> usize {
        self.vacancy.blob.end - self.next
    }

    /// The blob in flash, once all of it has come. This is the time to check a signature.
    pub fn blob(&self) -> Option<&[u8]> {
        self.slots.flash.as_ref().get(self.vacancy.blob.clone()).filter(|_| self.remaining() == 0)
    }

    /// Puts the blob in use, if it passes the checks of [`Parser::with_tables`].
    pub fn finish(self) -> Result<(), UpdateError> {
        self.slots.firmware.load(self.blob().ok_or(UpdateError::WrongLength)?)?;
        self.slots.write(self.vacancy.start, &self.vacancy.header)?;
        let is_in_use = self.slots.in_use() == Some(self.vacancy.slot);
        if is_in_use { Ok(()) } else { Err(UpdateError::Unverified) }
    }

    pub(super) fn is_between_blocks(&self) -> bool {
        self.next.is_multiple_of(BLOCK_BYTES) || self.remaining() == 0
    }
}
