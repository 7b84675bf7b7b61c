//! What holds for the input as a whole, and the tokens that have names.

use super::rules::{self, link};
use crate::report::model::{Anchor, Block, Entry, Phrase};
use crate::report::track::Tracer;
use gramlet_gen::diagnostic::Span;
use gramlet_gen::grammar::{Associativity, ExpressionKind, Framing, Grammar, Level, Stuffing};
use std::collections::HashSet;

pub fn section(Tracer { grammar, sources }: Tracer<'_>) -> Entry {
    let written = |span: Span| Phrase::code(sources.slice(span));
    let entries = grammar.entries.iter().map(|&id| link(&grammar.rules[id].name.text));
    let entries = Phrase::join(entries, " or ");
    let messages = Phrase::from("messages, each a ").and(entries.clone());
    let mut lines = vec![(
        "form",
        match (&grammar.framing, grammar.stuffing) {
            (_, Some(Stuffing::Slip)) => messages.and(" in a SLIP frame"),
            (_, Some(Stuffing::Cobs)) => messages.and(" in a COBS frame"),
            (Framing::Terminated(token), None) => {
                messages.and(" that ends in ").and(written(token.span))
            }
            (Framing::SelfFramed, None) => messages.and(" that frames itself"),
            (Framing::Document, None) => Phrase::from("one ").and(entries),
        },
    )];
    if !grammar.skips.is_empty() {
        let skips = Phrase::join(grammar.skips.iter().map(|it| written(it.span)), " or ");
        let need = if grammar.skip_is_optional { "" } else { ", and must part words and numbers" };
        let text = format!(" may stand between items{need}. `~` forbids it.");
        lines.push(("blanks", skips.and(Phrase::prose(&text))));
    }
    if grammar.ignore_case {
        lines.push(("case", "Literals match in any case.".into()));
    }
    let mut list = |key, phrases: Vec<Phrase>| {
        lines.extend(std::iter::once(key).chain(std::iter::repeat("")).zip(phrases));
    };
    let heading = grammar.levels.first().map(|_| "From the loosest to the tightest:".into());
    list("precedence", heading.into_iter().chain(grammar.levels.iter().map(level)).collect());
    let codes = grammar
        .codes
        .iter()
        .map(|it| Phrase::code(it.number.to_string()).and(format!(" {}", it.text)));
    list("error codes", codes.collect());
    Entry::new(Anchor::Section("input"), "Input", vec![Block::Pairs(lines)])
}

pub fn associativity(associativity: Associativity) -> &'static str {
    match associativity {
        Associativity::Left => "left",
        Associativity::Right => "right",
        Associativity::Nonassociative => "nonassoc",
        Associativity::Unspecified => "precedence",
    }
}

fn level(level: &Level) -> Phrase {
    let tokens = Vec::from_iter(level.tokens.iter().map(|it| it.description.as_str()));
    Phrase::code(format!("{} {}", associativity(level.associativity), tokens.join(" ")))
}

/// The named tokens that the report mentions, if there are any.
pub fn tokens(Tracer { grammar, sources }: Tracer<'_>) -> Option<Entry> {
    let is_name = |it: char| it.is_alphanumeric() || it == '_';
    let words = places(grammar).flat_map(|span| sources.slice(span).split(move |it| !is_name(it)));
    let words: HashSet<_> = words.collect();
    let named = grammar.named_tokens.iter().filter(|(name, _)| words.contains(name.text.as_str()));
    let entries = named.map(|(name, span)| {
        let definition = Block::Paragraph(Phrase::code(sources.slice(*span)));
        Block::Entry(Entry::new(Anchor::Token(name.text.clone()), &name.text, vec![definition]))
    });
    let entries: Vec<_> = entries.collect();
    (!entries.is_empty()).then(|| Entry::new(Anchor::Section("tokens"), "Tokens", entries))
}

/// Where tokens are used.
fn places(grammar: &Grammar) -> impl Iterator<Item = Span> {
    let alternatives = rules::shown(grammar).into_iter().flat_map(|rule| &rule.alternatives);
    let parts = alternatives.flat_map(|it| it.expression.descendants());
    let tokens = parts.filter_map(|part| match &part.kind {
        ExpressionKind::Token(token) => Some(token.span),
        _ => None,
    });
    let terminator =
        if let Framing::Terminated(it) = &grammar.framing { Some(it.span) } else { None };
    tokens.chain(terminator).chain(grammar.skips.iter().map(|it| it.span))
}
