//! QEMU's `virt`, an RV32. Its counter of instructions is not used, as what that counts under
//! `-icount` depends on the version of QEMU.

use crate::start::{fault, reset, stack_start};
use core::arch::{asm, global_asm};

/// So many ticks of the 10 MHz timer pass in so many instructions.
pub const PACE: (u32, u32) = (256, 25);

const TIME_LOW: *const u32 = 0x0200_bff8 as _;
const TIME_HIGH: *const u32 = 0x0200_bffc as _;

global_asm!(
    r#".section .vectors, "ax""#,
    "la sp, {stack_start}",
    "la t0, 2f",
    "csrw mtvec, t0",
    "tail {reset}",
    ".balign 4",
    "2: tail {fault}",
    stack_start = sym stack_start,
    reset = sym reset,
    fault = sym fault,
);

pub fn semihost(operation: u32, argument: usize) {
    // SAFETY: The emulator answers a breakpoint between these two shifts, if all three are of full
    // width and in one page. It changes only a0.
    unsafe {
        asm!(
            ".balign 16",
            ".option push",
            ".option norvc",
            "slli zero, zero, 31",
            "ebreak",
            "srai zero, zero, 7",
            ".option pop",
            inout("a0") operation => _,
            in("a1") argument,
        )
    }
}

/// It runs from reset.
#[inline(always)]
pub fn start_timer() {}

/// The timer, turned round so that it counts down.
#[inline(always)]
pub fn timer() -> u32 {
    // SAFETY: This is half of the board's `mtime`, and reading it has no effect.
    !unsafe { TIME_LOW.read_volatile() }
}

/// Roughly the thousands of instructions since reset, which are too few to wrap.
#[inline(always)]
pub fn thousands() -> u32 {
    // SAFETY: As in `timer`.
    let (high, low) = unsafe { (TIME_HIGH.read_volatile(), TIME_LOW.read_volatile()) };
    // Each is 5 × 2¹¹ ticks.
    (high << 21 | low >> 11) / 5
}

#[inline(always)]
pub fn stack_pointer() -> *mut u32 {
    let pointer;
    // SAFETY: This only copies a register.
    unsafe { asm!("mv {}, sp", out(reg) pointer) };
    pointer
}
