//! The `.gram` notation.
//!
//! Each file is cut into pieces and parsed into a syntax tree. The trees of a grammar and its
//! imports are resolved into one [`Grammar`], which is then checked for all that the model
//! promises to later stages.

mod check;
mod errors;
mod foreign;
mod header;
mod imports;
mod lexer;
pub mod limits;
mod literal;
mod parser;
mod pattern;
mod precedence;
mod reader;
mod repeats;
mod resolve;
mod syntax;
mod templates;
#[cfg(test)]
mod tests;
mod tokens;
mod units;
mod usage;

use crate::diagnostic::{Diagnostic, FileId, Sources};
use crate::grammar::Grammar;
use crate::warnings::habits;

/// Reads the grammar in `file`, and adds the files that it imports to `sources`.
pub fn read(sources: &mut Sources, file: FileId) -> Result<Grammar, Vec<Diagnostic>> {
    let document = imports::gather(sources, file)?;
    let mut grammar = resolve::resolve(sources, file, &document)?;
    check::check(&grammar)?;
    grammar.warnings =
        [usage::warnings(sources, file, &document), habits::warnings(&grammar)].concat();
    Ok(grammar)
}
