//! A one-shot timer, for the serial port's timeouts.

use nrf51_pac::TIMER0;

/// Divides the 16 MHz clock by 2⁴.
const MICROSECOND_PRESCALER: u8 = 4;

pub struct Timer(TIMER0);

impl Timer {
    /// A stopped timer, whose interrupt becomes pending when it runs out.
    pub fn new(timer: TIMER0) -> Self {
        timer.bitmode.write(|register| register.bitmode()._32bit());
        // SAFETY: The prescaler takes 0 to 9.
        timer
            .prescaler
            .write(|register| unsafe { register.prescaler().bits(MICROSECOND_PRESCALER) });
        timer.intenset.write(|register| register.compare0().set());
        Self(timer)
    }

    pub fn start(&mut self, microseconds: u32) {
        // SAFETY: The register takes any count, and 1 triggers a task. The counter is compared only
        // after it has moved, so it would meet a count of 0 only when it wraps.
        unsafe {
            self.0.cc[0].write(|register| register.bits(microseconds.max(1)));
            self.0.tasks_clear.write(|register| register.bits(1));
            self.0.tasks_start.write(|register| register.bits(1));
        }
    }

    pub fn has_run_out(&self) -> bool {
        self.0.events_compare[0].read().bits() != 0
    }

    pub fn stop(&mut self) {
        // SAFETY: 1 triggers a task.
        self.0.tasks_stop.write(|register| unsafe { register.bits(1) });
        self.0.events_compare[0].reset();
    }
}
