//! Runs a built [`Program`](crate::Program), and works out what it costs.

use crate::{COUNTING, Core, Feed, Footprint, run};
use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use tempfile::TempPath;

/// The rig paints this much of the stack.
const DEEPEST_STACK: u64 = 64 << 10;

/// A program, linked with the rig.
pub struct Image {
    pub(crate) path: TempPath,
    pub(crate) core: Core,
    pub(crate) feed: Feed,
    /// Beyond that of the image that parses nothing.
    pub(crate) footprint: Footprint,
}

/// What a parser costs on one input. Sizes are in bytes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Cost {
    /// Code and data.
    pub flash: u64,
    /// Static data, which holds `state`, and `stack`.
    pub ram: u64,
    /// The size of the parser's value.
    pub state: u64,
    /// The deepest call stack.
    pub stack: u64,
    /// For all of the input, with the loop that delivers it.
    pub instructions: u64,
    /// `instructions` for each byte of input.
    pub mean: f64,
    /// `worst_call` for each byte that a call takes, and at least `mean`.
    pub worst: f64,
    /// The instructions of the slowest call.
    pub worst_call: u32,
    /// Where that call's input starts, from 0.
    pub worst_offset: u32,
    /// How many results were messages.
    pub messages: u32,
    /// How many were errors.
    pub errors: u32,
}

impl Image {
    /// Runs it on `input`.
    pub fn measure(&self, input: &[u8]) -> Result<Cost> {
        let chunk_length = self.feed.chunk_length();
        let reading = run(&self.path, self.core, Some(chunk_length), input, &COUNTING)?;
        let [errors, thousands, worst_call, worst_offset] = reading.totals[..] else {
            bail!("the image did not time its calls");
        };
        ensure!(reading.stack < DEEPEST_STACK, "the parser takes 64 KiB of stack or more");
        let rough = u64::from(thousands) * 1000;
        let instructions = unwrapped(reading.instructions, rough, self.core.counter_period());
        let mean = instructions as f64 / input.len() as f64;
        Ok(Cost {
            flash: self.footprint.flash,
            ram: self.footprint.static_ram + reading.stack,
            state: reading.state,
            stack: reading.stack,
            instructions,
            mean,
            // On short input, the loop and `finish` can lift the mean above any one call.
            worst: mean.max(f64::from(worst_call) / chunk_length.min(input.len()) as f64),
            worst_call,
            worst_offset,
            messages: reading.digest,
            errors,
        })
    }
}

/// Adds to the `exact` count the periods that bring it nearest to the `rough` one.
fn unwrapped(exact: u64, rough: u64, period: u64) -> u64 {
    exact + (rough + period / 2).saturating_sub(exact) / period * period
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rough_count_on_either_side_finds_the_period() {
        let period = Core::M3.counter_period();
        for count in [5, period - 1, period, 7 * period + 5] {
            for rough in [count.saturating_sub(500_000), count + 500_000] {
                assert_eq!(unwrapped(count % period, rough, period), count);
            }
        }
    }
}
