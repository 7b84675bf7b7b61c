//! An LED, a dimmer and a delay, behind the traits of `embedded-hal`.

use crate::chip::laps;
use crate::{Chip, Claim, FULL_DUTY, Pins, Serial};
use core::convert::Infallible;
use core::marker::PhantomData;
use embedded_hal::{delay, digital, pwm};

/// What a board offers to drive.
#[allow(missing_docs, reason = "each field is named after its type")]
pub struct Outputs<C> {
    pub led: Led<C>,
    pub dimmer: Dimmer<C>,
    pub delay: Delay<C>,
}

impl<C: Pins> Outputs<C> {
    /// Gives `None` if they are already taken. The port is the proof that the clocks run.
    pub fn take(_: &Serial<C>) -> Option<Self> {
        static OUTPUTS: Claim = Claim::new();
        OUTPUTS.is_first().then(|| {
            C::start_pins();
            Self { led: Led(PhantomData), dimmer: Dimmer(PhantomData), delay: Delay(PhantomData) }
        })
    }
}

/// An LED. High is on, however it is wired.
pub struct Led<C>(PhantomData<C>);

impl<C> digital::ErrorType for Led<C> {
    type Error = Infallible;
}

impl<C: Pins> digital::OutputPin for Led<C> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        C::set_led(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        C::set_led(true);
        Ok(())
    }
}

/// A pin with PWM at 1 kHz.
pub struct Dimmer<C>(PhantomData<C>);

impl<C> pwm::ErrorType for Dimmer<C> {
    type Error = Infallible;
}

impl<C: Pins> pwm::SetDutyCycle for Dimmer<C> {
    fn max_duty_cycle(&self) -> u16 {
        FULL_DUTY
    }

    fn set_duty_cycle(&mut self, duty: u16) -> Result<(), Infallible> {
        C::set_duty(duty.min(FULL_DUTY));
        Ok(())
    }
}

/// A busy wait. It shares its timer with [`Serial::read_within`], so it is not for handlers.
pub struct Delay<C>(PhantomData<C>);

impl<C: Chip> delay::DelayNs for Delay<C> {
    fn delay_ns(&mut self, nanoseconds: u32) {
        for lap in laps(nanoseconds.div_ceil(1000)) {
            C::start_timer(lap);
            while !C::has_timer_run_out() {}
            C::stop_timer();
        }
    }
}
