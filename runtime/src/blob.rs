//! The stored form of a grammar's tables, and the checks that it passes before it runs.
//!
//! A blob is [`MAGIC`], a version byte, an [`Input`] byte, the postcard-encoded contents for that
//! input, a [`Stuffing`] byte or zero, and the CRC-32 of all that, little-endian. Its large parts are
//! byte strings, which postcard lends without copying, so a blob is read where it lies, at any
//! alignment and on any byte order.
//!
//! The CRC detects damage. It does not say who wrote the blob.

use crate::digits;
use crate::memory;
pub use crate::parser::frames::FRAME_STATE_SIZE;
pub use crate::parser::stuffing::Stuffing;
use crate::step::*;
use crate::tables::Program;
use crate::value::{Mismatch, Shapes};
use core::fmt;
use serde::{Deserialize, Serialize};

/// The first bytes of every blob. No text starts with them.
pub const MAGIC: [u8; 4] = *b"\x89GRM";

/// The latest format. This runtime reads all before it too.
pub const VERSION: u8 = 2;

/// The checksum at the end of a blob.
pub const CRC: crc::Crc<u32, crc::NoTable> =
    crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC);

/// What a blob's tables parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Bytes. It holds [`Contents`].
    Bytes,
    /// The tokens of the user's scanner. It holds [`crate::tokens::format::Contents`].
    Tokens,
    /// Tokens or a graph, under GLL or Earley. It holds the automata of the rules.
    Automata,
}

/// The contents and the stuffing of a blob whose envelope is intact.
pub(crate) fn open<'t, C: Deserialize<'t>>(
    blob: &'t [u8],
    wanted: Input,
) -> Result<(C, Option<Stuffing>), LoadError> {
    let after_magic = blob.strip_prefix(&MAGIC).ok_or(LoadError::NotTables)?;
    let (covered, crc) = blob.split_last_chunk().ok_or(LoadError::Damaged)?;
    if CRC.checksum(covered) != u32::from_le_bytes(*crc) {
        return Err(LoadError::Damaged);
    }
    let [version, input, encoded @ .., _, _, _, _] = after_magic else {
        return Err(LoadError::Malformed);
    };
    if !(1..=VERSION).contains(version) {
        return Err(LoadError::Version(*version));
    }
    if *input != wanted as u8 {
        return Err(LoadError::NotFor(wanted));
    }
    let (contents, rest) = postcard::take_from_bytes(encoded).map_err(|_| LoadError::Malformed)?;
    let stuffing = match (version, rest) {
        (1, []) | (2, [0]) => None,
        (2, [1]) => Some(Stuffing::Slip),
        (2, [2]) => Some(Stuffing::Cobs),
        _ => return Err(LoadError::Malformed),
    };
    Ok((contents, stuffing))
}

/// What a blob for bytes holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Contents<'a> {
    /// The steps, and what the machine must know to run them.
    #[serde(borrow)]
    pub program: Program<'a>,
    /// How many bytes of the program are steps. Its sets, limits and padding follow them.
    pub step_bytes: u16,
    /// The memory that the program needs.
    pub memory_bytes: u16,
    /// The values that it yields.
    #[serde(borrow)]
    pub shapes: Shapes<'a>,
    /// The names of their variants and fields.
    pub labels: &'a [u8],
    /// What each step [expects](crate::expected).
    pub expectations: &'a [u8],
}

/// A blob that has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Tables<'t>(pub(crate) Contents<'t>);

impl<'t> Tables<'t> {
    /// Checks that a blob is whole and well formed. Nothing is copied.
    pub fn load(blob: &'t [u8]) -> Result<Self, LoadError> {
        let (mut contents, stuffing): (Contents<'t>, _) = open(blob, Input::Bytes)?;
        contents.program.stuffing = stuffing;
        if contents.is_well_formed() { Ok(Self(contents)) } else { Err(LoadError::Malformed) }
    }

    /// Loads a blob for a parser whose types promise these shapes, and which has this much memory.
    pub(crate) fn load_for(
        blob: &'t [u8],
        promised: &Shapes<'_>,
        memory_bytes: usize,
    ) -> Result<Self, LoadError> {
        let tables = Self::load(blob)?;
        tables.0.shapes.keeps(promised).map_err(LoadError::Mismatch)?;
        tables.fitting(memory_bytes)
    }

    pub(crate) fn fitting(self, available: usize) -> Result<Self, LoadError> {
        let needed = self.memory_bytes();
        if needed > available { Err(LoadError::TooLarge { needed, available }) } else { Ok(self) }
    }

    /// Whether any step has this opcode.
    pub fn uses(&self, wanted: Opcode) -> bool {
        let mut is_used = false;
        self.0.visit_steps(|opcode| is_used |= opcode == wanted);
        is_used
    }

    /// The memory that a parser needs to run these tables.
    pub fn memory_bytes(&self) -> usize {
        self.0.memory_bytes.into()
    }

    /// The parts of the blob.
    pub fn contents(&self) -> &Contents<'t> {
        &self.0
    }
}

impl Contents<'_> {
    fn is_well_formed(&self) -> bool {
        let Program { home, recovery, stuffing, .. } = self.program;
        let frame_bytes = if stuffing.is_some() { FRAME_STATE_SIZE } else { 0 };
        let memory_bytes = usize::from(self.memory_bytes);
        let entries = self.program.entry_addresses();
        entries.chain([home, recovery]).all(|address| address < self.step_bytes)
            && self.program.queue_end() + frame_bytes <= memory_bytes
            && self.shapes.is_well_formed(memory_bytes)
            && self.visit_steps(drop).is_some()
    }

    /// Gives `None` unless every step is known and complete, and leads only to other steps' bytes.
    fn visit_steps(&self, mut visit: impl FnMut(Opcode)) -> Option<()> {
        let steps = self.program.steps;
        let is_target = |offset| {
            let target = Address::from_le_bytes(*memory::chunk(steps, offset)?);
            (target < self.step_bytes).then_some(())
        };
        let mut address = 0;
        while address < usize::from(self.step_bytes) {
            let window: &Window = memory::chunk(steps, address)?;
            if window[0] < FIRST_OPCODE {
                address += 1;
                continue;
            }
            let opcode = Opcode::decode(window[0])?;
            visit(opcode);
            if opcode.branches() {
                is_target(address + 1)?;
            }
            address += opcode.size();
            if opcode.has_limits() {
                address += number_form::limits_size(Decimal::read(window).form);
            } else if opcode == Opcode::Letter {
                address += usize::from(Letter::read(window).count);
            } else if opcode.has_row() {
                for _ in 0..*window.get(opcode.size().wrapping_sub(1))? {
                    is_target(address)?;
                    address += size_of::<Address>();
                }
            }
        }
        (address == usize::from(self.step_bytes)).then_some(())
    }
}

/// Why a blob was refused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoadError {
    /// It does not start as a blob does.
    NotTables,
    /// Its CRC is wrong.
    Damaged,
    /// It is in this format, which the runtime does not know.
    Version(u8),
    /// It does not parse this input.
    NotFor(Input),
    /// Its CRC is right, but the generator did not write it.
    Malformed,
    /// It needs more memory than the parser has.
    TooLarge {
        /// The bytes that it needs.
        needed: usize,
        /// The bytes that the parser has.
        available: usize,
    },
    /// Its messages would break a promise of the parser's types.
    Mismatch(Mismatch),
}

impl fmt::Display for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotTables => formatter.write_str("not a blob of Gramlet tables"),
            Self::Damaged => formatter.write_str("the tables are damaged or cut short"),
            Self::Version(version) => {
                let [theirs, ours] = [*version, VERSION].map(|it| digits::Decimal(it.into()));
                write!(
                    formatter,
                    "the tables are in format {theirs}, and this runtime reads 1 to {ours}"
                )
            }
            Self::NotFor(Input::Bytes) => formatter.write_str("the tables do not parse bytes"),
            Self::NotFor(Input::Tokens) => formatter.write_str("the tables do not parse tokens"),
            Self::NotFor(Input::Automata) => formatter.write_str("the tables hold no automata"),
            Self::Malformed => formatter.write_str("the tables are malformed"),
            Self::TooLarge { needed, available } => {
                let [needed, available] = [needed, available].map(|&it| digits::Decimal(it as u64));
                write!(
                    formatter,
                    "the tables need {needed} bytes of memory, and the parser has {available}"
                )
            }
            Self::Mismatch(mismatch) => mismatch.fmt(formatter),
        }
    }
}

// A derived `Debug` would link `core`'s formatting of integers and fields, which can panic.
impl fmt::Debug for LoadError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl core::error::Error for LoadError {}

#[cfg(feature = "defmt")]
impl defmt::Format for LoadError {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::Display2Format(self).format(formatter);
    }
}

/// The `N` bytes of a blob from `start` on.
///
/// Generated code cuts its blob up with this at compile time, so that firmware links only the
/// parts that it uses.
#[doc(hidden)]
pub const fn section<const N: usize>(blob: &[u8], start: usize) -> [u8; N] {
    *blob
        .split_at(start)
        .1
        .first_chunk()
        .expect("the blob is the one that was built with this code")
}
