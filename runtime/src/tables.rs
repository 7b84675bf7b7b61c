//! Where a parser's program comes from: built into the firmware, or loaded from a blob.

use crate::Tables;
pub use crate::decode::crc::CrcTable;
use crate::expected::Expectations;
use crate::fold::Site;
use crate::listener::Event;
pub use crate::program::Program;
use crate::step::Opcodes;
use crate::value::{Direct, Shapes, Source, Value};
use core::marker::PhantomData;

/// What generated code tells the runtime about its grammar.
pub trait Definition: 'static {
    /// The generated type of a message.
    type Message<'a>;
    /// The generated list of entry rules.
    type Entry: Into<usize>;
    /// The memory of a parser that runs a loaded blob.
    type SpareMemory: Memory;
    /// Its folded code, or `()`.
    type Site: Site;

    /// The built-in blob.
    const TABLES: &'static [u8];
    /// The built-in program.
    const PROGRAM: Program<'static>;
    /// The steps that it uses. No others are linked.
    const OPCODES: Opcodes;
    /// The table for its CRCs, if they all have the same.
    const CRC_TABLE: Option<&'static CrcTable> = None;
    /// What its steps expect.
    const EXPECTATIONS: &'static [u8];
    /// The promises of the generated types.
    const SHAPES: Shapes<'static>;
    /// Spare memory before any input.
    const SPARE_MEMORY: Self::SpareMemory;

    /// Builds the message that the machine has left in memory.
    fn read<'a>(source: impl Source<'a>) -> Option<Self::Message<'a>>;

    /// As [`read`](Self::read), but it may leave lists empty for [`fill`](Self::fill).
    #[inline(always)]
    fn outline<'a>(source: impl Source<'a>) -> Option<Self::Message<'a>> {
        Self::read(source)
    }

    /// Completes an outline where it lies, which saves copying the room of its lists.
    #[inline(always)]
    fn fill<'a>(_source: impl Source<'a>, _message: &mut Self::Message<'a>) -> Option<()> {
        Some(())
    }
}

/// Bytes that a parser keeps its values in.
pub trait Memory {
    /// Whether `report` is short enough to be inlined for an event that is not a constant.
    const HAS_SHORT_EVENTS: bool = true;

    /// The bytes.
    fn bytes(&self) -> &[u8];

    /// The bytes, to write to.
    fn bytes_mut(&mut self) -> &mut [u8];

    /// Runs an `Event` step. Plain bytes have nobody to tell.
    #[inline(always)]
    fn report(&mut self, _event: Event) {}

    /// Opens a stream, or ends the one that is open.
    #[inline(always)]
    fn set_stream(&mut self, _stream: Option<u16>) {}

    /// Whether a stream is open.
    #[inline(always)]
    fn is_streaming(&self) -> bool {
        false
    }

    /// Adds bytes to the stream, if one is open.
    #[inline(always)]
    fn give(&mut self, _bytes: &[u8]) {}

    /// Hears that any message under way has failed, or has been forgotten.
    #[inline(always)]
    fn abort(&mut self) {}

    /// Hears that the machine runs a step, for those who count them.
    #[inline(always)]
    fn count_step(&mut self) {}
}

impl<M: AsRef<[u8]> + AsMut<[u8]>> Memory for M {
    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        AsRef::as_ref(self)
    }

    #[inline(always)]
    fn bytes_mut(&mut self) -> &mut [u8] {
        AsMut::as_mut(self)
    }
}

/// Gives a parser its program and reads its messages: [`BuiltIn`], [`Loaded`] or bare [`Tables`].
pub trait ProgramSource {
    /// What the parser yields.
    type Message<'a>;
    /// What names an entry rule.
    type Entry: Into<usize>;
    /// What an error keeps, to say what was expected.
    type Expectations: Expectations;
    /// What stops a program that goes round without taking a byte.
    #[doc(hidden)]
    type Watchdog: Watchdog;
    /// Its folded code, or `()`.
    type Site: Site;

    /// The steps that the program may use.
    const OPCODES: Opcodes;
    /// A table that serves every CRC of the program.
    const CRC_TABLE: Option<&'static CrcTable> = None;

    /// The program.
    fn program(&self) -> Program<'_>;

    /// What its steps expect.
    fn expectations(&self) -> Self::Expectations;

    /// The message in memory, as the tables describe it.
    fn value<'a>(&'a self, memory: &'a [u8]) -> Value<'a>;

    /// The message in memory, unless it breaks a promise of its type. This takes no `self`, which
    /// would tie `Message` to it and make a closure over messages demand `'static` tables.
    fn read<'a>(memory: &'a [u8], value: Value<'a>) -> Option<Self::Message<'a>>;

    /// As [`read`](Self::read), but it may leave lists empty for [`fill`](Self::fill).
    #[inline(always)]
    fn outline<'a>(memory: &'a [u8], value: Value<'a>) -> Option<Self::Message<'a>> {
        Self::read(memory, value)
    }

    /// Completes an outline. Only tables that keep their promises leave anything to do.
    #[inline(always)]
    fn fill<'a>(_memory: &'a [u8], _message: &mut Self::Message<'a>) {}
}

/// The tables that a grammar was built with. They take no RAM and need no checks.
pub struct BuiltIn<D>(PhantomData<fn() -> D>);

impl<D> BuiltIn<D> {
    /// The tables.
    pub const TABLES: Self = Self(PhantomData);
}

impl<D> Clone for BuiltIn<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for BuiltIn<D> {}

impl<D: Definition> Expectations for BuiltIn<D> {
    fn section(&self) -> &[u8] {
        D::EXPECTATIONS
    }
}

impl<D: Definition> ProgramSource for BuiltIn<D> {
    type Message<'a> = D::Message<'a>;
    type Entry = D::Entry;
    type Expectations = Self;
    type Watchdog = ();
    type Site = D::Site;

    const OPCODES: Opcodes = D::OPCODES;
    const CRC_TABLE: Option<&'static CrcTable> = D::CRC_TABLE;

    #[inline(always)]
    fn program(&self) -> Program<'_> {
        D::PROGRAM
    }

    #[inline(always)]
    fn expectations(&self) -> Self {
        *self
    }

    #[inline(always)]
    fn value<'a>(&'a self, memory: &'a [u8]) -> Value<'a> {
        Value::new(D::SHAPES, &[], memory)
    }

    #[inline(always)]
    fn read<'a>(memory: &'a [u8], _: Value<'a>) -> Option<D::Message<'a>> {
        D::read(Direct::new(memory))
    }

    #[inline(always)]
    fn outline<'a>(memory: &'a [u8], _: Value<'a>) -> Option<D::Message<'a>> {
        D::outline(Direct::new(memory))
    }

    #[inline(always)]
    fn fill<'a>(memory: &'a [u8], message: &mut D::Message<'a>) {
        D::fill(Direct::new(memory), message);
    }
}

impl<'t> ProgramSource for Tables<'t> {
    type Message<'a> = Value<'a>;
    type Entry = usize;
    type Expectations = &'t [u8];
    type Watchdog = StepCount;
    type Site = ();

    const OPCODES: Opcodes = Opcodes::ALL;

    #[inline(always)]
    fn program(&self) -> Program<'_> {
        self.0.program
    }

    fn expectations(&self) -> &'t [u8] {
        self.0.expectations
    }

    fn value<'a>(&'a self, memory: &'a [u8]) -> Value<'a> {
        Value::new(self.0.shapes, self.0.labels, memory)
    }

    fn read<'a>(_: &'a [u8], value: Value<'a>) -> Option<Value<'a>> {
        Some(value)
    }
}

/// A blob that yields the generated types of a grammar.
pub struct Loaded<'t, D>(pub(crate) Tables<'t>, pub(crate) BuiltIn<D>);

impl<D> Clone for Loaded<'_, D> {
    fn clone(&self) -> Self {
        Self(self.0, self.1)
    }
}

impl<'t, D: Definition> ProgramSource for Loaded<'t, D> {
    type Message<'a> = D::Message<'a>;
    type Entry = D::Entry;
    type Expectations = &'t [u8];
    type Watchdog = StepCount;
    type Site = ();

    const OPCODES: Opcodes = Opcodes::ALL;

    #[inline(always)]
    fn program(&self) -> Program<'_> {
        self.0.program()
    }

    fn expectations(&self) -> &'t [u8] {
        self.0.expectations()
    }

    fn value<'a>(&'a self, memory: &'a [u8]) -> Value<'a> {
        self.0.value(memory)
    }

    fn read<'a>(_: &'a [u8], value: Value<'a>) -> Option<D::Message<'a>> {
        D::read(value)
    }
}

/// Notices a loaded program that goes round without taking a byte. The validator leaves only two ways
/// to: through a result, and through the test of a counter. The machine runs both, and a sprint neither.
#[doc(hidden)]
pub trait Watchdog: Clone {
    const NEW: Self;
    /// Whether it ever stops anything.
    const CAN_STOP: bool = size_of::<Self>() != 0;

    /// Counts a step at this offset of the input, and says whether it is one too many.
    fn is_stuck(&mut self, offset: u32) -> bool;

    /// Counts a result. It weighs as many steps, since the application has to deal with it.
    #[inline(always)]
    fn count_result(&mut self) {}
}

impl Watchdog for () {
    const NEW: Self = ();

    #[inline(always)]
    fn is_stuck(&mut self, _: u32) -> bool {
        false
    }
}

/// The steps that have run since a byte was last taken.
#[doc(hidden)]
#[derive(Clone)]
pub struct StepCount {
    offset: u32,
    steps: u16,
}

impl Watchdog for StepCount {
    const NEW: Self = Self { offset: 0, steps: 0 };

    #[inline(always)]
    fn is_stuck(&mut self, offset: u32) -> bool {
        let steps = if self.offset == offset { self.steps.saturating_add(1) } else { 0 };
        (self.offset, self.steps) = (offset, steps);
        steps == u16::MAX
    }

    #[inline(always)]
    fn count_result(&mut self) {
        self.steps = self.steps.saturating_add(1 << 10);
    }
}
