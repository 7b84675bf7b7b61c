//! Runs the core from the board's crystal, as the internal oscillator is too rough for a UART.

use crate::{peripherals, watchdog};
use core::sync::atomic::{AtomicU32, Ordering};

pub const CORE_HERTZ: u32 = 16_000_000;

static TIMER_HERTZ: AtomicU32 = AtomicU32::new(32_768);

pub fn start() {
    // A QEMU without the watchdog also lacks the slow clock that drives both it and the timer.
    if !watchdog::exists() {
        TIMER_HERTZ.store(10_000_000, Ordering::Relaxed);
    }
    let clocks = peripherals().prci;
    // The boot loader may have left the core on the PLL, which must not change while in use.
    clocks.hfrosccfg().modify(|_, register| register.enable().set_bit());
    while clocks.hfrosccfg().read().ready().bit_is_clear() {}
    clocks.pllcfg().modify(|_, register| register.sel().clear_bit());

    clocks.hfxosccfg().write(|register| register.enable().set_bit());
    while clocks.hfxosccfg().read().ready().bit_is_clear() {}
    clocks.pllcfg().modify(|_, register| register.refsel().set_bit().bypass().set_bit());
    clocks.plloutdiv().write(|register| register.divby1().set_bit());
    clocks.pllcfg().modify(|_, register| register.sel().set_bit());
}

/// How fast `mtime` counts.
pub fn timer_hertz() -> u64 {
    TIMER_HERTZ.load(Ordering::Relaxed).into()
}
