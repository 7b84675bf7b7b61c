//! Slots for tables, on a flash of which nothing is known.
#![no_std]
#![no_main]

use core::hint::black_box;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use gramlet::update::{Receiver, Slots, UpdateError};
use link_test::{drive, print, unknown_bytes};

mod device {
    gramlet::include_parser!("device");
}

struct Flash;

impl AsRef<[u8]> for Flash {
    fn as_ref(&self) -> &[u8] {
        unknown_bytes()
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.write(offset, black_box(bytes))
    }

    fn capacity(&self) -> usize {
        black_box(0)
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        black_box((from, to, Ok(()))).2
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        black_box((offset, bytes, Ok(()))).2
    }
}

fn run() -> Result<(), UpdateError> {
    let mut slots = Slots::<device::Definition, _>::new(Flash)?;
    black_box(black_box(&slots).in_use());
    drive(black_box(&slots).parser(), device::Entry::Command);

    let mut receiver = Receiver::new(&mut slots);
    if let Some(reply) = black_box(&mut receiver).push(black_box(0)) {
        print(reply);
    }
    black_box(receiver.is_over());

    let mut update = slots.begin(black_box(0))?;
    black_box(&mut update).write(unknown_bytes())?;
    black_box(update.blob());
    update.finish()
}

#[unsafe(no_mangle)]
extern "C" fn _start() {
    if let Err(error) = run() {
        print(error);
    }
}
