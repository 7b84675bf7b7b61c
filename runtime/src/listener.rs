//! Code that hears of tokens and rules as the machine gets to them.
//!
//! A value with no bound cannot be laid out in memory, so its program holds `Event` and `OpenStream`
//! steps instead. Generated code listens to those and calls the user's `Actions`.

use crate::console::LineParser;
use crate::error::Error;
use crate::fold::Site;
use crate::machine::state::{Core, Registers};
use crate::parser::{Verdict, driver};
use crate::sprint::Deliver;
use crate::step::SILENT;
use crate::tables::{Memory, ProgramSource};
use crate::{Outcome, Parser};
use core::num::NonZeroU16;

/// What an `Event` step reports.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// The number that the generator gave it.
    pub number: u16,
    /// Where in memory the token's value is, if it has one.
    pub slot: usize,
    /// The low half of the offset of the latest token.
    pub start: u32,
    /// That token's length.
    pub length: u32,
}

/// Hears a program's events, and makes a message of them.
pub trait Listener {
    /// What a whole message comes to.
    type Message;

    /// Whether the code of `event` is short enough for the machine and the sprint to have a copy each.
    const IS_SHORT: bool = false;

    /// A token has been shifted, or a production reduced.
    fn event(&mut self, event: Event, memory: &[u8]);

    /// The next bytes of the stream with this number have arrived.
    fn bytes(&mut self, stream: u16, bytes: &[u8]);

    /// The message is whole. `None` means that the events did not add up to one.
    fn message(&mut self) -> Option<Self::Message>;

    /// The message is wrong, or was dropped.
    fn abandon(&mut self);
}

/// A parser's memory, with a listener beside it.
#[derive(Clone)]
#[repr(C)]
pub struct Heard<B, L> {
    memory: B,
    /// One more than the number of the open stream, so that one look tells whether and which.
    stream: Option<NonZeroU16>,
    listener: L,
}

impl<B: Memory, L: Listener> Memory for Heard<B, L> {
    const HAS_SHORT_EVENTS: bool = L::IS_SHORT;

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
        if event.number != SILENT {
            self.listener.event(event, self.memory.bytes());
        }
    }

    #[inline(always)]
    fn set_stream(&mut self, stream: Option<u16>) {
        self.stream = stream.and_then(|number| NonZeroU16::new(number.wrapping_add(1)));
    }

    #[inline(always)]
    fn is_streaming(&self) -> bool {
        self.stream.is_some()
    }

    #[inline(always)]
    fn give(&mut self, bytes: &[u8]) {
        if let Some(stream) = self.stream {
            self.listener.bytes(stream.get() - 1, bytes);
        }
    }
}

/// A listener's message, or the one error that stands for it.
pub type Heeded<S, L> = Result<<L as Listener>::Message, Error<<S as ProgramSource>::Expectations>>;

/// A parser whose messages a [`Listener`] builds. Its methods are those of [`Parser`].
///
/// The listener hears of each part as it arrives, so it may have heard some of a message that turns
/// out to be wrong. It is then told to abandon that.
#[derive(Clone)]
pub struct Listening<S: ProgramSource, B, L>(Parser<S, Heard<B, L>>);

impl<S: ProgramSource, B: Memory, L: Listener> Listening<S, B, L> {
    /// A parser with zeroed memory of the size that its program needs.
    pub const fn with(source: S, memory: B, listener: L) -> Self {
        Self(Parser::with(source, Heard { memory, stream: None, listener }))
    }

    /// The listener.
    pub fn listener(&mut self) -> &mut L {
        &mut self.0.parts().1.memory.listener
    }

    /// Takes one byte, and gives the result that it ends.
    #[inline(always)]
    pub fn push(&mut self, byte: u8) -> Option<Heeded<S, L>> {
        let verdict = verdict::<S>(self.0.push(byte)?);
        Some(self.conclude(verdict))
    }

    /// Takes input up to the next result, and leaves the rest in `input`.
    #[inline(always)]
    pub fn feed(&mut self, input: &mut &[u8]) -> Option<Heeded<S, L>> {
        let verdict = verdict::<S>(self.0.feed(input)?);
        Some(self.conclude(verdict))
    }

    /// Takes all of the input, and gives each result to `handle`.
    #[inline]
    pub fn feed_with(&mut self, mut input: &[u8], mut handle: impl FnMut(Heeded<S, L>)) {
        if S::Site::IS_FOLDED {
            self.0.supply_folded(input, |source, core, verdict| {
                handle(conclude(source, core, verdict));
                true
            });
            return;
        }
        while self.0.supply(&mut input, &mut Messages(|message| handle(Ok(message)))) {
            if let Some(verdict) = self.0.take().map(verdict::<S>) {
                handle(self.conclude(verdict));
            }
        }
    }

    /// Ends the input. Call it until it gives `None`; the parser is then as new.
    pub fn finish(&mut self) -> Option<Heeded<S, L>> {
        let verdict = verdict::<S>(self.0.finish()?);
        Some(self.conclude(verdict))
    }

    /// Forgets a half-read message.
    pub fn reset(&mut self) {
        self.abandon_unless_idle();
        self.0.reset();
    }

    /// Drops the current message through its terminator.
    pub fn discard(&mut self) {
        self.abandon_unless_idle();
        self.0.discard();
    }

    /// Picks the rule of the next message, and forgets a half-read one.
    pub fn enter(&mut self, rule: S::Entry) {
        self.abandon_unless_idle();
        self.0.enter(rule);
    }

    /// Whether no message is under way.
    pub fn is_idle(&self) -> bool {
        self.0.is_idle()
    }

    fn abandon_unless_idle(&mut self) {
        if !self.is_idle() {
            self.0.parts().1.memory.abandon();
        }
    }

    #[inline(always)]
    fn conclude(&mut self, verdict: Verdict<S>) -> Heeded<S, L> {
        let (source, core) = self.0.parts();
        conclude(source, core, verdict)
    }
}

impl<S: ProgramSource, B: Memory, L: Listener> LineParser for Listening<S, B, L> {
    type Message<'a>
        = L::Message
    where
        Self: 'a;
    type Expectations = S::Expectations;

    fn judge(&mut self, byte: Option<u8>) -> Option<Verdict<S>> {
        Some(self.0.verdict_on(byte)?.inspect_err(|_| self.0.parts().1.memory.abandon()))
    }

    fn judged(&mut self) -> Option<L::Message> {
        self.conclude(Ok(())).ok()
    }

    fn drop_judged(&mut self) {
        self.0.parts().1.memory.abandon();
    }
}

impl<B: Memory, L: Listener> Heard<B, L> {
    fn abandon(&mut self) {
        self.set_stream(None);
        self.listener.abandon();
    }
}

/// Fetches the listener's message, or tells it that there is none.
#[inline(always)]
fn conclude<S: ProgramSource, B: Memory, L: Listener>(
    source: &S,
    core: &mut Core<Heard<B, L>>,
    verdict: Verdict<S>,
) -> Heeded<S, L> {
    let Core { memory, registers } = core;
    let result = verdict.and_then(|()| {
        memory.listener.message().ok_or_else(|| driver::error(source, registers, memory.bytes()))
    });
    if result.is_err() {
        memory.abandon();
    }
    result
}

/// Hands a listener's messages to a function, so that the sprint need not stop for them.
struct Messages<F>(F);

impl<S, B, L: Listener, F: FnMut(L::Message)> Deliver<S, Heard<B, L>> for Messages<F> {
    #[inline(always)]
    fn deliver(&mut self, _: &S, _: &Registers, heard: &mut Heard<B, L>, waiting: u8) -> bool {
        waiting == 0 && heard.listener.message().map(&mut self.0).is_some()
    }
}

#[inline(always)]
fn verdict<S: ProgramSource>(outcome: Outcome<'_, S>) -> Verdict<S> {
    outcome.map(drop)
}
