//! Proves that a program is well formed, and that it cannot go round without taking a byte.
//!
//! A run that takes no byte sees the same input for ever. If it never ends, it comes again and again
//! to the target of a backward branch, to a `Push` at its lowest height of the stack, or to a `Peek`.
//! So a [walk] starts at each of those, with every symbol, and each must end: at a step that takes
//! the byte, gives a result, or pops a frame that is older than the walk. The last is progress only
//! because no other step can [write](writes) to the stack.
//!
//! A walk also ends at a test of a counter. What memory holds decides whether a cycle through such a
//! test or through a result ends. A sprint leaves both to the machine, whose
//! [watchdog](crate::tables::Watchdog) counts them.

mod bound;
mod code;
mod walk;
mod ways;
mod writes;

pub use bound::most_steps;
pub use code::Code;

use crate::blob::{Contents, FRAME_STATE_SIZE};
use crate::step::*;
use walk::{Counters, Walker};
use writes::Reserved;

/// The most choices that one walk can have open: twice as many as bytes can be peeked past.
const MOST_CHOICES: usize = 40;

/// Gives `None` unless the contents are harmless. Out of line, it gives its stack back to the parser.
#[inline(never)]
pub fn validate(contents: &Contents<'_>) -> Option<()> {
    let (program, memory_bytes) = (&contents.program, usize::from(contents.memory_bytes));
    let frame_bytes = if program.stuffing.is_some() { FRAME_STATE_SIZE } else { 0 };
    let held_end = program.queue_end() + frame_bytes;
    require(held_end <= memory_bytes && contents.shapes.is_well_formed(memory_bytes))?;

    let code = Code::new(contents);
    check_steps(code, &Reserved::new(program, held_end)?)?;
    let mut walker = Walker::<MOST_CHOICES>::new(code, Counters::EndWalks);
    let mut start = 0;
    while start < code.size() {
        check_targets(code, start, &mut walker)?;
        start += Addresses::SPAN;
    }
    Some(())
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

/// Each step is known and whole, and writes only where it may. The last leads nowhere after it.
fn check_steps(code: Code<'_>, reserved: &Reserved) -> Option<()> {
    let (mut end, mut is_open) = (0, true);
    for site in code.sites() {
        require(code.has_sound_operands(&site) && reserved.is_spared_by(&site, code.program))?;
        (end, is_open) = (site.end, site.falls_through());
    }
    require(end == code.size() && !is_open)
}

/// Each address from `start` on that the machine can go to starts a step, and no cycle there is idle.
fn check_targets(
    code: Code<'_>,
    start: usize,
    walker: &mut Walker<'_, MOST_CHOICES>,
) -> Option<()> {
    let (mut targets, mut backward) = (Addresses::from(start), Addresses::from(start));
    let mut add_target = |target: Address| {
        targets.insert(target);
        require(usize::from(target) < code.size())
    };
    add_target(code.program.home)?;
    add_target(code.program.recovery)?;
    code.program.entry_addresses().try_for_each(&mut add_target)?;
    for site in code.sites() {
        for target in code.targets(&site) {
            add_target(target)?;
            if target <= site.address {
                backward.insert(target);
            }
        }
    }
    for site in code.sites() {
        let Some(was_target) = targets.remove(site.address) else { continue };
        let is_backward = was_target && backward.remove(site.address) == Some(true);
        if is_backward || matches!(site.opcode, Some(Opcode::Push | Opcode::Peek)) {
            walker.longest(site.address)?;
        }
    }
    require(targets.is_empty())
}

/// A set of addresses within one span of the program. A set of all would take 8 KB.
struct Addresses {
    start: usize,
    words: [u32; Self::SPAN / 32],
}

impl Addresses {
    const SPAN: usize = 1024;

    fn from(start: usize) -> Self {
        Self { start, words: [0; _] }
    }

    fn bit(&mut self, address: Address) -> Option<(&mut u32, u32)> {
        let index = usize::from(address).wrapping_sub(self.start);
        Some((self.words.get_mut(index / 32)?, 1 << (index % 32)))
    }

    /// Does nothing outside the span.
    fn insert(&mut self, address: Address) {
        if let Some((word, bit)) = self.bit(address) {
            *word |= bit;
        }
    }

    /// Says whether the address was in the set, if it is in the span.
    fn remove(&mut self, address: Address) -> Option<bool> {
        let (word, bit) = self.bit(address)?;
        Some(core::mem::replace(word, *word & !bit) & bit != 0)
    }

    fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }
}
