//! Where things are in the repository and in the build folder.

use anyhow::Result;
use std::env;
use std::path::{Path, PathBuf};

/// The top of the repository.
pub fn root() -> PathBuf {
    // What cargo says at run time stays true when a checkout moves.
    let manifest = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&manifest).ancestors().nth(2).expect("the crate is in tests/xtask").to_owned()
}

/// The folder `name` under cargo's target folder, made if it is missing.
pub fn output(name: impl AsRef<Path>) -> Result<PathBuf> {
    let target = env::var_os("CARGO_TARGET_DIR").map_or(root().join("target"), PathBuf::from);
    let folder = std::path::absolute(target.join(name))?;
    fs_err::create_dir_all(&folder)?;
    Ok(folder)
}

/// The same, without what it held.
pub fn emptied(name: impl AsRef<Path>) -> Result<PathBuf> {
    fs_err::remove_dir_all(output(&name)?)?;
    output(name)
}

/// What `folder` holds, in order of name.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs_err::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}
