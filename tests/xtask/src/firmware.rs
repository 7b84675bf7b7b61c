//! Builds packages of the firmware workspace for a microcontroller.

use crate::process::{cargo, show};
use crate::{install, paths};
use anyhow::{Context, Result};
use duct::Expression;
use gramlet_measure::Build;
use std::path::PathBuf;

/// The firmware workspace, from the top of the repository.
pub const MANIFEST: &str = "boards/Cargo.toml";

/// One run of `cargo build` in the firmware workspace.
pub struct Firmware<'a> {
    pub package: &'a str,
    pub target: &'a str,
    pub build: Build,
    /// More arguments for cargo, such as features and binaries.
    pub arguments: &'a [String],
}

impl Firmware<'_> {
    /// Returns the folder of the images. The next build for the same target may overwrite them.
    pub fn compile(&self) -> Result<PathBuf> {
        compile(self.package, self.target, self.build.opt_level(), self.arguments)
    }
}

/// As [`Firmware::compile`], at any opt-level.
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
    let common = [verb, "--quiet", "--manifest-path", MANIFEST, "--target", target];
    Ok(cargo([&common, arguments].concat()).env("CARGO_TARGET_DIR", paths::output("firmware")?))
}
