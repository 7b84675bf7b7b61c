//! Carries bytes from a UART's interrupt to a [`Reader`](super::Reader), and keeps the place of each
//! loss among them.

use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{ErrorKind, ErrorType, Read};
use heapless::spsc::{self, Consumer, Producer};

/// A byte, or the error that stands in its place.
pub type Entry = Result<u8, ErrorKind>;

/// A queue without locks, which holds `ENTRIES - 2` bytes and then reports an overrun.
pub struct Queue<const ENTRIES: usize>(spsc::Queue<Entry, ENTRIES>);

impl<const ENTRIES: usize> Queue<ENTRIES> {
    /// An empty queue.
    pub const fn new() -> Self {
        const { assert!(ENTRIES > 2, "a queue must hold a byte") };
        Self(spsc::Queue::new())
    }

    /// Its two ends.
    pub fn split(&mut self) -> (Sender<'_>, Receiver<'_>) {
        let (producer, consumer) = self.0.split();
        (Sender(producer), Receiver(consumer))
    }
}

impl<const ENTRIES: usize> Default for Queue<ENTRIES> {
    fn default() -> Self {
        Self::new()
    }
}

/// The interrupt's end of a [`Queue`].
pub struct Sender<'q>(Producer<'q, Entry>);

impl Sender<'_> {
    /// Adds what the UART gave. It never waits.
    pub fn send(&mut self, entry: Entry) {
        // The last place always takes an overrun, which also stands for all that finds no place.
        let has_room = self.0.len().saturating_add(1) < self.0.capacity();
        _ = self.0.enqueue(if has_room { entry } else { Err(ErrorKind::Overrun) });
    }
}

/// The other end, which is a port.
pub struct Receiver<'q>(Consumer<'q, Entry>);

impl ErrorType for Receiver<'_> {
    type Error = ErrorKind;
}

impl Read for Receiver<'_> {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        Ok(self.0.dequeue().ok_or(nb::Error::WouldBlock)??)
    }
}
