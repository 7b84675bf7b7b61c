//! The `gramlet` command of this checkout.

use crate::{install, paths, process};
use anyhow::{Context, Result};
use duct::{Expression, cmd};
use gramlet_measure::Core;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::{Path, PathBuf};

/// What `gramlet measure` prints, with as much of each row as the caller needs.
#[derive(Deserialize)]
pub struct Measurement<Row> {
    #[serde(alias = "bytes", alias = "tokens")]
    pub length: u64,
    pub messages: u32,
    pub rows: Vec<Row>,
}

/// Builds the command as the tests on the host do, and gives its path.
pub fn unoptimised() -> Result<PathBuf> {
    // A test brings in `shlex`, which `cc` then shares. With another `cc`, probe-rs is built again.
    process::build(&["--bin=gramlet", "--test=manual"])?;
    Ok(paths::output("debug")?.join("gramlet"))
}

/// The same with optimisation, which takes minutes. It is for timing, and for long input.
pub fn optimised() -> Result<PathBuf> {
    process::optimised("gramlet")
}

/// A call that prints a [`Measurement`]. It shares its cache with the command's own tests.
pub fn measure(
    gramlet: &Path,
    grammar: &Path,
    input: &Path,
    core: Core,
    options: &[String],
) -> Result<Expression> {
    install::emulation(core)?;
    let words = ["measure", "--json", "--cpu", core.name()].map(Path::new);
    let arguments = words.into_iter().chain([grammar, input]).chain(options.iter().map(Path::new));
    Ok(cmd(gramlet, arguments).env("XDG_CACHE_HOME", paths::output("tmp")?))
}

/// Runs a call that has `--json`, and reads what it prints.
pub fn answer<T: DeserializeOwned>(call: &Expression) -> Result<T> {
    let json = call.stdin_null().read()?;
    serde_json::from_str(&json).with_context(|| format!("cannot read the answer of {call:?}"))
}
