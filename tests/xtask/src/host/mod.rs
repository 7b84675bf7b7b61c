//! What is measured by the host's clock. `docs/host-benchmark.md` describes the method.

pub mod build_time;
pub mod general;
pub mod growth;
pub mod speed;
pub mod usage;

use crate::page::{markdown, replace_table};
use crate::process::capture;
use anyhow::{Result, ensure};
use std::process::{Command, Stdio};
use std::thread;
use sysinfo::{CpuRefreshKind, RefreshKind, System};
use wait4::Wait4;

/// The workspace of the timed parsers, from the top of the repository.
pub const MANIFEST: &str = "tests/bench/host/Cargo.toml";
const PAGE: &str = "docs/host-benchmark.md";

/// The least of these counts, since other work only ever adds time.
const RUNS: usize = 3;

/// The CPU seconds of a command, and the most bytes that it has resident.
fn least_cost(command: &mut Command) -> Result<(f64, u64)> {
    (0..RUNS).try_fold((f64::MAX, u64::MAX), |(seconds, bytes), _| {
        let outcome = command.stdin(Stdio::null()).spawn()?.wait4()?;
        ensure!(outcome.status.success(), "{command:?} failed");
        let usage = outcome.rusage;
        Ok((seconds.min((usage.utime + usage.stime).as_secs_f64()), bytes.min(usage.maxrss)))
    })
}

/// Prints a table whose first two columns are labels, and what it was measured on. If `record` is
/// set, these also replace the tables of `subject` in the documentation.
fn report(subject: &str, header: &[&str], rows: Vec<Vec<String>>, record: bool) -> Result<()> {
    let figures = markdown(header, 2, rows);
    let machine = machine()?;
    println!("{figures}\n\n{machine}");
    if record {
        replace_table(PAGE, subject, &figures)?;
        replace_table(PAGE, &format!("the machine behind {subject}"), &machine)?;
    }
    Ok(())
}

fn machine() -> Result<String> {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let processor = system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand());
    let compiler = capture(&duct::cmd!("rustc", "--version"))?;
    let facts = [
        ("processor", processor.to_owned()),
        ("compiler", compiler.trim().to_owned()),
        ("cores", thread::available_parallelism()?.to_string()),
        ("load average", format!("{:.1}", System::load_average().one)),
    ];
    let (header, row): (Vec<_>, _) = facts.into_iter().unzip();
    Ok(markdown(header, 2, vec![row]))
}
