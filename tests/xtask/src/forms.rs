//! The workspace of the tests that compare tables with folded code.

use crate::{paths, process};
use anyhow::Result;
use duct::Expression;

/// From the top of the repository.
pub const MANIFEST: &str = "tests/forms/Cargo.toml";

/// A cargo command for it, which shares the root workspace's target folder.
pub fn cargo(verb: &str, arguments: &[&str]) -> Result<Expression> {
    let command = process::cargo([&[verb, "--manifest-path", MANIFEST], arguments].concat());
    Ok(command.env("CARGO_TARGET_DIR", paths::output("")?))
}
