//! Holds what firmware prints to the lines that are expected.

use crate::board;
use anyhow::{Result, ensure};
use duct::Expression;

/// In an expected line, stands for the rest of the line.
const ANYTHING: char = '…';

/// Sends each input, and compares what comes back after the greeting. The firmware never ends, so
/// the last line must be unlike all before it.
pub fn converse(emulator: &Expression, turns: &[(impl AsRef<[u8]>, &[&str])]) -> Result<()> {
    let input = turns.iter().flat_map(|(input, _)| input.as_ref()).copied().collect();
    let answers = turns.iter().flat_map(|(_, answers)| answers.iter().copied());
    let mut expected: Vec<_> = ["…"].into_iter().chain(answers).collect();
    let last_line = expected.pop();
    compare(&board::exchange(emulator, input, last_line)?, &expected)
}

pub fn compare(lines: &[String], expected: &[&str]) -> Result<()> {
    let fits = |(line, pattern): (&String, &&str)| match pattern.strip_suffix(ANYTHING) {
        Some(start) => line.starts_with(start),
        None => line == pattern,
    };
    ensure!(
        lines.len() == expected.len() && lines.iter().zip(expected).all(fits),
        "the firmware printed:\n{}\n\nbut should have printed:\n{}",
        lines.join("\n"),
        expected.join("\n"),
    );
    Ok(())
}
