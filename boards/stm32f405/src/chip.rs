//! USART1, with SysTick as the timer.

use crate::clocks::{self, APB2_HERTZ, CORE_HERTZ};
use board_common::{BAUD, Chip, ErrorKind, nb};
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m::peripheral::{NVIC, SCB, SYST};
use stm32_metapac::gpio::vals::{Moder, Pupdr};
use stm32_metapac::usart::regs::Brr;
use stm32_metapac::{GPIOA, Interrupt, USART1};

const TRANSMIT_PIN: usize = 9;
const RECEIVE_PIN: usize = 10;
const USART1_FUNCTION: u8 = 7;

/// SysTick's external clock is an eighth of the core's.
const TICKS_PER_MICROSECOND: u32 = CORE_HERTZ / 8 / 1_000_000;

pub struct Stm32f405;

impl Chip for Stm32f405 {
    fn start() {
        cortex_m::interrupt::disable();
        clocks::start();
        USART1.brr().write_value(Brr(APB2_HERTZ / BAUD));
        USART1.cr1().write(|register| {
            register.set_ue(true);
            register.set_te(true);
            register.set_re(true);
            register.set_rxneie(true);
        });
        // The pins come after the USART, as `hold-input.sh` expects.
        GPIOA.pupdr().modify(|register| register.set_pupdr(RECEIVE_PIN, Pupdr::PULL_UP));
        for pin in [TRANSMIT_PIN, RECEIVE_PIN] {
            GPIOA.afr(pin / 8).modify(|register| register.set_afr(pin % 8, USART1_FUNCTION));
            GPIOA.moder().modify(|register| register.set_moder(pin, Moder::ALTERNATE));
        }
        timer().set_clock_source(SystClkSource::External);
        timer().enable_interrupt();
        // SAFETY: With interrupts masked, this can break no critical section.
        unsafe { NVIC::unmask(Interrupt::USART1) };
    }

    fn receive() -> nb::Result<u8, ErrorKind> {
        let status = USART1.sr().read();
        if !status.rxne() && !status.ore() {
            return Err(nb::Error::WouldBlock);
        }
        // Reading the status and then the data clears every error.
        let byte = USART1.dr().read().dr() as u8;
        match (status.ore(), status.fe()) {
            (true, _) => Err(ErrorKind::Overrun.into()),
            (_, true) => Err(ErrorKind::FrameFormat.into()),
            _ => Ok(byte),
        }
    }

    fn send(byte: u8) {
        USART1.dr().write(|register| register.set_dr(byte.into()));
        // Waiting for the last bit keeps a restart from cutting it off.
        while !USART1.sr().read().tc() {}
    }

    fn start_timer(microseconds: u32) {
        timer().set_reload(microseconds * TICKS_PER_MICROSECOND);
        timer().clear_current();
        timer().enable_counter();
    }

    fn has_timer_run_out() -> bool {
        timer().has_wrapped()
    }

    fn stop_timer() {
        timer().disable_counter();
        SCB::clear_pendst();
    }

    fn sleep() {
        cortex_m::asm::wfi();
        NVIC::unpend(Interrupt::USART1);
    }

    unsafe fn run_handlers() {
        timer().disable_interrupt();
        // SAFETY: The caller is in no critical section.
        unsafe { cortex_m::interrupt::enable() };
    }

    fn allow_interrupt(is_allowed: bool) {
        if is_allowed {
            // SAFETY: No critical section relies on this mask.
            unsafe { NVIC::unmask(Interrupt::USART1) };
        } else {
            NVIC::mask(Interrupt::USART1);
        }
    }
}

#[unsafe(export_name = "USART1")]
extern "C" fn on_interrupt() {
    board_common::on_interrupt::<Stm32f405>();
}

fn timer() -> SYST {
    // SAFETY: Nothing else in this crate uses SysTick.
    unsafe { cortex_m::Peripherals::steal() }.SYST
}
