//! The boards' support code, which travels within the command.
//!
//! This crate's `boards` folder holds links to the repository's. `cargo package` copies what they
//! point at, but passes over any folder with a `Cargo.toml`, so each manifest has another name.

use include_dir::{Dir, DirEntry, include_dir};
use std::path::{Path, PathBuf};
use toml_edit::{DocumentMut, Item};

static BOARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/boards");
const MANIFEST: &str = "manifest.toml";

/// The folder of a project that holds these crates.
const FOLDER: &str = "boards";

/// A board's crate, or one that boards share.
#[derive(Clone)]
pub struct Board {
    name: String,
    manifest: DocumentMut,
}

impl Board {
    /// Those that are boards.
    pub fn names() -> impl Iterator<Item = &'static str> {
        let names = BOARDS.dirs().filter_map(|folder| folder.path().to_str());
        names.filter(|&name| Self::named(name.into()).fact("target").is_some())
    }

    pub fn named(name: String) -> Self {
        let manifest = BOARDS.get_file(Path::new(&name).join(MANIFEST));
        let manifest = manifest.and_then(|file| file.contents_utf8()?.parse().ok());
        Self { name, manifest: manifest.expect("each folder has a manifest") }
    }

    /// Where it lies in a project.
    pub fn folder(&self) -> String {
        format!("{FOLDER}/{}", self.name)
    }

    pub fn target(&self) -> &str {
        self.fact("target").and_then(Item::as_str).expect("a board has a target")
    }

    /// The emulator and its arguments, to which the image's path is added.
    pub fn runner(&self) -> Vec<&str> {
        let words = self.fact("runner").and_then(Item::as_array).expect("a board has a runner");
        words.iter().filter_map(|word| word.as_str()).collect()
    }

    /// The script in a project that must start the emulator, if the board has one.
    pub fn wrapper(&self) -> Option<String> {
        Some(format!("{}/{}", self.folder(), self.fact("wrapper")?.as_str()?))
    }

    fn fact(&self, key: &str) -> Option<&Item> {
        self.manifest["package"].get("metadata")?.get("board")?.get(key)
    }

    /// The shared crates that it depends on: each one's package, and the crate.
    pub fn shared(&self) -> impl Iterator<Item = (&str, Self)> {
        let dependencies = self.manifest.get("dependencies").and_then(Item::as_table);
        dependencies.into_iter().flatten().filter_map(|(package, dependency)| {
            let sibling = dependency.get("path")?.as_str()?.strip_prefix("../")?;
            Some((package, Self::named(sibling.into())))
        })
    }

    /// Its files in a project, as a package of this name, and those of the crates that it shares.
    pub fn files(&self, package: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let mut manifest = self.manifest.clone();
        manifest["package"]["name"] = package.into();
        let mut files = Vec::from_iter(self.shared().flat_map(|(name, it)| it.files(name)));
        let mut entries = Vec::from_iter(BOARDS.get_entry(&self.name));
        while let Some(entry) = entries.pop() {
            let path = Path::new(FOLDER).join(entry.path());
            match entry {
                DirEntry::Dir(folder) => entries.extend(folder.entries()),
                DirEntry::File(_) if path.ends_with(MANIFEST) => {
                    files.push((path.with_file_name("Cargo.toml"), manifest.to_string().into()));
                }
                DirEntry::File(file) => files.push((path, file.contents().into())),
            }
        }
        files
    }
}
