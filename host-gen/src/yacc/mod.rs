//! yacc and Bison files.
//!
//! Only what shapes the parser is read. C code, types and all other directives are passed over, and
//! `error` is a token like any other. A character literal is a [`Lexeme::Literal`]. Every other
//! token is a [`Lexeme::External`] of its name, and is described by its alias if it has one.
//!
//! [`Lexeme::Literal`]: crate::grammar::Lexeme::Literal
//! [`Lexeme::External`]: crate::grammar::Lexeme::External

mod code;
mod lexer;
mod literal;
mod parser;
mod resolve;
#[cfg(test)]
mod tests;
mod usage;

use crate::diagnostic::{Diagnostic, FileId, Sources};
use crate::grammar::Grammar;

/// The extensions that mark a yacc file.
pub const EXTENSIONS: [&str; 3] = ["y", "ypp", "yy"];

/// Reads the grammar in `file`.
pub fn read(sources: &Sources, file: FileId) -> Result<Grammar, Vec<Diagnostic>> {
    let pieces = lexer::cut(file, sources.text(file)).map_err(|error| vec![error])?;
    let document = parser::parse(&pieces).map_err(|error| vec![error])?;
    resolve::resolve(&document)
}
