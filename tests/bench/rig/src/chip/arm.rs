//! QEMU's `mps2-an385`, a Cortex-M3.

use crate::start::{fault, reset, stack_start};
use core::arch::asm;

/// So many ticks of the 25 MHz timer pass in so many instructions.
pub const PACE: (u32, u32) = (128, 5);

const TIMER_CONTROL: *mut u32 = 0x4000_0000 as _;
const TIMER_VALUE: *mut u32 = 0x4000_0004 as _;
const TIMER_RELOAD: *mut u32 = 0x4000_0008 as _;
const HUNDREDTHS: *const u32 = 0x4002_8014 as _;

#[unsafe(link_section = ".vectors")]
#[used]
static VECTORS: [unsafe extern "C" fn() -> !; 4] = [stack_start, reset, fault, fault];

pub fn semihost(operation: u32, argument: usize) {
    // SAFETY: The emulator answers this breakpoint, and changes only r0.
    unsafe { asm!("bkpt 0xab", inout("r0") operation => _, in("r1") argument) }
}

#[inline(always)]
pub fn start_timer() {
    // SAFETY: These are the registers of the board's first timer, which only the rig uses.
    unsafe {
        TIMER_CONTROL.write_volatile(0);
        TIMER_RELOAD.write_volatile(u32::MAX);
        TIMER_VALUE.write_volatile(u32::MAX);
        TIMER_CONTROL.write_volatile(1);
    }
}

/// The timer, which counts down once it is started.
#[inline(always)]
pub fn timer() -> u32 {
    // SAFETY: As in `start_timer`.
    unsafe { TIMER_VALUE.read_volatile() }
}

/// Roughly the thousands of instructions since reset, by a clock that is too slow to wrap.
#[inline(always)]
pub fn thousands() -> u32 {
    // SAFETY: This is the board's 100 Hz counter, and reading it has no effect.
    let hundredths = unsafe { HUNDREDTHS.read_volatile() };
    // Each is 625/64 thousand instructions.
    hundredths / 64 * 625
}

#[inline(always)]
pub fn stack_pointer() -> *mut u32 {
    let pointer;
    // SAFETY: This only copies a register.
    unsafe { asm!("mov {}, sp", out(reg) pointer) };
    pointer
}
