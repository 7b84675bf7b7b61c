//! Builds packages of the firmware workspace for a microcontroller.

use crate::process::{self, show};
use crate::{install, paths};
use anyhow::{Context, Result};
use duct::Expression;
use std::path::PathBuf;

/// The firmware workspace, from the top of the repository.
pub const MANIFEST: &str = "boards/Cargo.toml";

/// Returns the folder of the images, which the next build for the same target may overwrite.
/// `more` holds further arguments for cargo, such as features and binaries.
pub fn compile(package: &str, target: &str, opt_level: &str, more: &[String]) -> Result<PathBuf> {
    let mut arguments = vec!["--release", "--package", package];
    arguments.extend(more.iter().map(String::as_str));
    // All levels use one profile, so that they share one compiled generator.
    let command =
        cross("build", target, &arguments)?.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", opt_level);
    show(&command).with_context(|| format!("cannot build {package}"))?;
    Ok(paths::output("firmware")?.join(target).join("release"))
}

/// A cargo command for the firmware workspace and `target`, which it installs.
pub fn cross(verb: &str, target: &str, arguments: &[&str]) -> Result<Expression> {
    install::target(target)?;
    cargo(verb, &[&["--target", target], arguments].concat())
}

/// The same, for the host unless the arguments name a target.
pub fn cargo(verb: &str, arguments: &[&str]) -> Result<Expression> {
    let command =
        process::cargo([&[verb, "--quiet", "--manifest-path", MANIFEST], arguments].concat());
    Ok(command.env("CARGO_TARGET_DIR", paths::output("firmware")?))
}
