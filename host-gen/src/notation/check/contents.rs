//! `..item -> Label`: the item's value must be all that its variant holds.

use crate::diagnostic::Diagnostic;
use crate::grammar::{Alternative, Rule};

pub fn check(rule: &Rule) -> Result<(), Diagnostic> {
    for alternative in &rule.alternatives {
        let Some(whole) = alternative.expression.captures().find(|name| name.is_whole_value())
        else {
            continue;
        };
        let Some(variant) = label(alternative) else {
            return Err(Diagnostic::at(whole.span, "`..` needs an alternative with a label")
                .note("with no label and no capture, a value is passed on as it is"));
        };
        let spellings = rule.alternatives.iter().filter(|it| label(it) == Some(variant));
        let mut captures = spellings.flat_map(|it| it.expression.captures());
        if let Some(field) = captures.find(|name| !name.is_whole_value()) {
            return Err(Diagnostic::at(field.span, format!("`{variant}` cannot have fields"))
                .label(whole.span, "this is all that it holds"));
        }
    }
    Ok(())
}

fn label(alternative: &Alternative) -> Option<&str> {
    alternative.label.as_ref().map(|label| label.text.as_str())
}
