//! The machine's registers and memory, as folded code works on them.

use super::{Exit, Lookahead, Site};
use crate::Checksum;
use crate::decode::crc;
use crate::machine::effects;
use crate::machine::lookahead::look_ahead;
use crate::machine::state::{Core, State};
use crate::program::difference;
use crate::step::*;
use crate::tables::{Memory, ProgramSource};

/// Folded code at work on some input. It lives in CPU registers, as all that borrows it is inlined.
///
/// A method's `ahead` says how far past the current byte its step stands. One that gives `false` has
/// changed nothing.
pub struct Runner<'a, 'i, S, M> {
    pub(crate) core: &'a mut Core<M>,
    pub(crate) source: &'a S,
    /// The input from the current byte on.
    pub(crate) input: &'i [u8],
    /// The low half of the offset at which it ends, unless the registers have that already.
    end: Option<u32>,
    pub(super) owed: &'a mut Owed<'i>,
}

/// The input from where it has yet to be passed on.
pub struct Owed<'i> {
    to_checksums: &'i [u8],
    pub(super) to_stream: &'i [u8],
}

impl<'i> Owed<'i> {
    #[inline(always)]
    pub fn all(input: &'i [u8]) -> Self {
        Self { to_checksums: input, to_stream: input }
    }
}

/// What an [`Exit`] comes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    Took,
    Again,
    Leap,
    EndLine(u32),
    Message,
    Tables,
}

impl<'a, 'i, S: ProgramSource, M: Memory> Runner<'a, 'i, S, M> {
    #[inline(always)]
    pub(crate) fn new(
        core: &'a mut Core<M>,
        source: &'a S,
        input: &'i [u8],
        end: Option<u32>,
        owed: &'a mut Owed<'i>,
    ) -> Self {
        Self { core, source, input, end, owed }
    }

    #[inline(always)]
    pub(crate) fn obey<F: Site>(&mut self, site: &mut F, exit: Exit<F>) -> Pause {
        match exit {
            Exit::Take(next) => self.take(site, next, Pause::Took),
            Exit::Deliver => self.take(site, F::HOME, Pause::Message),
            Exit::Yield(next) => self.take(site, next, Pause::Message),
            Exit::Again(next) => {
                *site = next;
                Pause::Again
            }
            Exit::Leap(next) => {
                *site = next;
                Pause::Leap
            }
            Exit::EndLine(next, tag) => {
                *site = next;
                Pause::EndLine(tag)
            }
            Exit::Tables => Pause::Tables,
            Exit::TablesAt(address) => {
                (*site, self.core.registers.state) = (F::TABLES, State(address));
                Pause::Tables
            }
            Exit::Decimal(symbol) => self.extend::<10>(symbol, false),
            Exit::Hexadecimal(symbol) => self.extend::<16>(symbol, false),
            Exit::Fraction(symbol) => self.extend::<10>(symbol, true),
        }
    }

    #[inline(always)]
    fn take<F>(&mut self, site: &mut F, next: F, pause: Pause) -> Pause {
        *site = next;
        self.skip(1);
        pause
    }

    /// Takes the line end that the input starts with, and writes the message's tag.
    #[inline(always)]
    pub(crate) fn end_line<F: Site>(&mut self, site: &mut F, tag: u32) -> bool {
        match *self.input {
            _ if self.input.first_chunk() == Some(b"\r\n") => {
                self.count_line(1, b'\r');
                self.line_feed(1);
                self.skip(2);
                *site = F::HOME;
            }
            [byte @ (b'\r' | b'\n'), ..] => {
                self.count_line(0, byte);
                self.skip(1);
                *site = if byte == b'\r' { F::AFTER_RETURN } else { F::HOME };
            }
            _ => return false,
        }
        self.set(0, tag as u8);
        true
    }

    /// Gives the checksums and any open stream the bytes that have been taken.
    #[inline(always)]
    pub(crate) fn catch_up(&mut self) {
        self.sum(0);
        self.give();
    }

    /// Lets the checksums catch up.
    #[inline(always)]
    fn sum(&mut self, ahead: usize) {
        let count = self.owed.to_checksums.len().wrapping_sub(self.input.len()).wrapping_add(ahead);
        if let Some((bytes @ [_, ..], rest)) = self.owed.to_checksums.split_at_checked(count)
            && S::OPCODES.has_checksums()
        {
            self.owed.to_checksums = rest;
            self.core.registers.sums = self.core.registers.sums.with_all::<S>(bytes);
            crc::add(self.source, self.core.memory.bytes_mut(), bytes);
        }
    }

    /// Settles the bytes before the start of a checksum, which only other kinds need to see.
    #[inline(always)]
    fn begin_sum(&mut self, ahead: usize) {
        if S::OPCODES.has_several_checksums() {
            self.sum(ahead);
        }
        self.owed.to_checksums = self.input.get(ahead..).unwrap_or_default();
    }

    #[inline(always)]
    fn here(&self, ahead: usize) -> u32 {
        let end = self.end.unwrap_or(self.core.registers.here());
        end.wrapping_sub(self.input.len() as u32).wrapping_add(ahead as u32)
    }

    #[inline(always)]
    pub(super) fn memory(&mut self) -> &mut [u8] {
        self.core.memory.bytes_mut()
    }

    /// The next `width` bytes, if the chunk has them.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn window(&self, width: usize) -> Option<Lookahead<'i>> {
        self.input.get(..width).map(Lookahead)
    }

    /// Whether a literal takes the byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_literal(&self, literal: u8, symbol: u8) -> bool {
        difference(self.source.program().ignores_case, literal.into(), symbol.into()) == 0
    }

    /// Takes bytes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn skip(&mut self, count: usize) {
        self.input = self.input.get(count..).unwrap_or_default();
    }

    /// Marks.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn mark(&mut self, ahead: usize) {
        self.core.registers.lines.mark = self.here(ahead);
    }

    /// The first byte of memory, for a line end that is to leave it as it is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn tag(&mut self) -> u32 {
        self.memory().first().map_or(0, |&tag| tag.into())
    }

    /// Runs a [`Set`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn set(&mut self, slot: Slot, value: u8) {
        effects::set(Set { slot, value }, self.memory());
    }

    /// Does the writing of a [`Place`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn place(&mut self, slot: Slot, index: u8, symbol: u8) {
        effects::place(Place { slot, index }, symbol, self.memory());
    }

    /// Runs the step at an address, which needs only memory and the byte.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn apply<const OPCODE: u8>(&mut self, address: Address, symbol: u8) -> bool {
        let program = self.source.program();
        let Some(window) = program.window(address.into()) else { return false };
        effects::apply::<S, OPCODE>(OPCODE, program.steps, window, symbol, self.memory()).is_ok()
    }

    /// Runs an [`Append`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn append(&mut self, step: Append) {
        effects::append_to(step, self.memory());
    }

    /// Starts a checksum.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open(&mut self, ahead: usize, checksum: Checksum) {
        self.begin_sum(ahead);
        self.core.registers.sums.open(checksum);
    }

    /// Runs the [`OpenCrc`] at an address.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn open_crc(&mut self, ahead: usize, address: Address, step: OpenCrc) {
        self.begin_sum(ahead);
        crc::open(step, address, self.source.program(), self.core.memory.bytes_mut());
    }

    /// Runs a [`CloseCrc`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn close_crc(&mut self, ahead: usize, step: CloseCrc) {
        self.sum(ahead);
        crc::close(step, self.source.program(), self.core.memory.bytes_mut());
    }

    /// Runs a [`Close`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn close(&mut self, ahead: usize, step: Close) {
        self.sum(ahead);
        effects::close(step, &self.core.registers.sums, self.core.memory.bytes_mut(), S::OPCODES);
    }

    /// Counts the line that a CR or an LF ends.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count_line(&mut self, ahead: usize, symbol: u8) {
        self.core.registers.count_line(self.here(ahead), symbol, S::OPCODES);
    }

    /// Notes that a byte is the LF of a CR LF.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn line_feed(&mut self, ahead: usize) {
        self.core.registers.take_line_feed(self.here(ahead), S::OPCODES);
    }

    /// Runs a [`SaveMark`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn save_mark(&mut self, ahead: usize, slot: Slot) {
        let (here, earlier) = (self.here(ahead), Some(self.source.program().earlier_mark));
        let spot = self.core.registers.lines.marked(here, self.core.memory.bytes(), earlier);
        spot.save(self.memory(), slot);
    }

    /// Runs a [`Limit`].
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn limit(&mut self, ahead: usize, step: Limit) {
        effects::limit(step, self.here(ahead), self.memory());
    }

    /// Runs the steps from the [`Peek`] at an address, if the chunk has the bytes that they look at.
    /// Gives 1 if they lead to `wanted`, and otherwise 0.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn look_ahead(&self, address: Address, wanted: Address) -> Option<u8> {
        let [_, later @ ..] = self.input else { return None };
        // This keeps the code out of `push`.
        later.first()?;
        Some((look_ahead(self.source, address.into(), later)? == wanted.into()).into())
    }

    /// The byte in a slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn byte(&mut self, slot: Slot) -> Option<u8> {
        self.memory().get(usize::from(slot)).copied()
    }

    /// The four-byte count in a slot.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count(&mut self, slot: Slot) -> u32 {
        effects::count(slot, self.memory())
    }
}
