//! Replaces the tables of running firmware with `gramlet flash`, on the micro:bit's emulated flash.

use crate::board::Board;
use crate::port::Port;
use crate::process::{PATIENCE, capture};
use crate::{gramlet, paths};
use anyhow::{Context, Result, ensure};
use duct::cmd;
use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

pub const EXAMPLE: &str = "update";

/// QEMU emulates no other board's flash controller.
pub const BOARD: &str = "microbit";

const LED: &str = "ok: Led { index: 3, state: On }";

pub fn run(board: &Board) -> Result<()> {
    let host = Host::new()?;
    let lamp = host.blob("lamp", "\"led\"", "\"lamp\"")?;
    let light = host.blob("light", "\"led\"", "\"light\"")?;
    let wider = host.blob("wider", "\"led\" index:u8(0..=7)", "\"led\" index:u8(0..=8)")?;
    let checked = "-> Reboot | \"halt\" u64 s:xor8(\"!\") u8(equals = s) -> Reboot";
    let hungry = host.blob("hungry", "-> Reboot", checked)?;
    let aliases = (0..200).map(|number| format!("| \"x{number}\" \"{number:x<60}\" -> Reboot"));
    let long =
        host.blob("long", "-> Reboot", &format!("-> Reboot {}", String::from_iter(aliases)))?;
    let (damaged, mut bytes) = (host.folder.join("damaged.tables"), fs_err::read(&light)?);
    bytes[100] ^= 1;
    fs_err::write(&damaged, bytes)?;

    let image = board.build("examples", &[EXAMPLE])?.join(EXAMPLE);
    // The board's runner ends at a reset. This one starts the firmware again, and keeps the flash.
    let port = Port::start(&board.emulate(&image, &["-action", "reboot=reset"])?)?;
    let mut device = Device(port.open()?);
    let send = |blob| host.flash(&["--port", &port.path], blob);
    device.expect("tables: built in")?;
    device.ask("led 3 on", LED)?;
    device.ask("lamp 3 on", "error")?;

    send(&lamp)?;
    device.expect("tables: slot 0")?;
    device.ask("lamp 3 on", LED)?;
    device.ask("reboot", "tables: slot 0")?;
    device.ask("lamp 3 on", LED)?;
    device.ask("led 3 on", "error")?;

    for (blob, reason) in [
        (&damaged, "the tables are damaged"),
        (&long, "a slot holds 16352"),
        (&hungry, "bytes of memory"),
        (&wider, "a number has a wider range"),
    ] {
        fails(send(blob), &["the device refuses", reason])?;
        device.expect("tables: slot 0")?;
        device.ask("reboot", "tables: slot 0")?;
        device.ask("lamp 3 on", LED)?;
    }

    send(&light)?;
    device.expect("tables: slot 1")?;
    device.ask("reboot", "tables: slot 1")?;
    device.ask("light 3 on", LED)?;

    // The way through a probe, up to the search for one. No probe has these numbers.
    let image = image.display().to_string();
    let probed = |chip, blob| host.flash(&[&image, "--chip", chip, "--probe", "0000:0000"], blob);
    fails(probed("nRF51822_xxAA", &lamp), &["no debug probe", "plug in"])?;
    fails(probed("nRF51822_xxAA", &wider), &["`Led.index` widens"])?;
    fails(probed("nRF51822_xxAA", &hungry), &["spare_ram"])?;
    fails(probed("nRF51822_xxAA", &long), &["a slot holds 16352"])?;
    fails(probed("STM32F405RG", &lamp), &["0x38000..0x40000 is not two equal slots"])
}

fn fails(outcome: Result<String>, phrases: &[&str]) -> Result<()> {
    let error = outcome.err().with_context(|| format!("it should fail with {phrases:?}"))?;
    let is_right = phrases.iter().all(|phrase| error.to_string().contains(phrase));
    ensure!(is_right, "it should fail with {phrases:?}, but {error}");
    Ok(())
}

/// The `gramlet` command, and a folder for its files.
struct Host {
    gramlet: PathBuf,
    folder: PathBuf,
}

impl Host {
    fn new() -> Result<Self> {
        Ok(Self { gramlet: gramlet::unoptimised()?, folder: paths::output(EXAMPLE)? })
    }

    /// Builds the console's grammar after an edit.
    fn blob(&self, name: &str, old: &str, new: &str) -> Result<PathBuf> {
        let text = fs_err::read_to_string(paths::root().join("examples/grammars/console.gram"))?;
        ensure!(text.contains(old), "the grammar has no `{old}`");
        let grammar = self.folder.join(name).with_extension("gram");
        fs_err::write(&grammar, text.replacen(old, new, 1))?;
        capture(&cmd!(&self.gramlet, "build", &grammar, "--output", &self.folder))?;
        Ok(grammar.with_extension("tables"))
    }

    fn flash(&self, way: &[&str], blob: &Path) -> Result<String> {
        let blob = blob.display().to_string();
        capture(&cmd(&self.gramlet, [&["flash", "--tables", &blob], way].concat()))
    }
}

/// The user's terminal. It reads only when asked, and so takes no byte from `gramlet flash`.
struct Device(File);

impl Device {
    fn ask(&mut self, command: &str, answer: &str) -> Result<()> {
        self.0.write_all(format!("{command}\r").as_bytes())?;
        self.expect(answer).with_context(|| format!("after `{command}`"))
    }

    fn expect(&mut self, start: &str) -> Result<()> {
        let mut line = Vec::new();
        while !line.ends_with(b"\n") {
            let mut watched = [PollFd::new(self.0.as_fd(), PollFlags::POLLIN)];
            let is_ready = poll(&mut watched, PollTimeout::try_from(PATIENCE)?)? > 0;
            ensure!(is_ready, "the firmware hung before `{start}`");
            let mut byte = [0];
            self.0.read_exact(&mut byte)?;
            line.extend(byte);
        }
        let line = String::from_utf8_lossy(&line);
        ensure!(line.starts_with(start), "the firmware printed {line:?}, and not `{start}`");
        Ok(())
    }
}
