//! The text of a grammar's files.

use super::{Diagnostic, FileId, Span};
use crate::ready_made;
use index_vec::IndexVec;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// The files that a grammar was read from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: IndexVec<FileId, Source>,
}

#[derive(Clone, Debug)]
struct Source {
    path: PathBuf,
    /// Equal for all the paths that lead to one file.
    identity: PathBuf,
    text: String,
}

impl Sources {
    /// The size of the largest file that is read, in bytes.
    pub const FILE_LIMIT: usize = 1 << 20;

    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a file or a [`ready_made`] grammar, unless it is already here under any of its paths.
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<FileId, Diagnostic> {
        let path = path.as_ref();
        let identity = identity(path);
        if let Some(file) = self.files.position(|source| source.identity == identity) {
            return Ok(file);
        }
        if let Some(name) = ready_made::name(path) {
            return Ok(self.add(path, ready_made::text(name)?));
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(Self::FILE_LIMIT as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| {
                Diagnostic::error(format!("cannot read `{}`: {error}", path.display()))
            })?;
        self.decode(path, &bytes)
    }

    /// Adds a file from its bytes, which must be UTF-8.
    pub fn decode(&mut self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<FileId, Diagnostic> {
        let path = path.as_ref();
        if bytes.len() > Self::FILE_LIMIT {
            return Err(Diagnostic::error(format!(
                "`{}` is too large for a grammar",
                path.display()
            ))
            .note(format!("the limit is {} bytes", Self::FILE_LIMIT)));
        }
        let file = self.add(path, String::from_utf8_lossy(bytes));
        match bytes.utf8_chunks().next().filter(|chunk| !chunk.invalid().is_empty()) {
            None => Ok(file),
            Some(chunk) => {
                let start = normalize(chunk.valid()).len();
                let end = start + char::REPLACEMENT_CHARACTER.len_utf8();
                Err(Diagnostic::at(Span { file, start, end }, "the grammar is not valid UTF-8")
                    .help("save the file as UTF-8, and write a raw byte as `\\xNN`"))
            }
        }
    }

    /// Adds a file from its text. The path names it in diagnostics, and its imports start there.
    pub fn add(&mut self, path: impl AsRef<Path>, text: impl AsRef<str>) -> FileId {
        let path = path.as_ref();
        let text = normalize(text.as_ref());
        self.files.push(Source { path: path.to_owned(), identity: identity(path), text })
    }

    /// The path by which a file was first named.
    pub fn path(&self, file: FileId) -> &Path {
        &self.files[file].path
    }

    /// The path of every file. A ready-made grammar has none.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        let paths = self.files.iter().map(|source| source.path.as_path());
        paths.filter(|path| ready_made::name(path).is_none())
    }

    /// The text that spans count in: it has no byte order mark, and LF ends its lines.
    pub fn text(&self, file: FileId) -> &str {
        &self.files[file].text
    }

    /// The line and the column at which a span starts, from 1. Columns count characters.
    pub fn position(&self, span: Span) -> (usize, usize) {
        let before = &self.text(span.file)[..span.start];
        let line = before.rsplit_once('\n').map_or(before, |(_, line)| line);
        (before.matches('\n').count() + 1, line.chars().count() + 1)
    }

    /// The text of a span.
    pub fn slice(&self, span: Span) -> &str {
        &self.text(span.file)[span.start..span.end]
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

/// A text without its byte order mark, and with LF for each line end.
pub fn normalize(text: &str) -> String {
    text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n")
}
