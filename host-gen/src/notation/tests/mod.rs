//! Grammars in text, and the model or the diagnostic that each gives.

mod faults;
mod files;
mod limits;
mod readers;
mod references;
mod rules;
mod settings;
mod slips;
mod templates;

use crate::diagnostic::Sources;
use crate::grammar::Grammar;

fn try_read(text: &str) -> Result<Grammar, String> {
    let mut sources = Sources::new();
    let file = sources.add("test.gram", text);
    super::read(&mut sources, file).map_err(|errors| sources.render(&errors))
}

#[track_caller]
fn read(text: &str) -> Grammar {
    try_read(text).unwrap_or_else(|errors| panic!("{errors}"))
}

/// A grammar of one rule.
fn rule(body: &str) -> String {
    format!("start top; top = {body};")
}

/// Asserts that there is exactly one error, that it points at `place` and that it says `words`.
#[track_caller]
fn assert_refused(text: &str, place: &str, words: &str) {
    let mut sources = Sources::new();
    let file = sources.add("test.gram", text);
    let Err(errors) = super::read(&mut sources, file) else { panic!("accepted: {text}") };
    let rendered = sources.render(&errors);
    assert_eq!(errors.len(), 1, "{rendered}");
    assert_eq!(errors[0].span().map(|span| sources.slice(span)), Some(place), "{rendered}");
    assert!(rendered.contains(words), "{rendered}");
}
