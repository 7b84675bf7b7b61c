//! Messages and errors through defmt and serde, and the steps too with the feature `trace`.
#![no_std]
#![no_main]

mod device {
    gramlet::include_parser!("device");
}

use core::hint::black_box;
use gramlet::serde::Serialize;
use link_test::{Sink, unknown_bytes};

#[defmt::global_logger]
struct Logger;

// SAFETY: It holds no state, and the image never runs.
unsafe impl defmt::Logger for Logger {
    fn acquire() {}

    unsafe fn flush() {}

    unsafe fn release() {}

    unsafe fn write(bytes: &[u8]) {
        black_box(bytes);
    }
}

defmt::timestamp!("");

#[unsafe(no_mangle)]
extern "C" fn _start() {
    black_box(&mut device::Parser::new()).feed_with(unknown_bytes(), |outcome| {
        defmt::info!("{}", outcome);
        if let Ok(message) = outcome {
            black_box(message.serialize(Sink).is_ok());
        }
    });
    if let Err(error) = gramlet::Tables::load(unknown_bytes()) {
        defmt::info!("{}", error);
    }
}
