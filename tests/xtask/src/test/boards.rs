//! Runs the firmware of `tests/boards`: the case files, and logging through defmt.

use super::transcript::compare;
use crate::board::{self, Board};
use crate::console::LEAVE;
use crate::process::{example, show};
use crate::steps::Steps;
use crate::{firmware, paths};
use anyhow::{Context, Result, ensure};
use duct::Expression;
use gramlet_measure::Build;
use std::path::Path;

const PACKAGE: &str = "board-tests";

const COMMANDS: &str = "led 3 on\nname \"a b\"\nled 9 on\nsend:AB 1.5 -2\nstop -5000000000\nx\n";

const LOG: &[&str] = &[
    "WARN Some(not a blob of Gramlet tables)",
    "INFO Command(Led { index: 3, state: On }) = Command(Led { index: 3, state: On })",
    r#"INFO Command(Name { name: "a b" }) = Command(Name { name: "a b" })"#,
    "ERROR Range: column 5: expected a number in 0..=7",
    "INFO Command(Send { data: [65, 66], gains: [1.5, -2.0] }) = Command(Send { data: [65, 66], gains: [1.5, -2.0] })",
    "INFO Command(Stop { at: Some(-5000000000) }) = Command(Stop { at: Some(-5000000000) })",
    r#"ERROR Syntax: column 1: expected "led", "name", "send" or "stop""#,
];

pub fn run() -> Result<()> {
    let mut steps = Steps::default();
    add_steps(&mut steps)?;
    steps.finish()
}

pub(super) fn add_steps(steps: &mut Steps) -> Result<()> {
    let (script, boards) = (paths::output("board-script")?, Board::all()?);
    steps.run("the case files as a script for the boards", || {
        show(&duct::cmd!(example("board_script")?, &script))
    });
    steps.run("the decoder of defmt frames", || show(&decoder("build", &[])?));
    for board in &boards {
        steps.run(&format!("the case files and defmt on the {}", board.name), || {
            let folder = board.build(PACKAGE, &["cases", "logging"])?;
            cases(&board.emulate(&folder.join("cases"), &[])?, &script)?;
            compare(&log(board, &folder)?, LOG)
        });
    }
    steps.run("the machine's trace", || trace(boards.first().context("there is no board")?));
    Ok(())
}

fn cases(emulator: &Expression, script: &Path) -> Result<()> {
    let expected = fs_err::read_to_string(script.join("results"))?;
    let lines = board::exchange(emulator, fs_err::read(script.join("script"))?, None)?;
    let (mut lines, mut place) = (lines.iter().map(String::as_str), "");
    for line in expected.lines() {
        place = if line.starts_with("blob ") { line } else { place };
        let (printed, names) = (lines.next(), script.join("names"));
        ensure!(
            printed == Some(line),
            "at {place} of {}, the board gave\n{printed:?}\nand the host\n{line}",
            names.display()
        );
    }
    ensure!(!place.is_empty(), "the script has no input");
    ensure!(lines.next().is_none(), "the board gave more results than the host");
    Ok(())
}

/// The trace names every byte in order, and leaves the results as they were.
fn trace(board: &Board) -> Result<()> {
    let arguments = &[format!("--features={},trace", board.name), "--bin=logging".into()];
    let folder = firmware::compile(PACKAGE, &board.target, Build::Size.opt_level(), arguments)?;
    let lines = log(board, &folder)?;
    let (steps, results): (Vec<_>, Vec<_>) =
        lines.into_iter().partition(|line| line.starts_with("TRACE"));
    compare(&results, LOG)?;
    let (text, mut rest) = (steps.join("\n"), steps.iter());
    for (offset, byte) in COMMANDS.bytes().enumerate() {
        let start = format!("TRACE offset {offset}, b\"{}\": step ", byte.escape_ascii());
        ensure!(rest.any(|step| step.starts_with(&start)), "`{start}` is missing from:\n{text}");
    }
    for part in ["Literal -> Took", "Begin(Quoted) -> Took", "-> RangeError", "-> Message"] {
        ensure!(text.contains(part), "`{part}` is missing from:\n{text}");
    }
    Ok(())
}

/// What the image `logging` in `folder` logs for the commands.
fn log(board: &Board, folder: &Path) -> Result<Vec<String>> {
    let image = folder.join("logging");
    let emulator = board.emulate(&image, &["-semihosting"])?;
    let decoded = emulator.pipe(decoder("run", &[&image.to_string_lossy()])?);
    board::exchange(&decoded, COMMANDS.bytes().chain([LEAVE]).collect(), None)
}

fn decoder(verb: &str, arguments: &[&str]) -> Result<Expression> {
    firmware::cargo(verb, &[&["--package", "decoder"], arguments].concat())
}
