//! The step that reads a signed number of 64 bits.
//!
//! It runs as [`Signed`] does, in the same phase. A magnitude that outgrows the accumulator moves to
//! the step's slot, where the value will replace it.

use super::numbers::signed;
use crate::decode::multiply_add;
use crate::memory;
use crate::step::*;

/// As the accumulator: the magnitude is in the slot. No sprint or folded code goes on from this.
pub const SPILLED: u32 = u32::MAX;

/// Whether the step in the window, which reads in the phase of signed numbers, is a [`Long`].
#[inline(always)]
pub fn is_long(window: &Window, used: Opcodes) -> bool {
    used.has(Opcode::Long) && (!used.has(Opcode::Signed) || window[0] == Long::BYTE)
}

#[inline(always)]
fn magnitude(accumulator: u32, place: &[u8; 8]) -> u64 {
    if accumulator == SPILLED { u64::from_le_bytes(*place) } else { accumulator.into() }
}

/// Multiplies the magnitude and adds to it, unless that overflows. Gives the new accumulator.
#[inline(always)]
pub fn spill(
    step: Long,
    accumulator: u32,
    factor: u32,
    addend: u32,
    memory: &mut [u8],
) -> Option<u32> {
    let place = memory::chunk_mut(memory, step.slot.into())?;
    *place = multiply_add(magnitude(accumulator, place), factor, addend)?.to_le_bytes();
    Some(SPILLED)
}

/// Fills the places that a number left out, gives it its sign, and writes it if it is within its limits.
#[inline(always)]
pub fn store(
    step: Long,
    accumulator: u32,
    detail: u8,
    memory: &mut [u8],
    steps: &[u8],
) -> Option<()> {
    let magnitude = magnitude(accumulator, memory::chunk(memory, step.slot.into())?);
    let magnitude = multiply_add(magnitude, signed::factor(detail), 0)?;
    let fits = magnitude <= i64::MAX as u64 + u64::from(detail & signed::NEGATIVE != 0);
    write(step, fits.then_some(magnitude)?, detail, memory, steps)
}

/// As [`store`], for a magnitude within `i32`, which nine places cannot make overflow.
#[inline(always)]
pub fn store_roomy(
    step: Long,
    magnitude: u32,
    detail: u8,
    memory: &mut [u8],
    steps: &[u8],
) -> Option<()> {
    write(step, u64::from(magnitude) * u64::from(signed::factor(detail)), detail, memory, steps)
}

#[inline(always)]
fn write(step: Long, magnitude: u64, detail: u8, memory: &mut [u8], steps: &[u8]) -> Option<()> {
    let value = if detail & signed::NEGATIVE == 0 { magnitude } else { magnitude.wrapping_neg() };
    let limits: &[u8; 16] = memory::chunk(steps, step.limits.into())?;
    let limit = |offset| u64::from_le_bytes(memory::read(limits, offset));
    let place = memory::chunk_mut(memory, step.slot.into())?;
    (value.wrapping_sub(limit(0)) <= limit(8)).then(|| *place = value.to_le_bytes())
}
