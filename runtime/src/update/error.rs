//! Why new tables were not installed.

use crate::LoadError;
use crate::digits::Decimal;
use core::fmt;
use embedded_storage::nor_flash::{NorFlashError, NorFlashErrorKind};

/// Why new tables were not installed. The old ones stay.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UpdateError {
    /// The parser cannot run the blob.
    Load(LoadError),
    /// The blob does not fit a slot.
    TooLong {
        /// The bytes that it has.
        needed: usize,
        /// The bytes that a slot has for it.
        available: usize,
    },
    /// More or fewer bytes came than were announced.
    WrongLength,
    /// The flash is not two slots of whole sectors.
    Layout,
    /// The flash's driver failed.
    Flash(NorFlashErrorKind),
    /// The flash does not hold what was written to it.
    Unverified,
}

impl UpdateError {
    pub(super) fn flash(error: impl NorFlashError) -> Self {
        Self::Flash(error.kind())
    }
}

impl From<LoadError> for UpdateError {
    fn from(error: LoadError) -> Self {
        Self::Load(error)
    }
}

impl fmt::Display for UpdateError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Load(error) => error.fmt(formatter),
            Self::TooLong { needed, available } => {
                let [needed, available] = [needed, available].map(|&it| Decimal(it as u64));
                write!(formatter, "the tables take {needed} bytes, and a slot holds {available}")
            }
            Self::WrongLength => formatter.write_str("the tables are not as long as was announced"),
            Self::Layout => formatter.write_str("the flash is not two slots of whole sectors"),
            Self::Flash(_) => formatter.write_str("the flash cannot be erased or written"),
            Self::Unverified => formatter.write_str("the flash does not hold what was written"),
        }
    }
}

// A derived `Debug` would link `core`'s formatting of integers and fields, which can panic.
impl fmt::Debug for UpdateError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl core::error::Error for UpdateError {}

#[cfg(feature = "defmt")]
impl defmt::Format for UpdateError {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::Display2Format(self).format(formatter);
    }
}
