//! Numbers that are read byte by byte.

use super::{Limits, Pause, Runner, signed};
use crate::decode::collect::{Progress, collect};
use crate::decode::digit;
use crate::machine::long;
use crate::machine::numbers::extend_roomy;
use crate::machine::state::{Phase, Registers, State};
use crate::memory;
use crate::step::{Address, Long, Slot};
use crate::tables::{Memory, ProgramSource};

impl<S: ProgramSource, M: Memory> Runner<'_, '_, S, M> {
    /// Takes one more digit, which may use up a decimal place.
    #[inline(always)]
    pub(super) fn extend<const RADIX: u32>(&mut self, symbol: u32, is_fraction: bool) -> Pause {
        let Registers { state, accumulator, .. } = &mut self.core.registers;
        let Some(value) = extend_roomy::<RADIX>(*accumulator, symbol) else { return Pause::Tables };
        if is_fraction {
            if state.detail() & signed::PLACES == 0 {
                return Pause::Tables;
            }
            state.count_down();
        }
        *accumulator = value;
        self.skip(1);
        Pause::Took
    }

    /// Takes the digits of a signed number, for as long as it has room and places for them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pass_digits(&mut self, is_fraction: bool) {
        let (mut value, mut state) = (self.number(), self.core.registers.state);
        while let [byte @ b'0'..=b'9', rest @ ..] = self.input
            && (!is_fraction || state.detail() & signed::PLACES != 0)
            && let Some(extended) = extend_roomy::<10>(value, (*byte).into())
        {
            (value, self.input) = (extended, rest);
            if is_fraction {
                state.count_down();
            }
        }
        (self.core.registers.accumulator, self.core.registers.state) = (value, state);
    }

    /// Uses up one of a signed number's places.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn use_place(&mut self) {
        self.core.registers.state.count_down();
    }

    /// Writes the number that the `Long` at an address has read, if it is within its limits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store_long(&mut self, address: Address) -> bool {
        let (program, value) = (self.source.program(), self.number());
        let detail = self.core.registers.state.detail();
        let Some(window) = program.window(address.into()) else { return false };
        long::store_roomy(Long::read(window), value, detail, self.memory(), program.steps).is_some()
    }

    /// Adds a byte to a numeral that has made this [progress](Progress).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn collect(&mut self, slot: Slot, progress: u8, symbol: u8) {
        collect(Progress(progress), symbol.into(), &[], slot, self.memory());
    }

    /// Takes digits into a numeral that has one already.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn collect_digits(&mut self, slot: Slot) {
        if let [first @ b'0'..=b'9', later @ ..] = self.input {
            let (taken, _) = collect(Progress(0), (*first).into(), later, slot, self.memory());
            self.skip(taken);
        }
    }

    /// Notes whether a number has ended in its point.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn end_in_point(&mut self, is_so: bool) {
        self.core.registers.ended_in_point = is_so;
    }

    /// The value of a number that starts with this digit.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn first_digit<const RADIX: u32>(&self, symbol: u8) -> u32 {
        digit::<RADIX>(symbol.into())
    }

    /// The value of the number so far with one more of its fixed digits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next_digit<const RADIX: u32>(&self, symbol: u8) -> u32 {
        self.number().wrapping_mul(RADIX).wrapping_add(digit::<RADIX>(symbol.into()))
    }

    /// The value of the number so far.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn number(&self) -> u32 {
        self.core.registers.accumulator
    }

    /// Keeps the value of the number so far.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn accumulate(&mut self, value: u32) {
        self.core.registers.accumulator = value;
    }

    /// Starts a signed number, with its sign and its places as the detail.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn begin_signed(&mut self, detail: u8) {
        self.core.registers.state = State::at(0).within(Phase::Signed, detail);
    }

    /// The value of the signed number that has ended.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn signed(&self) -> Option<u32> {
        signed::scale_roomy(self.number(), self.core.registers.state.detail())
    }

    /// Notes whether the signed number, which has this many places, has ended in its point.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn note_point(&mut self, has_point: bool, places: u8) {
        let is_bare = self.core.registers.state.detail() & signed::PLACES == places;
        self.end_in_point(has_point && is_bare);
    }

    /// Whether the last signed number ended in its point.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn ended_in_point(&self) -> bool {
        self.core.registers.ended_in_point
    }

    /// Writes a number if there is one, and it is within its limits.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store(&mut self, slot: Slot, value: Option<u32>, limits: Limits, is_wide: bool) -> bool {
        let Some(value) = value.filter(|&value| limits.hold(value)) else { return false };
        self.write(slot, value, is_wide);
        true
    }

    /// Writes a number as four bytes or as one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn write(&mut self, slot: Slot, value: u32, is_wide: bool) {
        match is_wide {
            true => memory::write(self.memory(), slot.into(), value.to_le_bytes()),
            false => self.set(slot, value as u8),
        }
    }
}
