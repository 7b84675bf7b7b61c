//! Brings input to folded code, and to the tables where that gives up.

use super::{Parser, Verdict, Waiting};
use crate::fold::{self, Exit, Owed, Pause, Runner, Site, fence};
use crate::machine::state::{Core, State};
use crate::step::Opcode;
use crate::tables::{Memory, ProgramSource};
use core::hint::{black_box, cold_path};

/// Up to this many bytes, `feed` takes them as `push` does, which costs less than starting on a chunk.
const MOST_TRICKLED: usize = 3;

/// The first byte and the rest of a chunk that is best taken byte by byte. A CR is left to the code
/// that takes its LF with it.
#[inline(always)]
fn trickle(input: &[u8]) -> Option<(u8, &[u8])> {
    let (&byte, rest) = input.split_first().filter(|_| input.len() <= MOST_TRICKLED)?;
    (rest.is_empty() || byte != b'\r').then_some((byte, rest))
}

impl<S: ProgramSource, M: Memory> Parser<S, M> {
    /// The machine's state, whichever form has it.
    #[inline(always)]
    pub(super) fn state(&self) -> State {
        let left = self.core.registers.state;
        if S::Site::IS_FOLDED { fold::state(self.site, left) } else { left }
    }

    /// Hands over to the tables.
    #[inline(always)]
    pub(super) fn hand_to_tables(&mut self) {
        (self.core.registers.state, self.site) = (self.state(), S::Site::TABLES);
    }

    /// Takes over from the tables if that can be done here, and says whether it has been.
    pub(super) fn rejoin(&mut self) -> bool {
        if S::Site::IS_FOLDED && !self.is_holding() {
            self.site = fold::site(self.core.registers.state);
        }
        self.site != S::Site::TABLES
    }

    /// Takes one byte, and says what result it ends.
    #[inline(always)]
    pub(super) fn push_folded(&mut self, byte: u8) -> Option<Verdict<S>> {
        match self.take_byte(byte) {
            Some(Waiting::Nothing) => None,
            Some(_) => Some(Ok(())),
            None => self.push_on_tables(byte),
        }
    }

    /// Takes one byte and says whether it ends a message, unless it needs the tables.
    #[inline(always)]
    pub(super) fn take_byte(&mut self, mut byte: u8) -> Option<Waiting> {
        let mut parser = self;
        let (mut site, here) = (parser.site, parser.core.registers.here());
        // This keeps the two loads together, as one instruction.
        fence();
        // The tables carry into the offset's high half.
        while let Some(end) = here.checked_add(1) {
            let input = [byte];
            let owed = &mut Owed::all(&input);
            let mut run = Runner::new(&mut parser.core, &parser.source, &input, Some(end), owed);
            let exit = site.pushed_byte(&mut run, byte);
            // The site that is in memory then stands, and need not be kept in a CPU register.
            if matches!(exit, Exit::Tables) {
                break;
            }
            let has_message = match run.obey(&mut site, exit) {
                Pause::Took => {
                    run.give();
                    parser.took_folded(site, byte, end);
                    return Some(Waiting::Nothing);
                }
                // This keeps the optimiser from making all tests on the byte first, and from working
                // out every address in memory.
                Pause::Again | Pause::Leap => {
                    parser.site = site;
                    (parser, byte) = (black_box(parser), black_box(byte));
                    continue;
                }
                Pause::EndLine(tag) => run.end_line(&mut site, tag),
                Pause::Message => true,
                Pause::Tables => false,
            };
            if !has_message {
                parser.site = site;
                break;
            }
            parser.took_folded(site, byte, end);
            fence();
            return Some(Waiting::Message);
        }
        cold_path();
        None
    }

    #[inline(always)]
    fn took_folded(&mut self, site: S::Site, byte: u8, end: u32) {
        self.core.sum(byte, &self.source);
        self.core.registers.set_here(end);
        self.site = site;
    }

    #[cold]
    #[inline(never)]
    pub(super) fn push_on_tables(&mut self, byte: u8) -> Option<Verdict<S>> {
        self.hand_to_tables();
        let (waiting, is_done) = self.offer_apart(byte.into(), &[]);
        let verdict = self.verdict(waiting);
        if !is_done {
            self.put_aside(byte);
        }
        self.rejoin();
        verdict
    }

    /// Takes input up to the next result, and says what that is.
    #[inline(always)]
    pub(super) fn pull_folded(&mut self, input: &mut &[u8]) -> Waiting {
        while let Some((byte, rest)) = trickle(input)
            && let Some(waiting) = self.take_byte(byte)
        {
            *input = rest;
            if waiting != Waiting::Nothing || rest.is_empty() {
                return waiting;
            }
        }
        let (waiting, left) = self.take_one_result(input);
        *input = input.get(input.len().wrapping_sub(left)..).unwrap_or_default();
        waiting
    }

    /// All callers share this copy of the folded code, and get its answer in CPU registers.
    #[inline(never)]
    fn take_one_result(&mut self, input: &[u8]) -> (Waiting, usize) {
        let (waiting, rest) = self.run_folded(input, |_, _, _| false);
        (waiting, rest.len())
    }

    /// Takes input until a result waits, and says whether one does.
    #[inline(always)]
    pub(super) fn advance_folded(&mut self, input: &mut &[u8]) -> bool {
        let waiting = self.pull_folded(input);
        if waiting != Waiting::Nothing {
            self.leave_waiting(waiting);
        }
        waiting != Waiting::Nothing
    }

    /// Keeps a result for `take`.
    #[inline(always)]
    pub(super) fn leave_waiting(&mut self, waiting: Waiting) {
        self.hand_to_tables();
        self.set_waiting(waiting);
    }

    /// Takes input until `deliver` declines a result.
    #[inline(always)]
    pub(crate) fn supply_folded(
        &mut self,
        mut input: &[u8],
        mut deliver: impl FnMut(&S, &mut Core<M>, Verdict<S>) -> bool,
    ) {
        if self.stuffing().is_none() {
            self.run_folded(input, deliver);
            return;
        }
        while let waiting = self.pull_frame(&mut input)
            && let Some(verdict) = self.verdict(waiting)
        {
            if !deliver(&self.source, &mut self.core, verdict) {
                return;
            }
        }
    }

    /// The same for bytes that the machine is to see as they are. Gives the result that was declined,
    /// and the rest of the input.
    #[inline(always)]
    fn run_folded<'i>(
        &mut self,
        input: &'i [u8],
        mut deliver: impl FnMut(&S, &mut Core<M>, Verdict<S>) -> bool,
    ) -> (Waiting, &'i [u8]) {
        let mut site = self.site;
        let owed = &mut Owed::all(input);
        if S::OPCODES.has_checksums() || S::OPCODES.has(Opcode::OpenStream) {
            // It is seldom used, and this keeps it out of CPU registers.
            black_box(&mut *owed);
        }
        let mut run = self.begin_run(input, owed);
        loop {
            let (waiting, verdict) = match take_message(&mut run, &mut site) {
                Pause::Message => (Waiting::Message, Ok(())),
                Pause::Tables => {
                    cold_path();
                    // Only the copy has its address taken, so the input can stay in CPU registers.
                    let mut rest = end_run(run);
                    // A fence holds only for memory that the optimiser has lost track of.
                    let waiting = black_box(&mut *self).supply_tables(site, &mut rest);
                    let verdict = self.verdict(waiting);
                    site = self.site;
                    *owed = Owed::all(rest);
                    run = self.begin_run(rest, owed);
                    match verdict {
                        Some(verdict) => (waiting, verdict),
                        None if run.input.is_empty() => return (waiting, &[]),
                        None => continue,
                    }
                }
                _ => {
                    run.catch_up();
                    self.site = site;
                    return (Waiting::Nothing, &[]);
                }
            };
            // With one call, `deliver` is inlined and its `match` fuses with the building of the message.
            if !deliver(run.source, run.core, verdict) {
                let rest = end_run(run);
                self.site = site;
                return (waiting, rest);
            }
        }
    }

    #[inline(always)]
    pub(super) fn verdict(&self, waiting: Waiting) -> Option<Verdict<S>> {
        match waiting {
            Waiting::Message => Some(Ok(())),
            Waiting::Error => Some(Err(self.error())),
            _ => None,
        }
    }

    /// Counts the whole chunk as taken, which is what most often happens.
    #[inline(always)]
    fn begin_run<'a, 'i>(
        &'a mut self,
        input: &'i [u8],
        owed: &'a mut Owed<'i>,
    ) -> Runner<'a, 'i, S, M> {
        self.core.registers.advance(input.len());
        Runner::new(&mut self.core, &self.source, input, None, owed)
    }

    /// Runs the tables until they have a result, the input ends, or folded code can take over.
    #[cold]
    #[inline(never)]
    fn supply_tables(&mut self, site: S::Site, input: &mut &[u8]) -> Waiting {
        self.site = site;
        self.hand_to_tables();
        // A new parser is all zeros, which as a site stands for the tables.
        if self.core.registers.state == State::at(0) && !input.is_empty() && !self.is_holding() {
            self.site = S::Site::START;
            return Waiting::Nothing;
        }
        loop {
            let waiting = self.walk(input);
            if waiting != Waiting::Nothing {
                self.set_waiting(Waiting::Nothing);
            }
            let is_spent = input.is_empty() && self.queue().current().is_none();
            if self.rejoin() || waiting != Waiting::Nothing || is_spent {
                return waiting;
            }
        }
    }
}

/// Gives back the bytes that a run has not taken.
#[inline(always)]
fn end_run<'i, S: ProgramSource, M: Memory>(mut run: Runner<'_, 'i, S, M>) -> &'i [u8] {
    run.catch_up();
    run.core.registers.retreat(run.input.len());
    run.input
}

/// Runs folded code to the end of a message or of the input, or until it needs the tables.
#[inline(always)]
fn take_message<S: ProgramSource, M: Memory>(run: &mut Runner<S, M>, site: &mut S::Site) -> Pause {
    let tag = 'leaps: loop {
        fence();
        let exit = site.leap(run);
        match run.obey(site, exit) {
            Pause::Took | Pause::Again => {}
            Pause::Leap => continue,
            Pause::EndLine(tag) => break tag,
            pause => return pause,
        }
        loop {
            fence();
            let Some(&symbol) = run.input.first() else { return Pause::Took };
            let exit = site.byte(run, symbol);
            match run.obey(site, exit) {
                Pause::Took if site.has_leap() => break,
                Pause::Took | Pause::Again => {}
                Pause::EndLine(tag) => break 'leaps tag,
                pause => return pause,
            }
        }
    };
    match run.end_line(site, tag) {
        true => Pause::Message,
        false if run.input.is_empty() => Pause::Took,
        false => Pause::Tables,
    }
}
