//! Gathers the counted streams of a message, so that they print whole.

use gramlet::stream::RawSink;
use std::cell::RefCell;

/// The streams of the message under way, each with the slot of its length.
#[derive(Default)]
pub struct Streams(RefCell<Vec<(usize, Vec<u8>)>>);

impl Streams {
    /// Those of the message that has just ended.
    pub fn take(&self) -> Vec<(usize, Vec<u8>)> {
        self.0.take()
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
