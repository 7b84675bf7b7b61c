//! `left`, `right`, `nonassoc` and `prec`.

use super::errors::{Errors, repeated};
use super::syntax::{Document, Spelling, SpellingKind, is_upper_case};
use super::tokens::Tokens;
use crate::diagnostic::Diagnostic;
use crate::grammar::{Level, LevelId, Lexeme, Token};
use index_vec::IndexVec;
use std::collections::{BTreeSet, HashMap};

/// The levels that a document declares, lowest first.
pub fn levels(
    document: &Document,
    tokens: &mut Tokens<'_>,
    errors: &mut Errors,
) -> IndexVec<LevelId, Level> {
    let alternatives = document.rules.iter().flat_map(|rule| &rule.alternatives);
    let markers: BTreeSet<_> =
        alternatives.flat_map(|it| &it.prec).map(|spelling| tokens.written(spelling)).collect();
    let mut ranked = HashMap::new();
    let mut rank = |spelling: &Spelling| {
        // An unknown name that no `prec` uses is a slip, and not a marker.
        let token = match markers.contains(tokens.written(spelling)) {
            true => token_or_marker(spelling, tokens)?,
            false => tokens.token(spelling).map_err(|error| {
                let is_name = |name: &&str| is_upper_case(name);
                error.suggest(tokens.written(spelling), markers.iter().copied().filter(is_name))
            })?,
        };
        match ranked.insert(token.lexeme.clone(), token.span) {
            Some(first) => Err(repeated("this token has a precedence already", first, token.span)),
            None => Ok(token),
        }
    };
    let levels = document.levels.iter().map(|(associativity, spellings)| Level {
        associativity: *associativity,
        tokens: spellings.iter().filter_map(|it| errors.attempt(|| rank(it))).collect(),
    });
    levels.collect()
}

/// What `prec` names, which must be on one of the levels.
pub fn prec(
    spelling: &Spelling,
    tokens: &mut Tokens<'_>,
    levels: &IndexVec<LevelId, Level>,
) -> Result<Lexeme, Diagnostic> {
    let Token { lexeme, span, .. } = token_or_marker(spelling, tokens)?;
    let ranked = levels.iter().flat_map(|level| &level.tokens);
    if ranked.clone().any(|token| token.lexeme == lexeme) {
        return Ok(lexeme);
    }
    let written = tokens.written(spelling);
    Err(Diagnostic::at(span, format!("`{written}` has no precedence"))
        .help(format!("give it a level, such as `right {written};`"))
        .suggest(
            written,
            ranked.map(|token| token.description.as_str()).filter(|it| is_upper_case(it)),
        ))
}

fn token_or_marker(spelling: &Spelling, tokens: &mut Tokens<'_>) -> Result<Token, Diagnostic> {
    let written = tokens.written(spelling);
    match spelling.kind {
        SpellingKind::Named if tokens.names().all(|name| name != written) => {
            Ok(Token::plain(Lexeme::External(written.to_owned()), written, spelling.span))
        }
        _ => tokens.token(spelling),
    }
}
