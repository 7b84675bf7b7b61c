//! Messages that are wrapped in SLIP or COBS frames.

use super::Grammar;
use crate::diagnostic::Diagnostic;

/// A way to keep the byte that ends a frame out of its contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuffing {
    /// `messages rule in slip;`
    Slip,
    /// `messages rule in cobs;`
    Cobs,
}

impl Grammar {
    /// Fails if messages are in stuffed frames, which `obstacle` rules out.
    pub fn refuse_stuffing(&self, obstacle: &str) -> Result<(), Diagnostic> {
        let spelling = match self.stuffing {
            Some(Stuffing::Slip) => "in slip",
            Some(Stuffing::Cobs) => "in cobs",
            None => return Ok(()),
        };
        Err(Diagnostic::at(self.entry_span, format!("`{spelling}` cannot go with {obstacle}")))
    }
}
