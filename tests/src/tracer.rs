//! `Actions` and a sink for any grammar, which write down each call so that forms can be compared.

use crate::outcome::{Outcome, detach};
use crate::subject::{Call, Steered, Subject};
use gramlet::actions::{Parser, Values};
use gramlet::stream::Sink;
use gramlet::tables::Definition;
use serde::Serialize;
use std::fmt::Debug;

/// What the generated implementations of `Actions` call. A value is the number of the call that
/// made it.
#[derive(Default)]
pub struct Tracer {
    calls: usize,
    trace: Vec<String>,
}

impl Tracer {
    /// Notes a call, and gives its value.
    pub fn note(&mut self, method: &str, arguments: &[&dyn Debug]) -> usize {
        self.calls += 1;
        self.trace.push(format!("{} = {method}{arguments:?}", self.calls));
        self.calls
    }

    /// The calls since this was last asked.
    pub fn take(&mut self) -> Vec<String> {
        std::mem::take(&mut self.trace)
    }

    /// Notes the next bytes of a stream. How they are sliced is the parser's choice.
    pub fn note_bytes(&mut self, stream: usize, bytes: &[u8]) {
        let head = format!("{stream} gets ");
        match self.trace.last_mut().filter(|last| last.starts_with(&head)) {
            Some(last) => *last += &bytes.escape_ascii().to_string(),
            None if bytes.is_empty() => {}
            None => self.trace.push(format!("{head}{}", bytes.escape_ascii())),
        }
    }
}

impl<D: Definition> Sink<D> for Tracer
where
    for<'a> D::Message<'a>: Serialize,
{
    fn start(&mut self, message: D::Message<'_>) {
        self.trace.push(format!("start {}", serde_json::to_string(&message).unwrap()));
    }

    fn write(&mut self, bytes: &[u8]) {
        self.note_bytes(0, bytes);
    }

    fn end(&mut self) {
        self.trace.push("end".to_owned());
    }

    fn abort(&mut self) {
        self.trace.push("abort".to_owned());
    }
}

/// Its messages are `null`, as from a blob, and their values are in the trace. It has no `advance`,
/// so `feed` stands in.
impl<D: Definition, const BYTES: usize, V> Subject for Parser<D, BYTES, V>
where
    V: Values<Actions = Tracer, Output: Debug>,
{
    fn call(&mut self, call: Call, input: &mut &[u8], keep: &mut dyn FnMut(Outcome)) -> bool {
        let mut messages = Vec::new();
        let mut handle = |result: Result<V::Output, _>| {
            keep(detach(result.map(|message| messages.push(format!("message {message:?}")))));
        };
        let mut result = None;
        match call {
            Call::Push => result = input.split_off_first().and_then(|&byte| self.push(byte)),
            Call::Feed | Call::Advance => result = self.feed(input),
            Call::FeedWith => self.feed_with(std::mem::take(input), &mut handle),
            Call::Take => return true,
            Call::Finish => result = self.finish(),
            Call::Reset => self.reset(),
            Call::Discard => self.discard(),
            Call::IsIdle => return self.is_idle(),
        }
        result.into_iter().for_each(handle);
        self.actions().trace.extend(messages);
        false
    }
}

impl<D: Definition<Entry: From<usize>>, const BYTES: usize, V> Steered for Parser<D, BYTES, V>
where
    V: Values<Actions = Tracer, Output: Debug>,
{
    fn enter_rule(&mut self, index: usize) {
        self.enter(index.into());
    }

    fn take_trace(&mut self) -> Vec<String> {
        self.actions().take()
    }
}
