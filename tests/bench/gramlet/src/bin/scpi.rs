//! The scpi workload on Gramlet.
#![no_std]
#![no_main]

mod scpi {
    gramlet::include_parser!("scpi");
}

use scpi::Command;

gramlet_bench::main!(scpi::Parser, share);

#[inline(always)]
fn share(command: Command) -> u32 {
    match command {
        Command::Identify => 0,
        Command::Reset => 1,
        Command::ClearStatus => 2,
        Command::IsComplete => 3,
        Command::EnableEvents { mask } => 4 + u32::from(mask),
        Command::StatusByte => 5,
        Command::NextError => 6,
        Command::Version => 7,
        Command::MeasureDirectVoltage => 8,
        Command::MeasureAlternatingVoltage => 9,
        Command::MeasureCurrent => 10,
        Command::MeasureResistance => 11,
        Command::MeasureFrequency => 12,
        Command::SetVoltage { value } => 13 + value,
        Command::Voltage => 14,
        Command::LimitCurrent { value } => 15 + value,
        Command::SetFrequency { value } => 16 + value,
        Command::SetOutput { state } => 17 + state as u32,
        Command::Output => 18,
        Command::CountTriggers { value } => 19 + value,
        Command::DelayTrigger { value } => 20 + value,
        Command::CountSamples { value } => 21 + value,
        Command::Display { text } => 22 + text.len() as u32,
        Command::Initiate => 23,
    }
}
