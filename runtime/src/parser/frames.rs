//! Brings the contents of each stuffed frame to the machine, as a document.
//!
//! The machine counts one byte of input for each that it takes. A byte on the wire that it never
//! sees is a *gap*, and is counted here once the machine has taken the byte before it.
//!
//! A frame has at most one result. Its rest is dropped here, so the program's recovery never runs,
//! and only lends its words to an error in the stuffing.

use super::stuffing::{Meaning, Stuffing, Unstuffer};
use super::{Parser, Verdict, Waiting};
use crate::error::ErrorKind;
use crate::fold::Site;
use crate::machine::END_OF_INPUT;
use crate::machine::state::State;
use crate::memory;
use crate::tables::{Memory, ProgramSource};

/// The memory that frames take, after the queue.
pub const FRAME_STATE_SIZE: usize = 7;

// Where in that memory each part is.
const UNSTUFFER: usize = 0;
/// Whether the last byte was a delimiter whose line has yet to be counted. Counting it at once would
/// move the error that it may have shown.
const OWES_LINE: usize = 2;
/// A bit for each byte in the queue, which says that a gap follows it.
const GAPS: usize = 3;

/// How much of a chunk is decoded at a time, on the stack.
const WINDOW_SIZE: usize = 64;

impl<S: ProgramSource, M: Memory> Parser<S, M> {
    #[inline(always)]
    pub(super) fn stuffing(&self) -> Option<Stuffing> {
        self.source.program().stuffing
    }

    /// Takes input until a result waits, and says whether one does. `run` does the same for bytes
    /// of the contents.
    #[inline(always)]
    pub(super) fn supply_frames(
        &mut self,
        stuffing: Stuffing,
        input: &mut &[u8],
        mut run: impl FnMut(&mut Self, &mut &[u8]) -> bool,
    ) -> bool {
        if self.has_result() {
            return true;
        }
        self.forget_result();
        let mut window = [0; WINDOW_SIZE];
        while let Some((&byte, later)) = input.split_first() {
            let mut unstuffer = self.ready_unstuffer();
            let mut contents = unstuffer.fill(stuffing, input, &mut window);
            // A lone byte costs less in the machine than a sprint's start does.
            if contents.len() <= 1 {
                *input = later;
                let waiting = self.take_stuffed(byte);
                if waiting != Waiting::Nothing {
                    self.leave_waiting(waiting);
                    return true;
                }
                continue;
            }
            *input = input.get(contents.len()..).unwrap_or_default();
            self.set_unstuffer(unstuffer);
            if run(self, &mut contents) {
                self.drop_rest(contents.len());
                return true;
            }
        }
        false
    }

    /// Takes input up to the next result, and says what that is.
    pub(super) fn pull_frame(&mut self, input: &mut &[u8]) -> Waiting {
        let waiting = if self.advance(input) { self.waiting() } else { Waiting::Nothing };
        self.forget_result();
        waiting
    }

    /// As [`take_stuffed`](Self::take_stuffed), in place of any result that waits.
    #[inline(always)]
    pub(super) fn push_stuffed(&mut self, byte: u8) -> Option<Verdict<S>> {
        self.forget_result();
        let waiting = self.take_stuffed(byte);
        self.verdict(waiting)
    }

    /// Takes one byte from the wire, and says what result it ends.
    #[inline(never)]
    pub(super) fn take_stuffed(&mut self, byte: u8) -> Waiting {
        let Some(stuffing) = self.stuffing() else { return Waiting::Nothing };
        let before = self.ready_unstuffer();
        let (meaning, after) = before.next(stuffing, byte);
        self.set_unstuffer(after);
        let (contents, width) = match meaning {
            Meaning::Byte(contents) => (contents, 1),
            Meaning::Escaped(contents) => (contents, 2),
            Meaning::Escape => return Waiting::Nothing,
            Meaning::Overhead => return self.note_gap(),
            Meaning::End => return self.end_frame(),
            Meaning::QuietEnd => return self.pass_quiet_end(before),
            Meaning::Fault => return self.refuse_stuffing(before, after),
        };
        let waiting = self.take_contents(contents);
        if waiting != Waiting::Nothing {
            self.drop_rest(width);
        } else if width == 2 {
            self.note_gap();
        }
        waiting
    }

    /// The machine does this at its next byte, which may be far off.
    #[inline(always)]
    fn forget_result(&mut self) {
        if self.waiting() != Waiting::Nothing {
            self.set_waiting(Waiting::Nothing);
            self.rejoin();
        }
    }

    /// Forgets the frame under way, and goes on in this state.
    pub(super) fn leave_frame(&mut self, next: Unstuffer) {
        let escape = self.unstuffer().is_in_escape();
        self.drop_held();
        self.core.registers.advance(escape.into());
        self.set_unstuffer(next);
    }

    #[inline(always)]
    pub(super) fn clear_frame_state(&mut self) {
        if self.stuffing().is_some() {
            self.store(0, [0; FRAME_STATE_SIZE]);
        }
    }

    #[inline(always)]
    pub(super) fn unstuffer(&self) -> Unstuffer {
        Unstuffer::from_bytes(self.load(UNSTUFFER))
    }

    /// Counts any gap after the held byte that the machine has just taken.
    #[inline(always)]
    pub(super) fn pass_held_gap(&mut self) {
        let gaps = u32::from_le_bytes(self.load(GAPS));
        self.store(GAPS, (gaps >> 1).to_le_bytes());
        if gaps & 1 != 0 {
            self.pass_gap();
        }
    }

    /// The unstuffer, once the line of the frame before has been counted.
    #[inline(always)]
    fn ready_unstuffer(&mut self) -> Unstuffer {
        if self.load(OWES_LINE) != [0] {
            self.store(OWES_LINE, [0]);
            let here = self.core.registers.here();
            self.core.registers.lines.end_line(here.wrapping_sub(1), true);
        }
        self.unstuffer()
    }

    #[inline(always)]
    fn take_contents(&mut self, byte: u8) -> Waiting {
        if S::Site::IS_FOLDED
            && let Some(waiting) = self.take_byte(byte)
        {
            return waiting;
        }
        self.hand_to_tables();
        let (waiting, _) = self.offer_apart(byte.into(), &[]);
        self.rejoin();
        waiting
    }

    fn note_gap(&mut self) -> Waiting {
        match self.queue().length().checked_sub(1) {
            Some(last) => {
                let gaps = u32::from_le_bytes(self.load(GAPS));
                self.store(GAPS, (gaps | 1_u32.wrapping_shl(last.into())).to_le_bytes());
            }
            None => self.pass_gap(),
        }
        Waiting::Nothing
    }

    #[inline(always)]
    fn pass_gap(&mut self) {
        let registers = &mut self.core.registers;
        // A step may have marked the next token already.
        if registers.lines.mark == registers.here() {
            registers.lines.mark = registers.here().wrapping_add(1);
        }
        registers.advance(1);
    }

    /// How far the wire is ahead of the machine.
    #[inline(always)]
    fn backlog(&mut self) -> u32 {
        match self.queue().length() {
            0 => 0,
            held => u32::from(held) + u32::from_le_bytes(self.load(GAPS)).count_ones(),
        }
    }

    fn drop_held(&mut self) {
        let backlog = self.backlog();
        self.core.registers.advance(backlog as usize);
        self.queue().clear();
        self.store(GAPS, [0; 4]);
    }

    /// Drops the rest of a frame that has failed, starting with bytes that the machine did not take.
    fn drop_rest(&mut self, untaken: usize) {
        self.leave_frame(Unstuffer::DROPPING);
        self.core.registers.advance(untaken);
    }

    fn end_frame(&mut self) -> Waiting {
        let next = self.core.registers.here().wrapping_add(self.backlog()).wrapping_add(1);
        self.hand_to_tables();
        let (waiting, _) = self.offer_apart(END_OF_INPUT, &[]);
        self.drop_held();
        // The machine has taken the delimiter if that stood in for an `EOL`.
        if self.core.registers.here() == next {
            self.store(OWES_LINE, [(!self.core.registers.lines.is_line_start(next)).into()]);
        } else {
            self.pass_delimiter();
        }
        self.go_home();
        waiting
    }

    fn pass_quiet_end(&mut self, before: Unstuffer) -> Waiting {
        self.pass_delimiter();
        // The rule that `enter` has picked outlasts empty frames.
        if before == Unstuffer::DROPPING {
            self.go_home();
        }
        Waiting::Nothing
    }

    /// The error points at a bad escape, or at the delimiter that cuts a block short.
    #[cold]
    fn refuse_stuffing(&mut self, before: Unstuffer, after: Unstuffer) -> Waiting {
        self.hand_to_tables();
        self.drop_held();
        self.core.registers.lines.mark = self.core.registers.here();
        self.core.registers.state = State::at(self.source.program().recovery);
        self.fail(ErrorKind::Syntax, 0);
        self.core.registers.advance(before.is_in_escape().into());
        if after == Unstuffer::BETWEEN {
            self.pass_delimiter();
            self.go_home();
        } else {
            self.core.registers.advance(1);
        }
        Waiting::Error
    }

    #[inline(always)]
    fn pass_delimiter(&mut self) {
        self.core.registers.advance(1);
        self.store(OWES_LINE, [1]);
    }

    fn go_home(&mut self) {
        self.hand_to_tables();
        self.core.registers.state = State::at(self.source.program().home);
        self.rejoin();
    }

    #[inline(always)]
    fn set_unstuffer(&mut self, unstuffer: Unstuffer) {
        self.store(UNSTUFFER, unstuffer.to_bytes());
    }

    #[inline(always)]
    fn load<const N: usize>(&self, part: usize) -> [u8; N] {
        memory::read(self.core.memory.bytes(), self.source.program().queue_end() + part)
    }

    #[inline(always)]
    fn store<const N: usize>(&mut self, part: usize, bytes: [u8; N]) {
        let offset = self.source.program().queue_end() + part;
        memory::write(self.core.memory.bytes_mut(), offset, bytes);
    }
}
