//! The display's top left LED, and PWM on pad 0.

use crate::chip::{MICROSECOND_PRESCALER, Nrf51};
use crate::peripherals;
use board_common::{FULL_DUTY, Pins};
use nrf51_pac::Peripherals;

const ROW_PIN: usize = 13;
const COLUMN_PIN: usize = 4;
const PAD_PIN: usize = 3;

/// Unless this is 1, TIMER1's events can fail to reach a pin: Nordic's anomaly 73.
const TIMER1_WORKAROUND: *mut u32 = 0x4000_9C0C as _;

impl Pins for Nrf51 {
    /// The chip has no PWM. Instead, two compare events of TIMER1 each toggle the pad.
    fn start_pins() {
        let Peripherals { GPIO: pins, GPIOTE: tasks, PPI: wires, TIMER1: timer, .. } =
            peripherals();
        for pin in [ROW_PIN, COLUMN_PIN, PAD_PIN] {
            pins.pin_cnf[pin].write(|register| register.dir().output());
        }
        timer.shorts.write(|register| register.compare1_clear().enabled());
        // SAFETY: The prescaler takes 0 to 9, each wire joins an event to a task, and Nordic's own
        // PWM driver makes the same write for the anomaly.
        unsafe {
            TIMER1_WORKAROUND.write_volatile(1);
            timer.prescaler.write(|register| register.prescaler().bits(MICROSECOND_PRESCALER));
            timer.cc[1].write(|register| register.bits(FULL_DUTY.into()));
            for (wire, event) in wires.ch.iter().zip(&timer.events_compare[..2]) {
                wire.eep.write(|register| register.bits(event.as_ptr() as u32));
                wire.tep.write(|register| register.bits(tasks.tasks_out[0].as_ptr() as u32));
            }
        }
        wires.chenset.write(|register| register.ch0().set().ch1().set());
    }

    fn set_led(is_on: bool) {
        set_pin(ROW_PIN, is_on);
    }

    /// Starts a new period, as a toggle that was missed would invert the pad for good.
    fn set_duty(duty: u16) {
        let Peripherals { GPIOTE: tasks, TIMER1: timer, .. } = peripherals();
        // SAFETY: 1 triggers a task.
        timer.tasks_stop.write(|register| unsafe { register.bits(1) });
        set_pin(PAD_PIN, duty == FULL_DUTY);
        tasks.config[0].reset();
        if duty == 0 || duty == FULL_DUTY {
            return;
        }
        // SAFETY: The pin exists, the register takes any count, and 1 triggers a task.
        unsafe {
            tasks.config[0].write(|register| {
                register.psel().bits(PAD_PIN as u8);
                register.mode().task().polarity().toggle().outinit().high()
            });
            timer.cc[0].write(|register| register.bits(duty.into()));
            timer.tasks_clear.write(|register| register.bits(1));
            timer.tasks_start.write(|register| register.bits(1));
        }
    }
}

fn set_pin(pin: usize, is_high: bool) {
    let pins = peripherals().GPIO;
    // SAFETY: Each bit of these registers is a pin.
    unsafe {
        if is_high {
            pins.outset.write(|register| register.bits(1 << pin));
        } else {
            pins.outclr.write(|register| register.bits(1 << pin));
        }
    }
}
