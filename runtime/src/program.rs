//! A grammar as the machine runs it, and what its literals, rows and sets say of a symbol.

use crate::blob::Stuffing;
use crate::listener;
use crate::machine::Symbol;
use crate::memory::{self, Buffer};
use crate::step::*;
use serde::{Deserialize, Serialize};

/// Whether the processor loads unaligned words and finds their lowest set bit cheaply. Among Arm's
/// cores, those are the ones with atomics.
pub const HAS_FAST_WORDS: bool = cfg!(any(
    target_arch = "x86",
    target_arch = "x86_64",
    target_arch = "aarch64",
    all(target_arch = "arm", target_has_atomic = "32"),
));

/// The bits in which input differs from literals, a byte or a word of each. A program that ignores
/// case has no literal from 0x40 up but lower-case letters.
#[inline(always)]
pub fn difference(ignores_case: bool, literals: u32, input: u32) -> u32 {
    let case_bits = if ignores_case { (literals & 0x4040_4040) >> 1 } else { 0 };
    literals ^ (input | case_bits)
}

/// A grammar as the machine runs it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Program<'a> {
    /// The [steps](crate::step). The input starts at address 0.
    pub steps: &'a [u8],
    /// Where every later message starts.
    pub home: Address,
    /// Where the machine goes after an error.
    pub recovery: Address,
    /// Where each entry rule starts, as little-endian addresses.
    pub entries: &'a [u8],
    /// The addresses at which no message is under way.
    pub idle: &'a [u8],
    /// Where in memory a mark is kept when a line ends after it, if any step can cause that.
    pub earlier_mark: Slot,
    /// Where in memory bytes are held back.
    pub queue: Slot,
    /// The size of that place, which is 0 if no byte ever has to wait.
    pub queue_bytes: u8,
    /// Where among the steps the [`Classes`] are, if any step is a [`Fan`].
    pub classes: Address,
    /// Where in memory the stack is: its height, and then its frames.
    pub stack: Slot,
    /// The most frames.
    pub depth: u16,
    /// Where in memory the running CRC is, if any step starts one.
    pub crc: Option<Slot>,
    /// Whether the terminator is `EOL`. Otherwise a program with no queue reads one document.
    pub ends_at_lines: bool,
    /// Whether a literal letter takes either case.
    pub ignores_case: bool,
    /// Whether a literal space stands for a blank: a space or a tab, and a token of its own.
    pub has_blanks: bool,
    /// How messages are wrapped on the wire. A blob holds this after all else.
    #[serde(skip)]
    pub stuffing: Option<Stuffing>,
}

impl<'a> Program<'a> {
    /// Where each entry rule starts.
    pub fn entry_addresses(&self) -> impl Iterator<Item = Address> + use<'a> {
        self.entries.as_chunks().0.iter().map(|&bytes| Address::from_le_bytes(bytes))
    }

    /// Where in memory the queue ends. The state of a stuffed frame starts there.
    #[inline(always)]
    pub(crate) fn queue_end(&self) -> usize {
        usize::from(self.queue) + usize::from(self.queue_bytes)
    }

    /// The step at an address.
    #[inline(always)]
    pub fn window(&self, address: u32) -> Option<&'a Window> {
        memory::chunk(self.steps, address.try_into().ok()?)
    }

    #[inline(always)]
    pub(crate) fn difference(&self, literals: u32, input: u32) -> u32 {
        difference(self.ignores_case, literals, input)
    }

    /// Whether a byte of the program is a literal that takes the symbol, and not a tab for a blank.
    #[inline(always)]
    pub fn is_literal(&self, byte: u8, symbol: Symbol) -> bool {
        self.difference(byte.cast_signed() as u32, symbol) == 0
    }

    /// Whether a literal byte takes the symbol.
    #[inline(always)]
    pub(crate) fn matches(&self, literal: u8, symbol: Symbol) -> bool {
        self.difference(literal.into(), symbol) == 0
            || symbol == b'\t'.into() && self.is_blank(literal)
    }

    #[inline(always)]
    pub(crate) fn is_blank(&self, literal: u8) -> bool {
        self.has_blanks && literal == b' '
    }

    /// Where the row at an address, whose window this is, sends the symbol.
    #[inline(always)]
    pub fn row_target(&self, address: u32, window: &Window, symbol: Symbol) -> Address {
        let row = Row::read(window);
        let column = symbol.wrapping_sub(row.low.into());
        self.entry(address, Row::SIZE, row.count, column).unwrap_or(row.otherwise)
    }

    /// One of the `count` addresses that follow the step of `size` bytes at an address.
    #[inline(always)]
    pub fn entry(&self, address: u32, size: usize, count: u8, index: u32) -> Option<Address> {
        if index >= count.into() {
            return None;
        }
        Some(self.target(address, size, index))
    }

    #[inline(always)]
    fn target(&self, address: u32, size: usize, index: u32) -> Address {
        let window = self.window(address.wrapping_add(2 * index));
        window.map_or(FAIL, |window| Address::from_le_bytes(memory::read(window, size)))
    }

    /// Where the `Fan` at an address sends a byte, and whether it takes that on the way.
    #[inline(always)]
    pub fn fan(&self, address: u32, step: Fan, byte: u8) -> (Address, bool) {
        let classes: Option<&Classes> = memory::chunk(self.steps, self.classes.into());
        let class = classes.map_or(0, |classes| classes[usize::from(byte)]).into();
        (self.target(address, Fan::SIZE, class), step.takers.rotate_right(class) & 1 != 0)
    }

    #[inline(always)]
    pub(crate) fn stack(&self, memory: &[u8]) -> Buffer {
        Buffer::new(memory, self.stack, self.depth)
    }

    /// Does the work of a `Push`, and says whether the stack had room.
    #[inline(always)]
    pub(crate) fn push(&self, step: Push, memory: &mut [u8]) -> bool {
        let stack = self.stack(memory);
        let height = if step.first == 0 { stack.length(memory) } else { 0 };
        let Some(place) = stack.room(memory).and_then(|frames| frames.get_mut(height)) else {
            return false;
        };
        *place = step.value;
        stack.set_length(memory, height + 1);
        true
    }

    /// Where the `Pop` at an address goes, which takes the top off the stack.
    #[inline(always)]
    pub(crate) fn pop(&self, address: u32, step: Pop, memory: &mut [u8]) -> Address {
        let top = self.stack(memory).pop(memory);
        top.and_then(|top| self.entry(address, Pop::SIZE, step.count, top.into())).unwrap_or(FAIL)
    }

    /// Where the `Switch` at an address goes.
    #[inline(always)]
    pub(crate) fn switch(&self, address: u32, step: Switch, memory: &[u8]) -> Address {
        let index = memory::read_unsigned(memory, step.slot, 1);
        self.entry(address, Switch::SIZE, step.count, index).unwrap_or(step.otherwise)
    }

    /// Which of the literals of the `Letter` in the window takes the symbol.
    #[inline(always)]
    pub(crate) fn letter(&self, window: &Window, symbol: Symbol) -> Option<u8> {
        let [first, others @ ..] = memory::chunk::<MOST_LETTERS>(window, Letter::SIZE)?;
        let index = match self.is_literal(*first, symbol) {
            true => 0,
            false => 1 + others.iter().position(|&letter| self.is_literal(letter, symbol))? as u8,
        };
        (index < Letter::read(window).count).then_some(index)
    }

    /// Whether the bit set at an address has the symbol.
    #[inline(always)]
    pub fn set_has(&self, set: Address, symbol: Symbol) -> bool {
        let bits = memory::chunk::<32>(self.steps, set.into());
        bits.and_then(|bits| bits.get(symbol as usize >> 3))
            .is_some_and(|byte| byte >> (symbol & 7) & 1 != 0)
    }

    #[inline(always)]
    pub(crate) fn run_has(&self, run: Run, symbol: Symbol) -> bool {
        run.spans(symbol) || self.set_has(run.set, symbol)
    }
}

impl Range {
    /// Whether its test holds for the symbol.
    #[inline(always)]
    pub fn has(self, symbol: Symbol) -> bool {
        symbol.wrapping_sub(self.low.into()) <= self.span.into()
    }
}

impl Run {
    /// Whether its widest range has the symbol.
    #[inline(always)]
    pub(crate) fn spans(self, symbol: Symbol) -> bool {
        symbol.wrapping_sub(self.low.into()) <= self.span.into()
    }
}

impl From<CopyRun> for Run {
    #[inline(always)]
    fn from(CopyRun { set, low, span, .. }: CopyRun) -> Self {
        Self { set, low, span }
    }
}

impl Event {
    /// What it reports of a token that runs from `mark` up to the current byte, at `here`.
    #[inline(always)]
    pub(crate) fn report(self, mark: u32, here: u32) -> listener::Event {
        let length = here.wrapping_sub(mark).wrapping_add(self.early.into());
        listener::Event { number: self.number, slot: self.slot.into(), start: mark, length }
    }
}
