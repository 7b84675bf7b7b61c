//! Brings input to the machine, the bytes that were held back first, and turns its stops into
//! results.

use super::queue::Queue;
use super::{Parser, Waiting};
use crate::error::{Error, ErrorKind, Failure};
use crate::machine::lookahead::look_ahead;
use crate::machine::state::{Registers, State};
use crate::machine::{END_OF_INPUT, Flow, Machine, Symbol};
use crate::sprint::{self, Deliver, Stop};
use crate::step::{Opcode, Peek};
use crate::tables::{Memory, ProgramSource, Watchdog};

/// Offered to let the machine see only the bytes that are held.
const NO_SYMBOL: Symbol = END_OF_INPUT + 1;

impl<S: ProgramSource, M: Memory> Parser<S, M> {
    #[inline(always)]
    pub(super) fn queue(&mut self) -> Queue<'_> {
        Queue::of(self.source.program(), self.core.memory.bytes_mut())
    }

    #[inline(always)]
    fn machine(&mut self) -> Machine<'_, S, M> {
        Machine { core: &mut self.core, source: &self.source }
    }

    #[inline(always)]
    fn step(&mut self, symbol: Symbol) -> Flow {
        self.core.memory.count_step();
        cfg_select! {
            feature = "trace" => self.machine().traced_step(symbol),
            _ => self.machine().step(symbol),
        }
    }

    /// Gives the machine one symbol, after any that are held. Says what result that left, and
    /// whether the machine is done with the symbol. It may look at the `later` bytes, but takes none.
    #[inline(always)]
    pub(super) fn offer(&mut self, offered: &mut Symbol, later: &[u8]) -> (Waiting, bool) {
        loop {
            let held = self.queue().current();
            if held.is_none() && *offered == NO_SYMBOL && self.queue().exists() {
                return (Waiting::Nothing, false);
            }
            let mut symbol = held.map_or(*offered, Symbol::from);
            let flow = self.run_steps(&mut symbol);
            if !self.queue().exists() {
                // They are equal, and so need only one CPU register.
                *offered = symbol;
            }
            let (waiting, is_done) = match flow {
                Flow::Took => (Waiting::Nothing, self.took_current(symbol, held)),
                Flow::Peek if self.peeks_in_place(later) => (Waiting::Nothing, false),
                flow => self.respond(flow, symbol, held),
            };
            if is_done || waiting != Waiting::Nothing {
                return (waiting, is_done);
            }
        }
    }

    /// Finishes the looking ahead that a `Peek` has just begun, if the chunk has the bytes for that.
    /// Every form does so, and thus leaves the same input after a result.
    #[inline(always)]
    fn peeks_in_place(&mut self, later: &[u8]) -> bool {
        let state = self.core.registers.state;
        let may_look = S::OPCODES.has(Opcode::Peek) && !later.is_empty() && !self.is_holding();
        may_look
            && look_ahead(&self.source, state.0.wrapping_sub(Peek::SIZE as u32), later)
                .map(|address| self.core.registers.state = State(address))
                .is_some()
    }

    /// Runs steps until one does more than to leave the symbol to the next.
    #[inline(always)]
    fn run_steps(&mut self, symbol: &mut Symbol) -> Flow {
        loop {
            let is_stuck = self.watchdog.is_stuck(self.core.registers.here());
            match if is_stuck { Flow::Stuck } else { self.step(*symbol) } {
                // Most symbols need one step. If the optimiser saw that every step gets the same one,
                // it would work out all tests on it first, which triples the cost of a byte.
                Flow::Again => *symbol = core::hint::black_box(*symbol),
                flow => return flow,
            }
        }
    }

    /// As [`offer`](Self::offer), from the one copy of the machine that all but `push` share.
    #[inline(never)]
    pub(super) fn offer_apart(&mut self, mut symbol: Symbol, later: &[u8]) -> (Waiting, bool) {
        self.offer(&mut symbol, later)
    }

    /// Offers the machine bytes until it is between steps or a result waits, and says which does.
    #[inline(never)]
    pub(super) fn walk(&mut self, input: &mut &[u8]) -> Waiting {
        if self.has_result() {
            return self.waiting();
        }
        if input.is_empty() && !self.is_holding() {
            // Any input, even none, ends a run of calls of `finish`.
            self.set_waiting(Waiting::Nothing);
            return Waiting::Nothing;
        }
        loop {
            let (waiting, is_done) = self.offer_apart(
                input.first().map_or(NO_SYMBOL, |&byte| byte.into()),
                input.get(1..).unwrap_or_default(),
            );
            if is_done {
                input.split_off_first();
            }
            if waiting != Waiting::Nothing {
                // As in a sprint, a message takes the LF of its CR LF.
                if let (Waiting::Message, true, [b'\n', rest @ ..]) = (waiting, is_done, *input)
                    && self.core.registers.state.is_after_return()
                {
                    self.offer_apart(b'\n'.into(), &[]);
                    *input = rest;
                }
                self.set_waiting(waiting);
                return waiting;
            }
            if input.is_empty() || self.is_between_tokens() {
                return waiting;
            }
        }
    }

    #[inline(always)]
    fn is_between_tokens(&self) -> bool {
        self.source.program().window(self.core.registers.state.0).is_some() && !self.is_holding()
    }

    #[inline(always)]
    pub(super) fn is_holding(&self) -> bool {
        Queue::holds_bytes(self.source.program(), self.core.memory.bytes())
    }

    /// Moves past a symbol that the machine has taken, and says whether that was the one offered.
    #[inline(always)]
    fn took_current(&mut self, symbol: Symbol, held: Option<u8>) -> bool {
        self.core.took(symbol as u8, &self.source);
        if held.is_some() {
            self.queue().pop();
            if self.stuffing().is_some() {
                self.pass_held_gap();
            }
        }
        held.is_none()
    }

    /// Deals with a byte that a result kept the machine from taking.
    #[inline(always)]
    pub(super) fn put_aside(&mut self, byte: u8) {
        if self.queue().exists() {
            return self.queue().push(byte);
        }
        self.machine().drop_failed(byte.into());
        self.core.took(byte, &self.source);
    }

    /// Takes input until a result waits that `deliver` has not dealt with, and says whether one does.
    #[inline(always)]
    pub(crate) fn supply(&mut self, input: &mut &[u8], deliver: &mut impl Deliver<S, M>) -> bool {
        match self.stuffing() {
            Some(stuffing) => self.supply_frames(stuffing, input, |parser, contents| {
                parser.run_tables(contents, deliver)
            }),
            None => self.run_tables(input, deliver),
        }
    }

    /// As [`supply`](Self::supply), for bytes that the machine is to see as they are.
    #[inline(always)]
    fn run_tables(&mut self, input: &mut &[u8], deliver: &mut impl Deliver<S, M>) -> bool {
        loop {
            // A trace is to show every byte, and a sprint logs none.
            if !cfg!(feature = "trace")
                && !input.is_empty()
                && self.core.registers.state.suits_sprint()
                && !self.is_holding()
            {
                let machine = Machine { core: &mut self.core, source: &self.source };
                match sprint::run(machine, input, deliver) {
                    Stop::Spent => return false,
                    Stop::Declined => {
                        self.core.registers.state.note(Waiting::Message as u8);
                        return true;
                    }
                    Stop::Machine => {}
                }
            }
            core::hint::cold_path();
            // Only the copy has its address taken, so `input` can stay in CPU registers.
            let mut rest = *input;
            let waiting = self.walk(&mut rest);
            *input = rest;
            if waiting != Waiting::Nothing {
                return true;
            }
            if input.is_empty() && self.queue().current().is_none() {
                return false;
            }
        }
    }

    /// Gives `deliver` the result that waits, and says whether it was accepted.
    #[inline(always)]
    pub(super) fn hand_over(&mut self, deliver: &mut impl Deliver<S, M>) -> bool {
        let machine = Machine { core: &mut self.core, source: &self.source };
        sprint::hand_over(machine, deliver)
    }

    /// Does what the machine stopped for at a symbol. Gives what `offer` does.
    #[inline(always)]
    fn respond(&mut self, flow: Flow, symbol: Symbol, held: Option<u8>) -> (Waiting, bool) {
        let uses = |opcode| S::OPCODES.has(opcode);
        let mut is_done = symbol == END_OF_INPUT;
        if !matches!(flow, Flow::Peek | Flow::Rewind) {
            self.watchdog.count_result();
        }
        let kind = match flow {
            Flow::Message => return (Waiting::Message, self.took_current(symbol, held)),
            Flow::MessageBefore if uses(Opcode::Deliver) || uses(Opcode::Yield) => {
                return (Waiting::Message, is_done);
            }
            Flow::Halted => return (Waiting::Nothing, is_done),
            Flow::Peek if uses(Opcode::Peek) => {
                if held.is_none() {
                    self.queue().push(symbol as u8);
                }
                self.queue().peek();
                return (Waiting::Nothing, held.is_none());
            }
            Flow::Rewind if uses(Opcode::Rewind) => {
                self.queue().rewind();
                return (Waiting::Nothing, false);
            }
            Flow::Stuck if S::Watchdog::CAN_STOP => {
                is_done = self.took_current(symbol, held);
                ErrorKind::Syntax
            }
            Flow::RangeError => ErrorKind::Range,
            Flow::LengthError => ErrorKind::Length,
            Flow::ChecksumError => ErrorKind::Checksum,
            Flow::DepthError if uses(Opcode::Push) => ErrorKind::Depth,
            _ => ErrorKind::Syntax,
        };
        self.fail(kind, if symbol == END_OF_INPUT { b'\n' } else { symbol as u8 });
        (Waiting::Error, is_done)
    }

    /// Notes an error at the current step and a byte, and sends the machine to its recovery.
    #[inline(always)]
    pub(super) fn fail(&mut self, kind: ErrorKind, byte: u8) {
        self.core.memory.abort();
        self.core.registers.accumulator =
            Failure::new(self.core.registers.state.address(), kind, byte).0;
        self.core.registers.state = State::at(self.source.program().recovery);
    }

    /// The error that the machine has stopped at.
    #[inline(always)]
    pub(crate) fn error(&self) -> Error<S::Expectations> {
        error(&self.source, &self.core.registers, self.core.memory.bytes())
    }
}

/// The error that a machine with these registers has stopped at.
#[inline(always)]
pub fn error<S: ProgramSource>(
    source: &S,
    registers: &Registers,
    memory: &[u8],
) -> Error<S::Expectations> {
    let crosses_lines = S::OPCODES.has(Opcode::Newline) || S::OPCODES.has(Opcode::SaveMark);
    let earlier = crosses_lines.then_some(source.program().earlier_mark);
    let spot = registers.lines.marked(registers.here(), memory, earlier);
    let offset = registers.offset().wrapping_sub(registers.here().wrapping_sub(spot.offset).into());
    Error {
        failure: Failure(registers.accumulator),
        spot,
        offset_high: (offset >> 32) as u32,
        expectations: source.expectations(),
    }
}
