//! What the grammar model promises beyond its types, checked on the rules that are in use.

mod checksums;
mod contents;
mod counters;
mod order;
mod references;
mod sequels;
mod values;

use super::errors::Errors;
use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use values::Values;

pub fn check(grammar: &Grammar) -> Result<(), Vec<Diagnostic>> {
    let order = order::leaves_first(grammar).map_err(|error| vec![error])?;
    let values = Values::new(grammar, &order);
    let mut errors = Errors::default();
    let productive = grammar.productive();
    for rule in order.iter().filter(|&&rule| !productive[rule]) {
        errors.push(grammar.rules[*rule].barren());
    }
    for alternative in order.iter().flat_map(|&rule| &grammar.rules[rule].alternatives) {
        errors.attempt(|| references::check(&alternative.expression, &values));
    }
    for &rule in &order {
        errors.attempt(|| contents::check(&grammar.rules[rule]));
        for alternative in &grammar.rules[rule].alternatives {
            errors.attempt(|| checksums::check(grammar, rule, &alternative.expression));
            errors.attempt(|| counters::check(grammar, rule, &alternative.expression));
        }
    }
    errors.attempt(|| sequels::check(grammar));
    errors.finish()
}
