//! Counts and recursion. A group, a counted repetition or a region has one counter, which cannot
//! serve several levels.

use crate::diagnostic::Diagnostic;
use crate::grammar::{Expression, ExpressionKind, Grammar, Lexeme, RuleId};

pub fn check(grammar: &Grammar, rule: RuleId, alternative: &Expression) -> Result<(), Diagnostic> {
    for part in alternative.descendants() {
        let (what, scope) = match &part.kind {
            ExpressionKind::Repeat(it) if it.members().is_some() => ("a group in any order", part),
            ExpressionKind::Token(it)
                if it.lexeme.source().is_some() || matches!(it.lexeme, Lexeme::Guard(..)) =>
            {
                ("an alternative that counts", alternative)
            }
            _ => continue,
        };
        if grammar.reachable_from(scope.uses()).contains(&rule) {
            return Err(Diagnostic::at(part.span, format!("{what} cannot hold itself"))
                .help("write a rule for each level"));
        }
    }
    Ok(())
}
