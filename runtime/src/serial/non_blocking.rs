//! Ports of `embedded-hal-nb`.

use super::Reader;
use crate::Outcome;
use crate::tables::{Memory, ProgramSource};
use embedded_hal_nb::{nb, serial};

impl<S: ProgramSource, M: Memory, P: serial::Read, const BYTES: usize> Reader<S, M, P, BYTES> {
    /// Gives the next result, or `WouldBlock` when the port has no more bytes.
    pub fn try_read(&mut self) -> nb::Result<Outcome<'_, S>, P::Error> {
        while !self.advance() {
            self.chunk[0] = self.port.read().inspect_err(|error| {
                if let nb::Error::Other(_) = error {
                    self.parser.discard();
                }
            })?;
            self.unread = (0, 1);
        }
        self.parser.take().ok_or(nb::Error::WouldBlock)
    }
}
