//! Fetches each step and hands it its operands.

use super::state::{Phase, State};
use super::{END_OF_INPUT, Flow, Machine, Symbol, effects, ends_line};
use crate::Checksum;
use crate::decode::crc;
use crate::position::Spot;
use crate::step::*;
use crate::tables::{Memory, ProgramSource};

impl<S: ProgramSource, M: Memory> Machine<'_, S, M> {
    /// Runs one step.
    #[inline(always)]
    pub fn step(mut self, symbol: Symbol) -> Flow {
        let flow = self.reborrow().follow_up(symbol);
        if Self::uses(Opcode::OpenStream) && flow == Flow::Took {
            self.core.memory.give(&[symbol as u8]);
        }
        flow
    }

    /// Begins or resumes the step, and deals with its miss or its number.
    #[inline(always)]
    fn follow_up(mut self, symbol: Symbol) -> Flow {
        let flow = match self.program().window(self.state().0) {
            Some(window) => match self.reborrow().begin(symbol, window) {
                Flow::Miss => return self.branch(Token::read(window).otherwise, symbol),
                flow => flow,
            },
            None => self.reborrow().resume(symbol),
        };
        match flow {
            Flow::NumberBefore => self.store_number(Flow::Again),
            Flow::Number => self.store_number(Flow::Took),
            flow => flow,
        }
    }

    #[inline(always)]
    #[allow(clippy::manual_range_patterns, reason = "a range would be tested for first")]
    fn begin(mut self, symbol: Symbol, window: &Window) -> Flow {
        if Self::FAVOURS_LITERALS && self.program().is_literal(window[0], symbol) {
            return self.pass(1, Flow::Took);
        }
        dispatch!(window[0], window, S::OPCODES, {
            Token => {
                self.mark();
                self.fork(symbol, window)
            },
            Fork => self.fork(symbol, window),
            Row => {
                self.mark();
                self.row(symbol, window)
            },
            InnerRow => self.row(symbol, window),
            Jump(step) => self.jump(step.target, Flow::Again),
            Set(step) => {
                effects::set(step, self.memory());
                self.pass(Set::SIZE, Flow::Again)
            },
            EndLine => self.end_line(symbol, window),
            AtLineEnd => {
                self.mark();
                self.test(ends_line(symbol), AtLineEnd::SIZE)
            },
            LineEnd => self.line_end(symbol),
            Halt => if symbol == END_OF_INPUT { Flow::Halted } else { Flow::Miss },
            Take => self.pass(Take::SIZE, Flow::Took),
            Place(step) => {
                effects::place(step, symbol as u8, self.memory());
                self.pass(Place::SIZE, Flow::Took)
            },
            Decimal => self.begin_unsigned::<10>(Phase::Decimal, symbol),
            Hexadecimal => self.begin_unsigned::<16>(Phase::Hexadecimal, symbol),
            Signed => self.begin_signed(symbol, window),
            Long => self.begin_signed(symbol, window),
            Collect(step) => self.begin_collecting(step, symbol),
            Hop => {
                self.mark();
                self.hop(symbol, window)
            },
            InnerHop => self.hop(symbol, window),
            Quoted => self.begin_quoted(symbol, window),
            Member(step) => {
                let holds = self.program().set_has(step.set, symbol);
                self.test_in_form(window, holds)
            },
            CopyRun(step) => self.copy_run(step, symbol),
            Digits => self.begin_digits::<10>(Phase::Digits, symbol, window),
            HexadecimalDigits => self.begin_digits::<16>(Phase::HexadecimalDigits, symbol, window),
            Pair => self.begin_unsigned::<10>(Phase::Pair, symbol),
            Letter(step) => self.letter(step, symbol, window),
            Alphabet(step) => self.alphabet(step, symbol),
            OpenXor => self.open(Checksum::Xor8),
            OpenSum => self.open(Checksum::Sum8),
            OpenFletcher => self.open(Checksum::Fletcher8),
            Close(step) => {
                effects::close(step, &self.core.registers.sums, self.core.memory.bytes_mut(), S::OPCODES);
                self.pass(Close::SIZE, Flow::Again)
            },
            Range(step) => self.test_in_form(window, step.has(symbol)),
            Run(step) => self.pass_run(step, symbol),
            Mark => {
                self.mark();
                self.pass(Mark::SIZE, Flow::Again)
            },
            Newline => self.newline(symbol),
            AtEnd => self.test(symbol == END_OF_INPUT, AtEnd::SIZE),
            Deliver => self.deliver(Flow::MessageBefore),
            TakeAndDeliver(step) => self.take_and_deliver(step, symbol),
            Peek => self.pass(Peek::SIZE, Flow::Peek),
            Rewind => self.pass(Rewind::SIZE, Flow::Rewind),
            Unquote(step) => self.unquote(step, symbol),
            SaveMark(step) => {
                self.marked().save(self.memory(), step.slot);
                self.pass(SaveMark::SIZE, Flow::Again)
            },
            AfterPoint => {
                let holds = self.core.registers.ended_in_point;
                self.test(holds, AfterPoint::SIZE)
            },
            Exhausted(step) => {
                let holds = effects::count(step.count, self.memory()) == 0;
                self.test(holds, Exhausted::SIZE)
            },
            Bytes(step) => self.bytes(step, symbol),
            Limit(step) => self.limit(step),
            Drain(step) => self.drain(step, symbol),
            OpenCrc(step) => {
                crc::open(step, self.state().address(), self.program(), self.memory());
                self.pass(OpenCrc::SIZE, Flow::Again)
            },
            CloseCrc(step) => {
                crc::close(step, self.program(), self.memory());
                self.pass(CloseCrc::SIZE, Flow::Again)
            },
            Push(step) => self.push(step),
            Pop(step) => self.pop(step, symbol),
            Event(step) => self.event(step, symbol),
            OpenStream(step) => self.open_stream(step),
            Fan(step) => self.fan(step, symbol),
            Switch(step) => {
                let target = self.program().switch(self.state().0, step, self.memory());
                self.branch(target, symbol)
            },
            Yield(step) => {
                self.pass(Yield::SIZE, if step.takes != 0 { Flow::Message } else { Flow::MessageBefore })
            },
        } [
            Fits Append Count Equals Put Keep Utf8 Digit Integer Float Check Move Scale Bits Flag
            Spend Septet Multiply Trim
        ] opcode if S::OPCODES.is_large() => {
            self.effect(opcode, symbol, window)
        } literals => if window[0] < FIRST_OPCODE {
            self.other_literal(symbol, window[0])
        } else {
            self.effect(window[0], symbol, window)
        }, else Flow::SyntaxError)
    }

    /// Goes on with a step that has taken its first bytes.
    #[inline(always)]
    fn resume(mut self, symbol: Symbol) -> Flow {
        match self.state().phase() {
            Phase::Decimal if Self::uses(Opcode::Decimal) => self.unsigned::<10>(symbol),
            Phase::Hexadecimal if Self::uses(Opcode::Hexadecimal) => self.unsigned::<16>(symbol),
            Phase::Signed if S::OPCODES.has_signed() => self.signed(symbol),
            Phase::Collect if Self::uses(Opcode::Collect) => self.collect(symbol),
            Phase::Quoted if Self::uses(Opcode::Quoted) => self.quoted(symbol),
            Phase::Digits if Self::uses(Opcode::Digits) => self.digits::<10>(symbol),
            Phase::HexadecimalDigits if Self::uses(Opcode::HexadecimalDigits) => {
                self.digits::<16>(symbol)
            }
            Phase::Pair if Self::uses(Opcode::Pair) => self.pair(symbol),
            Phase::OutOfRange => Flow::RangeError,
            phase => self.between_steps(phase, symbol),
        }
    }

    /// Takes the LF of a CR LF. Any other symbol goes on to the step at the address.
    #[inline(always)]
    fn between_steps(mut self, phase: Phase, symbol: Symbol) -> Flow {
        *self.state() = State::at(self.state().address());
        if symbol != b'\n'.into() || phase != Phase::AfterReturn {
            return Flow::Again;
        }
        self.core.registers.take_line_feed(self.core.registers.here(), S::OPCODES);
        Flow::Took
    }

    #[inline(always)]
    fn open(self, checksum: Checksum) -> Flow {
        self.core.registers.sums.open(checksum);
        self.pass(OpenXor::SIZE, Flow::Again)
    }

    /// Runs a step that needs only memory. If it fails, the mark that it blames becomes the latest.
    #[inline(always)]
    fn effect(mut self, opcode: u8, symbol: Symbol, window: &Window) -> Flow {
        let program = self.program();
        match effects::apply::<S, { effects::ANY }>(
            opcode,
            program.steps,
            window,
            symbol as u8,
            self.memory(),
        ) {
            Ok(size) => self.pass(size, Flow::Again),
            Err(failure) => {
                if let Some(slot) = effects::blame(window).filter(|_| Self::uses(Opcode::SaveMark))
                {
                    let spot = Spot::load(self.memory(), slot);
                    self.core.registers.lines.mark = spot.offset;
                    spot.save(self.memory(), program.earlier_mark);
                }
                failure
            }
        }
    }
}
