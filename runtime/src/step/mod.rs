//! The machine's instruction set, which the generator writes and the runtime reads.
//!
//! A program is a run of literal bytes and steps. A byte below 0x80 takes that byte of input or
//! fails, so keywords cost nothing but their letters. Any other byte is an opcode.
//!
//! A step looks at one byte of input, the *current* one, and goes on to the step after it unless it
//! says otherwise. A *test* that does not hold goes to its `otherwise`. To *mark* is to note that a
//! token starts at the current byte, which is where an error will point.
//!
//! A message is handed over at its last byte, so the steps that finish it run while that byte is
//! still current, and the step that takes the byte comes last.

pub(crate) mod bytes;
mod encoding;

pub(crate) use encoding::dispatch;
pub use encoding::{FIRST_OPCODE, WINDOW, Window};
use encoding::{Operand, steps};

/// A place in the program.
pub type Address = u16;

/// A place in the parser's memory.
pub type Slot = u16;

/// As an `otherwise`: fail with a syntax error.
pub const FAIL: Address = 0;

/// As an `otherwise`: take a blank and try this step again, or else fail.
pub const PASS_BLANK: Address = 1;

/// As a `blame`: an error points at the latest mark.
pub const LATEST_MARK: Slot = Slot::MAX;

/// As the `amount` of [`Spend`]: one.
pub const ONE_BYTE: Slot = Slot::MAX;

/// As the `slot` of [`Hop`]: write nothing, as no memory reaches this far.
pub const NO_SLOT: Slot = Slot::MAX;

/// As the `tag` of [`EndLine`]: write nothing.
pub const NO_TAG: u8 = u8::MAX;

/// The bytes that [`SaveMark`] writes.
pub const SAVED_MARK_SIZE: usize = 12;

/// The bytes that a running CRC takes. It stops when the [`Address`] that they start with is zeroed.
pub const CRC_SIZE: usize = size_of::<Address>() + size_of::<u32>();

/// The bytes that [`Limit`] writes. The offset is forgotten when the first of them is zeroed.
pub const LIMIT_SIZE: usize = 1 + size_of::<u32>();

/// The most bytes that a [`Letter`] chooses among.
pub const MOST_LETTERS: usize = 8;

/// As the `number` of an [`Event`]: only end the stream.
pub const SILENT: u16 = u16::MAX;

/// The class of each byte. No [`Fan`] of a program tells two bytes of one class apart.
pub type Classes = [u8; 256];

/// The most classes.
pub const MOST_CLASSES: usize = u32::BITS as usize;

/// Bits of the `form` of [`Range`] and [`Member`].
pub mod test_form {
    /// Mark first.
    pub const MARK: u8 = 1;
    /// Take the byte if the test holds.
    pub const TAKE: u8 = 2;
}

/// Bits of the `form` of the steps that read a whole number.
pub mod number_form {
    /// The number of digits, or of decimal places.
    pub const COUNT: u8 = 0x0f;
    /// Mark the token after the number, which can then be a bare literal.
    pub const MARK_NEXT: u8 = 0x10;
    /// A decimal point is admitted.
    pub const POINT: u8 = 0x40;
    /// The value takes four bytes and a [`WideLimits`](super::WideLimits) follows. Otherwise it
    /// takes one, and a low limit and a span of one byte each follow.
    pub const WIDE: u8 = 0x80;

    /// The size of the limits that follow a step of this form.
    pub const fn limits_size(form: u8) -> usize {
        if form & WIDE == 0 { 2 } else { size_of::<super::WideLimits>() }
    }
}

/// Bits of the `form` of [`Collect`], which say what a number may have.
pub mod numeral_form {
    /// A sign.
    pub const SIGN: u8 = 1;
    /// A decimal point.
    pub const POINT: u8 = 2;
    /// An exponent.
    pub const EXPONENT: u8 = 4;
}

/// How [`Check`] reads the bytes of a value.
pub mod value_form {
    /// As an unsigned integer.
    pub const UNSIGNED: u8 = 0;
    /// As two's complement.
    pub const SIGNED: u8 = 1;
    /// As a sign and a magnitude, which orders floats.
    pub const FLOAT: u8 = 2;
}

/// A low limit and a span, of four bytes each. They wrap, so they serve signed values too.
pub type WideLimits = [u32; 2];

// Steps that are used together stand together, which keeps a parser's jump table in one piece.
steps! {
    /// Puts `value` on the program's stack, which is emptied beforehand if `first`, and goes to
    /// `target`. Fails with a depth error if the stack is full.
    Push { target: Address, value: u8, first: u8 }
    /// Takes the top byte off the stack, and goes to the one of the `count` addresses that follow
    /// which it numbers. Its `otherwise` is always [`FAIL`].
    Pop { otherwise: Address, count: u8 }
    /// Ends any open stream, tells the [listener](crate::listener) of shifts and reductions unless
    /// `number` is [`SILENT`], and goes to `target`. The latest token's value is at `slot`. If
    /// `early`, that token's last byte is still current, and so belongs to the stream.
    Event { target: Address, number: u16, slot: Slot, early: u8 }
    /// Opens a stream: the listener gets each byte that is taken, up to the next [`Event`]. Then
    /// takes the byte, if `takes`.
    OpenStream { stream: u16, takes: u8 }
    /// Marks, and goes to the one of the `count` addresses that follow which the byte's
    /// [class](Classes) numbers. It takes the byte if `takers` has the bit of that class. The address
    /// [`FAIL`] fails, and [`PASS_BLANK`] takes the byte and tries again. The end of input goes to
    /// `otherwise`.
    Fan { otherwise: Address, takers: u32, count: u8 }
    /// Marks, and tests for the literal byte that follows.
    Token { otherwise: Address }
    /// Tests for the literal byte that follows.
    Fork { otherwise: Address }
    /// Marks, and then acts as [`InnerRow`].
    Row { otherwise: Address, low: u8, count: u8 }
    /// Goes to one of the `count` addresses that follow, chosen by how far the byte is above `low`.
    InnerRow { otherwise: Address, low: u8, count: u8 }
    /// Goes to `target`.
    Jump { target: Address }
    /// Writes `value`.
    Set { slot: Slot, value: u8 }
    /// Marks and tests for a line end or the end of input. Then writes `tag` to slot 0, takes the
    /// line end, and hands over the message.
    EndLine { otherwise: Address, tag: u8 }
    /// Marks, and tests for a line end or the end of input.
    AtLineEnd { otherwise: Address }
    /// Marks, and tests for a line end, which it takes: CR, LF or CR LF.
    LineEnd { otherwise: Address }
    /// Tests for the end of input, and stops there with no result.
    Halt { otherwise: Address }
    /// Takes the byte.
    Take {}
    /// Marks, tests for a digit, and reads an unsigned decimal number. Its limits follow.
    Decimal { otherwise: Address, slot: Slot, form: u8 }
    /// As [`Decimal`], in base 16.
    Hexadecimal { otherwise: Address, slot: Slot, form: u8 }
    /// As [`Decimal`], with an optional sign and perhaps decimal places.
    Signed { otherwise: Address, slot: Slot, form: u8 }
    /// Marks, tests for `quote`, and reads a string with JSON's escapes into a buffer of `max` bytes.
    Quoted { otherwise: Address, slot: Slot, max: u16, quote: u8 }
    /// Tests that the byte is in the 32-byte bit set at `set`.
    Member { otherwise: Address, form: u8, set: Address }
    /// As [`Run`], and adds each byte to a buffer of `max` bytes.
    CopyRun { set: Address, low: u8, span: u8, slot: Slot, max: u16 }
    /// Fails with a length error if the buffer of `room` bytes holds more than `max`.
    Fits { slot: Slot, room: u16, max: u16, blame: Slot }
    /// Copies `stride` bytes onto the end of a list, which is emptied beforehand if `first`.
    Append { from: Slot, stride: u16, list: Slot, capacity: u16, first: u8 }
    /// Adds one to a two-byte counter, and fails with a syntax error if that passes `most`.
    Count { slot: Slot, most: u16 }
    /// As [`Decimal`], with a fixed number of digits.
    Digits { otherwise: Address, slot: Slot, form: u8 }
    /// As [`Digits`], for two digits into one byte, of which times and dates are made. It always
    /// marks the token after it.
    Pair { otherwise: Address, slot: Slot, form: u8 }
    /// Marks, tests for one of the `count` literal bytes that follow, takes it, and writes which it
    /// is. Then marks again.
    Letter { otherwise: Address, slot: Slot, count: u8 }
    /// As [`Hexadecimal`], with a fixed number of digits.
    HexadecimalDigits { otherwise: Address, slot: Slot, form: u8 }
    /// Starts the exclusive or of the input at the current byte.
    OpenXor {}
    /// Starts the sum of the input at the current byte.
    OpenSum {}
    /// Starts Fletcher's checksum of the input at the current byte.
    OpenFletcher {}
    /// Writes a running [`Checksum`](crate::Checksum), less the current byte, as four bytes.
    Close { checksum: u8, slot: Slot }
    /// Fails with a checksum error unless the unsigned integer of `width` bytes equals `sum`'s.
    Equals { slot: Slot, width: u8, sum: Slot, blame: Slot }
    /// Tests that the byte is at most `span` above `low`.
    Range { otherwise: Address, form: u8, low: u8, span: u8 }
    /// Takes bytes while they are in `set`, whose widest range is `low` and `span`.
    Run { set: Address, low: u8, span: u8 }
    /// Marks.
    Mark {}
    /// Takes a CR or an LF that is part of a longer token, and counts the line.
    Newline {}
    /// Tests for the end of input.
    AtEnd { otherwise: Address }
    /// Hands over the message, which ended before the current byte.
    Deliver {}
    /// Takes the byte, which may be a `newline`, and hands over the message that it ends.
    TakeAndDeliver { newline: u8 }
    /// Holds the byte back and makes the one after it current.
    Peek {}
    /// Makes the first byte that is held back current again.
    Rewind {}
    /// Writes the byte.
    Put { slot: Slot }
    /// Adds the byte to a buffer of `max` bytes.
    Keep { slot: Slot, max: u16 }
    /// Adds what the byte of a quoted string stands for to a buffer of `max` bytes. The opening
    /// quote is `first`.
    Unquote { slot: Slot, max: u16, quote: u8, escapes: u8, first: u8 }
    /// Fails with a syntax error unless the buffer of `max` bytes holds UTF-8 or has overflowed.
    Utf8 { slot: Slot, max: u16 }
    /// Adds the byte to the numeral at `numeral`, which starts afresh if `first`. A `radix` of 0
    /// follows a prefix.
    Digit { numeral: Slot, radix: u8, first: u8 }
    /// Scales and rounds a numeral, tests it against the two `i128` limits at `limits`, and writes
    /// `width` bytes of it.
    Integer { numeral: Slot, places: u8, limits: Address, slot: Slot, width: u8 }
    /// Rounds a numeral to a float of `width` bytes, and writes it.
    Float { numeral: Slot, slot: Slot, width: u8 }
    /// Fails with a range error unless the value lies between the two `i128` limits at `limits`.
    Check { slot: Slot, width: u8, form: u8, limits: Address, blame: Slot }
    /// Copies `length` bytes.
    Move { from: Slot, to: Slot, length: u16 }
    /// Saves the latest mark, for a test that must wait until the alternative is known.
    SaveMark { slot: Slot }
    /// Tests that the last [`Signed`], [`Long`] or [`Collect`] ended in a decimal point.
    AfterPoint { otherwise: Address }
    /// Tests that the four-byte `count` is zero.
    Exhausted { otherwise: Address, count: Slot }
    /// Adds as many bytes as the four-byte `count` says to a buffer of `max` bytes, or to none if
    /// that is 0, and takes all but the last.
    Bytes { count: Slot, slot: Slot, max: u16 }
    /// Multiplies the four-byte `count` by `factor`, and adds the signed `addend`. A result that
    /// four bytes cannot hold becomes all ones.
    Scale { count: Slot, factor: u16, addend: u32 }
    /// Shifts the four bytes at `from` right, masks them, and writes `width` bytes of that.
    Bits { from: Slot, shift: u8, mask: u32, slot: Slot, width: u8 }
    /// Starts a CRC of the input at the current byte. Its register shifts right if it is `reflected`,
    /// and otherwise left. The other operands lie at the end that bits leave by.
    OpenCrc { polynomial: u32, initial: u32, reflected: u8 }
    /// Writes the CRC's register, less the current byte, shifted right and with `flip` flipped.
    CloseCrc { slot: Slot, shift: u8, flip: u32 }
    /// Fails with a syntax error unless the `tested` bits of a byte are as `wanted`. Then sets the
    /// `raised` ones.
    Flag { slot: Slot, tested: u8, wanted: u8, raised: u8 }
    /// Takes the four-byte `amount`, or [`ONE_BYTE`], off the four-byte `count`. Fails with a length
    /// error if that has too little left.
    Spend { count: Slot, amount: Slot }
    /// Adds the low seven bits of the byte to the top of a numeral, which starts afresh if `first`.
    /// With `zigzag`, the numeral's lowest bit becomes its sign at the last byte.
    Septet { numeral: Slot, first: u8, zigzag: u8 }
    /// Drops the blanks at the end of a buffer of `max` bytes, unless that has overflowed.
    Trim { slot: Slot, max: u16 }
    /// Multiplies a numeral by `factor`, and by ten to the signed `power`.
    Multiply { numeral: Slot, factor: u32, power: u8 }
    /// Goes to the one of the `count` addresses that follow which the byte in `slot` numbers.
    Switch { otherwise: Address, slot: Slot, count: u8 }
    /// Takes the byte if `takes`, and hands over the message. The next one starts at the step after
    /// this, and not at home.
    Yield { takes: u8 }
    /// As [`Signed`], for a value of eight bytes. Its low limit and its span, of eight bytes each,
    /// are at `limits`.
    Long { otherwise: Address, slot: Slot, form: u8, limits: Address }
    /// Marks, tests for the start of a decimal number of any size, and reads it into a numeral. It
    /// peeks past an `e`, which belongs to the number only if a digit follows.
    Collect { otherwise: Address, numeral: Slot, form: u8 }
    /// Marks, and then acts as [`InnerHop`].
    Hop { otherwise: Address, slot: Slot, value: u8, literal: u8, count: u8 }
    /// Tests for `literal`, takes it, writes `value`, and goes to the address that follows. Its
    /// `count` of addresses is always one.
    InnerHop { otherwise: Address, slot: Slot, value: u8, literal: u8, count: u8 }
    /// Takes the byte, and makes it the last of a buffer whose length takes one byte, at `index`.
    Place { slot: Slot, index: u8 }
    /// Marks, and sees how far the byte with the bits of `case` set is above `low`. Tests that
    /// `members` has the bit of that number, writes the number, and takes the byte. If it `passes`,
    /// it takes a space and tries again.
    Alphabet { otherwise: Address, slot: Slot, case: u8, low: u8, members: u32, passes: u8 }
    /// Notes in `limit` the offset that lies the four-byte `count` of bytes on: from the current
    /// byte, or from the next if `early`. That takes [`LIMIT_SIZE`] bytes.
    Limit { count: Slot, limit: Slot, early: u8 }
    /// Takes bytes up to the offset in `limit`, if one is noted, and then forgets that.
    Drain { limit: Slot }
}

impl Hop {
    /// Where the one in the window goes if its test holds.
    #[inline(always)]
    pub fn target(window: &Window) -> Address {
        Address::from_le_bytes([window[Self::SIZE], window[Self::SIZE + 1]])
    }
}

impl Alphabet {
    /// What it writes for a symbol, if its test holds.
    #[inline(always)]
    pub fn number(self, symbol: u32) -> Option<u8> {
        let number = (symbol | u32::from(self.case)).wrapping_sub(self.low.into());
        (self.members.checked_shr(number)? & 1 != 0).then_some(number as u8)
    }

    /// Whether it passes over the symbol.
    #[inline(always)]
    pub fn is_gap(self, symbol: u32) -> bool {
        symbol == b' '.into() && self.passes != 0
    }
}

impl Opcode {
    /// Whether its first operand is a place to go to: an `otherwise` or a `target`.
    pub fn branches(self) -> bool {
        use Opcode::*;
        self.has_limits()
            || matches!(self, Token | Fork | Row | InnerRow | Jump | EndLine | AtLineEnd | LineEnd)
            || matches!(
                self,
                Halt | Quoted | Letter | Member | Range | AtEnd | AfterPoint | Exhausted
            )
            || matches!(self, Push | Pop | Event | Fan | Switch | Long | Collect | Hop | InnerHop)
            || self == Alphabet
    }

    /// Whether its last operand counts addresses that follow it.
    pub fn has_row(self) -> bool {
        use Opcode::*;
        matches!(self, Row | InnerRow | Pop | Fan | Switch | Hop | InnerHop)
    }

    /// Whether it reads a whole number, so that limits follow it.
    pub fn has_limits(self) -> bool {
        use Opcode::*;
        matches!(self, Decimal | Hexadecimal | Signed | Digits | Pair | HexadecimalDigits)
    }
}

/// A set of opcodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Opcodes(pub u128);

impl Opcodes {
    /// Every opcode.
    pub const ALL: Self = Self(u128::MAX);

    /// The set of these opcodes.
    pub const fn of(mut opcodes: &[Opcode]) -> Self {
        let mut bits = 0;
        while let [opcode, rest @ ..] = opcodes {
            bits |= 1 << *opcode as u8;
            opcodes = rest;
        }
        Self(bits)
    }

    /// The opcode that a byte stands for, or all of these if it stands for none.
    pub(crate) const fn narrowed(self, byte: u8) -> Self {
        match Opcode::decode(byte) {
            Some(opcode) => Self::of(&[opcode]),
            None => self,
        }
    }

    /// Whether it starts checksums of several kinds. Only then do the bytes before a start matter.
    #[inline(always)]
    pub(crate) const fn has_several_checksums(self) -> bool {
        use Opcode::*;
        let kinds = const { Self::of(&[OpenXor, OpenSum, OpenFletcher, OpenCrc]) };
        (self.0 & kinds.0).count_ones() > 1
    }

    /// Whether it has steps that only a large program does, or one that runs several for each byte.
    /// Its machine and its sprint spend some hundreds of bytes more on speed.
    #[inline(always)]
    pub(crate) const fn is_large(self) -> bool {
        use Opcode::*;
        self.0 & const { Self::of(&[Long, Hop, InnerHop, Alphabet, Put, Bytes, Utf8, Peek]) }.0 != 0
    }

    /// Whether any step reads in the phase of signed numbers.
    #[inline(always)]
    pub(crate) const fn has_signed(self) -> bool {
        self.has(Opcode::Signed) || self.has(Opcode::Long)
    }

    /// Whether it reads any checksum.
    #[inline(always)]
    pub(crate) const fn has_checksums(self) -> bool {
        self.has(Opcode::Close) || self.has(Opcode::CloseCrc)
    }

    /// Whether the opcode is in the set.
    #[inline(always)]
    pub const fn has(self, opcode: Opcode) -> bool {
        self.0 >> opcode as u8 & 1 != 0
    }
}
