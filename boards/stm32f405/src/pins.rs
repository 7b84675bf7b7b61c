//! An LED on PA1, and PWM from TIM2 on PA0.

use crate::chip::Stm32f405;
use crate::clocks::TIM2_HERTZ;
use board_common::{FULL_DUTY, Pins};
use stm32_metapac::gpio::vals::Moder;
use stm32_metapac::timer::vals::Ocm;
use stm32_metapac::{GPIOA, TIM2};

const LED_PIN: usize = 1;
const PWM_PIN: usize = 0;
const TIM2_FUNCTION: u8 = 1;

impl Pins for Stm32f405 {
    fn start_pins() {
        TIM2.psc().write_value((TIM2_HERTZ / 1_000_000 - 1) as u16);
        TIM2.arr().write_value(u32::from(FULL_DUTY) - 1);
        TIM2.ccmr_output(0).write(|register| {
            register.set_ocm(0, Ocm::PWM_MODE1);
            register.set_ocpe(0, true);
        });
        TIM2.ccer().write(|register| register.set_cce(0, true));
        TIM2.egr().write(|register| register.set_ug(true));
        TIM2.cr1().write(|register| register.set_cen(true));

        GPIOA.afr(0).modify(|register| register.set_afr(PWM_PIN, TIM2_FUNCTION));
        GPIOA.moder().modify(|register| {
            register.set_moder(PWM_PIN, Moder::ALTERNATE);
            register.set_moder(LED_PIN, Moder::OUTPUT);
        });
    }

    fn set_led(is_on: bool) {
        GPIOA.bsrr().write(|register| {
            register.set_bs(LED_PIN, is_on);
            register.set_br(LED_PIN, !is_on);
        });
    }

    fn set_duty(duty: u16) {
        TIM2.ccr(0).write_value(duty.into());
    }
}
