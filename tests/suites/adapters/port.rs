//! A port of every kind, which follows a script.

use embedded_hal_nb::{nb, serial};
use embedded_io::ErrorKind;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::task::Poll;

#[derive(Clone, Copy)]
pub enum Event<'a> {
    Bytes(&'a [u8]),
    /// Nothing has arrived yet.
    Pause,
    Fault(ErrorKind),
}

#[derive(Clone)]
pub struct Port<'a>(VecDeque<Event<'a>>);

impl<'a> Port<'a> {
    pub fn new(events: &[Event<'a>]) -> Self {
        Self(events.iter().copied().filter(|event| !matches!(event, Event::Bytes([]))).collect())
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_empty()
    }

    fn poll(&mut self, buffer: &mut [u8]) -> Poll<Result<usize, ErrorKind>> {
        match self.0.pop_front() {
            None => Poll::Ready(Ok(0)),
            Some(Event::Pause) => Poll::Pending,
            Some(Event::Fault(kind)) => Poll::Ready(Err(kind)),
            Some(Event::Bytes(bytes)) => {
                let (now, later) = bytes.split_at(bytes.len().min(buffer.len()));
                buffer[..now.len()].copy_from_slice(now);
                if !later.is_empty() {
                    self.0.push_front(Event::Bytes(later));
                }
                Poll::Ready(Ok(now.len()))
            }
        }
    }
}

impl embedded_io::ErrorType for Port<'_> {
    type Error = ErrorKind;
}

impl embedded_io::Read for Port<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        loop {
            if let Poll::Ready(length) = self.poll(buffer) {
                return length;
            }
        }
    }
}

impl embedded_io_async::Read for Port<'_> {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        poll_fn(|_| self.poll(buffer)).await
    }
}

impl serial::ErrorType for Port<'_> {
    type Error = serial::ErrorKind;
}

impl serial::Read for Port<'_> {
    fn read(&mut self) -> nb::Result<u8, serial::ErrorKind> {
        let mut byte = [0];
        match self.poll(&mut byte) {
            Poll::Pending | Poll::Ready(Ok(0)) => Err(nb::Error::WouldBlock),
            Poll::Ready(Ok(_)) => Ok(byte[0]),
            Poll::Ready(Err(_)) => Err(serial::ErrorKind::Overrun.into()),
        }
    }
}
