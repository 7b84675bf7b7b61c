//! The stored form of a grammar's tables, and the checks that it passes before it runs.
//!
//! A blob is [`MAGIC`], a version byte, an [`Input`] byte, the postcard-encoded contents for that
//! input, a [`Stuffing`] byte or zero, and the CRC-32 of all that, little-endian. Its large parts are
//! byte strings, which postcard lends without copying, so a blob is read where it lies, at any
//! alignment and on any byte order.
//!
//! The CRC detects damage. It does not say who wrote the blob.

use crate::digits;
pub use crate::parser::frames::FRAME_STATE_SIZE;
pub use crate::parser::stuffing::Stuffing;
use crate::step::Opcode;
use crate::tables::Program;
use crate::validator::{self, Code};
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
    // At opt-level z, `strip_prefix` and `split_last_chunk` leave a panic.
    let Some((&MAGIC, after_magic)) = blob.split_first_chunk() else {
        return Err(LoadError::NotTables);
    };
    let [covered @ .., a, b, c, d] = blob else { return Err(LoadError::Damaged) };
    if CRC.checksum(covered) != u32::from_le_bytes([*a, *b, *c, *d]) {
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
    /// Checks that a blob is whole and well formed, and that its steps cannot go round without taking a
    /// byte. Nothing is copied.
    pub fn load(blob: &'t [u8]) -> Result<Self, LoadError> {
        let (mut contents, stuffing): (Contents<'t>, _) = open(blob, Input::Bytes)?;
        contents.program.stuffing = stuffing;
        validator::validate(&contents).ok_or(LoadError::Malformed)?;
        Ok(Self(contents))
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
        Code::new(&self.0).uses(wanted)
    }

    /// No call of `push` runs more steps than this. There is no such bound if a counted repetition can
    /// go round without taking a byte.
    ///
    /// This is for a host, as it takes about 100 KB of stack.
    pub fn most_steps(&self) -> Option<u64> {
        validator::most_steps(Code::new(&self.0))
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
