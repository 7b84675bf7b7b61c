//! The two instruments: the instruction counter and the stack gauge.

use crate::chip::{self, timer};
use core::sync::atomic::{AtomicPtr, AtomicU32, Ordering::Relaxed};

const PAINT: u32 = 0xC5C5_C5C5;
const PAINTED_WORDS: usize = 16384;

static STARTED: AtomicU32 = AtomicU32::new(0);
static STACK_TOP: AtomicPtr<u32> = AtomicPtr::new(core::ptr::null_mut());

/// Starts counting. The profiler finds this function and [`rig_stop`] by name.
#[inline(never)]
pub fn rig_start() {
    chip::start_timer();
    STARTED.store(timer(), Relaxed);
}

/// Instructions since [`rig_start`].
#[inline(never)]
pub fn rig_stop() -> u32 {
    instructions(STARTED.load(Relaxed).wrapping_sub(timer()))
}

/// The whole instructions in so many ticks of the timer.
#[inline(always)]
pub fn instructions(ticks: u32) -> u32 {
    let (period, instructions) = chip::PACE;
    // Dividing first avoids an overflow.
    ticks / period * instructions + ticks % period * instructions / period
}

/// Fills the unused stack with a pattern. Inlined, so that the stack pointer is its caller's.
#[inline(always)]
pub fn paint() {
    let top = chip::stack_pointer();
    // SAFETY: The words below the stack pointer are free RAM, as no interrupt is enabled.
    (5..=PAINTED_WORDS).for_each(|depth| unsafe { top.sub(depth).write_volatile(PAINT) });
    STACK_TOP.store(top, Relaxed);
}

/// The deepest stack use since [`paint`], in bytes.
#[inline(never)]
pub fn stack() -> u32 {
    let top = STACK_TOP.load(Relaxed);
    // SAFETY: These words lie in the RAM below the top that `paint` found.
    let is_used = |depth: &usize| unsafe { top.sub(*depth).read_volatile() } != PAINT;
    (1..=PAINTED_WORDS).rev().find(is_used).unwrap_or(0) as u32 * 4
}
