//! The green LED, and PWM on the red one. Both light when their pin is low.

use crate::chip::Fe310;
use crate::clocks::CORE_HERTZ;
use crate::peripherals;
use board_common::{FULL_DUTY, Pins};

/// Counts microseconds.
const SCALE: u8 = (CORE_HERTZ / 1_000_000).ilog2() as u8;

impl Pins for Fe310 {
    fn start_pins() {
        let (pins, pwm) = (peripherals().gpio0, peripherals().pwm1);
        Self::set_led(false);
        Self::set_duty(0);
        pwm.count().reset();
        // SAFETY: The period fits in 16 bits, and the scale in 4.
        unsafe {
            pwm.cmp0().write(|register| register.bits(u32::from(FULL_DUTY) - 1));
            pwm.cfg().write(|register| {
                register.scale().bits(SCALE).zerocmp().set_bit().enalways().set_bit()
            });
        }
        // The boot loader uses these pins too.
        pins.out_xor().modify(|_, register| register.pin19().clear_bit().pin22().clear_bit());
        pins.output_en().modify(|_, register| register.pin19().set_bit());
        pins.iof_sel().modify(|_, register| register.pin22().pwm1_3());
        pins.iof_en().modify(|_, register| register.pin19().clear_bit().pin22().set_bit());
    }

    fn set_led(is_on: bool) {
        peripherals().gpio0.output_val().modify(|_, register| register.pin19().bit(!is_on));
    }

    /// The pin is low until the count reaches the duty.
    fn set_duty(duty: u16) {
        // SAFETY: The register takes any count of 16 bits.
        peripherals().pwm1.cmp3().write(|register| unsafe { register.bits(duty.into()) });
    }
}
