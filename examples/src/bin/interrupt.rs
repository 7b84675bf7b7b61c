//! The UART's interrupt fills a queue, so bytes arrive while the firmware works. Try `work 5000` and
//! then `say "hello"` in `cargo xtask console --example interrupt`.
//!
//! A full queue is an overrun: the damaged command is dropped, and the next one parses.
#![no_std]
#![no_main]

mod busy {
    gramlet::include_parser!("busy");
}

use busy::{Command, Parser};
use core::cell::RefCell;
use core::fmt::{self, Write};
use critical_section::Mutex;
use embedded_hal::delay::DelayNs;
use embedded_hal_nb::nb;
use examples::board::{self, Outputs, Serial};
use gramlet::serial::Reader;
use gramlet::serial::queue::{Entry, Queue, Sender};
use static_cell::ConstStaticCell;

static QUEUE: ConstStaticCell<Queue<128>> = ConstStaticCell::new(Queue::new());
static SENDER: Mutex<RefCell<Option<Sender>>> = Mutex::new(RefCell::new(None));

#[board::entry]
fn main() -> ! {
    if let Some(serial) = Serial::take()
        && let Some(outputs) = Outputs::take(&serial)
    {
        _ = serve(serial, outputs.delay);
    }
    board::restart()
}

fn on_receive(entry: Entry) {
    critical_section::with(|section| {
        if let Some(sender) = SENDER.borrow_ref_mut(section).as_mut() {
            sender.send(entry);
        }
    });
}

fn serve(serial: Serial, mut delay: impl DelayNs) -> fmt::Result {
    let ((receiver, mut transmitter), (sender, queue)) = (serial.split(), QUEUE.take().split());
    critical_section::with(|section| SENDER.replace(section, Some(sender)));
    // SAFETY: This is outside any critical section.
    unsafe { receiver.listen(on_receive) };

    let mut reader = Reader::new(Parser::new(), queue);
    writeln!(transmitter, "Gramlet queue. Try `work 5000`, and then `say \"hello\"`.")?;
    loop {
        match reader.try_read() {
            Ok(Ok(Command::Say { text })) => writeln!(transmitter, "{text}")?,
            Ok(Ok(Command::Work { milliseconds })) => delay.delay_ms(milliseconds.into()),
            Ok(Err(error)) => writeln!(transmitter, "error: {error}")?,
            Err(nb::Error::Other(fault)) => writeln!(transmitter, "lost input: {fault:?}")?,
            // The firmware's other work goes here.
            Err(nb::Error::WouldBlock) => {}
        }
    }
}
