//! A parser behind every adapter, alone.
#![no_std]
#![no_main]

mod generated {
    gramlet::include_parser!("device");
}

use core::hint::black_box;
use core::pin::pin;
use core::task::{Context, Waker};
use gramlet::serial::Reader;
use gramlet::serial::queue::Queue;
use link_test as _;

/// A port of which the optimiser knows nothing.
struct Port;

impl embedded_io::ErrorType for Port {
    type Error = embedded_io::ErrorKind;
}

impl embedded_io::Read for Port {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Self::Error> {
        black_box(Ok(black_box(buffer).len()))
    }
}

impl embedded_io_async::Read for Port {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, Self::Error> {
        embedded_io::Read::read(self, buffer)
    }
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    let mut reader = Reader::new(generated::Parser::new(), Port);
    black_box(&black_box(&mut reader).read());
    let mut context = Context::from_waker(Waker::noop());
    black_box(&pin!(black_box(&mut reader).read_async()).poll(&mut context));

    let mut queue = Queue::<8>::new();
    let (mut sender, receiver) = queue.split();
    black_box(&mut sender).send(black_box(Ok(0)));
    black_box(&black_box(&mut Reader::new(generated::Parser::new(), receiver)).try_read());
}
