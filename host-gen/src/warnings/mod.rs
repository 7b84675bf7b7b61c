//! What a grammar may say, and is unlikely to mean.
//!
//! Each check runs in the stage that has its facts at hand, so nothing is built twice. A front end
//! leaves its warnings in the [`Grammar`], and a compiler leaves its own beside its tables.

pub(crate) mod habits;
mod numbers;
pub(crate) mod precedence;
pub(crate) mod scanning;
#[cfg(test)]
mod tests;
pub(crate) mod unused;

use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;

/// The warnings that are reported at once. Each takes a pass over its file to show.
pub const LIMIT: usize = 100;

/// More labels in one warning would bury the first.
const MOST_PLACES: usize = 8;

/// The grammar's own warnings and those `of_tables`, in the order of the source.
pub fn gather(grammar: &Grammar, of_tables: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut warnings = [&grammar.warnings, of_tables].concat();
    warnings.sort_by_key(Diagnostic::span);
    // `tight` and parameters make copies of one place.
    warnings.dedup_by(|one, other| (one.span(), one.message()) == (other.span(), other.message()));
    let left_out = warnings.len().saturating_sub(LIMIT);
    warnings.truncate(LIMIT);
    if left_out > 0 {
        warnings.push(Diagnostic::warning(format!("{left_out} more not shown")));
    }
    warnings
}

/// Why a parser of bytes is [not folded](not_folded).
pub(crate) const TOO_LARGE: &str = "is too large to fold";

/// Folded code was asked for, and cannot be had.
pub(crate) fn not_folded(name: &str, obstacle: &str) -> Diagnostic {
    Diagnostic::warning(format!("the grammar {name:?} {obstacle}, so it runs on tables"))
}
