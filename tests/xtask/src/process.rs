//! Runs other programs. None of them gets our standard input, which may be meant for the console.

use crate::paths;
use anyhow::{Context, Result, ensure};
use duct::Expression;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Output;
use std::time::Duration;

/// Far above what any compiler or emulator run takes, so only a hang meets it.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Cargo, at the top of the repository.
pub fn cargo(arguments: impl IntoIterator<Item: Into<OsString>>) -> Expression {
    cargo_in(&paths::root(), arguments)
}

/// Cargo, in another folder.
pub fn cargo_in(folder: &Path, arguments: impl IntoIterator<Item: Into<OsString>>) -> Expression {
    let program = std::env::var_os("CARGO").unwrap_or("cargo".into());
    duct::cmd(program, arguments).dir(folder)
}

/// Builds targets of the root workspace. Naming one package would give its dependencies fewer
/// features than the tests on the host do, and so compile them again.
pub fn build(arguments: &[&str]) -> Result<()> {
    show(&cargo([&["build", "--quiet", "--workspace"], arguments].concat()))
}

/// Builds a program of the root workspace with optimisation, and gives its path.
pub fn optimised(name: &str) -> Result<PathBuf> {
    build(&["--release", "--bin", name])?;
    Ok(paths::output("release")?.join(name))
}

/// Builds an example of the root workspace, and gives its path.
pub fn example(name: &str) -> Result<PathBuf> {
    // Macros share crates with the libraries. Without those, all that uses a macro is built again.
    build(&["--lib", "--example", name])?;
    Ok(paths::output("debug/examples")?.join(name))
}

/// Runs a command in the user's sight. Standard output stays free for our own results.
pub fn show(command: &Expression) -> Result<()> {
    command.stdin_null().stdout_to_stderr().run()?;
    Ok(())
}

/// Runs a short command and returns all that it printed, which a failure quotes too.
pub fn capture(command: &Expression) -> Result<String> {
    let quiet = command.stdin_null().stderr_to_stdout().stdout_capture().unchecked();
    let output = run_within(&quiet, PATIENCE)?;
    let output = output.with_context(|| format!("{command:?} did not end within {PATIENCE:?}"))?;
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    ensure!(output.status.success(), "{command:?} failed:\n{text}");
    Ok(text)
}

/// Runs a command, and gives `None` if it had to be stopped at the `limit`.
pub fn run_within(command: &Expression, limit: Duration) -> Result<Option<Output>> {
    let child = command.start().with_context(|| format!("cannot start {command:?}"))?;
    let output = child.wait_timeout(limit)?.cloned();
    if output.is_none() {
        child.kill()?;
    }
    Ok(output)
}
