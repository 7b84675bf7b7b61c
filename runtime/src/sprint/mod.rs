//! Takes whole tokens from a chunk, for as long as nothing unusual happens.
//!
//! A sprint runs the same program as the [machine](crate::machine), on the same tests and effects.
//! It knows no errors and no escapes. At any of those, and at the chunk's end, it stops in a
//! state from which the machine can go on. Property tests hold the two equal.
//!
//! A [`Sprint`] lives in CPU registers only while all that borrows it is inlined, so no closure
//! captures one.

mod dispatch;
mod lines;
mod literals;
mod nesting;
mod numbers;
mod text;

pub use text::copy_while;

use crate::machine::state::{Core, Phase, Registers, State};
use crate::machine::{END_OF_INPUT, Machine, Symbol, is_blank};
use crate::step::*;
use crate::tables::{Memory, Program, ProgramSource};
use core::cell::Cell;
use core::hint::black_box;
use core::slice;

/// A run over one chunk. Its steps give `None` to stop.
struct Sprint<'a, 'i, S, M> {
    program: Program<'a>,
    registers: &'a mut Registers,
    memory: &'a mut M,
    address: u32,
    /// The current byte. Only a sprint that stops has none, and then this is [`END_OF_INPUT`].
    symbol: Symbol,
    chunk: &'i [u8],
    /// The bytes after the current one.
    later: slice::Iter<'i, u8>,
    /// The input that the checksums have yet to see.
    unsummed: &'a Cell<&'i [u8]>,
    /// The input from the first byte that an open stream has yet to be given.
    ungiven: &'a Cell<&'i [u8]>,
    source: &'a S,
}

/// What a sprint hands its results to.
pub trait Deliver<S, M> {
    /// Takes a result, or declines it. `waiting` is 0 for a message that the sprint has read, and
    /// otherwise the state's detail, which says what waits.
    fn deliver(&mut self, source: &S, registers: &Registers, memory: &mut M, waiting: u8) -> bool;
}

impl<S, M: Memory, F: FnMut(&S, &Registers, &[u8], u8) -> bool> Deliver<S, M> for F {
    #[inline(always)]
    fn deliver(&mut self, source: &S, registers: &Registers, memory: &mut M, waiting: u8) -> bool {
        self(source, registers, memory.bytes_mut(), waiting)
    }
}

/// Why a sprint stopped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    /// It took the whole chunk.
    Spent,
    /// A result was declined.
    Declined,
    /// The next byte needs the machine.
    Machine,
}

/// What comes after a step.
enum Next<'a> {
    /// The next step looks at the same symbol.
    Again,
    /// It looks at the byte after this one.
    Took,
    /// A literal took the symbol, and these bytes of the program follow it.
    Literals(&'a [u8; 8]),
    /// A value has ended, and this byte of the program is most often a literal that matches.
    Separator(&'a u8),
    /// The symbol was the last of a message.
    Message,
}

/// Runs until the machine is needed, or until `deliver` declines a result. Leaves the rest in
/// `input`.
#[inline(always)]
pub fn run<S: ProgramSource, M: Memory>(
    machine: Machine<'_, S, M>,
    input: &mut &[u8],
    deliver: &mut impl Deliver<S, M>,
) -> Stop {
    let Machine { core, source } = machine;
    // Until the sprint stops, the lines' offsets are addresses, so that a mark is one store.
    let origin = origin(&core.registers, input);
    core.registers.lines.shift(origin);
    let (stop, left) = take_chunk(core, source, input, deliver);
    core.registers.lines.shift(origin.wrapping_neg());
    let taken = input.len().wrapping_sub(left);
    core.registers.advance(taken);
    *input = if stop == Stop::Spent { &[] } else { input.get(taken..).unwrap_or_default() };
    stop
}

/// Delivers the result that waits in the state, and says whether it was accepted. Going through the
/// sprint leaves `deliver` one call, so that it is inlined there and its `match` fuses with the
/// building of the message.
#[inline(always)]
pub fn hand_over<S: ProgramSource, M: Memory>(
    machine: Machine<'_, S, M>,
    deliver: &mut impl Deliver<S, M>,
) -> bool {
    take_chunk(machine.core, machine.source, &[], deliver).0 != Stop::Declined
}

/// How far [`Sprint::here`] is ahead of the offset that it stands for.
#[inline(always)]
fn origin(registers: &Registers, chunk: &[u8]) -> u32 {
    (chunk.as_ptr().addr() as u32).wrapping_add(1).wrapping_sub(registers.here())
}

/// Says why it stopped, and how many bytes are left. As a function of its own, the loop has every
/// CPU register to itself.
#[inline(never)]
fn take_chunk<S: ProgramSource, M: Memory>(
    core: &mut Core<M>,
    source: &S,
    chunk: &[u8],
    deliver: &mut impl Deliver<S, M>,
) -> (Stop, usize) {
    let (Core { registers, memory }, program) = (core, source.program());
    let (unsummed, ungiven) = (&Cell::new(chunk), &Cell::new(chunk));
    // They are seldom used, and this keeps them out of CPU registers.
    if S::OPCODES.has_checksums() {
        black_box(unsummed);
    }
    if S::OPCODES.has(Opcode::OpenStream) {
        black_box(ungiven);
    }
    let mut sprint = Sprint {
        program,
        address: registers.state.0,
        registers,
        memory,
        chunk,
        symbol: END_OF_INPUT,
        later: chunk.iter(),
        unsummed,
        ungiven,
        source,
    };
    let is_declined = sprint.take_messages(deliver).is_some();
    sprint.registers.state = State(sprint.address);
    let (stop, left) = match is_declined {
        true => (Stop::Declined, sprint.later.len()),
        false if sprint.symbol == END_OF_INPUT => (Stop::Spent, 0),
        false => (Stop::Machine, sprint.later.len() + 1),
    };
    if S::OPCODES.has_checksums() {
        sprint.sum(unsummed.get().len().wrapping_sub(left));
    }
    if S::OPCODES.has(Opcode::OpenStream) {
        sprint.suspend_stream(left);
    }
    (stop, left)
}

impl<'a, S: ProgramSource, M: Memory> Sprint<'a, '_, S, M> {
    /// Gives `Some` if `deliver` declines a result.
    #[inline(always)]
    fn take_messages(&mut self, deliver: &mut impl Deliver<S, M>) -> Option<()> {
        loop {
            let waiting = match self.take() {
                Some(_) => self.take_message().map(|()| 0)?,
                None => self.take_waiting()?,
            };
            if !deliver.deliver(self.source, self.registers, self.memory, waiting) {
                return Some(());
            }
        }
    }

    /// Clears the detail of a state between steps, and gives it if there was one.
    #[inline(always)]
    fn take_waiting(&mut self) -> Option<u8> {
        core::hint::cold_path();
        let mut state = State(self.address);
        let waiting = Some(state.detail()).filter(|&detail| detail != 0)?;
        // Otherwise the cleared state is worked out before every message.
        state.toggle(black_box(waiting));
        self.address = state.0;
        Some(waiting)
    }

    /// Runs steps up to the last byte of a message.
    #[inline(always)]
    fn take_message(&mut self) -> Option<()> {
        self.begin_message();
        loop {
            match self.step()? {
                Next::Again => {}
                Next::Took => _ = self.take()?,
                Next::Literals(literals) => self.take_literals(literals)?,
                Next::Separator(&byte) if self.program.is_literal(byte, self.symbol) => {
                    self.take_and_pass(1)?;
                }
                Next::Separator(_) => {}
                Next::Message => return Some(()),
            }
        }
    }

    /// Makes the next byte current, if the chunk has one.
    #[inline(always)]
    fn take(&mut self) -> Option<Symbol> {
        let Some(&byte) = self.later.next() else {
            core::hint::cold_path();
            self.symbol = END_OF_INPUT;
            return None;
        };
        self.symbol = byte.into();
        Some(self.symbol)
    }

    /// The address after the current byte, which stands for its offset during the sprint.
    #[inline(always)]
    fn here(&self) -> u32 {
        self.later.as_slice().as_ptr().addr() as u32
    }

    /// The current byte's offset in the input.
    #[inline(always)]
    fn offset(&self) -> u32 {
        self.here().wrapping_sub(origin(self.registers, self.chunk))
    }

    /// How many bytes of a part of the chunk come before the current one.
    #[inline(always)]
    fn distance(&self, part: &[u8]) -> usize {
        let address = |bytes: &[u8]| bytes.as_ptr().addr();
        address(self.later.as_slice()).wrapping_sub(address(part)).wrapping_sub(1)
    }

    #[inline(always)]
    fn mark(&mut self) {
        self.registers.lines.mark = self.here();
    }

    /// Moves `size` bytes on in the program.
    #[inline(always)]
    fn pass(&mut self, size: usize, next: Next<'a>) -> Option<Next<'a>> {
        self.address = self.address.wrapping_add(size as u32);
        Some(next)
    }

    /// Takes the current byte, and moves `size` bytes on in the program.
    #[inline(always)]
    fn take_and_pass(&mut self, size: usize) -> Option<Next<'a>> {
        let next = self.pass(size, Next::Again);
        self.take().and(next)
    }

    #[inline(always)]
    fn jump(&mut self, target: Address) -> Option<Next<'a>> {
        self.address = target.into();
        Some(Next::Again)
    }

    /// Leaves the phase that a resumed step is still in.
    #[inline(always)]
    fn end_phase(&mut self) {
        self.address = State(self.address).address().into();
    }

    /// Stops in the middle of a step.
    #[inline(always)]
    fn suspend<T>(&mut self, phase: Phase, detail: u8) -> Option<T> {
        core::hint::cold_path();
        self.address = State::at(self.address as Address).within(phase, detail).0;
        None
    }

    /// Goes where the test or the row in the window says.
    #[inline(always)]
    fn go(&mut self, window: &Window, target: Address) -> Option<Next<'a>> {
        if target > PASS_BLANK {
            return self.jump(target);
        }
        core::hint::cold_path();
        // Working the address out anew lets the target have its CPU register.
        let start = self.program.steps.as_ptr().addr();
        self.address = black_box(window).as_ptr().addr().wrapping_sub(start) as u32;
        (target == PASS_BLANK && is_blank(self.symbol)).then_some(Next::Took)
    }

    #[inline(always)]
    fn miss(&mut self, window: &Window) -> Option<Next<'a>> {
        self.go(window, Token::read(window).otherwise)
    }

    #[inline(always)]
    fn mark_and_miss(&mut self, window: &Window) -> Option<Next<'a>> {
        self.mark();
        self.miss(window)
    }
}
