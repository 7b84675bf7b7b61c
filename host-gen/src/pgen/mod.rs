//! The notation of CPython's pgen, as in `Grammar.txt`.
//!
//! A rule is `name: alternatives`, and ends with its line unless a bracket is open. It has `|`,
//! `( )`, `[ ]`, `*`, `+` and quoted literals. A name in capitals that is no rule is a token.

mod lexer;
mod parser;
#[cfg(test)]
mod tests;

use crate::diagnostic::{Diagnostic, FileId, Sources};
use crate::grammar::{Algorithm, ConflictPolicy, Grammar, RuleId};
use crate::warnings::unused::{self, Named};

/// The frames of a pgen grammar, whose every level of precedence takes one.
const DEPTH: u16 = 1500;

/// Reads the grammar in `file`. It starts at its first rule, and going on beats finishing.
pub fn read(sources: &Sources, file: FileId) -> Result<Grammar, Vec<Diagnostic>> {
    let pieces = lexer::cut(sources.text(file), file).map_err(|error| vec![error])?;
    let rules = parser::parse(&pieces).map_err(|error| vec![error])?;
    let start = RuleId::new(0);
    let span = rules[start].name.span;
    let mut grammar = Grammar {
        algorithm: Algorithm::Ll1,
        depth: DEPTH,
        conflict_policy: ConflictPolicy::Settle { shift_reduce: None, reduce_reduce: None },
        ..Grammar::document(rules, start, span)
    };
    let roots = vec![Named::Rule(&grammar.rules[start].name.text)];
    grammar.warnings = unused::warnings(&Vec::from_iter(unused::rules(&grammar)), roots);
    let productive = grammar.productive();
    match grammar.reachable().into_iter().find(|&rule| !productive[rule]) {
        Some(rule) => Err(vec![grammar.rules[rule].barren()]),
        None => Ok(grammar),
    }
}
