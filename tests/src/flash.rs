//! NOR flash that holds its users to the rules, and can lose power in the middle of an operation.

use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};

/// Small, so that a blob takes several.
pub const SECTOR_BYTES: usize = 256;

/// What the operation during which the power fails has done.
#[derive(Clone, Copy, Debug)]
pub enum Tear {
    /// No byte has changed.
    Nothing,
    /// All are right.
    Everything,
    /// The first half is right, and the rest is as it was.
    FirstHalf,
    /// The other way round.
    SecondHalf,
    /// Each bit has its old or its new value.
    SomeBits,
    /// As that, but only one bit keeps its old value.
    AllButOneBit,
    /// The bytes are random.
    Garbage,
}

impl Tear {
    /// Every kind.
    pub const ALL: [Self; 7] = {
        use Tear::*;
        [Nothing, Everything, FirstHalf, SecondHalf, SomeBits, AllButOneBit, Garbage]
    };

    fn apply(self, old: &mut [u8], new: &[u8], random: &mut fastrand::Rng) {
        let half = old.len() / 2;
        let changed = (0..old.len()).rfind(|&index| old[index] != new[index]);
        for (index, (old, new)) in old.iter_mut().zip(new).enumerate() {
            let difference = *old ^ new;
            *old ^= match self {
                Self::Nothing => 0,
                Self::FirstHalf if index >= half => 0,
                Self::SecondHalf if index < half => 0,
                Self::SomeBits => difference & random.u8(..),
                Self::AllButOneBit if Some(index) == changed => difference & (difference - 1),
                Self::Garbage => random.u8(..),
                _ => difference,
            };
        }
    }
}

/// The flash of two slots.
#[derive(Clone)]
pub struct Flash {
    /// What it holds.
    pub bytes: Vec<u8>,
    /// How many sectors have been erased, and words written.
    pub operations: usize,
    /// The operation during which the power fails.
    pub cut: Option<(usize, Tear)>,
    /// A byte that ignores writes, as a worn one may.
    pub stuck: Option<usize>,
}

impl Flash {
    /// Two slots of this size.
    pub fn filled_with(byte: u8, slot_bytes: usize) -> Self {
        Self { bytes: vec![byte; 2 * slot_bytes], operations: 0, cut: None, stuck: None }
    }

    /// The same contents, after the power has come back.
    pub fn restarted(&self) -> Self {
        Self { operations: 0, cut: None, ..self.clone() }
    }

    fn operate(&mut self, start: usize, new: &[u8]) -> Result<(), NorFlashErrorKind> {
        let (tear, outcome) = match self.cut {
            Some((cut, tear)) if cut == self.operations => (tear, Err(NorFlashErrorKind::Other)),
            Some((cut, _)) if cut < self.operations => return Err(NorFlashErrorKind::Other),
            _ => (Tear::Everything, Ok(())),
        };
        let random = &mut fastrand::Rng::with_seed(self.operations as u64);
        tear.apply(&mut self.bytes[start..][..new.len()], new, random);
        if let Some(stuck) = self.stuck {
            self.bytes[stuck] = 0xFF;
        }
        self.operations += 1;
        outcome
    }
}

impl AsRef<[u8]> for Flash {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR_BYTES;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to).unwrap();
        let mut sectors = (from as usize..to as usize).step_by(SECTOR_BYTES);
        sectors.try_for_each(|start| self.operate(start, &[0xFF; SECTOR_BYTES]))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len()).unwrap();
        let starts = (offset as usize..).step_by(Self::WRITE_SIZE);
        starts.zip(bytes.chunks(Self::WRITE_SIZE)).try_for_each(|(start, word)| {
            assert_eq!(self.bytes[start..][..word.len()], [0xFF; 4], "{start} is not erased");
            self.operate(start, word)
        })
    }
}
