//! The SiFive HiFive1 Rev B, which talks through its USB port.
#![no_std]

mod chip;
mod clocks;
mod pins;
mod watchdog;

pub use riscv_rt::entry;

/// UART0.
pub type Serial = board_common::Serial<chip::Fe310>;
/// Its receiving half, for an async task.
pub type AsyncReceiver = board_common::AsyncReceiver<chip::Fe310>;
/// An LED, a dimmer and a delay.
pub type Outputs = board_common::Outputs<chip::Fe310>;

/// Resets the chip. Under the emulator, this ends the run.
pub fn restart() -> ! {
    if watchdog::exists() {
        watchdog::reset_chip()
    }
    semihosting::process::exit(0)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    restart()
}

fn peripherals() -> e310x::Peripherals {
    // SAFETY: Each register is used by one module of this crate.
    unsafe { e310x::Peripherals::steal() }
}
