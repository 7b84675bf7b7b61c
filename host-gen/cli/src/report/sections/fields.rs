//! What each value of an alternative may be: its range, its units and its default.

use crate::report::model::{Block, Column, Phrase, Table};
use crate::report::track::Tracer;
use gramlet_gen::grammar::{
    Alternative, DefaultKind, Expression, ExpressionKind, Lexeme, Numeral, Token, Unit, unscale,
};
use indexmap::IndexSet;

const COLUMNS: &[Column] = &[Column::Words("Value"), Column::Words("Is")];

/// A name, and at least one fact.
type Field = (String, Vec<String>);

/// The table for these alternatives, unless their diagram says it all.
pub fn table(tracer: Tracer<'_>, alternatives: &[&Alternative]) -> Option<Block> {
    let mut fields = IndexSet::new();
    for alternative in alternatives {
        collect(tracer, &alternative.expression, ("", None), &mut fields);
    }
    let row = |(name, facts): Field| {
        // The first fact can hold a pattern, whose backticks are its own.
        let further = facts[1..].iter().map(|it| Phrase::prose(it));
        let facts = [facts[0].as_str().into()].into_iter().chain(further);
        vec![Phrase::code(name), Phrase::join(facts, "; ")]
    };
    let rows = Vec::from_iter(fields.into_iter().map(row));
    (!rows.is_empty()).then_some(Block::Table(Table { columns: COLUMNS, rows }))
}

/// Adds a field for each reader, and for each other capture with a default.
fn collect<'a>(
    tracer: Tracer<'a>,
    expression: &'a Expression,
    (name, default): (&'a str, Option<&str>),
    fields: &mut IndexSet<Field>,
) {
    let reader = match &expression.kind {
        ExpressionKind::Token(token) => Some(token).filter(|it| it.reading.is_some()),
        ExpressionKind::Rule(id) if !name.is_empty() => {
            lone_reader(&tracer.grammar.rules[*id].alternatives)
        }
        ExpressionKind::Capture(own, item, default) if !own.is_whole_value() => {
            let default = default.as_ref().map(|it| match &it.kind {
                DefaultKind::Number(text) | DefaultKind::Label(text) => text.as_str(),
                DefaultKind::Literal(_) => tracer.sources.slice(it.span),
            });
            collect(tracer, item, (&own.text, default), fields);
            if let Some(default) = default.filter(|_| fields.iter().all(|it| it.0 != own.text)) {
                fields.insert((own.text.clone(), vec![format!("{default} by default")]));
            }
            None
        }
        _ => {
            expression.children().for_each(|it| collect(tracer, it, (name, default), fields));
            None
        }
    };
    if let Some(token) = reader {
        let default = default.map(|it| format!("`{it}` by default"));
        let facts = Vec::from_iter(facts(token).into_iter().chain(default));
        fields.insert((if name.is_empty() { token.word() } else { name.into() }, facts));
    }
}

/// The reader of a rule that only gives that a name, and perhaps some punctuation.
fn lone_reader(alternatives: &[Alternative]) -> Option<&Token> {
    let [Alternative { expression, .. }] = alternatives else { return None };
    let mut readers = Vec::new();
    for part in expression.descendants() {
        match &part.kind {
            ExpressionKind::Token(token) => readers.extend(token.reading.as_ref().map(|_| token)),
            ExpressionKind::Sequence(_) => {}
            _ => return None,
        }
    }
    readers.pop().filter(|_| readers.is_empty())
}

fn facts(token: &Token) -> Vec<String> {
    let mut facts = vec![match &token.lexeme {
        Lexeme::Text(..) => format!("text that matches {}", token.description),
        _ if let Some(name) = &token.equals => format!("the checksum {name}"),
        _ => token.description.clone(),
    }];
    if let Lexeme::Binary { width: width @ 2.., big_endian } = token.lexeme {
        facts.push(format!(
            "{width} bytes, the {} first",
            if big_endian { "highest" } else { "lowest" }
        ));
    }
    match token.lexeme.numeral() {
        Some(Numeral::Fixed { places: 0, .. }) => facts.push("rounded to a whole one".into()),
        Some(Numeral::Fixed { places, .. }) => {
            facts.push(format!("rounded to `{}`", unscale(1, places)))
        }
        _ => {}
    }
    if let Lexeme::Quantity(_, units) = &token.lexeme {
        facts.push(format!("units {}", Vec::from_iter(units.iter().map(unit)).join(", ")));
    }
    facts
}

fn unit(Unit { spelling, factor, power }: &Unit) -> String {
    let name = match &spelling[..] {
        [] => "none".to_owned(),
        _ => format!("`{}`", String::from_utf8_lossy(spelling)),
    };
    match (factor, power) {
        (1, 0) => name,
        (_, 0..=3) => format!("{name} ×{}", u64::from(*factor) * 10_u64.pow(*power as u32)),
        (_, -4..0) => format!("{name} ×{}", unscale((*factor).into(), power.unsigned_abs())),
        _ => format!("{name} ×{factor}e{power}"),
    }
}
