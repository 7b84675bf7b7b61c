//! The input that a parser has been given, but has not yet accounted for.

use crate::run::place::Cursor;
use crate::run::watch::Stretch;
use gramlet::stuffing::{Meaning, Stuffing, Unstuffer};
use std::collections::VecDeque;

/// More than a trace shows of a stretch.
const START_BYTES: usize = 256;

/// How much of each end of a long stretch stays on the tape.
const END_BYTES: usize = 64 << 10;

/// How much text is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    Nothing,
    /// The start of each stretch.
    Starts,
    /// All of each token.
    Tokens,
}

pub struct Tape {
    keep: Keep,
    stuffing: Option<Stuffing>,
    bytes: VecDeque<u8>,
    /// At the first of them.
    head: Head,
    /// Where the middle of a long stretch has been cut out, and the head after that.
    cut: Option<(u64, Head)>,
    /// The offset after the last of them.
    end: u64,
}

#[derive(Clone, Copy)]
struct Head {
    cursor: Cursor,
    unstuffer: Unstuffer,
}

impl Head {
    /// Passes a byte on the wire, and gives the one that it stands for.
    fn pass(&mut self, byte: u8, stuffing: Option<Stuffing>) -> Option<u8> {
        self.cursor.pass(byte);
        let Some(stuffing) = stuffing else { return Some(byte) };
        let meaning;
        (meaning, self.unstuffer) = self.unstuffer.next(stuffing, byte);
        match meaning {
            Meaning::Byte(byte) | Meaning::Escaped(byte) => Some(byte),
            _ => None,
        }
    }
}

impl Tape {
    pub fn new(keep: Keep, stuffing: Option<Stuffing>) -> Self {
        let head = Head { cursor: Cursor::default(), unstuffer: Unstuffer::BETWEEN };
        Self { keep, stuffing, bytes: VecDeque::new(), head, cut: None, end: 0 }
    }

    pub fn end(&self) -> u64 {
        self.end
    }

    /// The offset near the end that has this low half.
    pub fn widen(&self, low: u32) -> u64 {
        self.end.saturating_add_signed(low.wrapping_sub(self.end as u32).cast_signed().into())
    }

    /// Adds input. All that is on the tape `is_waste` after an error.
    pub fn push(&mut self, piece: &[u8], is_waste: bool) {
        self.end += piece.len() as u64;
        if self.keep == Keep::Nothing {
            return;
        }
        if (is_waste || self.keep == Keep::Starts) && self.bytes.len() > 4 * END_BYTES {
            self.cut_middle();
        }
        self.bytes.extend(piece);
    }

    fn cut_middle(&mut self) {
        let (at, mut head) = self.cut.unwrap_or_else(|| {
            let mut head = self.head;
            self.bytes.range(..END_BYTES).for_each(|&byte| _ = head.pass(byte, self.stuffing));
            (head.cursor.position.offset, head)
        });
        let kept = (at - self.head.cursor.position.offset) as usize;
        let middle = self.bytes.drain(kept..self.bytes.len() - END_BYTES);
        middle.for_each(|byte| _ = head.pass(byte, self.stuffing));
        self.cut = Some((at, head));
    }

    /// Takes the input up to an offset, with any stuffing undone. Binary data ends no line.
    pub fn contents(&mut self, until: u64, is_binary: bool) -> Stretch {
        let mut cursor = self.head.cursor;
        let stretch = self.take(until, false);
        if is_binary {
            cursor.pass_data(stretch.length);
            self.head.cursor = cursor;
        }
        stretch
    }

    /// Takes the input up to an offset, as it was on the wire.
    pub fn wire(&mut self, until: u64) -> Stretch {
        self.take(until, true)
    }

    fn take(&mut self, until: u64, is_raw: bool) -> Stretch {
        if self.keep == Keep::Starts || self.stuffing.is_some() || self.cut.is_some() {
            return self.take_each(until, is_raw);
        }
        // Only a trace needs lines, or the text between tokens.
        let position = self.head.cursor.position;
        let length = until.saturating_sub(position.offset).min(self.bytes.len() as u64);
        let bytes = self.bytes.drain(..length as usize);
        self.head.cursor.pass_data(length);
        Stretch { position, length, text: if is_raw { Vec::new() } else { bytes.collect() } }
    }

    fn take_each(&mut self, until: u64, is_raw: bool) -> Stretch {
        let most = if self.keep == Keep::Tokens { usize::MAX } else { START_BYTES };
        let (position, mut text) = (self.head.cursor.position, Vec::new());
        loop {
            let offset = self.head.cursor.position.offset;
            // The parser counts the second half of an escape only after the token that it ends.
            if offset >= until && (is_raw || !self.head.unstuffer.is_in_escape()) {
                break;
            }
            if let Some((_, head)) = self.cut.take_if(|&mut (at, _)| at == offset) {
                self.head = head;
                continue;
            }
            let Some(byte) = self.bytes.pop_front() else { break };
            let contents = self.head.pass(byte, self.stuffing);
            text.extend(if is_raw { Some(byte) } else { contents }.filter(|_| text.len() < most));
        }
        Stretch { position, length: self.head.cursor.position.offset - position.offset, text }
    }
}
