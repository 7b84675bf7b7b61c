//! A parser whose counted streams go to a sink, alone.
#![no_std]
#![no_main]

mod upload {
    gramlet::include_parser!("upload");
}

use core::hint::black_box;
use upload::{Definition, Entry, Frame, Parser};

struct Flash;

impl gramlet::stream::Sink<Definition> for Flash {
    fn start(&mut self, message: Frame) {
        black_box(message);
    }

    fn write(&mut self, bytes: &[u8]) {
        black_box(bytes);
    }

    fn abort(&mut self) {
        black_box(self);
    }
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    link_test::drive(Parser::new(Flash), Entry::Frame);
}
