//! Folded code, before it is written as Rust.

use super::number::Number;
use super::steps::Place;
use crate::scanner::Symbols;
use gramlet::Checksum;
use gramlet::fold::{Plain, Progress};
use gramlet::step::{self, Address, Slot};

/// Tests on the input, and what is done once they have all held. If one fails, nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    /// The tests, in order.
    pub tests: Vec<Test>,
    /// What follows them.
    pub tail: Tail,
}

/// The end of a [`Path`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tail {
    /// A choice of further paths by one byte.
    Branch(Position, Vec<(Symbols, Path)>),
    /// Actions, each at the byte that the machine would run it at, and where the last one leaves it.
    Leaf(Vec<(Position, Action)>, Position, End),
}

impl Path {
    /// How all its ways end.
    pub fn ends(&self) -> Vec<&End> {
        match &self.tail {
            Tail::Branch(_, arms) => arms.iter().flat_map(|(_, path)| path.ends()).collect(),
            Tail::Leaf(_, _, end) => vec![end],
        }
    }

    /// How many ways lead through it.
    pub fn ways(&self) -> usize {
        match &self.tail {
            Tail::Branch(_, arms) => arms.iter().map(|(_, path)| path.ways()).sum(),
            Tail::Leaf(actions, _, end) => end.ways(actions.len()),
        }
    }

    /// The places whose code it goes straight on to.
    pub fn jumps(&self) -> Vec<Place> {
        let jumps = self.ends().into_iter().flat_map(|end| match end {
            End::Again(_) | End::Choose(..) => end.places(),
            End::Count(_, _, next) => vec![*next],
            _ => Vec::new(),
        });
        jumps.collect()
    }
}

/// A byte at or after the current one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Whether it is counted from the end of the path's one number of varying length.
    pub is_after_number: bool,
    /// How far on it is.
    pub offset: usize,
}

impl Position {
    /// The position this many bytes later.
    pub fn plus(self, bytes: usize) -> Self {
        Self { offset: self.offset + bytes, ..self }
    }
}

/// A test that looks at nothing but the input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// A byte is one of these.
    Byte(Position, Symbols),
    /// A number is within its limits.
    Number {
        /// Where it starts.
        at: Position,
        /// Its step.
        number: Number,
        /// The most bytes that it has.
        room: usize,
        /// Whether the test also sees to it that no digit follows those.
        sees_end: bool,
    },
}

/// What a step does besides testing the current byte and taking it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Marks the byte that is this far on.
    Mark(usize),
    /// Writes a byte.
    Set(Slot, u8),
    /// Makes the byte the last of a buffer, at this index.
    Place(Slot, u8),
    /// Writes how far the byte, with these bits set, is above another.
    Distance(Slot, u8, u8),
    /// Writes which of these sets has the byte.
    Letter(Slot, Vec<Symbols>),
    /// Runs the step at an address, which needs only memory, and cannot fail.
    Apply(Address),
    /// The same, for one that can fail.
    Require(Address),
    /// Adds an element to a list.
    Append(step::Append),
    /// Starts a checksum.
    Open(Checksum),
    /// Writes one.
    Close(step::Close),
    /// Starts a CRC, with the step at an address.
    OpenCrc(Address, step::OpenCrc),
    /// Writes it.
    CloseCrc(step::CloseCrc),
    /// Counts the line that the byte ends.
    CountLine,
    /// Notes that the byte is the LF of a CR LF.
    LineFeed,
    /// Saves the latest mark.
    SaveMark(Slot),
    /// Notes where a region ends.
    Limit(step::Limit),
    /// Runs the `Push` at an address.
    Push(Address, step::Push),
    /// Opens a stream.
    OpenStream(u16),
    /// Ends a [stream](gramlet::fold::NO_STREAM), and tells the listener.
    Event(step::Event, u16),
    /// Starts a string in a buffer of this size.
    OpenString(Slot, u16),
    /// Adds the byte to a buffer of this size, or else leaves that to the step at an address.
    Keep(Address, Slot, u16),
    /// Starts a signed number, with this detail.
    BeginSigned(u8),
    /// Notes whether a number with this many places has ended in its point, if it has one.
    NotePoint(bool, u8),
    /// Notes whether a numeral has ended in its point.
    EndInPoint(bool),
    /// Uses up one of a signed number's places.
    UsePlace,
    /// Adds the byte to a numeral that has got this far.
    Collect(Slot, Progress),
    /// Keeps the value of a number so far.
    Accumulate(Value),
    /// Tests a number's value, and writes it.
    Store(Number, Value),
    /// Writes the value that a [`Test::Number`] has found.
    Write(Number),
}

impl Action {
    /// The address of its step, if it can fail.
    pub fn failing_step(&self) -> Option<Address> {
        match *self {
            Self::Require(address) | Self::Push(address, _) | Self::Keep(address, ..) => {
                Some(address)
            }
            Self::Store(number, _) => Some(number.address),
            _ => None,
        }
    }
}

/// The value of a number that is read byte by byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The current byte, as a digit in this base.
    First(u32),
    /// The value so far, with that digit on its end.
    Next(u32),
    /// The value so far.
    Whole,
    /// The same, with its sign and its places.
    Signed,
    /// Zero.
    Zero,
}

/// Where a path leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum End {
    /// Past the byte, to a place.
    Take(Place),
    /// To a place, at the same byte.
    Again(Place),
    /// Past the byte, and out with the message.
    Deliver,
    /// The same, and on to a place that is not home.
    Yield(Place),
    /// To an `EndLine` with this tag, which falls back on the place.
    EndLine(Place, u8),
    /// Into a number that starts at the byte.
    Number(Number),
    /// Past one more digit of the number that is being read.
    Digit(Digit),
    /// Back to a place past a byte of counted data, or on to another place at the last one.
    Count(Place, step::Bytes, Place),
    /// Through one of several lists of actions that cannot fail to its place, by a fact that the step at an address looks at.
    Choose(Address, Fact, Vec<Option<(Vec<Action>, Place)>>),
}

impl End {
    /// How many ways it can go after this many actions. A long run of those weighs as further ways.
    pub fn ways(&self, actions: usize) -> usize {
        actions / 8 + if let Self::Choose(_, _, arms) = self { arms.len() } else { 1 }
    }

    /// The places that it names.
    pub fn places(&self) -> Vec<Place> {
        match self {
            Self::Take(place)
            | Self::Again(place)
            | Self::Yield(place)
            | Self::EndLine(place, _) => vec![*place],
            Self::Count(place, _, next) => vec![*place, *next],
            Self::Choose(_, _, arms) => arms.iter().flatten().map(|(_, place)| *place).collect(),
            Self::Deliver | Self::Number(_) | Self::Digit(_) => Vec::new(),
        }
    }
}

/// A digit that keeps a number in its phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Digit {
    /// In base 10, before any point.
    Decimal,
    /// In base 16.
    Hexadecimal,
    /// After the point.
    Fraction,
}

/// A small number that depends on other input than the current byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The top of the stack, which is taken off.
    Top,
    /// The byte in a slot.
    Byte(Slot),
    /// 1 if the count in a slot is zero.
    IsExhausted(Slot),
    /// 1 if the last signed number ended in its point.
    EndedInPoint,
    /// 1 if the bytes after the current one lead from a `Peek` to this address.
    LeadsTo(Address),
}

/// A loop that takes input at the start of a leap, and leaves the machine where it is.
#[derive(Clone, Copy, Debug)]
pub enum Sweep {
    /// Over these bytes.
    Pass(Symbols),
    /// The same, by words.
    PassPlain(Plain),
    /// Into a buffer of this size.
    CopyPlain(Slot, u16, Plain),
    /// Into a buffer of this size, byte by byte.
    Copy(Slot, u16, Symbols),
    /// Over the digits of a signed number, which may be those of its fraction.
    Digits(bool),
    /// Over digits, into a numeral.
    Collect(Slot),
    /// Over counted data.
    Counted(step::Bytes),
}
