//! What a report says, section by section.

mod algorithms;
mod automata;
mod conflicts;
mod costs;
mod declarations;
mod fields;
mod rules;
mod sets;
mod states;
mod verdict;
mod vocabulary;

use super::model::Document;
use super::track::Tracer;
use crate::load::Source;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::grammar::{Algorithm, Grammar};
use gramlet_gen::inspect;
use gramlet_gen::source::{Input, has_scanner};

pub fn document(source: &Source, sources: &Sources, grammar: &Grammar, input: Input) -> Document {
    let has_automata = grammar.algorithm == Algorithm::Ll1 || grammar.algorithm.is_general();
    let (mut conflicts, mut settled, mut states) = (None, None, None);
    let outcome = inspect::costs(grammar, input, &mut |parser| {
        if !has_automata {
            let words = vocabulary::Vocabulary::new(grammar, parser);
            let (section, causes) = conflicts::section(&words, sources);
            conflicts = Some(section);
            settled = conflicts::settled(&words);
            states = Some(states::section(&words, &causes));
        }
    });
    if has_automata {
        states = automata::section(grammar);
    }
    let size = outcome.as_ref().map(|(size, _)| size);
    let takes = if source.tokens || !has_scanner(grammar) { Input::Tokens } else { Input::Bytes };
    let tracer = Tracer { grammar, sources };
    let sections = [
        size.err().map(|it| verdict::errors(grammar, sources, it, conflicts.as_ref())),
        // Whoever has a conflict to mend has come for that.
        conflicts.take_if(|_| size.is_err()),
        Some(declarations::section(tracer)),
        Some(rules::section(tracer)),
        declarations::tokens(tracer),
        verdict::warnings(grammar, sources, size.ok()),
        conflicts,
        settled,
        Some(algorithms::section(grammar, takes, size)),
        outcome.as_ref().ok().map(|(size, costs)| costs::section(size, costs)),
        states,
    ];
    let sections = Vec::from_iter(sections.into_iter().flatten());
    Document {
        title: source.path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        is_refused: size.is_err(),
        figures: verdict::figures(grammar, size, &sections),
        sections,
    }
}
