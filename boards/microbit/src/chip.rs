//! The UART that the micro:bit wires to its USB port, with TIMER0 as the timer.

use crate::peripherals;
use board_common::{Chip, ErrorKind, nb};
use cortex_m::peripheral::NVIC;
use nrf51_pac::{Interrupt, Peripherals};

const TRANSMIT_PIN: usize = 24;
const RECEIVE_PIN: usize = 25;

/// Divides the 16 MHz clock by 2⁴.
pub const MICROSECOND_PRESCALER: u8 = 4;

pub struct Nrf51;

impl Chip for Nrf51 {
    fn start() {
        let Peripherals { CLOCK: clock, UART0: uart, GPIO: pins, TIMER0: timer, .. } =
            peripherals();
        // The internal oscillator is too rough for a UART.
        // SAFETY: 1 triggers a task.
        clock.tasks_hfclkstart.write(|register| unsafe { register.bits(1) });
        while clock.events_hfclkstarted.read().bits() == 0 {}

        pins.outset.write(|register| register.pin24().set());
        pins.pin_cnf[TRANSMIT_PIN].write(|register| register.dir().output());
        pins.pin_cnf[RECEIVE_PIN].write(|register| register.input().connect());
        timer.bitmode.write(|register| register.bitmode()._32bit());
        timer.intenset.write(|register| register.compare0().set());

        cortex_m::interrupt::disable();
        // SAFETY: The pins exist, the prescaler takes 0 to 9, and 1 triggers a task. With interrupts
        // masked, unmasking the UART's and the timer's can break no critical section.
        unsafe {
            timer.prescaler.write(|register| register.prescaler().bits(MICROSECOND_PRESCALER));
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
    }

    fn receive() -> nb::Result<u8, ErrorKind> {
        let (byte, uart) = (next_byte(), peripherals().UART0);
        let errors = uart.errorsrc.read();
        if errors.bits() == 0 {
            return byte.ok_or(nb::Error::WouldBlock);
        }
        // SAFETY: Writing an error's bit clears it.
        uart.errorsrc.write(|register| unsafe { register.bits(errors.bits()) });
        // The UART does not say where among its six bytes the damage lies.
        while next_byte().is_some() {}
        let is_overrun = errors.overrun().is_present();
        Err(if is_overrun { ErrorKind::Overrun } else { ErrorKind::FrameFormat }.into())
    }

    fn send(byte: u8) {
        let uart = peripherals().UART0;
        // SAFETY: The register takes any byte.
        uart.txd.write(|register| unsafe { register.txd().bits(byte) });
        while uart.events_txdrdy.read().bits() == 0 {}
        uart.events_txdrdy.reset();
    }

    fn start_timer(microseconds: u32) {
        let timer = peripherals().TIMER0;
        // SAFETY: The register takes any count, and 1 triggers a task.
        unsafe {
            timer.cc[0].write(|register| register.bits(microseconds));
            timer.tasks_clear.write(|register| register.bits(1));
            timer.tasks_start.write(|register| register.bits(1));
        }
    }

    fn has_timer_run_out() -> bool {
        peripherals().TIMER0.events_compare[0].read().bits() != 0
    }

    fn stop_timer() {
        let timer = peripherals().TIMER0;
        // SAFETY: 1 triggers a task.
        timer.tasks_stop.write(|register| unsafe { register.bits(1) });
        timer.events_compare[0].reset();
    }

    fn sleep() {
        cortex_m::asm::wfi();
        NVIC::unpend(Interrupt::UART0);
        NVIC::unpend(Interrupt::TIMER0);
    }

    unsafe fn run_handlers() {
        NVIC::mask(Interrupt::TIMER0);
        // SAFETY: The caller is in no critical section.
        unsafe { cortex_m::interrupt::enable() };
    }

    fn allow_interrupt(is_allowed: bool) {
        if is_allowed {
            // SAFETY: No critical section relies on this mask.
            unsafe { NVIC::unmask(Interrupt::UART0) };
        } else {
            NVIC::mask(Interrupt::UART0);
        }
    }
}

#[unsafe(export_name = "UART0")]
extern "C" fn on_interrupt() {
    board_common::on_interrupt::<Nrf51>();
}

fn next_byte() -> Option<u8> {
    let uart = peripherals().UART0;
    (uart.events_rxdrdy.read().bits() != 0).then(|| {
        // Reading the byte raises the event for the next one, so clear it first.
        uart.events_rxdrdy.reset();
        uart.rxd.read().rxd().bits()
    })
}
