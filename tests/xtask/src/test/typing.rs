//! Types into the console through a pseudo-terminal, and reads the screen that a VT100 would show.

use crate::paths;
use crate::port::Port;
use crate::process::PATIENCE;
use anyhow::{Context, Result, ensure};
use duct::Expression;
use nix::poll::{PollFd, PollFlags, poll};
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::time::Instant;

/// Completion, an error, that line mended from the history, and help. The README shows the result.
const SHOWN: &str = "le\t3 t\t\rled 9 on\r\x1b[A\x1b[D\x1b[D\x1b[D\x7f7\rgpio \t\x03help wifi\r";

/// More keys, and the lines that they leave on the screen.
const OTHERS: [(&str, &[&str]); 2] = [
    (
        "wifi join \"é€x\x08\x08\" \"日本\x1b[D\x1b[3~\x1b[F\"\r",
        &[r#"> wifi join "é" "日""#, r#"ok: WifiJoin { ssid: "é", key: "日" }"#],
    ),
    ("ave\x01s\r", &["> save", "ok: Save"]),
];

pub fn console(emulator: &Expression) -> Result<()> {
    let readme = fs_err::read_to_string(paths::root().join("README.md"))?;
    let transcript = readme.split("```text\n").nth(1).and_then(|it| it.split("```").next());
    let transcript = transcript.context("the README has no transcript")?.lines();
    let others = OTHERS.iter().flat_map(|(_, lines)| lines.iter().copied());
    let expected = Vec::from_iter(transcript.chain(others).chain([">"])).join("\n");

    let port = Port::start(emulator)?;
    let mut device = port.open()?;
    let keys = [SHOWN].into_iter().chain(OTHERS.map(|(keys, _)| keys));
    device.write_all(String::from_iter(keys).as_bytes())?;
    let (mut terminal, start) = (vt100::Parser::new(50, 100, 0), Instant::now());
    loop {
        let screen = terminal.screen().contents();
        if Vec::from_iter(screen.lines().map(str::trim_end)).join("\n") == expected {
            return Ok(());
        }
        ensure!(start.elapsed() < PATIENCE, "the screen shows:\n{screen}\n\nand not:\n{expected}");
        if poll(&mut [PollFd::new(device.as_fd(), PollFlags::POLLIN)], 100_u8)? > 0 {
            let mut bytes = [0; 256];
            let length = device.read(&mut bytes)?;
            terminal.process(&bytes[..length]);
        }
    }
}
