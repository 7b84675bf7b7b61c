//! Messages that are wrapped in SLIP or COBS frames.

use super::Grammar;
use crate::diagnostic::Diagnostic;
pub use gramlet::blob::Stuffing;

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
