//! Counted streams: data that passes through a parser to the application, and is never stored.

use crate::Parser;
use crate::listener::Event;
use crate::tables::{BuiltIn, Definition, Memory};
use crate::value::Direct;
use core::marker::PhantomData;

/// As the `number` of an `Event` step: a stream starts, and its length is in the step's slot.
pub const START: u16 = 0;

/// As such a `number`: the message that has streamed is whole and right.
pub const END: u16 = 1;

/// As such a `number`: the message that has streamed is dropped.
pub const ABORT: u16 = 2;

/// Takes the counted streams of the grammar `D`, which generated code calls `Definition`.
///
/// It gets data before the message is known to be right. After a `start` comes exactly one `end` or
/// `abort`, however many streams the message has.
pub trait Sink<D: Definition> {
    /// A stream starts. Its field holds its length, and the fields after it are absent.
    fn start(&mut self, message: D::Message<'_>);

    /// The stream's next bytes. From `feed`, they are usually a slice of its input.
    fn write(&mut self, bytes: &[u8]);

    /// The message is whole and right, and is about to be handed over.
    fn end(&mut self) {}

    /// The message is wrong, or has been dropped.
    fn abort(&mut self);
}

/// As [`Sink`], for any tables.
pub trait RawSink {
    /// A stream starts, whose length is in this `slot` of the message so far.
    fn start(&mut self, memory: &[u8], slot: usize);

    /// The stream's next bytes.
    fn write(&mut self, bytes: &[u8]);

    /// The message is over, and is right or is not.
    fn close(&mut self, is_right: bool);
}

/// A [`Sink`] with its grammar.
pub struct Typed<D, K>(K, PhantomData<fn() -> D>);

impl<D: Definition, K: Sink<D>> RawSink for Typed<D, K> {
    fn start(&mut self, memory: &[u8], _: usize) {
        if let Some(message) = D::read(Direct::new(memory)) {
            self.0.start(message);
        }
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn close(&mut self, is_right: bool) {
        if is_right { self.0.end() } else { self.0.abort() }
    }
}

/// A parser's memory, with a sink beside it.
#[repr(C)]
pub struct Streaming<B, K> {
    memory: B,
    stage: Stage,
    sink: K,
}

/// How far the message under way has got with its streams.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unstarted,
    Started,
    Flowing,
}

impl<B, K> Streaming<B, K> {
    /// Memory for [`Parser::untyped`], whose streams go to the sink.
    pub const fn new(memory: B, sink: K) -> Self {
        Self { memory, stage: Stage::Unstarted, sink }
    }
}

impl<B, K: RawSink> Streaming<B, K> {
    fn close(&mut self, is_right: bool) {
        if core::mem::replace(&mut self.stage, Stage::Unstarted) != Stage::Unstarted {
            self.sink.close(is_right);
        }
    }
}

impl<B: Memory, K: RawSink> Memory for Streaming<B, K> {
    const HAS_SHORT_EVENTS: bool = false;

    #[inline(always)]
    fn bytes(&self) -> &[u8] {
        self.memory.bytes()
    }

    #[inline(always)]
    fn bytes_mut(&mut self) -> &mut [u8] {
        self.memory.bytes_mut()
    }

    #[inline(always)]
    fn report(&mut self, event: Event) {
        match event.number {
            START => {
                self.stage = Stage::Started;
                self.sink.start(self.memory.bytes(), event.slot);
            }
            END | ABORT => self.close(event.number == END),
            _ => {}
        }
    }

    #[inline(always)]
    fn set_stream(&mut self, stream: Option<u16>) {
        if self.stage != Stage::Unstarted {
            self.stage = if stream.is_some() { Stage::Flowing } else { Stage::Started };
        }
    }

    #[inline(always)]
    fn is_streaming(&self) -> bool {
        self.stage == Stage::Flowing
    }

    #[inline(always)]
    fn give(&mut self, bytes: &[u8]) {
        if self.is_streaming() {
            self.sink.write(bytes);
        }
    }

    fn abort(&mut self) {
        self.close(false);
    }
}

/// Turns bytes into messages, and gives their streams to a [`Sink`].
pub type StreamingParser<D, const BYTES: usize, K> =
    Parser<BuiltIn<D>, Streaming<[u8; BYTES], Typed<D, K>>>;

impl<D: Definition, const BYTES: usize, K: Sink<D>> StreamingParser<D, BYTES, K> {
    /// A parser that gives its streams to this sink.
    pub const fn new(sink: K) -> Self {
        Self::with(BuiltIn::TABLES, Streaming::new([0; BYTES], Typed(sink, PhantomData)))
    }

    /// The sink, with whatever it has gathered.
    pub fn sink(&mut self) -> &mut K {
        &mut self.parts().1.memory.sink.0
    }
}
