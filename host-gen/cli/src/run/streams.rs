//! Gathers the counted streams of a message, so that they print whole.

use gramlet::Value;
use gramlet::stream::RawSink;
use std::cell::RefCell;
use std::io::{self, Write};

/// The streams of the message under way, each with the slot of its length.
#[derive(Default)]
pub struct Streams(RefCell<Vec<(usize, Vec<u8>)>>);

impl Streams {
    /// Writes a message as JSON, with its streams in place of their lengths.
    pub fn write_message(&self, output: &mut impl Write, message: Value<'_>) -> io::Result<()> {
        let gathered = self.0.take();
        let streams: Vec<_> = gathered.iter().map(|(slot, bytes)| (*slot, &bytes[..])).collect();
        Ok(serde_json::to_writer(output, &message.with_streams(&streams))?)
    }
}

impl RawSink for &Streams {
    fn start(&mut self, _: &[u8], slot: usize) {
        self.0.borrow_mut().push((slot, Vec::new()));
    }

    fn write(&mut self, bytes: &[u8]) {
        if let Some((_, stream)) = self.0.borrow_mut().last_mut() {
            stream.extend(bytes);
        }
    }

    fn close(&mut self, is_right: bool) {
        if !is_right {
            self.0.take();
        }
    }
}
