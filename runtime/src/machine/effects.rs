//! The steps that take no input and need only memory: they collect, place and test values.

use super::Flow;
use crate::decode::checksum::Sums;
use crate::decode::numeral::Numeral;
use crate::memory::{self, Buffer, is_text};
use crate::step::*;
use crate::tables::ProgramSource;

#[inline(always)]
pub fn set(step: Set, memory: &mut [u8]) {
    memory::write(memory, step.slot.into(), [step.value]);
}

#[inline(always)]
pub fn place(step: Place, byte: u8, memory: &mut [u8]) {
    let slot = usize::from(step.slot);
    memory::write(memory, slot, [step.index.wrapping_add(1)]);
    memory::write(memory, slot + 1 + usize::from(step.index), [byte]);
}

#[inline(always)]
pub fn close(step: Close, sums: &Sums, memory: &mut [u8], used: Opcodes) {
    memory::write(memory, step.slot.into(), sums.value(step.checksum, used).to_le_bytes());
}

/// `here` is the current byte's offset.
#[inline(always)]
pub fn limit(step: Limit, here: u32, memory: &mut [u8]) {
    let start = here.wrapping_add(step.early.into());
    let [a, b, c, d] = start.wrapping_add(count(step.count, memory)).to_le_bytes();
    memory::write::<LIMIT_SIZE>(memory, step.limit.into(), [1, a, b, c, d]);
}

/// The four-byte count in a slot.
#[inline(always)]
pub fn count(slot: Slot, memory: &[u8]) -> u32 {
    memory::read_unsigned(memory, slot, 4)
}

/// Is no opcode, and stands for one that is known only at run time.
pub const ANY: u8 = 0;

/// Runs the step in the window, which starts with `opcode`, on the current byte. Gives its size. One
/// that fails changes nothing, and so does any step that is not of this kind.
///
/// Folded code inlines this thousands of times. It gives the opcode as `KNOWN`, so that the other
/// steps never reach the optimiser, whose time grows with the square of what does.
#[inline(always)]
pub fn apply<S: ProgramSource, const KNOWN: u8>(
    opcode: u8,
    steps: &[u8],
    window: &Window,
    byte: u8,
    memory: &mut [u8],
) -> Result<usize, Flow> {
    let require = |holds: bool, failure| if holds { Ok(()) } else { Err(failure) };
    macro_rules! sized {
        ($($name:ident($step:pat) => $action:expr,)*) => {
            dispatch!(opcode, window, S::OPCODES.narrowed(KNOWN), { $($name($step) => { $action; Ok($name::SIZE) },)* } else Err(Flow::SyntaxError))
        };
    }
    sized! {
        Fits(step) => {
            let length = Buffer::new(memory, step.slot, step.room).length(memory);
            require(length <= step.max.into(), Flow::LengthError)?
        },
        Append(_) => append(window, memory),
        Count(step) => {
            let counter = memory::chunk_mut(memory, step.slot.into()).ok_or(Flow::SyntaxError)?;
            let turns = u16::from_le_bytes(*counter);
            require(turns < step.most, Flow::SyntaxError)?;
            *counter = turns.wrapping_add(1).to_le_bytes()
        },
        Equals(step) => {
            let value = memory::read_unsigned(memory, step.slot, step.width);
            require(value == count(step.sum, memory), Flow::ChecksumError)?
        },
        Put(step) => memory::write(memory, step.slot.into(), [byte]),
        Keep(step) => Buffer::new(memory, step.slot, step.max).push(memory, byte),
        Utf8(step) => {
            let contents = Buffer::new(memory, step.slot, step.max).contents(memory);
            require(contents.is_none_or(is_text), Flow::SyntaxError)?
        },
        Digit(step) => digit(step, byte, memory),
        Integer(step) => require(integer(step, steps, memory), Flow::RangeError)?,
        Float(step) => float(step, memory),
        Check(step) => require(check(step, steps, memory), Flow::RangeError)?,
        Move(step) => memory::copy(memory, step.from.into(), step.to.into(), step.length.into()),
        Scale(step) => {
            let product = i64::from(count(step.count, memory)) * i64::from(step.factor);
            let result = u32::try_from(product + i64::from(step.addend.cast_signed()));
            memory::write(memory, step.count.into(), result.unwrap_or(u32::MAX).to_le_bytes())
        },
        Bits(step) => {
            let field = count(step.from, memory).wrapping_shr(step.shift.into()) & step.mask;
            memory::write_wide(memory, step.slot, step.width, field.into())
        },
        Flag(step) => {
            let bits = memory.get_mut(usize::from(step.slot)).ok_or(Flow::SyntaxError)?;
            require(*bits & step.tested == step.wanted, Flow::SyntaxError)?;
            *bits |= step.raised
        },
        Spend(step) => {
            let amount = if step.amount == ONE_BYTE { 1 } else { count(step.amount, memory) };
            let left = count(step.count, memory).checked_sub(amount).ok_or(Flow::LengthError)?;
            memory::write(memory, step.count.into(), left.to_le_bytes())
        },
        Trim(step) => {
            let buffer = Buffer::new(memory, step.slot, step.max);
            let mut length = buffer.length(memory);
            while let Some([.., b' ' | b'\t']) = buffer.contents(memory) {
                length = length.wrapping_sub(1);
                buffer.set_length(memory, length);
            }
        },
        Septet(step) => septet(step, byte, memory),
        Multiply(step) => multiply(step, memory),
    }
}

/// Where the mark is saved that the step in the window blames, unless that is the latest.
#[inline(always)]
pub fn blame(window: &Window) -> Option<Slot> {
    let slot = match window[0] {
        Fits::BYTE => Fits::read(window).blame,
        Equals::BYTE => Equals::read(window).blame,
        Check::BYTE => Check::read(window).blame,
        _ => LATEST_MARK,
    };
    (slot != LATEST_MARK).then_some(slot)
}

#[inline(never)]
fn append(window: &Window, memory: &mut [u8]) {
    append_to(Append::read(window), memory);
}

#[inline(always)]
pub fn append_to(step: Append, memory: &mut [u8]) {
    let list = Buffer::new(memory, step.list, step.capacity);
    let length = if step.first == 0 { list.length(memory) } else { 0 };
    // The test that refuses one element too many may come only after this.
    if length >= step.capacity.into() {
        return;
    }
    let end = list.start().wrapping_add(length.wrapping_mul(step.stride.into()));
    list.set_length(memory, length + 1);
    memory::copy(memory, step.from.into(), end, step.stride.into());
}

/// Changes the numeral in a slot, or a new one if `first`.
#[inline(always)]
fn update(memory: &mut [u8], slot: Slot, first: u8, change: impl FnOnce(&mut Numeral)) {
    let mut numeral =
        if first == 0 { Numeral::load(memory, slot.into()) } else { Numeral::default() };
    change(&mut numeral);
    numeral.save(memory, slot.into());
}

#[inline(never)]
fn digit(step: Digit, byte: u8, memory: &mut [u8]) {
    update(memory, step.numeral, step.first, |numeral| numeral.add(byte, step.radix));
}

#[inline(never)]
fn septet(step: Septet, byte: u8, memory: &mut [u8]) {
    update(memory, step.numeral, step.first, |numeral| numeral.add_septet(byte, step.zigzag != 0));
}

#[inline(never)]
fn multiply(step: Multiply, memory: &mut [u8]) {
    update(memory, step.numeral, 0, |it| it.multiply(step.factor, step.power.cast_signed()));
}

#[inline(never)]
fn integer(step: Integer, steps: &[u8], memory: &mut [u8]) -> bool {
    let value = Numeral::load(memory, step.numeral.into()).to_integer(step.places);
    let value = value.filter(|&value| is_within(steps, step.limits, value));
    value.map(|value| memory::write_wide(memory, step.slot, step.width, value as u64)).is_some()
}

#[inline(never)]
fn float(step: Float, memory: &mut [u8]) {
    let bits = Numeral::load(memory, step.numeral.into()).to_float(step.width);
    memory::write_wide(memory, step.slot, step.width, bits);
}

#[inline(never)]
fn check(step: Check, steps: &[u8], memory: &[u8]) -> bool {
    let bits = match step.width {
        8 => u64::from_le_bytes(memory::read(memory, step.slot.into())),
        width => memory::read_unsigned(memory, step.slot, width).into(),
    };
    let sign = 1_u64.wrapping_shl(u32::from(step.width).wrapping_mul(8).wrapping_sub(1));
    let value = match step.form {
        value_form::SIGNED if bits & sign != 0 => i128::from(bits ^ sign) - i128::from(sign),
        value_form::FLOAT if bits & sign != 0 => -i128::from(bits ^ sign),
        _ => bits.into(),
    };
    is_within(steps, step.limits, value)
}

fn is_within(steps: &[u8], limits: Address, value: i128) -> bool {
    let limit = |offset| i128::from_le_bytes(memory::read(steps, usize::from(limits) + offset));
    (limit(0)..=limit(size_of::<i128>())).contains(&value)
}
