//! Names for symbols. That of a hidden rule is its text, in short.

use super::{Productions, Symbol};
use crate::grammar::{Expression, ExpressionKind, Grammar, Lexeme, Token};
use crate::values::{Part, PartKind, Record, Repetition, Values};

/// Items and branches beyond this many become an ellipsis.
const MOST_SHOWN: usize = 4;

impl Productions {
    /// What a symbol is called. A terminal's own description is that of its first use, whose limits
    /// may not apply to the others.
    pub fn name(&self, symbol: Symbol) -> &str {
        let terminal = match symbol {
            Symbol::Terminal(id) => &self.terminals[id],
            Symbol::Nonterminal(id) => return &self.nonterminals[id].name,
        };
        match terminal.lexeme {
            None => "the end of the message",
            Some(Lexeme::Number(_) | Lexeme::Quantity(..) | Lexeme::Digits(..)) => "a number",
            Some(Lexeme::Binary { .. }) => "a binary number",
            Some(Lexeme::Text(..) | Lexeme::Stream(_)) => "text",
            Some(Lexeme::Quoted { .. }) => "a quoted string",
            Some(Lexeme::Bytes(_)) => "data",
            Some(Lexeme::Bits(..)) => "a bit field",
            Some(_) => &terminal.description,
        }
    }
}

pub(super) fn short_text(
    part: &Part,
    record: Option<&Record>,
    grammar: &Grammar,
    values: &Values,
) -> String {
    let text = |part: &Part| short_text(part, record, grammar, values);
    match &part.kind {
        PartKind::Token(token, _) => token_text(token),
        PartKind::Rule(rule, _) => grammar.rules[*rule].name.text.clone(),
        PartKind::Sequence(items) => group(items.iter().map(|(_, item)| text(item)), " "),
        PartKind::Choice(branches) => group(branches.iter().map(text), " | "),
        PartKind::Repeat(repetition) => {
            let Repetition { item, least, most, separator, .. } = &**repetition;
            repetition_text(text(item), *least, *most, separator.as_ref().map(text))
        }
        PartKind::AnyOrder(it) => group(it.members.iter().map(|(member, _)| text(member)), " & "),
        PartKind::Checksum(name, checksum, _) => format!("{name}:{checksum}(…)"),
        PartKind::Tag(_, inner) => text(inner),
        PartKind::Record(id, inner) => {
            short_text(inner, Some(&values.records[*id]), grammar, values)
        }
        PartKind::Store(field, site) => {
            record.map(|record| text(&record.fields[*field].sites[*site])).unwrap_or_default()
        }
    }
}

/// The same for an expression whose values play no part.
pub(super) fn written_text(expression: &Expression, grammar: &Grammar) -> String {
    let text = |expression: &Expression| written_text(expression, grammar);
    match &expression.kind {
        ExpressionKind::Token(token) => token_text(token),
        ExpressionKind::Rule(rule) => grammar.rules[*rule].name.text.clone(),
        ExpressionKind::Sequence(items) => group(items.iter().map(|it| text(&it.expression)), " "),
        ExpressionKind::Choice(branches) => group(branches.iter().map(text), " | "),
        ExpressionKind::Repeat(repeat) => {
            let separator = repeat.separator.as_ref().map(text);
            repetition_text(text(&repeat.item), repeat.least, repeat.most, separator)
        }
        ExpressionKind::Capture(_, item, _) | ExpressionKind::Checksum(_, _, item) => text(item),
    }
}

fn token_text(token: &Token) -> String {
    as_one_word(&token.description)
}

/// The description of a token, in angle brackets if it would read as several.
pub fn as_one_word(description: &str) -> String {
    match description.contains(' ') && !description.starts_with(['"', '\'', '/']) {
        true => format!("<{description}>"),
        false => description.to_owned(),
    }
}

fn repetition_text(
    item: String,
    least: u32,
    most: Option<u32>,
    separator: Option<String>,
) -> String {
    let separator = separator.map(|separator| format!(" % {separator}"));
    format!("{item}{}{}", times_text(least, most), separator.unwrap_or_default())
}

/// How the bounds of a repetition are written.
pub fn times_text(least: u32, most: Option<u32>) -> String {
    match (least, most) {
        (0, Some(1)) => "?".into(),
        (0, None) => "*".into(),
        (1, None) => "+".into(),
        (_, None) => format!("{{{least},}}"),
        (_, Some(most)) if most == least => format!("{{{least}}}"),
        (_, Some(most)) => format!("{{{least},{most}}}"),
    }
}

fn group(texts: impl ExactSizeIterator<Item = String>, between: &str) -> String {
    let ellipsis = (texts.len() > MOST_SHOWN).then(|| "…".to_owned());
    format!("({})", texts.take(MOST_SHOWN).chain(ellipsis).collect::<Vec<_>>().join(between))
}
