//! The conflicts of an LR parser: those that are left, and those that precedence settled.

use super::declarations::associativity;
use super::vocabulary::{Vocabulary, states};
use crate::report::model::{Anchor, Block, Column, Entry, Phrase, Table};
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::grammar::ConflictPolicy;
use gramlet_gen::lr::{Explanation, Ruling, StateId, Winner};
use indexmap::IndexMap;
use std::collections::{BTreeMap, BTreeSet};

/// Each cause takes a search for its input. The states show the conflicts of any further ones.
const MOST_CAUSES: usize = 200;

const COLUMNS: &[Column] = &[
    Column::Words("After"),
    Column::Words("Before"),
    Column::Words("The parser"),
    Column::Words("As the token is"),
    Column::Words("In states"),
];

/// The numbers of the causes that show in each state.
pub type Causes = BTreeMap<StateId, BTreeSet<usize>>;

pub fn section(words: &Vocabulary<'_>, sources: &Sources) -> (Entry, Causes) {
    let parser = words.parser;
    let explanations = parser.explain(MOST_CAUSES);
    let (all, shown) =
        (parser.conflicts.len(), explanations.iter().map(|it| it.conflicts.len()).sum::<usize>());
    let mut blocks = vec![Block::prose(match (all, parser.grammar.conflict_policy) {
        (0, _) => "There are none.",
        (_, ConflictPolicy::Refuse) => {
            "Each cause is shown once. In the input and the trees, `•` is where the parser cannot choose."
        }
        _ => {
            "Each cause is shown once. In the input and the trees, `•` is where the parser has a \
              choice. As in yacc, it takes the token, or else finishes the rule that is written first."
        }
    })];
    if all > shown {
        blocks.push(Block::prose(&format!(
            "{} more conflicts show only in their states.",
            all - shown
        )));
    }
    let mut causes = Causes::new();
    for (explanation, number) in explanations.into_iter().zip(1..) {
        for conflict in &explanation.conflicts {
            causes.entry(conflict.state).or_default().insert(number);
        }
        blocks.push(Block::Entry(cause(words, sources, explanation, number)));
    }
    (Entry::new(Anchor::Section("conflicts"), "Conflicts", blocks), causes)
}

fn cause(
    words: &Vocabulary<'_>,
    sources: &Sources,
    explanation: Explanation,
    number: usize,
) -> Entry {
    let Explanation { conflicts, diagnostic, before, after, readings, cure, advice } = explanation;
    let tokens = BTreeSet::from_iter(conflicts.iter().map(|it| it.terminal));
    let places = BTreeSet::from_iter(conflicts.iter().map(|it| it.state));
    let merged = cure.map(|it| format!("It comes of merged states, which {it} keeps apart: "));
    let lines = vec![
        ("input", Phrase::code(format!("{before} • {after}").trim())),
        ("next token", Phrase::code(words.terminals(tokens))),
        ("states", states(places.into_iter())),
        ("remedy", Phrase::prose(&(merged.unwrap_or_default() + &advice))),
    ];
    let trees = readings.into_iter().map(|(item, tree)| {
        let is_shift = item.next(&words.parser.productions).is_some();
        (Phrase::from(if is_shift { "Shift: " } else { "Reduce: " }).and(words.item(item)), tree)
    });
    let trees: Vec<_> = trees.collect();
    let title = format!("Conflict {number}");
    let remark = diagnostic.message().to_owned();
    let source = match trees.is_empty() {
        true => sources.render(&[diagnostic]),
        false => sources.render_places(&diagnostic),
    };
    let trees = (!trees.is_empty()).then_some(Block::Trees(trees));
    let blocks = [Some(Block::Pairs(lines)), trees, Some(Block::Verbatim(source))];
    Entry {
        remark,
        ..Entry::new(Anchor::Conflict(number), title, blocks.into_iter().flatten().collect())
    }
}

/// One row for each production and outcome, if precedence settled anything.
pub fn settled(words: &Vocabulary<'_>) -> Option<Entry> {
    let mut groups: IndexMap<_, (BTreeSet<_>, BTreeSet<_>)> = IndexMap::new();
    let mut count = 0;
    for (id, state) in words.parser.automaton.states.iter_enumerated() {
        for ruling in &state.rulings {
            let (tokens, states) =
                groups.entry((ruling.production, outcome(words, ruling))).or_default();
            tokens.insert(ruling.terminal);
            states.insert(id);
            count += 1;
        }
    }
    groups.sort_keys();
    let rows = groups.into_iter().map(|((production, (action, reason)), (tokens, places))| {
        let tokens = Phrase::code(words.terminals(tokens));
        vec![
            words.production(production),
            tokens,
            action.into(),
            Phrase::prose(&reason),
            states(places.into_iter()),
        ]
    });
    let blocks = vec![Block::Table(Table { columns: COLUMNS, rows: rows.collect() })];
    let entry = Entry::new(Anchor::Section("precedence"), "Settled by precedence", blocks);
    (count > 0).then_some(Entry { remark: format!("{count} in all"), ..entry })
}

/// What the parser does, and why.
fn outcome(words: &Vocabulary<'_>, ruling: &Ruling) -> (&'static str, String) {
    let productions = &words.parser.productions;
    let token = productions.terminals[ruling.terminal].precedence;
    let rule = productions.productions[ruling.production].precedence;
    let (action, rank) = match ruling.winner {
        Winner::Shift => ("shifts", "tighter"),
        Winner::Reduce(_) => ("reduces", "looser"),
        Winner::Error => ("refuses", ""),
    };
    match token.filter(|_| token == rule) {
        Some(it) => (action, format!("`{}`", associativity(it.associativity))),
        None => (action, rank.into()),
    }
}
