//! What the input gives on this machine, to which each run on the chip is held.

use crate::failure::Failure;
use gramlet::{Parser, Tables};
use gramlet_measure::Cost;

#[derive(Default)]
pub struct Results {
    pub messages: u32,
    pub errors: u32,
    /// Whether a result comes only from `finish`.
    pub needs_finish: bool,
}

impl Results {
    pub fn of(blob: &[u8], input: &[u8]) -> Self {
        let mut parser = Tables::load(blob)
            .and_then(|tables| Parser::untyped(tables, vec![0; tables.memory_bytes()]))
            .expect("the generator writes a valid blob");
        let mut results = Self::default();
        // Unlike the other methods, `push` may also leave the last byte's second result for `finish`.
        for &byte in input {
            if let Some(result) = parser.push(byte) {
                results.count(result.is_ok());
            }
        }
        while let Some(result) = parser.finish() {
            results.count(result.is_ok());
            results.needs_finish = true;
        }
        results
    }

    pub fn count(&mut self, is_message: bool) {
        *if is_message { &mut self.messages } else { &mut self.errors } += 1;
    }

    pub fn check(&self, chip: &Cost) -> Result<(), Failure> {
        if (chip.messages, chip.errors) == (self.messages, self.errors) {
            return Ok(());
        }
        Err(Failure::new(format!(
            "the chip gave {} messages and {} errors, but this machine {} and {}",
            chip.messages, chip.errors, self.messages, self.errors
        )))
    }
}
