//! The boards in `boards/`, and running an example on one under its emulator.

use crate::firmware;
use crate::install::{self, Tool};
use crate::paths;
use crate::process::PATIENCE;
use anyhow::{Context, Result, bail};
use duct::Expression;
use gramlet_measure::Build;
use serde::Deserialize;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Instant;

/// A package of the firmware workspace with a `[package.metadata.board]` table.
#[derive(Deserialize)]
pub struct Board {
    /// The package's name, which is also the examples' feature for it.
    #[serde(skip)]
    pub name: String,
    pub target: String,
    runner: Vec<String>,
    /// A script in the board's folder, which takes the runner as its arguments.
    wrapper: Option<String>,
}

impl Board {
    pub fn all() -> Result<Vec<Self>> {
        let manifest = paths::root().join(firmware::MANIFEST);
        let metadata =
            cargo_metadata::MetadataCommand::new().manifest_path(manifest).no_deps().exec()?;
        let boards = metadata.packages.iter().filter_map(|package| {
            let board = Self::deserialize(package.metadata.get("board")?);
            Some(board.map(|board| Self { name: package.name.to_string(), ..board }))
        });
        boards.collect::<Result<_, _>>().context("a board's metadata is wrong")
    }

    pub fn named(name: &str) -> Result<Self> {
        let boards = Self::all()?;
        let names = Vec::from_iter(boards.iter().map(|board| board.name.as_str())).join(", ");
        let board = boards.into_iter().find(|board| board.name == name);
        board.with_context(|| format!("there is no board `{name}`; choose from: {names}"))
    }

    /// Builds an example, and returns the command that runs it with its UART on standard I/O.
    pub fn emulator(&self, example: &str) -> Result<Expression> {
        self.emulate(&self.build("examples", &[example])?.join(example), &[])
    }

    /// Builds images of a package that has a feature for each board, and returns their folder.
    pub fn build(&self, package: &str, images: &[&str]) -> Result<PathBuf> {
        let images = images.iter().map(|image| format!("--bin={image}"));
        let arguments = &Vec::from_iter(images.chain([format!("--features={}", self.name)]));
        firmware::compile(package, &self.target, Build::Size.opt_level(), arguments)
    }

    /// The command that runs an image with its UART on standard I/O, and more `options` for QEMU.
    pub fn emulate(&self, image: &Path, options: &[&str]) -> Result<Expression> {
        let is_riscv = self.target.starts_with("riscv");
        install::tools([if is_riscv { Tool::QemuRiscv } else { Tool::Qemu }])?;
        let folder = paths::root().join("boards").join(&self.name);
        let wrapper = self.wrapper.iter().map(|script| folder.join(script));
        let mut words = wrapper.chain(self.runner.iter().map(Into::into));
        let program = words.next().context("the board's runner is empty")?.into_os_string();
        let rest = [image.to_owned()].into_iter().chain(options.iter().map(Into::into));
        Ok(duct::cmd(program, words.chain(rest)))
    }
}

/// Sends `input` to the firmware's UART, and returns the lines that come back until the firmware
/// ends or prints `last_line`, which is left out.
pub fn exchange(
    emulator: &Expression,
    input: Vec<u8>,
    last_line: Option<&str>,
) -> Result<Vec<String>> {
    let child = emulator.stdin_bytes(input).reader()?;
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        scope.spawn(|| {
            let sender = sender;
            BufReader::new(&child).split(b'\n').try_for_each(|line| sender.send(line).ok())
        });
        let lines = receive(receiver, last_line);
        child.kill()?;
        lines
    })
}

fn receive(
    receiver: mpsc::Receiver<std::io::Result<Vec<u8>>>,
    last_line: Option<&str>,
) -> Result<Vec<String>> {
    let deadline = Instant::now() + PATIENCE;
    let mut lines = Vec::new();
    loop {
        let left = deadline.checked_duration_since(Instant::now());
        match left.ok_or(RecvTimeoutError::Timeout).and_then(|left| receiver.recv_timeout(left)) {
            Ok(bytes) => match String::from_utf8_lossy(&bytes?).trim_end() {
                line if Some(line) == last_line => return Ok(lines),
                line => lines.push(line.to_owned()),
            },
            Err(RecvTimeoutError::Disconnected) if last_line.is_none() => return Ok(lines),
            Err(reason) => {
                let what = if reason == RecvTimeoutError::Timeout { "hung" } else { "ended early" };
                bail!("the firmware {what}; its last line was {:?}", lines.last());
            }
        }
    }
}
