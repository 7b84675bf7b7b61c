//! Builds the example in C with CMake, and talks to it under QEMU.

use super::transcript::compare;
use crate::board::{self, Board};
use crate::console::LEAVE;
use crate::install::{self, Tool};
use crate::process::{cargo_in, show};
use crate::{elf, gramlet, paths};
use anyhow::{Context, Result, ensure};
use duct::cmd;

const CONVERSATION: &[(&str, &str)] = &[
    ("led 3 on\r", "ok: LED 3 on"),
    ("led 9 on\r\n", "error: column 5: expected a number in 0..=7"),
    ("adc read 2\n", "ok: samples 1"),
    ("adc read 2 samples 4096\n", "ok: samples 4096"),
    ("i2c write 0x48 0x01 0xA0\r", "ok: wrote 1 160"),
    ("wifi join \"caf\\u00e9\" \"key\"\r", "ok: joining café"),
    // The input ends without a line end.
    ("led 7 toggle", "ok: LED 7 toggled"),
];

/// Parts of the names of functions that panic or allocate, in Rust or in C.
const FORBIDDEN: [&str; 3] = ["panic", "alloc", "sbrk"];

pub fn run() -> Result<()> {
    check_manual()?;
    let board = Board::named("microbit")?;
    install::tools([Tool::Cmake, Tool::Make, Tool::Gcc, Tool::Newlib])?;
    install::target(&board.target)?;
    let gramlet = format!("-DGRAMLET={}", gramlet::unoptimised()?.display());

    let (source, build) = (paths::root().join("examples/c"), paths::output("c")?);
    show(&cmd!("cmake", "--log-level=warning", "-S", source, "-B", &build, gramlet))?;
    show(&cmd!("cmake", "--build", &build))?;
    let image = build.join("console");

    let names = Vec::from_iter(elf::functions(&image)?.into_iter().map(|function| function.name));
    ensure!(names.iter().any(|name| name == "console_push"), "the image lacks its symbols");
    for name in names {
        ensure!(!FORBIDDEN.iter().any(|part| name.contains(part)), "the image links {name}");
    }

    let (typed, shown): (String, Vec<_>) = CONVERSATION.iter().copied().unzip();
    let typed = typed.bytes().chain([LEAVE]).collect();
    compare(&board::exchange(&board.emulate(&image, &[])?, typed, None)?, &shown)?;

    // The boundary's source is only text to this workspace, so it is linted where it is compiled.
    install::component("clippy", "clippy")?;
    let clippy = ["clippy", "--quiet", "--release", "--target", &board.target, "--"];
    let lints = ["-Dwarnings", "-Dclippy::undocumented_unsafe_blocks"];
    show(&cargo_in(&build.join("parser/console-crate"), clippy.iter().chain(&lints)))
}

/// The C that the manual shows is a part of the example.
fn check_manual() -> Result<()> {
    let read = |path| fs_err::read_to_string(paths::root().join(path));
    let (page, program) = (read("docs/c.md")?, read("examples/c/main.c")?.replace("\n    ", "\n"));
    let (code, _) = (page.split_once("```c\n").and_then(|(_, rest)| rest.split_once("```")))
        .context("docs/c.md shows no C")?;
    ensure!(program.contains(code), "the loop in docs/c.md is not the example's");
    Ok(())
}
