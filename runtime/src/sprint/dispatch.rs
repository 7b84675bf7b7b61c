//! Fetches each step and hands it its operands.

use super::lines::is_line_end;
use super::numbers::{is_digit, is_digit_or_minus, is_point_or_plus};
use super::{Next, Sprint};
use crate::Checksum;
use crate::decode::collect::Progress;
use crate::decode::crc;
use crate::machine::lookahead::look_ahead;
use crate::machine::numbers::signed;
use crate::machine::state::{Phase, State};
use crate::machine::{effects, long};
use crate::step::*;
use crate::tables::{Memory, ProgramSource, Watchdog};

/// Work that several steps share, as do a token that starts in this chunk and one that the last
/// chunk cut. They meet here, so that the code is in flash once.
pub(super) enum Reading {
    /// The literals of a `Token` or a `Fork`.
    Keyword,
    /// Not a line end, and so most often a blank.
    Gap,
    Decimal(u32),
    Hexadecimal(u32),
    /// A value so far, and the state's detail.
    Signed(u32, u8),
    Collect(Progress),
    Quoted,
}

impl<'a, S: ProgramSource, M: Memory> Sprint<'a, '_, S, M> {
    #[inline(always)]
    #[allow(clippy::manual_range_patterns, reason = "a range would be tested for first")]
    pub(super) fn step(&mut self) -> Option<Next<'a>> {
        let (window, reading) = 'reading: {
            let Some(window) = self.program.window(self.address) else {
                core::hint::cold_path();
                if State(self.address).is_after_return() {
                    return self.after_return();
                }
                break 'reading self.resume()?;
            };
            let symbol = self.symbol;
            return dispatch!(window[0], window, S::OPCODES, {
                Token => {
                    self.mark();
                    break 'reading (window, Reading::Keyword)
                },
                Fork => break 'reading (window, Reading::Keyword),
                Row => {
                    self.mark();
                    self.row(window)
                },
                InnerRow => self.row(window),
                Jump(step) => self.jump(step.target),
                Set(step) => {
                    effects::set(step, self.memory.bytes_mut());
                    self.pass(Set::SIZE, Next::Again)
                },
                EndLine(step) if is_line_end(symbol) => self.end_line(step),
                AtLineEnd if is_line_end(symbol) => {
                    self.mark();
                    self.pass(AtLineEnd::SIZE, Next::Again)
                },
                LineEnd if is_line_end(symbol) => self.line_end(),
                EndLine => break 'reading (window, Reading::Gap),
                AtLineEnd => break 'reading (window, Reading::Gap),
                LineEnd => self.mark_and_miss(window),
                AfterPoint if self.registers.ended_in_point => self.pass(AfterPoint::SIZE, Next::Again),
                AfterPoint => self.miss(window),
                Halt => self.miss(window),
                AtEnd => self.miss(window),
                Take => self.pass(Take::SIZE, Next::Took),
                Place(step) => {
                    effects::place(step, symbol as u8, self.memory.bytes_mut());
                    self.take_and_pass(Place::SIZE)
                },
                Decimal if is_digit::<10>(symbol) => {
                    let value = self.begin_unsigned::<10>(Phase::Decimal)?;
                    break 'reading (window, Reading::Decimal(value))
                },
                Hexadecimal if is_digit::<16>(symbol) => {
                    let value = self.begin_unsigned::<16>(Phase::Hexadecimal)?;
                    break 'reading (window, Reading::Hexadecimal(value))
                },
                Signed if is_digit_or_minus(symbol) => break 'reading self.begin_signed(window)?,
                Long if is_digit_or_minus(symbol) => break 'reading self.begin_signed(window)?,
                Signed if is_point_or_plus(symbol) => break 'reading self.begin_at_point(window)?,
                Long if is_point_or_plus(symbol) => break 'reading self.begin_at_point(window)?,
                Collect(step) => {
                    self.mark();
                    match Progress::new(step.form) {
                        progress if progress.after(symbol).is_none() => self.miss(window),
                        progress => break 'reading (window, Reading::Collect(progress)),
                    }
                },
                Hop => {
                    self.mark();
                    self.hop(window)
                },
                InnerHop => self.hop(window),
                Digits if is_digit::<10>(symbol) => self.digits::<10>(Phase::Digits, window),
                HexadecimalDigits(step) if is_digit::<16>(symbol) => match step.form {
                    2 if S::OPCODES.is_large() => self.pair::<16>(Phase::HexadecimalDigits, window),
                    _ => self.digits::<16>(Phase::HexadecimalDigits, window),
                },
                Pair if is_digit::<10>(symbol) => self.pair::<10>(Phase::Pair, window),
                Decimal => self.mark_and_miss(window),
                Hexadecimal => self.mark_and_miss(window),
                Signed => self.mark_and_miss(window),
                Long => self.mark_and_miss(window),
                Digits => self.mark_and_miss(window),
                HexadecimalDigits => self.mark_and_miss(window),
                Pair => self.mark_and_miss(window),
                Letter => self.letter(window),
                Alphabet => self.alphabet(window),
                Quoted if symbol == Quoted::read(window).quote.into() => {
                    self.begin_quoted(Quoted::read(window));
                    break 'reading (window, Reading::Quoted)
                },
                Quoted => self.mark_and_miss(window),
                Member => self.member(window),
                Range => self.range(window),
                CopyRun => self.copy_run(window),
                Run => self.pass_run(window),
                Bytes(step) => self.bytes(step),
                Exhausted(step) if !S::Watchdog::CAN_STOP => {
                    match effects::count(step.count, self.memory.bytes_mut()) {
                        0 => self.pass(Exhausted::SIZE, Next::Again),
                        _ => self.miss(window),
                    }
                },
                Limit(step) => {
                    effects::limit(step, self.offset(), self.memory.bytes_mut());
                    self.pass(Limit::SIZE, Next::Again)
                },
                Newline => self.newline(),
                Peek => {
                    core::hint::cold_path();
                    self.address = look_ahead(self.source, self.address, self.later.as_slice())?;
                    Some(Next::Again)
                },
                Push(step) => self.push(step),
                Pop(step) => self.pop(step, window),
                Event(step) => self.event(step),
                OpenStream(step) => self.open_stream(step),
                Fan(step) => self.fan(step),
                OpenXor => self.open(Checksum::Xor8),
                OpenSum => self.open(Checksum::Sum8),
                OpenFletcher => self.open(Checksum::Fletcher8),
                Close(step) => {
                    self.sum(self.summable());
                    effects::close(step, &self.registers.sums, self.memory.bytes_mut(), S::OPCODES);
                    self.pass(Close::SIZE, Next::Again)
                },
                OpenCrc(step) => {
                    self.begin_sum()?;
                    crc::open(step, self.address as Address, self.program, self.memory.bytes_mut());
                    self.pass(OpenCrc::SIZE, Next::Again)
                },
                CloseCrc(step) => {
                    self.sum(self.summable());
                    crc::close(step, self.program, self.memory.bytes_mut());
                    self.pass(CloseCrc::SIZE, Next::Again)
                },
                Mark => {
                    self.mark();
                    self.pass(Mark::SIZE, Next::Again)
                },
                TakeAndDeliver if !is_line_end(symbol) => {
                    self.address = self.program.home.into();
                    Some(Next::Message)
                },
                Switch(step) => self.go(window, self.program.switch(self.address, step, self.memory.bytes())),
                Yield if Yield::read(window).takes != 0 => self.pass(Yield::SIZE, Next::Message),
            } [
                Fits Append Count Equals Put Keep Utf8 Digit Integer Float Check Move Scale Bits Flag
                Spend Septet Multiply Trim
            ] opcode if true => {
                let (steps, memory) = (self.program.steps, self.memory.bytes_mut());
                let size = effects::apply::<S, { effects::ANY }>(opcode, steps, window, symbol as u8, memory);
                self.pass(size.ok()?, Next::Again)
            } literals => self.bare_literal(window), else None);
        };
        let value = match reading {
            Reading::Keyword => return self.fork(window),
            Reading::Gap => {
                self.mark();
                return self.branch(window, EndLine::read(window).otherwise);
            }
            Reading::Decimal(value) => self.whole::<10>(value, Phase::Decimal, 0)?,
            Reading::Hexadecimal(value) => self.whole::<16>(value, Phase::Hexadecimal, 0)?,
            Reading::Signed(value, detail) => {
                let (value, detail) = self.signed(value, detail, window)?;
                if long::is_long(window, S::OPCODES) {
                    return self.end_long(window, value, detail);
                }
                self.scale(value, detail)?
            }
            Reading::Collect(progress) => return self.collect(window, progress),
            Reading::Quoted => return self.quoted(window),
        };
        self.end_number(window, value)
    }

    /// Runs the row that most messages start with. For built-in tables, its operands are constants.
    #[inline(always)]
    pub(super) fn begin_message(&mut self) {
        let home = self.program.home.into();
        if let Some(window @ [Row::BYTE, ..]) = self.program.window(home)
            && self.address == home
            && let target = self.program.row_target(home, window, self.symbol)
            && target > PASS_BLANK
        {
            self.mark();
            self.address = target.into();
        }
    }

    /// Picks up the token that the last chunk cut, unless it needs the machine. The address keeps
    /// its phase until the token ends.
    #[inline(always)]
    fn resume(&mut self) -> Option<(&'a Window, Reading)> {
        let (state, value) = (State(self.address), self.registers.accumulator);
        let window = self.program.window(state.address().into())?;
        let (detail, uses) = (state.detail(), |opcode| S::OPCODES.has(opcode));
        let reading = match state.phase() {
            Phase::Decimal if uses(Opcode::Decimal) => Reading::Decimal(value),
            Phase::Hexadecimal if uses(Opcode::Hexadecimal) => Reading::Hexadecimal(value),
            Phase::Signed if S::OPCODES.has_signed() && signed::is_plain(value, detail) => {
                Reading::Signed(value, detail)
            }
            Phase::Collect if uses(Opcode::Collect) => Reading::Collect(Progress(detail)),
            Phase::Quoted if uses(Opcode::Quoted) && detail.is_ascii() => {
                self.resume_quoted(Quoted::read(window))?;
                Reading::Quoted
            }
            _ => return None,
        };
        Some((window, reading))
    }

    /// How many bytes before the current one the checksums have yet to see.
    #[inline(always)]
    fn summable(&self) -> usize {
        self.distance(self.unsummed.get())
    }

    /// Gives the checksums this many more bytes.
    #[inline(always)]
    pub(super) fn sum(&mut self, count: usize) {
        if let Some((bytes, rest)) = self.unsummed.get().split_at_checked(count) {
            self.unsummed.set(rest);
            self.registers.sums = self.registers.sums.with_all::<S>(bytes);
            crc::add(self.source, self.memory.bytes_mut(), bytes);
        }
    }

    /// Settles the bytes before the start of a checksum, which only other kinds need to see.
    #[inline(always)]
    fn begin_sum(&mut self) -> Option<()> {
        if S::OPCODES.has_several_checksums() {
            self.sum(self.summable());
        } else {
            let unsummed = self.unsummed.get();
            self.unsummed.set(unsummed.get(self.summable()..)?);
        }
        Some(())
    }

    #[inline(always)]
    fn open(&mut self, checksum: Checksum) -> Option<Next<'a>> {
        self.begin_sum()?;
        self.registers.sums.open(checksum);
        self.pass(OpenXor::SIZE, Next::Again)
    }
}
