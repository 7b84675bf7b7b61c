//! Writes files that belong together.

use crate::diagnostic::Diagnostic;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io, process};

/// Replaces all of these files, or none. Each changes in one step, so no reader finds half of it.
#[doc(hidden)]
pub fn replace(directory: &Path, files: &[(impl AsRef<Path>, Vec<u8>)]) -> Result<(), Diagnostic> {
    let failure = |path: &Path, error: io::Error| {
        Diagnostic::error(format!("cannot write `{}`: {error}", path.display()))
    };
    fs::create_dir_all(directory).map_err(|error| failure(directory, error))?;
    // All that needs room on the disk comes before the first change.
    let mut changes = Vec::new();
    for (name, content) in files {
        let path = directory.join(name);
        let old = fs::read(&path).ok().map(|old| Draft::new(directory, &old)).transpose();
        let drafts = old.and_then(|old| Ok((old, Draft::new(directory, content)?)));
        changes.push((drafts.map_err(|error| failure(&path, error))?, path));
    }
    for (done, ((_, new), path)) in changes.iter().enumerate() {
        if let Err(error) = fs::rename(&new.0, path) {
            for ((old, _), path) in &changes[..done] {
                // The first error is the one to report.
                let _ = match old {
                    Some(old) => fs::rename(&old.0, path),
                    None => fs::remove_file(path),
                };
            }
            return Err(failure(path, error));
        }
    }
    Ok(())
}

/// A hidden file, which lasts only if it is renamed.
struct Draft(PathBuf);

impl Draft {
    fn new(directory: &Path, content: &[u8]) -> io::Result<Self> {
        static DRAFTS: AtomicUsize = AtomicUsize::new(0);
        let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
        let draft = Self(directory.join(format!(".gramlet-{}-{number}", process::id())));
        fs::write(&draft.0, content).map(|()| draft)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}
