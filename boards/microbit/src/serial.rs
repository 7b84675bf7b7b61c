//! The UART that the micro:bit wires to its USB port.

use crate::timer::Timer;
use core::fmt;
use cortex_m::peripheral::NVIC;
use nrf51_pac::{Interrupt, Peripherals, UART0};

const TRANSMIT_PIN: usize = 24;
const RECEIVE_PIN: usize = 25;

/// A blocking serial port at 115,200 baud. The chip holds six received bytes, so on real hardware
/// a sender must pause while the firmware writes.
pub struct Serial {
    uart: UART0,
    timer: Timer,
}

impl Serial {
    /// Starts the port, or gives `None` if the chip's peripherals are already taken.
    ///
    /// This masks all interrupts: [`read`](Self::read) sleeps until one is pending, and runs no
    /// handler.
    pub fn take() -> Option<Self> {
        let Peripherals { UART0: uart, GPIO: pins, TIMER0: timer, .. } = Peripherals::take()?;
        pins.outset.write(|register| register.pin24().set());
        pins.pin_cnf[TRANSMIT_PIN].write(|register| register.dir().output());
        pins.pin_cnf[RECEIVE_PIN].write(|register| register.input().connect());

        cortex_m::interrupt::disable();
        // SAFETY: The pins exist, and 1 triggers a task. With interrupts masked, unmasking the
        // UART's and the timer's can break no critical section.
        unsafe {
            uart.pseltxd.write(|register| register.bits(TRANSMIT_PIN as u32));
            uart.pselrxd.write(|register| register.bits(RECEIVE_PIN as u32));
            uart.baudrate.write(|register| register.baudrate().baud115200());
            uart.enable.write(|register| register.enable().enabled());
            uart.intenset.write(|register| register.rxdrdy().set());
            uart.tasks_starttx.write(|register| register.bits(1));
            uart.tasks_startrx.write(|register| register.bits(1));
            NVIC::unmask(Interrupt::UART0);
            NVIC::unmask(Interrupt::TIMER0);
        }
        Some(Self { uart, timer: Timer::new(timer) })
    }

    /// Waits for a byte.
    pub fn read(&mut self) -> u8 {
        while !self.has_byte() {
            sleep();
        }
        // Reading the byte raises the event for the next one, so clear it first.
        self.uart.events_rxdrdy.reset();
        self.uart.rxd.read().rxd().bits()
    }

    /// Waits for a byte, and gives `None` if the line stays silent for this long.
    pub fn read_within(&mut self, microseconds: u32) -> Option<u8> {
        self.timer.start(microseconds);
        while !self.has_byte() && !self.timer.has_run_out() {
            sleep();
        }
        self.timer.stop();
        self.has_byte().then(|| self.read())
    }

    fn has_byte(&self) -> bool {
        self.uart.events_rxdrdy.read().bits() != 0
    }

    /// Sends a byte, and waits until it has left.
    pub fn write(&mut self, byte: u8) {
        // SAFETY: The register takes any byte.
        self.uart.txd.write(|register| unsafe { register.txd().bits(byte) });
        while self.uart.events_txdrdy.read().bits() == 0 {}
        self.uart.events_txdrdy.reset();
    }
}

/// Sleeps until the UART or the timer has an event.
fn sleep() {
    cortex_m::asm::wfi();
    NVIC::unpend(Interrupt::UART0);
    NVIC::unpend(Interrupt::TIMER0);
}

/// Sends text with CR LF line ends, as terminals expect.
impl fmt::Write for Serial {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            if byte == b'\n' {
                self.write(b'\r');
            }
            self.write(byte);
        }
        Ok(())
    }
}
