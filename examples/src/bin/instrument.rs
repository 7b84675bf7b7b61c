//! A voltage source that speaks SCPI. Try it with `cargo xtask console --example instrument`, and
//! add `--port` for a VISA client.
//!
//! Errors wait in a queue under SCPI's codes. A waveform of any length streams through the parser.
#![no_std]
#![no_main]

mod instrument {
    gramlet::include_parser!("instrument");
}

use core::fmt::{self, Display, Write};
use examples::Scaled;
use examples::board::{self, Serial};
use gramlet::heapless::Deque;
use gramlet::{Code, stream::Sink};
use instrument::{Command, Definition, Error, Level, Parser, ScpiBoolean, ScpiLimit};

const NO_ERROR: Code = Code { number: 0, text: "No error" };
const HARDWARE_MISSING: Code = Code { number: -241, text: "Hardware missing" };
const QUEUE_OVERFLOW: Code = Code { number: -350, text: "Queue overflow" };
const MOST_MILLIVOLTS: i32 = 100_000_000;

/// Samples from 0 to 255, which scale the voltage. Only their mean is kept.
#[derive(Clone, Copy, Default)]
struct Waveform {
    sum: u64,
    samples: u64,
}

/// A block's bytes come before its command is known to be right, so they count only at its `end`.
#[derive(Default)]
struct Memory {
    arriving: Waveform,
    stored: Waveform,
}

impl Sink<Definition> for Memory {
    fn start(&mut self, _: Command) {
        self.arriving = Waveform::default();
    }

    fn write(&mut self, bytes: &[u8]) {
        self.arriving.sum += bytes.iter().copied().map(u64::from).sum::<u64>();
        self.arriving.samples += bytes.len() as u64;
    }

    fn end(&mut self) {
        self.stored = self.arriving;
    }

    fn abort(&mut self) {}
}

enum Fault {
    Parser(Error),
    Device(Code<'static>),
}

struct Instrument<'s> {
    serial: &'s mut Serial,
    /// The answers to the queries of one line share a line too.
    has_answered: bool,
    faults: Deque<Fault, 8>,
    millivolts: i32,
    is_on: bool,
}

#[board::entry]
fn main() -> ! {
    examples::run(serve)
}

fn serve(serial: &mut Serial) -> fmt::Result {
    let mut parser = Parser::new(Memory::default());
    let mut instrument = Instrument {
        serial,
        has_answered: false,
        faults: Deque::new(),
        millivolts: 0,
        is_on: false,
    };
    loop {
        let (byte, waveform) = (instrument.serial.read(), parser.sink().stored);
        let result = parser.push(byte);
        // An error drops the rest of its line.
        let has_failed = matches!(result, Some(Err(_)));
        match result {
            Some(Ok(command)) => instrument.obey(command, waveform)?,
            Some(Err(error)) => instrument.queue(Fault::Parser(error)),
            None => {}
        }
        if instrument.has_answered && (has_failed || b"\r\n".contains(&byte) && parser.is_idle()) {
            instrument.has_answered = false;
            instrument.serial.write(b'\n');
        }
    }
}

impl Instrument<'_> {
    fn obey(&mut self, command: Command, waveform: Waveform) -> fmt::Result {
        match command {
            Command::Identify => self.answer("Gramlet,Example source,0,0.1")?,
            Command::AwaitCompletion => self.answer(1)?,
            Command::Reset => (self.millivolts, self.is_on) = (0, false),
            Command::ClearStatus => self.faults.clear(),
            Command::GetError => {
                let fault = self.faults.pop_front().unwrap_or(Fault::Device(NO_ERROR));
                let code = match &fault {
                    Fault::Parser(error) => error.code().ok_or(fmt::Error)?,
                    Fault::Device(code) => *code,
                };
                self.answer(format_args!("{},\"{}\"", code.number, code.text))?;
            }
            Command::SetVoltage { level } => {
                self.millivolts = match level {
                    Level::Millivolts(millivolts) => millivolts,
                    Level::Limit(ScpiLimit::Maximum) => MOST_MILLIVOLTS,
                    Level::Limit(ScpiLimit::Minimum | ScpiLimit::Default) => 0,
                }
            }
            Command::GetVoltage => self.answer(Scaled(self.millivolts.into(), 3))?,
            Command::SetOutput { state } => self.is_on = state == ScpiBoolean::On,
            Command::GetOutput => self.answer(u8::from(self.is_on))?,
            Command::MeasureVoltageDc => {
                let peak = if self.is_on { i128::from(self.millivolts) } else { 0 };
                let [sum, samples] = [waveform.sum, waveform.samples].map(i128::from);
                let mean = (peak * sum).checked_div(255 * samples).unwrap_or(peak);
                self.answer(Scaled(mean as i64, 3))?;
            }
            // The sink has it.
            Command::SetTrace { .. } => {}
            _ => self.queue(Fault::Device(HARDWARE_MISSING)),
        }
        Ok(())
    }

    fn answer(&mut self, value: impl Display) -> fmt::Result {
        let separator = if core::mem::replace(&mut self.has_answered, true) { ";" } else { "" };
        write!(self.serial, "{separator}{value}")
    }

    /// SCPI has a full queue keep its oldest errors, and say in its last place that it overflowed.
    fn queue(&mut self, fault: Fault) {
        if self.faults.push_back(fault).is_err()
            && let Some(last) = self.faults.back_mut()
        {
            *last = Fault::Device(QUEUE_OVERFLOW);
        }
    }
}
