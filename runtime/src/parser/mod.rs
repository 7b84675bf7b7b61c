//! The parser that firmware holds.

pub mod driver;
mod folded;
pub mod frames;
mod lines;
pub mod queue;
pub mod stuffing;

use crate::error::Error;
use crate::fold::Site;
use crate::machine::END_OF_INPUT;
use crate::machine::state::{Core, Registers};
use crate::step::Address;
use crate::tables::{BuiltIn, Definition, Loaded, Memory, ProgramSource, Watchdog};
use crate::{LoadError, Tables, large};
use core::fmt;
use stuffing::Unstuffer;

/// A message, or the one error that stands for it.
pub type Outcome<'a, S> =
    Result<<S as ProgramSource>::Message<'a>, Error<<S as ProgramSource>::Expectations>>;

/// That a message is in memory, or the error that stands for it.
pub(crate) type Verdict<S> = Result<(), Error<<S as ProgramSource>::Expectations>>;

/// A parser: a plain value of fixed size that turns bytes into messages.
///
/// Generated code names its type, as `Parser`. Its results never depend on how the input is cut, or
/// on which methods bring it. A result borrows its text from the parser.
#[derive(Clone)]
#[repr(C)]
pub struct Parser<S: ProgramSource, M> {
    core: Core<M>,
    site: S::Site,
    source: S,
    watchdog: S::Watchdog,
}

/// What waits for the caller. It is the detail of a state between steps, which the next byte clears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Waiting {
    Nothing,
    Message,
    Error,
    /// `finish` has given the input's last result, and owes a `None`.
    Finished,
}

/// The size of a parser on built-in tables with this much memory, on any target.
pub const fn parser_size(memory_bytes: usize) -> usize {
    (size_of::<Registers>() + memory_bytes).next_multiple_of(align_of::<Registers>())
}

impl<D: Definition, const BYTES: usize> Parser<BuiltIn<D>, [u8; BYTES]> {
    /// A parser on the tables that the grammar was built with.
    pub const fn new() -> Self {
        Self::with(BuiltIn::TABLES, [0; BYTES])
    }

    /// A parser on another blob, which is read in place.
    ///
    /// The blob must be intact, fit the parser's memory, and keep every promise of the generated
    /// types. So spellings, aliases and narrower limits may differ, and variants and fields may
    /// not. Calling this links the validator and every step.
    pub fn with_tables(blob: &[u8]) -> Result<Parser<Loaded<'_, D>, D::SpareMemory>, LoadError> {
        Tables::load_for(blob, &D::SHAPES, D::SPARE_MEMORY.bytes().len()).map(Parser::loaded)
    }
}

impl<'t, D: Definition> Parser<Loaded<'t, D>, D::SpareMemory> {
    /// A parser on tables that were loaded for it.
    pub(crate) fn loaded(tables: Tables<'t>) -> Self {
        Self::with(Loaded(tables, BuiltIn::TABLES), D::SPARE_MEMORY).cleared()
    }
}

impl<D: Definition, const BYTES: usize> Default for Parser<BuiltIn<D>, [u8; BYTES]> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'t, M: Memory> Parser<Tables<'t>, M> {
    /// A parser on any blob, whose messages are [`Value`](crate::Value)s. It needs
    /// [`Tables::memory_bytes`] of memory.
    pub fn untyped(tables: Tables<'t>, memory: M) -> Result<Self, LoadError> {
        Ok(Self::with(tables.fitting(memory.bytes().len())?, memory).cleared())
    }
}

impl<S: ProgramSource, M: Memory> Parser<S, M> {
    pub(crate) const fn with(source: S, memory: M) -> Self {
        let core = Core { memory, registers: Registers::NEW };
        Self { core, site: S::Site::TABLES, source, watchdog: S::Watchdog::NEW }
    }

    pub(crate) fn parts(&mut self) -> (&S, &mut Core<M>) {
        (&self.source, &mut self.core)
    }

    fn cleared(mut self) -> Self {
        self.queue().clear();
        self.clear_frame_state();
        self
    }

    /// Takes one byte, and gives the result that it ends. If it ends two, the second waits for the
    /// next call.
    #[inline(always)]
    pub fn push(&mut self, byte: u8) -> Option<Outcome<'_, S>> {
        if S::Site::IS_FOLDED {
            let verdict = match self.stuffing() {
                Some(_) => self.push_stuffed(byte),
                None => self.push_folded(byte),
            }?;
            return verdict.map(|()| self.message()).transpose();
        }
        if self.stuffing().is_some() {
            let verdict = self.push_stuffed(byte)?;
            return Some(verdict.and_then(|()| self.outcome(Waiting::Message, self.error())));
        }
        let mut symbol = byte.into();
        // A loaded blob may have frames, whose copy of the machine is then linked anyway.
        let (waiting, is_done) = if S::Watchdog::CAN_STOP {
            self.offer_apart(symbol, &[])
        } else {
            self.offer(&mut symbol, &[])
        };
        if waiting == Waiting::Nothing {
            return None;
        }
        let error = self.error();
        if !is_done {
            self.put_aside(symbol as u8);
        }
        if waiting == Waiting::Message && !S::Watchdog::CAN_STOP {
            // Built-in tables keep their promises, so this is never `None`. Without a way to an
            // error, the caller's `match` fuses with the building of the message.
            return self.message().map(Ok);
        }
        Some(self.outcome(waiting, error))
    }

    /// Takes input up to the next result, and leaves the rest in `input`.
    #[inline(always)]
    pub fn feed(&mut self, input: &mut &[u8]) -> Option<Outcome<'_, S>> {
        let is_bare = self.stuffing().is_none();
        if S::Site::IS_FOLDED {
            let waiting = if is_bare { self.pull_folded(input) } else { self.pull_frame(input) };
            return match waiting {
                Waiting::Message => self.message().map(Ok),
                Waiting::Error => Some(Err(self.error())),
                _ => None,
            };
        }
        // A lone byte costs less in the machine than a sprint's start does.
        if let [byte] = **input
            && is_bare
            && !self.has_result()
        {
            let (waiting, is_done) = self.offer_apart(byte.into(), &[]);
            if is_done {
                *input = &[];
            }
            if waiting == Waiting::Nothing {
                return None;
            }
            self.set_waiting(waiting);
        }
        self.advance(input);
        self.take()
    }

    /// Takes all of the input, and gives each result to `handle`. This is the fastest way.
    #[inline]
    pub fn feed_with(&mut self, mut input: &[u8], mut handle: impl FnMut(Outcome<'_, S>)) {
        if S::Site::IS_FOLDED {
            self.supply_folded(input, |source, core, verdict| {
                let memory = core.memory.bytes();
                if large::is_large::<S>() {
                    return large::hand_over(source, memory, verdict, &mut handle);
                }
                handle(match verdict {
                    Err(error) => Err(error),
                    Ok(()) => {
                        let Some(message) = S::read(memory, source.value(memory)) else {
                            return true;
                        };
                        Ok(message)
                    }
                });
                true
            });
            return;
        }
        let deliver = &mut |source: &S, registers: &Registers, memory: &[u8], waiting: u8| {
            if large::is_large::<S>() {
                let is_error = waiting == Waiting::Error as u8;
                let verdict =
                    if is_error { Err(driver::error(source, registers, memory)) } else { Ok(()) };
                return large::hand_over(source, memory, verdict, &mut handle);
            }
            handle(if waiting == Waiting::Error as u8 {
                Err(driver::error(source, registers, memory))
            } else if let Some(message) = S::read(memory, source.value(memory)) {
                Ok(message)
            } else {
                // Only a loaded blob can lie about its values.
                return !S::Watchdog::CAN_STOP;
            });
            true
        };
        while self.supply(&mut input, deliver) {
            if !self.hand_over(deliver) && S::Watchdog::CAN_STOP {
                self.set_waiting(Waiting::Error);
                self.hand_over(deliver);
            }
        }
    }

    /// Takes input until a result waits, and says whether one does. [`take`](Self::take) gives it.
    ///
    /// This is `feed` in two halves, for a loop that returns its result. Until the result is taken,
    /// no more input is. Only `push`, which has nowhere to leave its byte, drops the result.
    pub fn advance(&mut self, input: &mut &[u8]) -> bool {
        if !S::Site::IS_FOLDED {
            return self.supply(input, &mut |_: &S, _: &Registers, _: &[u8], _| false);
        }
        match self.stuffing() {
            Some(stuffing) => self.supply_frames(stuffing, input, Self::advance_folded),
            None => self.advance_folded(input),
        }
    }

    /// Gives the result that [`advance`](Self::advance) stopped at, once.
    #[inline(always)]
    pub fn take(&mut self) -> Option<Outcome<'_, S>> {
        let (waiting, has_result) = (self.waiting(), self.has_result());
        self.set_waiting(Waiting::Nothing);
        if has_result {
            self.rejoin();
        }
        has_result.then(|| self.outcome(waiting, self.error()))
    }

    /// Ends the input, which stands in for a missing last terminator. Call it until it gives
    /// `None`; the parser is then as new.
    pub fn finish(&mut self) -> Option<Outcome<'_, S>> {
        let (waiting, error) = self.end_input()?;
        Some(self.outcome(waiting, error))
    }

    /// Does the work of `finish`, and leaves any message in memory.
    fn end_input(&mut self) -> Option<(Waiting, Error<S::Expectations>)> {
        if self.waiting() != Waiting::Nothing {
            let waiting = (self.waiting(), self.error());
            return self.take().map(|_| waiting);
        }
        let last_frame = self.stuffing().map(|stuffing| self.take_stuffed(stuffing.delimiter()));
        self.hand_to_tables();
        let (waiting, has_ended) = match last_frame {
            Some(waiting) => (waiting, true),
            None => self.offer_apart(END_OF_INPUT, &[]),
        };
        let error = self.error();
        if has_ended {
            self.core.registers = Registers::NEW;
            self.watchdog = S::Watchdog::NEW;
            self.queue().clear();
            self.clear_frame_state();
            if waiting != Waiting::Nothing {
                self.set_waiting(Waiting::Finished);
            }
        }
        (waiting != Waiting::Nothing).then_some((waiting, error))
    }

    /// Forgets a half-read message, as after a timeout. The next byte starts a new one.
    pub fn reset(&mut self) {
        self.restart_at_entry(0);
    }

    /// Drops the current message through its terminator, as after a UART overrun. Where messages
    /// frame themselves, the parser hunts for the next one.
    pub fn discard(&mut self) {
        self.restart_at(self.source.program().recovery, Unstuffer::DROPPING);
    }

    /// Picks the rule of the next message, and forgets a half-read one. Later messages follow the
    /// first rule again.
    pub fn enter(&mut self, rule: S::Entry) {
        self.restart_at_entry(rule.into());
    }

    /// Unlike home, an entry forgets the rule that the last message picked with `then`.
    #[inline(always)]
    fn restart_at_entry(&mut self, index: usize) {
        let program = self.source.program();
        let entry = program.entries.as_chunks().0.get(index);
        let address = entry.map_or(program.home, |&bytes| Address::from_le_bytes(bytes));
        self.restart_at(address, Unstuffer::BETWEEN);
    }

    /// Whether no message is under way.
    pub fn is_idle(&self) -> bool {
        if self.stuffing().is_some() {
            return self.unstuffer() == Unstuffer::BETWEEN;
        }
        let (state, idle) = (self.state(), self.source.program().idle.as_chunks().0);
        state.is_between_steps()
            && idle.contains(&state.address().to_le_bytes())
            && !self.is_holding()
    }

    fn restart_at(&mut self, address: Address, unstuffer: Unstuffer) {
        self.hand_to_tables();
        self.core.memory.abort();
        if self.stuffing().is_some() {
            self.leave_frame(unstuffer);
        }
        let dropped = self.queue().clear();
        self.core.registers.advance(dropped);
        self.core.registers.state =
            self.core.registers.state.between_steps(address, self.waiting() as u8);
    }

    #[inline(always)]
    fn waiting(&self) -> Waiting {
        let state = self.core.registers.state;
        match (state.is_between_steps(), state.detail()) {
            (true, 1) => Waiting::Message,
            (true, 2) => Waiting::Error,
            (true, 3) => Waiting::Finished,
            _ => Waiting::Nothing,
        }
    }

    #[inline(always)]
    fn set_waiting(&mut self, waiting: Waiting) {
        let state = self.core.registers.state;
        if state.is_between_steps() {
            self.core.registers.state = state.between_steps(state.address(), waiting as u8);
        }
    }

    #[inline(always)]
    fn has_result(&self) -> bool {
        matches!(self.waiting(), Waiting::Message | Waiting::Error)
    }

    /// The result that waits. A message is an error too if a loaded blob has lied about its values.
    #[inline(always)]
    fn outcome(&self, waiting: Waiting, error: Error<S::Expectations>) -> Outcome<'_, S> {
        match waiting {
            Waiting::Message => self.message().ok_or(error),
            _ => Err(error),
        }
    }

    #[inline(always)]
    fn message(&self) -> Option<S::Message<'_>> {
        let memory = self.core.memory.bytes();
        S::read(memory, self.source.value(memory))
    }
}

impl<S: ProgramSource, M> fmt::Debug for Parser<S, M> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Parser")
            .field("offset", &self.core.registers.offset())
            .finish_non_exhaustive()
    }
}
