//! The most steps that one byte can cost, from the same walks.

use super::code::Code;
use super::walk::{Counters, Walker};
use crate::parser::queue::QUEUE_HEADER_SIZE;
use crate::step::Opcode;

/// Each counted field that may be empty is a choice here. This runs on a host, which has the room.
const MOST_CHOICES: usize = 4096;

/// A `Collect` peeks twice, rewinds and ends, and the next one spends a step on beginning.
const COLLECTING_STEPS: u64 = 5;

/// See [`Tables::most_steps`](crate::Tables::most_steps).
pub fn most_steps(code: Code<'_>) -> Option<u64> {
    let mut walker = Walker::<MOST_CHOICES>::new(code, Counters::GoBothWays);
    let pops = code.sites().filter(|site| site.opcode == Some(Opcode::Pop));
    let after_pop = longest(&mut walker, pops.flat_map(|site| code.targets(&site)))?;
    let most_pops = if walker.has_popped { code.program.depth.into() } else { 1 };
    let walk = longest(&mut walker, code.sites().map(|site| site.address))?;

    // The machine may start in the middle of a token, or of looking ahead.
    let resuming = if code.uses(Opcode::Collect) { COLLECTING_STEPS } else { 1 };
    let rounds = if code.uses(Opcode::Rewind) { 2 } else { 1 };
    let for_a_byte = resuming + rounds * (walk + most_pops * after_pop);
    // A byte can set free all that are held.
    let held = usize::from(code.program.queue_bytes).saturating_sub(QUEUE_HEADER_SIZE);
    Some((1 + held as u64) * for_a_byte)
}

fn longest(
    walker: &mut Walker<'_, MOST_CHOICES>,
    mut starts: impl Iterator<Item = u16>,
) -> Option<u64> {
    starts.try_fold(0, |longest: u64, start| Some(longest.max(walker.longest(start)?.into())))
}
