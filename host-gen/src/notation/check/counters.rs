//! Counts and recursion. A group, a counted repetition or a region has one counter, which cannot
//! serve several levels.

use crate::diagnostic::Diagnostic;
use crate::grammar::{Expression, ExpressionKind, Grammar, Lexeme, RuleId};

pub fn check(grammar: &Grammar, rule: RuleId, alternative: &Expression) -> Result<(), Diagnostic> {
    let recurses = |scope: &Expression| grammar.reachable_from(scope.uses()).contains(&rule);
    let mut counters = alternative.descendants().filter(|part| has_counter(part)).peekable();
    if counters.peek().is_none() || !recurses(alternative) {
        return Ok(());
    }
    counters.try_for_each(|part| {
        let what = match part.kind {
            ExpressionKind::Token(_) => "an alternative that counts",
            _ if recurses(part) => "a group in any order",
            _ => return Ok(()),
        };
        Err(Diagnostic::at(part.span, format!("{what} cannot hold itself"))
            .help("write a rule for each level"))
    })
}

fn has_counter(expression: &Expression) -> bool {
    match &expression.kind {
        ExpressionKind::Repeat(repeat) => repeat.members().is_some(),
        ExpressionKind::Token(token) => {
            token.lexeme.source().is_some() || matches!(token.lexeme, Lexeme::Guard(..))
        }
        _ => false,
    }
}
