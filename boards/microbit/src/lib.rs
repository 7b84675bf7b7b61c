//! The BBC micro:bit v1, with the four things that the examples ask of any board: [`entry`],
//! [`Serial`], [`restart`] and a panic handler.
#![no_std]

mod serial;
mod timer;

pub use cortex_m_rt::entry;
pub use serial::Serial;

/// Resets the chip. The emulator runs with `-no-reboot`, so there this ends the run.
pub fn restart() -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    restart()
}
