//! Runs an image under QEMU, and reads its report.

use crate::Core;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

/// The most bytes that [`run`] takes. The board has 16 MiB for them, apart from an image's memory.
pub const LONGEST_INPUT: usize = 16_000_000;

/// Ties the board's timer to the count of instructions.
pub const COUNTING: [&str; 2] = ["-icount", "shift=10,align=off,sleep=off"];

/// What an image reports about its run.
pub struct Reading {
    /// A sum over its results.
    pub digest: u32,
    /// The count starts again after about 167 million, or 419 million on RV32.
    pub instructions: u64,
    /// The deepest call stack, in bytes.
    pub stack: u64,
    /// The size of the parser's value. A parser in C has static data instead.
    pub state: u64,
    /// Further counts, in an order that the image chooses.
    pub totals: Vec<u32>,
}

/// Runs an image on `input`, whole or in chunks, and gives the emulator the further `options`.
pub fn run(
    image: &Path,
    core: Core,
    chunk_length: Option<usize>,
    input: &[u8],
    options: &[&str],
) -> Result<Reading> {
    let lengths = 1..=LONGEST_INPUT;
    ensure!(lengths.contains(&input.len()), "the rig takes 1 to {LONGEST_INPUT} bytes of input");

    // The emulator starts in this folder, so that no path has to be escaped in its options.
    let folder = tempfile::tempdir()?;
    let header = [input.len(), chunk_length.unwrap_or(usize::MAX)];
    let header = header.map(|word| (word as u32).to_le_bytes());
    // re2c and hand C stop at a NUL, and flex wants two.
    fs_err::write(folder.path().join("input"), [header.as_flattened(), input, &[0, 0]].concat())?;
    fs_err::copy(image, folder.path().join("image"))?;

    let common = format!(
        "-display none -monitor none -serial none -semihosting -kernel image \
         -device loader,file=input,addr={:#x},force-raw=on",
        core.input_address()
    );
    let arguments = core.machine().iter().chain(options).copied().chain(common.split(' '));
    let command = duct::cmd(core.emulator(), arguments.map(OsStr::new)).dir(folder.path());
    let command = command.stdin_null().stderr_to_stdout().stdout_capture().unchecked();
    let child = command.start().with_context(|| format!("cannot start {}", core.emulator()))?;
    // Far above what any run takes, so only a hang meets it.
    let patience = Duration::from_secs(120 + input.len() as u64 / 10_000);
    let Some(output) = child.wait_timeout(patience)? else {
        child.kill()?;
        bail!("{} did not end within {patience:?}", image.display());
    };
    let report = String::from_utf8_lossy(&output.stdout);
    let reading = read(&report).filter(|_| output.status.success());
    reading.with_context(|| format!("{} failed under QEMU:\n{report}", image.display()))
}

/// Reads lines of the form `key=value`.
fn read(report: &str) -> Option<Reading> {
    let all = |key: &'static str| {
        let values = report.lines().filter_map(move |it| it.strip_prefix(key)?.strip_prefix('='));
        values.filter_map(|value| value.parse::<u32>().ok())
    };
    let find = |key| all(key).next();
    Some(Reading {
        digest: find("digest")?,
        instructions: find("instructions")?.into(),
        stack: find("stack")?.into(),
        state: find("state").unwrap_or(0).into(),
        totals: all("total").collect(),
    })
}
