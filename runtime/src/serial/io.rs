//! Ports of `embedded-io` and `embedded-io-async`.

use super::Reader;
use crate::Outcome;
use crate::tables::{Memory, ProgramSource};
use embedded_io::{Error, ErrorKind, ErrorType};

impl<S: ProgramSource, M: Memory, P: ErrorType, const BYTES: usize> Reader<S, M, P, BYTES> {
    /// Waits for the next result. Gives `None` once the port has ended, and the parser has
    /// [finished](crate::Parser::finish).
    pub fn read(&mut self) -> Result<Option<Outcome<'_, S>>, P::Error>
    where
        P: embedded_io::Read,
    {
        while self.needs_input() {
            let length = self.port.read(&mut self.chunk);
            self.accept(length)?;
        }
        Ok(self.result())
    }

    /// As [`read`](Self::read). Dropping the future loses no byte, provided that dropping the
    /// port's own `read` loses none.
    #[cfg(feature = "embedded-io-async")]
    pub async fn read_async(&mut self) -> Result<Option<Outcome<'_, S>>, P::Error>
    where
        P: embedded_io_async::Read,
    {
        // All state is in `self`, and the chunk is spent at the only `await`.
        while self.needs_input() {
            let length = self.port.read(&mut self.chunk).await;
            self.accept(length)?;
        }
        Ok(self.result())
    }

    fn needs_input(&mut self) -> bool {
        !self.is_ending && !self.advance()
    }

    fn accept(&mut self, length: Result<usize, P::Error>) -> Result<(), P::Error> {
        let length = length.inspect_err(|error| {
            // No kind means an overrun, so any error but these may stand for lost bytes.
            if !matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) {
                self.parser.discard();
            }
        })?;
        (self.unread, self.is_ending) = ((0, length), length == 0);
        Ok(())
    }

    fn result(&mut self) -> Option<Outcome<'_, S>> {
        if !self.is_ending {
            return self.parser.take();
        }
        let result = self.parser.finish();
        self.is_ending = result.is_some();
        result
    }
}
