//! The boards' support code, which travels within the command.
//!
//! This crate's `boards` folder holds links to the repository's. `cargo package` copies what they
//! point at, but passes over any folder with a `Cargo.toml`, so each manifest has another name.

use include_dir::{Dir, DirEntry, include_dir};
use std::path::PathBuf;
use toml_edit::{DocumentMut, Item};

static BOARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/boards");
const MANIFEST: &str = "manifest.toml";

#[derive(Clone)]
pub struct Board {
    folder: &'static Dir<'static>,
    manifest: DocumentMut,
}

impl Board {
    pub fn names() -> impl Iterator<Item = &'static str> {
        BOARDS.dirs().filter_map(|folder| folder.path().to_str())
    }

    /// One of [`names`](Self::names).
    pub fn named(name: String) -> Self {
        let folder = BOARDS.get_dir(name).expect("the name is a folder's");
        let manifest = BOARDS.get_file(folder.path().join(MANIFEST));
        let manifest = manifest.and_then(|file| file.contents_utf8()?.parse().ok());
        Self { folder, manifest: manifest.expect("a board has a manifest") }
    }

    pub fn target(&self) -> &str {
        self.fact("target").as_str().expect("a board's target is a string")
    }

    /// The emulator and its arguments, to which the image's path is added.
    pub fn runner(&self) -> Vec<&str> {
        let words = self.fact("runner").as_array().expect("a board's runner is a list");
        words.iter().filter_map(|word| word.as_str()).collect()
    }

    fn fact(&self, key: &str) -> &Item {
        &self.manifest["package"]["metadata"]["board"][key]
    }

    /// The board's files, as a package of this name.
    pub fn files(&self, package: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let mut manifest = self.manifest.clone();
        manifest["package"]["name"] = package.into();
        // The project's Cargo configuration takes over from it.
        manifest["package"]["metadata"] = Item::None;
        let mut files = vec![("Cargo.toml".into(), manifest.to_string().into())];
        let mut entries = Vec::from_iter(self.folder.entries());
        while let Some(entry) = entries.pop() {
            let path = entry.path().iter().skip(1).collect();
            match entry {
                DirEntry::Dir(folder) => entries.extend(folder.entries()),
                DirEntry::File(file) if file.path().ends_with(MANIFEST) => {}
                DirEntry::File(file) => files.push((path, file.contents().into())),
            }
        }
        files
    }
}
