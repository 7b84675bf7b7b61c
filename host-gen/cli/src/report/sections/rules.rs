//! The rules, as a reference for those who write the input.

use super::fields;
use crate::report::model::{Anchor, Block, Entry, Phrase};
use crate::report::track::{Tracer, Track, is_action};
use gramlet_gen::grammar::{Alternative, Grammar, Rule, RuleId};
use indexmap::{IndexMap, IndexSet};
use std::collections::HashMap;

/// The entry rules, and then all that they or the grammar's own file have, as they are written.
/// The copies that `tight` makes come last, and are left out.
pub fn shown(grammar: &Grammar) -> Vec<&Rule> {
    let own = grammar.rules.iter_enumerated();
    let own = own.filter(|(_, rule)| rule.name.span.file == grammar.entry_span.file);
    let used = grammar.reachable_from(own.map(|it| it.0).chain(grammar.entries.iter().copied()));
    let mut rules = IndexMap::new();
    for &id in grammar.entries.iter().chain(&used) {
        rules.entry(&grammar.rules[id].name.text).or_insert(&grammar.rules[id]);
    }
    rules.into_values().filter(|rule| !is_action(&rule.name.text)).collect()
}

pub fn link(rule: &str) -> Phrase {
    if is_action(rule) { Phrase::code(rule) } else { Phrase::link(Anchor::Rule(rule.into()), rule) }
}

pub fn section(tracer: Tracer<'_>) -> Entry {
    let grammar = tracer.grammar;
    let name = |id: RuleId| grammar.rules[id].name.text.as_str();
    let (entries, reachable): (IndexSet<_>, IndexSet<_>) = (
        grammar.entries.iter().copied().map(name).collect(),
        grammar.reachable().into_iter().map(name).collect(),
    );
    let rules = shown(grammar);
    let mut users: HashMap<_, IndexSet<_>> = HashMap::new();
    for rule in &rules {
        for used in rule.uses().map(name).filter(|&used| used != rule.name.text) {
            users.entry(used).or_default().insert(rule.name.text.as_str());
        }
    }
    let blocks = rules.into_iter().map(|rule| {
        let name = rule.name.text.as_str();
        let mut blocks = Vec::from_iter(paragraphs(&rule.documentation));
        blocks.extend(alternatives(tracer, rule));
        blocks.extend(users.get(name).map(|users| {
            Block::Pairs(vec![("used by", Phrase::join(users.iter().copied().map(link), ", "))])
        }));
        let remark = match name {
            _ if entries.contains(name) => "a whole message",
            _ if !reachable.contains(name) => "not used",
            _ => "",
        };
        Block::Entry(Entry {
            remark: remark.into(),
            ..Entry::new(Anchor::Rule(name.into()), name, blocks)
        })
    });
    Entry::new(Anchor::Section("rules"), "Rules", blocks.collect())
}

/// Those with a label have an entry, with all its spellings. Neighbours with none share a diagram,
/// unless one has a comment or a mark.
fn alternatives(tracer: Tracer<'_>, rule: &Rule) -> Vec<Block> {
    let (mut unlabelled, mut labelled) = (Vec::new(), IndexMap::<_, Vec<_>>::new());
    for alternative in &rule.alternatives {
        match &alternative.label {
            Some(label) => labelled.entry(&label.text).or_default().push(alternative),
            None => unlabelled.push(alternative),
        }
    }
    let entries = labelled.into_iter().map(|(label, alternatives)| {
        let anchor = Anchor::Label(rule.name.text.clone(), label.clone());
        Block::Entry(Entry::new(anchor, label, describe(tracer, &alternatives)))
    });
    entries.chain(describe(tracer, &unlabelled)).collect()
}

fn describe(tracer: Tracer<'_>, alternatives: &[&Alternative]) -> Vec<Block> {
    let is_plain = |it: &Alternative| it.documentation.is_empty() && marks(tracer, it).is_empty();
    let mut blocks = Vec::new();
    for run in alternatives.chunk_by(|one, other| is_plain(one) && is_plain(other)) {
        blocks.extend(paragraphs(&run[0].documentation));
        let mut tracks = Vec::from_iter(run.iter().map(|it| tracer.track(&it.expression)));
        blocks.push(Block::Diagram(if run.len() == 1 {
            tracks.remove(0)
        } else {
            Track::Choice(tracks)
        }));
        blocks.extend(fields::table(tracer, run));
        blocks.extend(marks(tracer, run[0]).into_iter().map(Block::Paragraph));
    }
    blocks
}

fn marks(tracer: Tracer<'_>, alternative: &Alternative) -> Vec<Phrase> {
    let Alternative { is_fallback, sequel, .. } = *alternative;
    let sentences = [
        (is_fallback, "It is tried only when nothing else matches."),
        (sequel.ends_itself, "It ends the message, with no terminator."),
        (sequel.is_dropped, "The message is checked, and gives no result."),
    ];
    let next = sequel.next_rule.map(|id| {
        Phrase::from("The next message is a ")
            .and(link(&tracer.grammar.rules[id].name.text))
            .and(".")
    });
    sentences.into_iter().filter(|it| it.0).map(|it| it.1.into()).chain(next).collect()
}

fn paragraphs(comment: &str) -> impl Iterator<Item = Block> {
    let paragraphs = comment.split("\n\n").filter(|it| !it.trim().is_empty());
    paragraphs.map(|it| Block::prose(&it.trim().replace('\n', " ")))
}
