//! What other notations mean by the same text, and this one does not.

use crate::diagnostic::Diagnostic;
use crate::grammar::{Expression, ExpressionKind, Framing, Grammar, Lexeme, Numeral, Token};
use std::collections::BTreeSet;

/// The warnings for a grammar in the `.gram` notation. What it imports is taken as meant.
pub fn warnings(grammar: &Grammar) -> Vec<Diagnostic> {
    let rules: BTreeSet<_> = grammar.rules.iter().map(|rule| rule.name.text.as_str()).collect();
    let slashes = grammar.tokens().filter_map(|token| slash_for_choice(token, &rules));
    let warnings = slashes
        .chain(grammar.tokens().filter_map(quoted_pattern))
        .chain(missing_skip(grammar))
        .chain(second_line_end(grammar));
    warnings.filter(|it| it.span().is_some_and(|it| it.file == grammar.entry_span.file)).collect()
}

/// A PEG's `"a" / "b" / "c"` holds the pattern `/ "b" /`.
fn slash_for_choice(token: &Token, rules: &BTreeSet<&str>) -> Option<Diagnostic> {
    let inside = token.description.strip_prefix("/ ")?.strip_suffix(" /")?;
    let is_item = inside.starts_with('"') && inside.ends_with('"') || rules.contains(inside);
    is_item.then(|| {
        Diagnostic::warning("this is a pattern, and no choice")
            .label(token.span, "it matches this very text, with its spaces")
            .help("part alternatives with `|`, or write a space that is meant as `[ ]`")
    })
}

/// Some notations put a regular expression in quotes.
fn quoted_pattern(token: &Token) -> Option<Diagnostic> {
    let Lexeme::Literal(bytes) = &token.lexeme else { return None };
    let [b'[', _, b'-', _, .., b']', b'+' | b'*'] = bytes[..] else { return None };
    let warning = Diagnostic::warning("this is a literal, and no pattern")
        .label(token.span, "it matches this very text")
        .help(format!("put it between slashes: `/{}/`", token.description.trim_matches('"')));
    Some(warning)
}

/// Elsewhere, white space between tokens goes without saying. Terse protocols do join words to
/// numbers, but they write them in capitals, and a grammar that has a blank anywhere is aware of them.
fn missing_skip(grammar: &Grammar) -> Option<Diagnostic> {
    let knows_blanks = |token: &Token| match &token.lexeme {
        Lexeme::Literal(bytes) => bytes.contains(&b' '),
        Lexeme::Pattern(pattern) => pattern.example().iter().any(u8::is_ascii_whitespace),
        // Another scanner sees to them, or else the input is no text.
        lexeme => matches!(lexeme, Lexeme::External(_)) || lexeme.is_binary(),
    };
    if !grammar.skips.is_empty() || grammar.tokens().any(knows_blanks) {
        return None;
    }
    let sequences = grammar.expressions().filter_map(|expression| match &expression.kind {
        ExpressionKind::Sequence(items) => Some(items),
        _ => None,
    });
    let mut pairs = sequences.flat_map(|items| items.iter().zip(items.iter().skip(1)));
    let (word, next) = pairs.find(|(word, next)| {
        !next.glued
            && matches!(&word.expression.kind, ExpressionKind::Token(token) if is_word(token))
            && first_token(&next.expression, grammar).is_some_and(|it| is_word(it) || is_value(it))
    })?;
    let warning = Diagnostic::warning("no space may stand between these items")
        .label(word.expression.span.to(next.expression.span), "")
        .note("the grammar has no `skip`, so its items follow each other byte for byte")
        .help(r"declare `skip /[ \t]+/;`, or put `~` between items that are meant to touch");
    Some(warning)
}

fn is_word(token: &Token) -> bool {
    const SHORTEST: usize = 3;
    let letters = token.description.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    letters.is_some_and(|it| it.len() >= SHORTEST && it.bytes().all(|it| it.is_ascii_lowercase()))
}

fn is_value(token: &Token) -> bool {
    matches!(token.lexeme, Lexeme::Quoted { .. })
        || token.lexeme.numeral().is_some_and(|it| !matches!(it, Numeral::Varint { .. }))
}

/// The first token that is written, in the expression or in the rules that begin it.
fn first_token<'g>(mut expression: &'g Expression, grammar: &'g Grammar) -> Option<&'g Token> {
    // Left recursion would lead on for ever.
    const MOST_STEPS: usize = 32;
    for _ in 0..MOST_STEPS {
        expression = match &expression.kind {
            ExpressionKind::Token(token) => return Some(token),
            ExpressionKind::Rule(rule) => &grammar.rules[*rule].alternatives.first()?.expression,
            _ => expression.children().next()?,
        };
    }
    None
}

/// In yacc, the rule for a line ends with its line feed. Here the terminator follows the rule.
fn second_line_end(grammar: &Grammar) -> Option<Diagnostic> {
    let Framing::Terminated(terminator) = &grammar.framing else { return None };
    let is_line_end = |lexeme: &Lexeme| match lexeme {
        Lexeme::Literal(bytes) => matches!(&bytes[..], b"\n" | b"\r\n"),
        lexeme => *lexeme == Lexeme::EndOfLine,
    };
    let ends = grammar.rules[grammar.entries[0]].alternatives.iter().map(|alternative| {
        let ExpressionKind::Sequence(items) = &alternative.expression.kind else { return None };
        let ExpressionKind::Token(last) = &items.last()?.expression.kind else { return None };
        (is_line_end(&last.lexeme) && !alternative.sequel.ends_itself).then_some(last.span)
    });
    let ends = ends.collect::<Option<Vec<_>>>().filter(|_| is_line_end(&terminator.lexeme))?;
    let warning = Diagnostic::warning("every message needs two line ends")
        .label(*ends.first()?, "this one")
        .label(terminator.span, "and then this one")
        .help("remove the line end from each alternative");
    Some(warning)
}
