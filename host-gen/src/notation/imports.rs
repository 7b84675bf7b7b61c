//! Follows `import` from file to file.

use super::errors::{Errors, beyond_limit};
use super::syntax::Document;
use super::{limits, parser};
use crate::diagnostic::{Diagnostic, FileId, Sources};
use crate::grammar::Name;
use crate::ready_made;
use std::path::Path;

/// The declarations of `root` and of every file that it leads to, each taken once.
pub fn gather(sources: &mut Sources, root: FileId) -> Result<Document, Vec<Diagnostic>> {
    let mut errors = Errors::default();
    let mut whole = Document::default();
    let mut files = vec![root];
    let mut next = 0;
    while let Some(&file) = files.get(next) {
        next += 1;
        let part = parser::parse(file, sources.text(file), &mut errors);
        for import in &part.imports {
            errors.attempt(|| follow(sources, import, &mut files));
        }
        // An imported file may also be a grammar in its own right.
        if file == root {
            whole.entries = part.entries;
            whole.algorithm = part.algorithm;
            whole.depth = part.depth;
        }
        whole.levels.extend(part.levels);
        whole.skips.extend(part.skips);
        whole.skip_is_optional |= part.skip_is_optional;
        whole.ignore_case |= part.ignore_case;
        whole.tokens.extend(part.tokens);
        whole.rules.extend(part.rules);
        whole.templates.extend(part.templates);
        whole.units.extend(part.units);
        whole.codes.extend(part.codes);
    }
    errors.finish().map(|()| whole)
}

/// Adds the file that `import` names to `files`, unless it is there.
fn follow(sources: &mut Sources, import: &Name, files: &mut Vec<FileId>) -> Result<(), Diagnostic> {
    let (importer, written) = (sources.path(import.span.file), Path::new(&import.text));
    let path = match ready_made::name(written) {
        Some(_) => written.to_owned(),
        None => importer.parent().unwrap_or(importer).join(written),
    };
    let file = sources.load(path).map_err(|error| error.label(import.span, "imported here"))?;
    if !files.contains(&file) {
        if files.len() == limits::FILES {
            return Err(beyond_limit(import.span, "the grammar has too many files", limits::FILES));
        }
        files.push(file);
    }
    Ok(())
}
