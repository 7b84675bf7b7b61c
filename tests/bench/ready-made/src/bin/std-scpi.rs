//! The scpi workload on the example instrument, which is built on `std:scpi`.
#![no_std]
#![no_main]

mod instrument {
    gramlet::include_parser!("instrument");
}

use core::hint::black_box;
use instrument::{Command, Definition, Level, Parser, ScpiBoolean};

gramlet_bench::main!(Parser<Trace>, share, Trace);

/// Takes the blocks of `TRACe:DATA`, of which the workload has none.
struct Trace;

impl gramlet::stream::Sink<Definition> for Trace {
    fn start(&mut self, _: Command) {}

    fn write(&mut self, bytes: &[u8]) {
        black_box(bytes);
    }

    fn abort(&mut self) {}
}

/// The workload's numbers are whole units, and the instrument's are thousandths.
#[inline(always)]
fn share(command: Command) -> u32 {
    let whole = |thousandths: i32| thousandths.cast_unsigned() / 1000;
    match command {
        Command::Identify => 0,
        Command::Reset => 1,
        Command::ClearStatus => 2,
        Command::AwaitCompletion => 3,
        Command::SetEventEnable { mask } => 4 + u32::from(mask),
        Command::GetStatusByte => 5,
        Command::GetError => 6,
        Command::GetVersion => 7,
        Command::MeasureVoltageDc => 8,
        Command::MeasureVoltageAc => 9,
        Command::MeasureCurrentDc => 10,
        Command::MeasureResistance => 11,
        Command::MeasureFrequency => 12,
        Command::SetVoltage { level: Level::Millivolts(millivolts) } => 13 + whole(millivolts),
        Command::GetVoltage => 14,
        Command::SetCurrentLimit { milliamperes } => 15 + whole(milliamperes),
        Command::SetFrequency { millihertz } => 16 + whole(millihertz),
        Command::SetOutput { state } => 17 + u32::from(state == ScpiBoolean::On),
        Command::GetOutput => 18,
        Command::SetTriggerCount { count } => 19 + count.cast_unsigned(),
        Command::SetTriggerDelay { milliseconds } => 20 + whole(milliseconds),
        Command::SetSampleCount { count } => 21 + count.cast_unsigned(),
        Command::SetText { text } => 22 + text.len() as u32,
        Command::Initiate => 23,
        Command::SetVoltage { level: Level::Limit(_) } | Command::SetTrace { .. } => 0,
    }
}
