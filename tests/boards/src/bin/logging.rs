//! Logs each result through defmt, until Ctrl-D.
#![no_std]
#![no_main]

mod device {
    gramlet::include_parser!("device");
}

use board_tests::board::{self, Serial};
use defmt_semihosting as _;
use gramlet::heapless::Vec;

const CONTROL_D: u8 = 0x04;
const CHUNK_BYTES: usize = 8;

#[board::entry]
fn main() -> ! {
    let (mut serial, mut parser) = (Serial::take().unwrap(), device::Parser::new());
    defmt::warn!("{}", device::Parser::with_tables(b"no blob").err());
    loop {
        // Chunks start sprints, whose bytes the trace must not miss.
        let bytes = core::iter::repeat_with(|| serial.read()).take(CHUNK_BYTES);
        let chunk: Vec<u8, CHUNK_BYTES> = bytes.take_while(|&byte| byte != CONTROL_D).collect();
        parser.feed_with(&chunk, |result| match result {
            Ok(command) => defmt::info!("{} = {}", command, command.clone().into_owned()),
            Err(error) => defmt::error!("{}: {}", error.kind(), error),
        });
        if !chunk.is_full() {
            board::restart()
        }
    }
}
