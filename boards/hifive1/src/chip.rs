//! UART0, with `mtime` as the timer.

use crate::clocks::{self, CORE_HERTZ};
use crate::peripherals;
use board_common::{BAUD, Chip, ErrorKind, nb};
use e310x::interrupt::{ExternalInterrupt, Hart, Priority};
use e310x::{CLINT, PLIC};
use riscv::register::mie;

pub struct Fe310;

impl Chip for Fe310 {
    fn start() {
        riscv::interrupt::disable();
        clocks::start();
        Self::stop_timer();
        let (uart, pins) = (peripherals().uart0, peripherals().gpio0);
        // SAFETY: The register takes any divisor of 16 bits.
        uart.div().write(|register| unsafe { register.bits((CORE_HERTZ + BAUD / 2) / BAUD - 1) });
        uart.txctrl().write(|register| register.enable().set_bit());
        uart.rxctrl().write(|register| register.enable().set_bit());
        Self::allow_interrupt(true);
        pins.iof_sel().modify(|_, register| register.pin16().uart0_rx().pin17().uart0_tx());
        pins.iof_en().modify(|_, register| register.pin16().set_bit().pin17().set_bit());

        // A reset leaves the interrupt controller's registers undefined.
        let context = PLIC::ctx(Hart::H0);
        context.enables().disable_all::<ExternalInterrupt>();
        // SAFETY: With interrupts masked, this can break no critical section.
        unsafe {
            PLIC::priorities().set_priority(ExternalInterrupt::UART0, Priority::P1);
            context.threshold().set_threshold(Priority::P0);
            context.enables().enable(ExternalInterrupt::UART0);
            mie::set_mext();
            mie::set_mtimer();
        }
    }

    /// This UART detects no errors.
    fn receive() -> nb::Result<u8, ErrorKind> {
        let entry = peripherals().uart0.rxdata().read();
        if entry.empty().bit() { Err(nb::Error::WouldBlock) } else { Ok(entry.data().bits()) }
    }

    fn send(byte: u8) {
        let uart = peripherals().uart0;
        // SAFETY: The register takes any byte.
        uart.txdata().write(|register| unsafe { register.data().bits(byte) });
        while uart.txdata().read().full().bit() {}
    }

    fn start_timer(microseconds: u32) {
        let ticks = (u64::from(microseconds) * clocks::timer_hertz()).div_ceil(1_000_000);
        // The current tick is partly over.
        CLINT::mtimecmp0().write(now() + ticks + 1);
    }

    fn has_timer_run_out() -> bool {
        now() >= CLINT::mtimecmp0().read()
    }

    fn stop_timer() {
        CLINT::mtimecmp0().write(u64::MAX);
    }

    fn sleep() {
        riscv::asm::wfi();
        acknowledge(|| {});
    }

    unsafe fn run_handlers() {
        // SAFETY: The caller is in no critical section.
        unsafe {
            mie::clear_mtimer();
            riscv::interrupt::enable();
        }
    }

    fn allow_interrupt(is_allowed: bool) {
        peripherals().uart0.ie().write(|register| register.rxwm().bit(is_allowed));
    }
}

/// The UART is the only source that is enabled.
#[unsafe(export_name = "MachineExternal")]
extern "C" fn on_interrupt() {
    acknowledge(board_common::on_interrupt::<Fe310>);
}

/// Serves the interrupt that is pending, if there is one.
fn acknowledge(serve: impl FnOnce()) {
    let claims = PLIC::ctx(Hart::H0).claim();
    if let Some(source) = claims.claim::<ExternalInterrupt>() {
        serve();
        claims.complete(source);
    }
}

/// The halves of `mtime` are read apart, so a carry between them makes one reading wrong.
fn now() -> u64 {
    loop {
        let (first, second) = (CLINT::mtime().read(), CLINT::mtime().read());
        if first >> 32 == second >> 32 && first <= second {
            return first;
        }
    }
}
