//! Any board with an STM32F405RG. It needs no crystal, and talks on PA9 (TX) and PA10 (RX).
#![no_std]

mod chip;
mod clocks;
mod pins;

pub use cortex_m_rt::entry;

/// USART1.
pub type Serial = board_common::Serial<chip::Stm32f405>;
/// Its receiving half, for an async task.
pub type AsyncReceiver = board_common::AsyncReceiver<chip::Stm32f405>;
/// An LED, a dimmer and a delay.
pub type Outputs = board_common::Outputs<chip::Stm32f405>;

/// Resets the chip. The emulator runs with `-no-reboot`, so there this ends the run.
pub fn restart() -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    restart()
}
