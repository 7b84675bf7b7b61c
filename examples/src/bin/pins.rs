//! Commands drive a pin, PWM and a delay through embedded-hal. Try `blink 3 200` in
//! `cargo xtask console --example pins`.
//!
//! The grammar has checked every range, so `obey` checks none. The port is an `embedded_io::Read`.
#![no_std]
#![no_main]

mod pins {
    gramlet::include_parser!("pins");
}

use core::convert::Infallible;
use core::fmt::{self, Write};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::OutputPin;
use embedded_hal::pwm::SetDutyCycle;
use examples::board::{self, Outputs, Serial};
use gramlet::serial::Reader;
use pins::{Command, LedState, Parser};

#[board::entry]
fn main() -> ! {
    if let Some(serial) = Serial::take()
        && let Some(outputs) = Outputs::take(&serial)
    {
        _ = serve(outputs, serial);
    }
    board::restart()
}

fn serve(mut outputs: Outputs, serial: Serial) -> fmt::Result {
    let (receiver, mut transmitter) = serial.split();
    let mut reader = Reader::new(Parser::new(), receiver);
    writeln!(transmitter, "Gramlet pins. Try `led on`, `dim 25` or `blink 3 200`.")?;
    loop {
        match reader.read() {
            Ok(Some(Ok(command))) => {
                let Ok(()) = obey(command, &mut outputs);
                writeln!(transmitter, "ok")?;
            }
            Ok(Some(Err(error))) => writeln!(transmitter, "error: {error}")?,
            Ok(None) => return Ok(()),
            Err(fault) => writeln!(transmitter, "lost a command: {fault}")?,
        }
    }
}

fn obey(command: Command, Outputs { led, dimmer, delay }: &mut Outputs) -> Result<(), Infallible> {
    match command {
        Command::Led { state } => led.set_state((state == LedState::On).into()),
        Command::Dim { percent } => dimmer.set_duty_cycle_percent(percent),
        Command::Blink { times, milliseconds } => (0..2 * times).try_for_each(|half| {
            led.set_state((half % 2 == 0).into())?;
            delay.delay_ms(milliseconds.into());
            Ok(())
        }),
        Command::Reboot => board::restart(),
    }
}
