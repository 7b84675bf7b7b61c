//! Fills in `header.h`.

use super::Words;
use super::names::Scope;
use super::types::{Declarations, constants};
use crate::compile::Compiled;

const TEMPLATE: &str = include_str!("header.h");

pub fn emit(compiled: &Compiled, prefix: &str, words: Words) -> String {
    let fill = |text: &dyn Fn(&str) -> String| -> String {
        // In one pass, so that an `@` in the author's comments is never read as a blank.
        let pieces = TEMPLATE.split('@').enumerate();
        let pieces = pieces.map(|(index, piece)| match piece {
            _ if index % 2 == 0 => piece.to_owned(),
            "prefix" => prefix.to_owned(),
            "PREFIX" => prefix.to_uppercase(),
            blank => text(blank),
        });
        pieces.collect()
    };
    let mut scope = Scope::around(&fill(&|_| String::new()), prefix);
    let entries = compiled.entry_names.iter().map(|rule| (rule.as_str(), ""));
    let entries = constants(&mut scope, &format!("{prefix}_entry"), entries);
    let declarations = Declarations::new(&compiled.values, prefix, scope);
    fill(&|blank| match blank {
        "types" => declarations.definitions(),
        "entries" => entries.clone(),
        "message" => declarations.message(),
        "error_words" => words.error.to_string(),
        "parser_words" => words.parser.to_string(),
        _ => unreachable!("the template has no blank `{blank}`"),
    })
}
