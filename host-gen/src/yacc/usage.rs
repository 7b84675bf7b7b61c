//! What a file declares or defines to no effect.

use super::lexer::PieceKind;
use super::parser::Document;
use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::warnings::unused::{self, Definition, Named};
use std::collections::BTreeSet;

/// The warnings for a grammar that still has its barren alternatives.
pub fn warnings(document: &Document<'_>, grammar: &Grammar) -> Vec<Diagnostic> {
    let mut warnings = unused_names(document, grammar);
    let productive = grammar.productive();
    let barren = grammar.reachable().into_iter().filter(|&rule| !productive[rule]);
    warnings.extend(barren.map(|rule| grammar.rules[rule].barren().into_warning()));
    warnings.extend(undeclared_marks(document));
    warnings
}

fn unused_names(document: &Document<'_>, grammar: &Grammar) -> Vec<Diagnostic> {
    // The rule of a mid-rule action shares the fate of its alternative.
    let rules = unused::rules(grammar).filter(|rule| !rule.name.text().starts_with('$'));
    let tokens = document.tokens.iter().filter(|(token, _)| token.kind == PieceKind::Name);
    let tokens = tokens.map(|(token, _)| Definition {
        name: Named::Token(token.text),
        span: token.span,
        uses: Vec::new(),
        is_offered: Some(token.text) == document.end_of_input,
    });
    // A token that only a level names gets the warning about its precedence.
    let ranked = grammar.levels.iter().flat_map(|level| &level.tokens);
    let mut roots: Vec<_> = ranked.filter_map(|token| Named::external(&token.lexeme)).collect();
    roots.push(Named::Rule(&grammar.rules[grammar.entries[0]].name.text));
    unused::warnings(&Vec::from_iter(rules.chain(tokens)), roots)
}

/// Bison takes any name after `%prec` for a token, so a slip there leaves no precedence.
fn undeclared_marks(document: &Document<'_>) -> Vec<Diagnostic> {
    let ranked = || document.levels.iter().flat_map(|(_, tokens)| tokens).map(|token| token.text);
    let declared: BTreeSet<_> =
        document.tokens.iter().map(|(token, _)| token.text).chain(ranked()).collect();
    let marks = document.alternatives.iter().flat_map(|alternative| &alternative.prec);
    let marks = marks.filter(|it| it.kind == PieceKind::Name && !declared.contains(it.text));
    let warnings = marks.take(crate::warnings::LIMIT).map(|mark| {
        Diagnostic::warning(format!("`{}` has no precedence", mark.text))
            .label(mark.span, "")
            .help(format!("give it a level, such as `%right {}`", mark.text))
            .suggest(mark.text, ranked())
    });
    warnings.collect()
}
