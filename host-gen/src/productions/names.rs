//! Names for hidden rules: their text, in short.

use crate::grammar::{Expression, ExpressionKind, Grammar, Token};
use crate::values::{Part, PartKind, Record, Repetition, Values};

/// Items and branches beyond this many become an ellipsis.
const MOST_SHOWN: usize = 4;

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
    match token.description.contains(' ') && !token.description.starts_with(['"', '/']) {
        true => format!("<{}>", token.description),
        false => token.description.clone(),
    }
}

fn repetition_text(
    item: String,
    least: u32,
    most: Option<u32>,
    separator: Option<String>,
) -> String {
    let times = match (least, most) {
        (0, Some(1)) => "?".into(),
        (0, None) => "*".into(),
        (1, None) => "+".into(),
        (_, None) => format!("{{{least},}}"),
        (_, Some(most)) if most == least => format!("{{{least}}}"),
        (_, Some(most)) => format!("{{{least},{most}}}"),
    };
    let separator = separator.map(|separator| format!(" % {separator}"));
    format!("{item}{times}{}", separator.unwrap_or_default())
}

fn group(texts: impl ExactSizeIterator<Item = String>, between: &str) -> String {
    let ellipsis = (texts.len() > MOST_SHOWN).then(|| "…".to_owned());
    format!("({})", texts.take(MOST_SHOWN).chain(ellipsis).collect::<Vec<_>>().join(between))
}
