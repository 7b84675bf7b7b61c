//! Calling Cargo.

use crate::failure::Failure;
use gramlet_gen::diagnostic::Diagnostic;
use std::env;
use std::process::{Command, Output, Stdio};

/// Runs Cargo to its end, once `prepare` has given it its arguments.
pub fn run(prepare: impl FnOnce(&mut Command) -> &mut Command) -> Result<Output, Failure> {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    prepare(command.stdin(Stdio::null())).output().map_err(|error| {
        let diagnostic = Diagnostic::error(format!("cannot start Cargo: {error}"));
        diagnostic.help("install Rust, which brings it").into()
    })
}

/// What to do, if Rust is known to lack the libraries of this target.
pub fn missing_target(target: &str) -> Option<String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let output = rustc.args(["--print", "target-libdir", "--target", target]).output().ok()?;
    let folder = String::from_utf8(output.stdout).ok().filter(|_| output.status.success())?;
    let is_missing = !std::path::Path::new(folder.trim_end()).is_dir();
    is_missing.then(|| format!("install Rust's target with `rustup target add {target}`"))
}
