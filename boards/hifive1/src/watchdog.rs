//! The watchdog, which is the chip's only way to reset itself.

use crate::peripherals;
use e310x::Wdog;

/// Opens the watchdog's registers for one write.
const KEY: u32 = 0x51_F15E;

/// About 4 ms, in which the UART sends what it still holds.
const TICKS: u16 = 128;

/// False only under a QEMU that does not emulate it, such as 7.2.
pub fn exists() -> bool {
    // SAFETY: The register takes any count.
    unlocked().wdogcmp().write(|register| unsafe { register.value().bits(TICKS) });
    peripherals().wdog.wdogcmp().read().value().bits() == TICKS
}

pub fn reset_chip() -> ! {
    unlocked().wdogcount().reset();
    unlocked().wdogcfg().write(|register| register.rsten().set_bit().enalways().set_bit());
    loop {
        riscv::asm::wfi();
    }
}

fn unlocked() -> Wdog {
    let watchdog = peripherals().wdog;
    // SAFETY: This is the value that the register is for.
    watchdog.wdogkey().write(|register| unsafe { register.bits(KEY) });
    watchdog
}
