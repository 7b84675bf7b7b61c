//! Runs of text and data, and strings of plain ASCII.

use super::{Next, Sprint};
use crate::machine::effects;
use crate::machine::state::Phase;
use crate::memory::{self, Buffer};
use crate::step::*;
use crate::tables::{Memory, ProgramSource};
use core::slice::Iter;

/// Adds input to a buffer while it is wanted and there is room, and gives the rest.
#[inline(always)]
pub fn copy_while<'i>(
    memory: &mut [u8],
    (slot, max): (Slot, u16),
    mut input: Iter<'i, u8>,
    is_wanted: impl Fn(u8) -> bool,
) -> Iter<'i, u8> {
    let buffer = Buffer::new(memory, slot, max);
    let mut length = buffer.length(memory);
    let Some(room) = buffer.room(memory) else { return input };
    while let ([byte, ..], Some(place)) = (input.as_slice(), room.get_mut(length))
        && is_wanted(*byte)
    {
        (*place, length) = (*byte, length + 1);
        input.next();
    }
    buffer.set_length(memory, length);
    input
}

// These loops are out of line, as they would crowd the sprint's values out of the CPU registers.

#[inline(never)]
fn copy_run<'i, S: ProgramSource>(
    source: &S,
    memory: &mut [u8],
    window: &Window,
    input: Iter<'i, u8>,
) -> Iter<'i, u8> {
    let (program, step) = (source.program(), CopyRun::read(window));
    copy_while(memory, (step.slot, step.max), input, |byte| {
        program.run_has(step.into(), byte.into())
    })
}

#[inline(never)]
fn copy_string<'i>(memory: &mut [u8], window: &Window, input: Iter<'i, u8>) -> Iter<'i, u8> {
    let Quoted { slot, max, quote, .. } = Quoted::read(window);
    copy_while(memory, (slot, max), input, |byte| is_plain(byte, quote))
}

/// Whether a byte of a string is ASCII and stands for itself.
#[inline(always)]
fn is_plain(byte: u8, quote: u8) -> bool {
    byte.cast_signed() > b'\r'.cast_signed() && byte != b'\\' && byte != quote
}

impl<'a, S: ProgramSource, M: Memory> Sprint<'a, '_, S, M> {
    #[inline(always)]
    pub(super) fn pass_run(&mut self, window: &Window) -> Option<Next<'a>> {
        let step = Run::read(window);
        // Reading the set's address only when it is needed leaves a CPU register free.
        while step.spans(self.symbol) || self.program.set_has(Run::read(window).set, self.symbol) {
            self.take()?;
        }
        // The run of a stream most often ends at its closing quote.
        if S::OPCODES.has(Opcode::OpenStream)
            && window[Run::SIZE] == Fork::BYTE
            && self.program.is_literal(window[Run::SIZE + Fork::SIZE], self.symbol)
        {
            return self.pass(Run::SIZE + Fork::SIZE + 1, Next::Took);
        }
        self.pass(Run::SIZE, Next::Again)
    }

    #[inline(always)]
    pub(super) fn copy_run(&mut self, window: &Window) -> Option<Next<'a>> {
        let step = CopyRun::read(window);
        if self.program.run_has(step.into(), self.symbol) {
            self.keep(step.slot, step.max);
            self.later = copy_run(self.source, self.memory.bytes_mut(), window, self.later.clone());
            self.take()?;
            // A full buffer may have stopped the copy before the run's end.
            let CopyRun { slot, max, .. } = CopyRun::read(window);
            if !self.has_room(slot, max) {
                return Some(Next::Again);
            }
        }
        self.pass(CopyRun::SIZE, Next::Again)
    }

    #[inline(always)]
    pub(super) fn begin_quoted(&mut self, step: Quoted) {
        self.mark();
        self.registers.escape = 0;
        Buffer::new(self.memory.bytes_mut(), step.slot, step.max)
            .set_length(self.memory.bytes_mut(), 0);
    }

    /// Adds the current byte to a string that the last chunk cut, unless that needs the machine.
    #[inline(always)]
    pub(super) fn resume_quoted(&mut self, step: Quoted) -> Option<()> {
        let is_plain = self.registers.escape == 0 && is_plain(self.symbol as u8, step.quote);
        if !is_plain || !self.has_room(step.slot, step.max) {
            return None;
        }
        self.keep(step.slot, step.max);
        Some(())
    }

    /// Reads the part of a string that follows the current byte.
    #[inline(always)]
    pub(super) fn quoted(&mut self, window: &Window) -> Option<Next<'a>> {
        self.later = copy_string(self.memory.bytes_mut(), window, self.later.clone());
        match self.take() {
            Some(last) if last == Quoted::read(window).quote.into() => {
                self.end_phase();
                self.take_and_pass(Quoted::SIZE)
            }
            _ => self.suspend(Phase::Quoted, 0),
        }
    }

    /// Takes counted data, up to its last byte. That stays current for the steps that end the token.
    #[inline(always)]
    pub(super) fn bytes(&mut self, step: Bytes) -> Option<Next<'a>> {
        let left = effects::count(step.count, self.memory.bytes_mut());
        if step.max != 0 {
            self.keep(step.slot, step.max);
        }
        let Some(between) = left.checked_sub(2) else { return self.pass(Bytes::SIZE, Next::Again) };
        let later = self.later.as_slice();
        let later = later.get(..between as usize).unwrap_or(later);
        let (others, memory) = (later.len(), self.memory.bytes_mut());
        if step.max != 0 {
            Buffer::new(memory, step.slot, step.max).extend(memory, later);
        }
        let left = left.wrapping_sub(1 + others as u32);
        memory::write(self.memory.bytes_mut(), step.count.into(), left.to_le_bytes());
        self.later = self.later.as_slice().get(others..)?.iter();
        Some(Next::Took)
    }

    /// Adds the current byte to a buffer.
    #[inline(always)]
    fn keep(&mut self, slot: Slot, max: u16) {
        Buffer::new(self.memory.bytes_mut(), slot, max)
            .push(self.memory.bytes_mut(), self.symbol as u8);
    }

    #[inline(always)]
    fn has_room(&self, slot: Slot, max: u16) -> bool {
        Buffer::new(self.memory.bytes(), slot, max).length(self.memory.bytes()) < max.into()
    }
}
