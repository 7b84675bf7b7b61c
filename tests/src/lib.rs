//! What the test suites share: ways to build a parser, to bring it input, and to know the answer.

pub mod arithmetic;
pub mod batch;
pub mod case;
pub mod delivery;
pub mod flash;
pub mod form;
pub mod operators;
pub mod outcome;
pub mod random;
pub mod readers;
pub mod recursive;
pub mod specimen;
pub mod steering;
pub mod subject;
pub mod tracer;

use std::path::{Path, PathBuf};

/// Runs the examples of the manual, on the parsers that `build.rs` generates.
#[cfg(doctest)]
#[doc = include_str!("../../docs/api.md")]
#[doc = include_str!("../../docs/adapters.md")]
#[doc = include_str!("../../docs/nesting.md")]
#[doc = include_str!("../../docs/folding.md")]
#[doc = include_str!("../../docs/binary.md")]
#[doc = include_str!("../../docs/json.md")]
#[doc = include_str!("../../docs/console.md")]
#[doc = include_str!("../../docs/framing.md")]
#[doc = include_str!("../../docs/general.md")]
#[doc = include_str!("../../docs/updates.md")]
struct Manual;

/// A path from the root of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

/// The files in a folder of the repository that have this extension, in order.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs_err::read_dir(repository(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|own| own == extension));
    paths.sort();
    paths
}
