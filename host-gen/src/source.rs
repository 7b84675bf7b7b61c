//! Picks the front end for a file, and the kind of parser for its grammar.

use crate::diagnostic::{Diagnostic, FileId, Sources};
use crate::grammar::{ConflictPolicy, Grammar, Lexeme};
use crate::script::check_context_free;
use crate::{notation, pgen, yacc};
pub use gramlet::blob::Input;

/// Reads the grammar in `file` as its extension says, and says what its parser takes.
///
/// A yacc or pgen file has no scanner, and neither has a grammar that uses a `token`.
pub fn read(sources: &mut Sources, file: FileId) -> Result<(Grammar, Input), Vec<Diagnostic>> {
    match sources.path(file).extension().and_then(|extension| extension.to_str()) {
        Some("pgen") => Ok((pgen::read(sources, file)?, Input::Tokens)),
        Some(extension) if yacc::EXTENSIONS.contains(&extension) => {
            Ok((yacc::read(sources, file)?, Input::Tokens))
        }
        _ => {
            let grammar = notation::read(sources, file)?;
            if !uses_external_token(&grammar) {
                return Ok((grammar, Input::Bytes));
            }
            check_context_free(&grammar, "a parser of tokens").map_err(|error| vec![error])?;
            Ok((grammar, Input::Tokens))
        }
    }
}

/// The kind of tables that a grammar's algorithm makes, given what its parser takes.
pub fn for_algorithm(grammar: &Grammar, input: Input) -> Input {
    if grammar.algorithm.is_general() { Input::Automata } else { input }
}

/// Whether a grammar says what the bytes of its tokens are. A yacc or pgen file never does.
pub fn has_scanner(grammar: &Grammar) -> bool {
    grammar.conflict_policy == ConflictPolicy::Refuse && !uses_external_token(grammar)
}

fn uses_external_token(grammar: &Grammar) -> bool {
    grammar.tokens().any(|token| matches!(token.lexeme, Lexeme::External(_)))
}
