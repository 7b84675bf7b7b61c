//! The two instruments: the instruction counter and the stack gauge.

use core::arch::asm;
use core::sync::atomic::{AtomicPtr, AtomicU32, Ordering::Relaxed};

const TIMER_CONTROL: *mut u32 = 0x4000_0000 as _;
const TIMER_VALUE: *mut u32 = 0x4000_0004 as _;
const TIMER_RELOAD: *mut u32 = 0x4000_0008 as _;
const HUNDREDTHS: *const u32 = 0x4002_8014 as _;

const PAINT: u32 = 0xC5C5_C5C5;
const PAINTED_WORDS: usize = 16384;

static STARTED: AtomicU32 = AtomicU32::new(0);
static STACK_TOP: AtomicPtr<u32> = AtomicPtr::new(core::ptr::null_mut());

/// Starts counting. The profiler finds this function and [`rig_stop`] by name.
#[inline(never)]
pub fn rig_start() {
    // SAFETY: These are the registers of the board's first timer, which only the rig uses.
    unsafe {
        TIMER_CONTROL.write_volatile(0);
        TIMER_RELOAD.write_volatile(u32::MAX);
        TIMER_VALUE.write_volatile(u32::MAX);
        TIMER_CONTROL.write_volatile(1);
        STARTED.store(TIMER_VALUE.read_volatile(), Relaxed);
    }
}

/// Instructions since [`rig_start`].
#[inline(never)]
pub fn rig_stop() -> u32 {
    instructions(STARTED.load(Relaxed).wrapping_sub(timer()))
}

/// The timer, which counts down once [`rig_start`] has run.
#[inline(always)]
pub fn timer() -> u32 {
    // SAFETY: As in `rig_start`.
    unsafe { TIMER_VALUE.read_volatile() }
}

/// The whole instructions in so many ticks of the timer.
#[inline(always)]
pub fn instructions(ticks: u32) -> u32 {
    // An instruction is 128/5 ticks. Dividing first avoids an overflow.
    ticks / 128 * 5 + ticks % 128 * 5 / 128
}

/// Roughly the thousands of instructions since reset, by a clock that is too slow to wrap.
#[inline(always)]
pub fn thousands() -> u32 {
    // SAFETY: This is the board's 100 Hz counter, and reading it has no effect.
    let hundredths = unsafe { HUNDREDTHS.read_volatile() };
    // Each is 625/64 thousand instructions.
    hundredths / 64 * 625
}

/// Fills the unused stack with a pattern. Inlined, so that the stack pointer is its caller's.
#[inline(always)]
pub fn paint() {
    let top: *mut u32;
    // SAFETY: The words below the stack pointer are free RAM, as no interrupt is enabled.
    unsafe {
        asm!("mov {}, sp", out(reg) top);
        (5..=PAINTED_WORDS).for_each(|depth| top.sub(depth).write_volatile(PAINT));
    }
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
