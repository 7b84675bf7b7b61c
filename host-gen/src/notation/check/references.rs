//! `equals = name`, `bytes(name)` and `bits(name, …)`: the name must be ready, and of the right kind,
//! on every way that leads to its use.

use super::values::{Value, Values};
use crate::diagnostic::Diagnostic;
use crate::grammar::{
    Checksum, Expression, ExpressionKind, Lexeme, Name, Numeral, Radix, Reading, Token,
};
use crate::notation::errors::beyond_limit;
use crate::notation::limits;
use std::collections::BTreeMap;

pub fn check(alternative: &Expression, values: &Values) -> Result<(), Diagnostic> {
    let mut uses: BTreeMap<&str, Vec<&Token>> = BTreeMap::new();
    for token in alternative.tokens() {
        if let Some(name) = reference(token) {
            uses.entry(name).or_default().push(token);
        }
    }
    if uses.len() > limits::REFERENCES {
        let message = "this alternative refers to too many counts and checksums";
        return Err(beyond_limit(alternative.span, message, limits::REFERENCES));
    }
    uses.iter().try_for_each(|(name, tokens)| check_name(alternative, name, tokens, values))
}

fn reference(token: &Token) -> Option<&str> {
    token.lexeme.source().map(|(_, name)| name).or(token.equals.as_deref())
}

fn defined_name(expression: &Expression) -> Option<&Name> {
    match &expression.kind {
        ExpressionKind::Capture(name, _, _) | ExpressionKind::Checksum(name, ..) => Some(name),
        _ => None,
    }
}

fn check_name(
    alternative: &Expression,
    name: &str,
    uses: &[&Token],
    values: &Values,
) -> Result<(), Diagnostic> {
    let first_use = uses[0];
    let defines_it = |expression: &&Expression| {
        defined_name(expression).is_some_and(|defined| defined.text == name)
    };
    let definitions: Vec<_> = alternative.descendants().filter(defines_it).collect();
    let Some(&first) = definitions.first() else {
        let kind = if first_use.equals.is_some() { "checksum" } else { "capture" };
        let error = Diagnostic::at(
            first_use.span,
            format!("there is no {kind} `{name}` in this alternative"),
        );
        let names = alternative.descendants().filter_map(defined_name);
        return Err(error.suggest(name, names.map(|name| name.text.as_str())));
    };
    // If all uses suit one definition, and all definitions one use, then every pair does.
    let pairs = uses.iter().map(|&token| (token, first));
    for (token, definition) in pairs.chain(definitions.iter().map(|&other| (first_use, other))) {
        check_kind(token, definition, values).map_err(|message| {
            Diagnostic::at(token.span, message).label(definition.span, format!("this is `{name}`"))
        })?;
    }
    if let Some(other) = definitions.iter().find(|other| checksum(other) != checksum(first)) {
        return Err(Diagnostic::at(other.span, format!("`{name}` names checksums of two kinds"))
            .label(first.span, "the other kind"));
    }
    let total = follow(alternative, name, Progress::default())?;
    if first_use.equals.is_none() && total.most > 1 {
        return Err(Diagnostic::at(
            first_use.span,
            format!("the count `{name}` may be captured more than once"),
        )
        .help("put the count and its bytes in a rule of their own, and repeat that"));
    }
    Ok(())
}

fn checksum(definition: &Expression) -> Option<Checksum> {
    match definition.kind {
        ExpressionKind::Checksum(_, checksum, _) => Some(checksum),
        _ => None,
    }
}

fn check_kind(token: &Token, definition: &Expression, values: &Values) -> Result<(), String> {
    match (&token.equals, &definition.kind) {
        (Some(_), ExpressionKind::Checksum(_, checksum, _)) => {
            let largest = checksum.largest().into();
            let fault = || {
                format!("this reader must be unsigned and admit every checksum in 0..={largest}")
            };
            reads_up_to(token, largest).then_some(()).ok_or_else(fault)
        }
        (Some(_), _) => Err("`equals` must name a checksum".to_owned()),
        (None, ExpressionKind::Capture(_, item, _))
            if let Value::Count(width) = values.of(item) =>
        {
            match token.lexeme {
                Lexeme::Bits(_, _, field) if field.high >= 8 * width => {
                    Err(format!("the capture has only bits 0..={}", 8 * width - 1))
                }
                _ => Ok(()),
            }
        }
        (None, _) if matches!(token.lexeme, Lexeme::Bits(..)) => {
            Err("`bits` takes a captured `u8`, `u16` or `u32`".to_owned())
        }
        (None, _) => Err("a count must be a captured `u8`, `u16` or `u32`".to_owned()),
    }
}

/// Whether a token reads every number from zero to `largest`, with no sign.
fn reads_up_to(token: &Token, largest: i128) -> bool {
    let has_digits_enough = match token.lexeme {
        Lexeme::Number(Numeral::Integer { radix, digits: Some(digits), .. }) => {
            let base: i128 = if radix == Radix::Hexadecimal { 16 } else { 10 };
            base.pow(digits.into()) > largest
        }
        _ => true,
    };
    let Some(Reading::Integer(scalar, range)) = &token.reading else { return false };
    has_digits_enough && !scalar.is_signed() && range.contains(&0) && range.contains(&largest)
}

/// What has happened to one name on the ways to a point.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// Whether every way has given it a value.
    ready: bool,
    /// The most times that a way has done so. All above one mean the same.
    most: u8,
}

impl Progress {
    fn or(self, other: Self) -> Self {
        Self { ready: self.ready && other.ready, most: self.most.max(other.most) }
    }
}

/// The progress after an expression. Refuses a use of the name where it is not ready.
fn follow(expression: &Expression, name: &str, before: Progress) -> Result<Progress, Diagnostic> {
    match &expression.kind {
        ExpressionKind::Token(token) if reference(token) == Some(name) && !before.ready => {
            Err(Diagnostic::at(token.span, format!("`{name}` may have no value yet"))
                .help("it must end before this item, on every way through the alternative"))
        }
        ExpressionKind::Capture(defined, item, _) | ExpressionKind::Checksum(defined, _, item)
            if defined.text == name =>
        {
            let after = follow(item, name, Progress { ready: false, ..before })?;
            Ok(Progress { ready: true, most: after.most.saturating_add(1) })
        }
        ExpressionKind::Choice(branches) => {
            let no_way = Progress { ready: true, most: 0 };
            branches
                .iter()
                .try_fold(no_way, |others, branch| Ok(others.or(follow(branch, name, before)?)))
        }
        ExpressionKind::Repeat(repeat) => {
            let mut after = follow(&repeat.item, name, before)?;
            if let Some(separator) = &repeat.separator {
                after = after.or(follow(separator, name, after)?);
            }
            if repeat.most != Some(1) && after.most > before.most {
                after.most = u8::MAX;
            }
            Ok(if repeat.least == 0 { after.or(before) } else { after })
        }
        _ => {
            expression.children().try_fold(before, |progress, child| follow(child, name, progress))
        }
    }
}
