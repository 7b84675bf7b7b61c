//! SLIP and COBS, undone one byte at a time.

const SLIP_END: u8 = 0xC0;
const SLIP_ESCAPE: u8 = 0xDB;
const SLIP_ESCAPED_END: u8 = 0xDC;
const SLIP_ESCAPED_ESCAPE: u8 = 0xDD;

/// The code of a COBS block that is as long as one can be, and so stands for no zero.
const COBS_FULL_BLOCK: u8 = 0xFF;

/// A way to keep the byte that ends a frame out of its contents. Blobs hold these numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuffing {
    /// `messages rule in slip;`
    Slip = 1,
    /// `messages rule in cobs;`
    Cobs = 2,
}

impl Stuffing {
    /// The byte that ends a frame.
    #[inline(always)]
    pub(super) fn delimiter(self) -> u8 {
        match self {
            Self::Slip => SLIP_END,
            Self::Cobs => 0,
        }
    }
}

/// What a byte on the wire comes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    /// One byte of the contents.
    Byte(u8),
    /// The first half of an escape.
    Escape,
    /// The second half, and the byte that both stand for.
    Escaped(u8),
    /// Nothing: it is a code with no zero before it, or belongs to a frame that is dropped.
    Overhead,
    /// The end of a frame that has contents.
    End,
    /// The end of a frame that has none, or that is dropped.
    QuietEnd,
    /// No encoder writes it here.
    Fault,
}

/// How far a frame has been unstuffed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Unstuffer {
    stage: u8,
    /// The bytes that the COBS block has yet to bring.
    left: u8,
}

/// Stages are plain bytes, as they are kept in the parser's memory.
mod stage {
    pub const BETWEEN: u8 = 0;
    pub const READING: u8 = 1;
    pub const IN_ESCAPE: u8 = 2;
    pub const IN_FULL_BLOCK: u8 = 3;
    /// After a first COBS code of 1, which is all that an empty frame has.
    pub const EMPTY_SO_FAR: u8 = 4;
    pub const DROPPING: u8 = 5;
}

impl Unstuffer {
    /// Before a frame. All zero, like a new parser's memory.
    pub const BETWEEN: Self = Self { stage: stage::BETWEEN, left: 0 };
    /// In a frame whose rest is of no use.
    pub const DROPPING: Self = Self { stage: stage::DROPPING, left: 0 };

    #[inline(always)]
    pub(super) fn from_bytes([stage, left]: [u8; 2]) -> Self {
        Self { stage, left }
    }

    #[inline(always)]
    pub(super) fn to_bytes(self) -> [u8; 2] {
        [self.stage, self.left]
    }

    /// Whether the last byte was the first half of an escape.
    #[inline(always)]
    pub fn is_in_escape(self) -> bool {
        self.stage == stage::IN_ESCAPE
    }

    /// What the next byte means, and the state after it.
    #[inline(always)]
    pub fn next(self, stuffing: Stuffing, byte: u8) -> (Meaning, Self) {
        if byte == stuffing.delimiter() {
            return (self.ending(), Self::BETWEEN);
        }
        match stuffing {
            Stuffing::Slip => self.next_in_slip(byte),
            Stuffing::Cobs => self.next_in_cobs(byte),
        }
    }

    /// Decodes into `window` for as long as each byte stands for one, and gives what that wrote.
    #[inline(always)]
    pub fn fill<'w>(&mut self, stuffing: Stuffing, input: &[u8], window: &'w mut [u8]) -> &'w [u8] {
        let mut length = 0;
        while let (Some([byte, later @ ..]), Some([place, room @ ..])) =
            (input.get(length..), window.get_mut(length..))
            && let (Meaning::Byte(decoded), next) = self.next(stuffing, *byte)
        {
            (*place, *self) = (decoded, next);
            length += 1 + self.copy_plain(stuffing, later, room);
        }
        window.get(..length).unwrap_or_default()
    }

    /// After a byte of the contents, copies those that stand for themselves, and counts them.
    #[inline(always)]
    fn copy_plain(&mut self, stuffing: Stuffing, input: &[u8], room: &mut [u8]) -> usize {
        match stuffing {
            Stuffing::Slip => copy_until(input, room, |it| it == SLIP_END || it == SLIP_ESCAPE),
            Stuffing::Cobs => {
                let block = input.get(..self.left.into()).unwrap_or(input);
                let copied = copy_until(block, room, |it| it == 0);
                self.left = self.left.wrapping_sub(copied as u8);
                copied
            }
        }
    }

    #[inline(always)]
    fn ending(self) -> Meaning {
        match self.stage {
            stage::READING | stage::IN_FULL_BLOCK if self.left == 0 => Meaning::End,
            stage::BETWEEN | stage::EMPTY_SO_FAR | stage::DROPPING => Meaning::QuietEnd,
            _ => Meaning::Fault,
        }
    }

    #[inline(always)]
    fn next_in_slip(self, byte: u8) -> (Meaning, Self) {
        let (meaning, stage) = match (self.stage, byte) {
            (stage::BETWEEN | stage::READING, SLIP_ESCAPE) => (Meaning::Escape, stage::IN_ESCAPE),
            (stage::BETWEEN | stage::READING, _) => (Meaning::Byte(byte), stage::READING),
            (stage::IN_ESCAPE, SLIP_ESCAPED_END) => (Meaning::Escaped(SLIP_END), stage::READING),
            (stage::IN_ESCAPE, SLIP_ESCAPED_ESCAPE) => {
                (Meaning::Escaped(SLIP_ESCAPE), stage::READING)
            }
            (stage::IN_ESCAPE, _) => (Meaning::Fault, stage::DROPPING),
            _ => (Meaning::Overhead, stage::DROPPING),
        };
        (meaning, Self { stage, left: 0 })
    }

    /// A block's zero is known only at the code of the next, which therefore stands for it.
    #[inline(always)]
    fn next_in_cobs(self, byte: u8) -> (Meaning, Self) {
        if let Some(left) = self.left.checked_sub(1) {
            return (Meaning::Byte(byte), Self { left, ..self });
        }
        let meaning = match self.stage {
            stage::READING | stage::EMPTY_SO_FAR => Meaning::Byte(0),
            stage::DROPPING => return (Meaning::Overhead, self),
            _ => Meaning::Overhead,
        };
        let stage = match byte {
            COBS_FULL_BLOCK => stage::IN_FULL_BLOCK,
            1 if self.stage == stage::BETWEEN => stage::EMPTY_SO_FAR,
            _ => stage::READING,
        };
        (meaning, Self { stage, left: byte.wrapping_sub(1) })
    }
}

/// As a function of its own, the loop has every CPU register to itself.
#[inline(never)]
fn copy_until(input: &[u8], room: &mut [u8], stops: impl Fn(u8) -> bool) -> usize {
    let most = input.len().min(room.len());
    let copy = |(&byte, place): (&u8, &mut u8)| {
        *place = byte;
        stops(byte)
    };
    input.iter().zip(room).position(copy).unwrap_or(most)
}
