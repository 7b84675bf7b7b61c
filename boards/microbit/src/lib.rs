//! The BBC micro:bit v1, with the four things that the examples ask of any board: [`entry`],
//! [`Serial`], [`restart`] and a panic handler.
#![no_std]

mod chip;
mod flash;
mod pins;

pub use cortex_m_rt::entry;
pub use flash::Flash;

/// UART0.
pub type Serial = board_common::Serial<chip::Nrf51>;
/// Its receiving half, for an async task.
pub type AsyncReceiver = board_common::AsyncReceiver<chip::Nrf51>;
/// An LED, a dimmer and a delay.
pub type Outputs = board_common::Outputs<chip::Nrf51>;

/// Resets the chip. The emulator runs with `-no-reboot`, so there this ends the run.
pub fn restart() -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    restart()
}

fn peripherals() -> nrf51_pac::Peripherals {
    // SAFETY: Each register is used by one module of this crate.
    unsafe { nrf51_pac::Peripherals::steal() }
}
