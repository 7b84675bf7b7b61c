//! Runs the core at 168 MHz, which is also the only speed that QEMU emulates.

use stm32_metapac::flash::vals::Latency;
use stm32_metapac::rcc::vals::{Pllm, Plln, Pllp, Pllq, Pllsrc, Ppre, Sw};
use stm32_metapac::{FLASH, RCC};

pub const CORE_HERTZ: u32 = 168_000_000;
pub const APB2_HERTZ: u32 = CORE_HERTZ / 2;
/// Twice the clock of its bus.
pub const TIM2_HERTZ: u32 = CORE_HERTZ / 4 * 2;

/// A millisecond of the internal oscillator, which is over three times what the PLL takes to lock.
const LOCK_CYCLES: u32 = 16_000;

pub fn start() {
    FLASH.acr().modify(|register| {
        register.set_latency(Latency::WS5);
        register.set_icen(true);
        register.set_dcen(true);
    });
    // 16 MHz / 8 × 168 / 2.
    RCC.pllcfgr().modify(|register| {
        register.set_pllsrc(Pllsrc::HSI);
        register.set_pllm(Pllm::DIV8);
        register.set_plln(Plln::MUL168);
        register.set_pllp(Pllp::DIV2);
        register.set_pllq(Pllq::DIV7);
    });
    RCC.cfgr().modify(|register| {
        register.set_ppre1(Ppre::DIV4);
        register.set_ppre2(Ppre::DIV2);
    });
    RCC.cr().modify(|register| register.set_pllon(true));
    // QEMU never sets the ready flag. The chip itself puts off the switch until the PLL has locked.
    cortex_m::asm::delay(LOCK_CYCLES);
    RCC.cfgr().modify(|register| register.set_sw(Sw::PLL1_P));

    RCC.ahb1enr().modify(|register| register.set_gpioaen(true));
    RCC.apb1enr().modify(|register| register.set_tim2en(true));
    RCC.apb2enr().modify(|register| register.set_usart1en(true));
    // A peripheral's clock starts a few cycles after it is enabled.
    cortex_m::asm::dsb();
}
