//! What `gramlet check` would say: the figures, the errors and the warnings.

use crate::report::model::{Anchor, Block, Entry, Figure};
use gramlet_gen::compile::Rejected;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::grammar::{ConflictPolicy, Grammar};
use gramlet_gen::inspect::Size;
use gramlet_gen::warnings;

/// Each figure leads to the section that explains it, or else to the table of algorithms.
pub fn figures(
    grammar: &Grammar,
    size: Result<&Size, &Rejected>,
    sections: &[Entry],
) -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut add = |name, value: String, wanted| {
        let is_there = sections.iter().any(|it| it.anchor == Anchor::Section(wanted));
        figures.push(Figure {
            name,
            value,
            section: Anchor::Section(if is_there { wanted } else { "algorithms" }),
        });
    };
    if size.is_err() {
        add("verdict", "refused".into(), "errors");
    }
    add("algorithm", grammar.algorithm.to_string(), "algorithms");
    if let Some(it) = size.map_or_else(|it| it.statistics, |it| Some(it.statistics)) {
        add("states", it.states.to_string(), "states");
        add("shift/reduce", it.shift_reduce.to_string(), "conflicts");
        add("reduce/reduce", it.reduce_reduce.to_string(), "conflicts");
    }
    if let Ok(size) = size {
        add("tables", format!("{} bytes", size.table_bytes), "costs");
        if let Some(bytes) = size.ram_bytes {
            add("RAM", format!("{bytes} bytes"), "costs");
        }
    }
    figures
}

/// Conflicts that have a section are not repeated, as that says more.
pub fn errors(
    grammar: &Grammar,
    sources: &Sources,
    rejected: &Rejected,
    conflicts: Option<&Entry>,
) -> Entry {
    let are_explained = conflicts.is_some_and(|it| it.entries().next().is_some());
    let block = match grammar.conflict_policy {
        _ if !are_explained => Block::Verbatim(sources.render(&rejected.diagnostics)),
        ConflictPolicy::Refuse => {
            Block::prose("The grammar has no parser until its conflicts are gone.")
        }
        ConflictPolicy::Settle { .. } => {
            Block::Verbatim(sources.render(&rejected.diagnostics[..1]))
        }
    };
    Entry::new(Anchor::Section("errors"), "Errors", vec![block])
}

pub fn warnings(grammar: &Grammar, sources: &Sources, size: Option<&Size>) -> Option<Entry> {
    let warnings = warnings::gather(grammar, size.map_or(&[], |it| &it.warnings));
    let blocks = vec![Block::Verbatim(sources.render(&warnings))];
    (!warnings.is_empty()).then(|| Entry::new(Anchor::Section("warnings"), "Warnings", blocks))
}
