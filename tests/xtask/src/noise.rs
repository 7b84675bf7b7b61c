//! Runs `tests/noise` with optimisation, and holds the manual to its figures.

use crate::page::{markdown, replace_table};
use crate::{paths, process};
use anyhow::{Result, ensure};

const PAGE: &str = "docs/safety.md";

#[derive(clap::Args)]
pub struct Options {
    /// Write the figures into the manual
    #[arg(long)]
    record: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let output = duct::cmd!(process::optimised("gramlet-noise")?).stdin_null().read()?;
    let mut rows = output.lines().map(|line| Vec::from_iter(line.split('\t').map(String::from)));
    let header = rows.next().unwrap_or_default();
    let table = markdown(header, 1, rows.collect());
    println!("{table}");
    if options.record {
        return replace_table(PAGE, "noise", &table);
    }
    let page = fs_err::read_to_string(paths::root().join(PAGE))?;
    ensure!(page.contains(&table), "{PAGE} has other figures: run `cargo xtask noise --record`");
    Ok(())
}
