//! Talks to the examples of the adapters through an emulated UART.

use super::transcript::{compare, converse};
use crate::port::Port;
use crate::process::{PATIENCE, run_within};
use anyhow::{Context, Result, bail, ensure};
use duct::Expression;
use std::io::{BufRead, BufReader, Write};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

/// For each QEMU machine, the register writes that turn the LED on, turn it off, and set a duty of
/// 250, by the chip's manual.
const WRITES: [(&str, [(u32, u32); 3]); 3] = [
    ("microbit", [(0x5000_0508, 1 << 13), (0x5000_050C, 1 << 13), (0x4000_9540, 250)]),
    ("netduinoplus2", [(0x4002_0018, 1 << 1), (0x4002_0018, 1 << 17), (0x4000_0034, 250)]),
    ("sifive_e", [(0x1001_200C, 0), (0x1001_200C, 1 << 19), (0x1002_502C, 250)]),
];

/// QEMU has no lamps, so this reads its trace of the writes to registers.
pub fn pins(emulator: &Expression) -> Result<()> {
    let command = format!("{emulator:?}");
    let machine = WRITES.iter().find(|(machine, _)| command.contains(&format!("\"{machine}")));
    let &(_, writes @ [on, off, duty]) = machine.context("the board's registers are unknown")?;
    let traced = emulator.before_spawn(|command| {
        command.args(["-trace", "memory_region_ops_write"]);
        Ok(())
    });
    let start = Instant::now();
    let typed = traced.stdin_bytes("led on\ndim 101\ndim 25\nled off\nblink 2 100\nreboot\n");
    let output = run_within(&typed.stdout_capture().stderr_capture(), PATIENCE)?;
    let output = output.context("the firmware hung")?;
    ensure!(start.elapsed() >= Duration::from_millis(400), "the delays were too short");

    let lines = Vec::from_iter(str::from_utf8(&output.stdout)?.lines().map(str::to_owned));
    let refusal = "error: column 5: expected a number in 0..=100";
    compare(&lines, &["Gramlet pins.…", "ok", refusal, "ok", "ok", "ok"])?;
    let trace = str::from_utf8(&output.stderr)?.lines().filter_map(|line| {
        let is_shown = |(address, value): &(_, _)| {
            line.contains(&format!("addr {address:#x} value {value:#x} "))
        };
        writes.into_iter().find(is_shown)
    });
    let seen = Vec::from_iter(trace.skip_while(|&write| write == off));
    ensure!(seen == [on, duty, off, on, off, on, off], "the firmware wrote {seen:x?}");
    Ok(())
}

/// Floods busy firmware until its queue overruns, and then asks until it answers. Where the bytes
/// are lost depends on timing, but no damaged command may ever come through.
pub fn interrupt(emulator: &Expression) -> Result<()> {
    const TEXT: &str = "abcdefghijklmnopqrstuvw";
    let port = Port::start(emulator)?;
    let mut device = port.open()?;
    let ((sender, lines), output) = (mpsc::channel(), BufReader::new(device.try_clone()?));
    thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));

    let flood = format!("work 200\n{}", format!("say \"{TEXT}\"\n").repeat(10));
    let (start, mut has_overrun, mut wholes) = (Instant::now(), false, 0);
    compare(&[lines.recv_timeout(PATIENCE)?], &["Gramlet queue.…"])?;
    while start.elapsed() < PATIENCE {
        device.write_all(if has_overrun { b"\nsay \"again\"\n" } else { flood.as_bytes() })?;
        while let Ok(line) = lines.recv_timeout(Duration::from_millis(400)) {
            match line.as_str() {
                TEXT => wholes += 1,
                "lost input: Overrun" => has_overrun = true,
                "again" if wholes > 0 => return Ok(()),
                _ => bail!("after {wholes} whole commands, the firmware printed {line:?}"),
            }
        }
    }
    bail!("the firmware {}", if has_overrun { "never recovered" } else { "saw no overrun" })
}

/// More commands than the channel holds.
pub fn embassy(emulator: &Expression) -> Result<()> {
    let joined: &[_] = &[r#"ok: WifiJoin { ssid: "home", key: "a b" }"#];
    let mut turns = vec![("wifi join \"home\" \"a b\"\n", joined); 8];
    turns.push(("led 9 on\n", &["error: column 5: expected a number in 0..=7"]));
    turns.push(("config get gain\n", &[r#"ok: ConfigGet { name: "gain" }"#]));
    converse(emulator, &turns)
}
