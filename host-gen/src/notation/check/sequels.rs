//! `-> _`, `end` and `then` must be able to take effect.

use crate::diagnostic::Diagnostic;
use crate::grammar::{Framing, Grammar, Lexeme};

pub fn check(grammar: &Grammar) -> Result<(), Diagnostic> {
    let always_ends_line = match &grammar.framing {
        Framing::Document if grammar.stuffing.is_some() => {
            return grammar.refuse_sequels("`slip` or `cobs`, where each frame is one message");
        }
        Framing::Document => return grammar.refuse_sequels("`start`, which reads one document"),
        Framing::SelfFramed => false,
        Framing::Terminated(token) => {
            token.lexeme == Lexeme::EndOfLine
                && !grammar.alternatives().any(|it| it.sequel.ends_itself)
        }
    };
    for alternative in grammar.alternatives() {
        let Some(rule) = alternative.sequel.next_rule else { continue };
        let (span, name) = (alternative.expression.span, &grammar.rules[rule].name.text);
        if !grammar.entries.contains(&rule) {
            return Err(Diagnostic::at(span, format!("no message can follow the rule `{name}`"))
                .label(grammar.entry_span, "`then` picks one of these")
                .help("list it there"));
        }
        if always_ends_line {
            return Err(Diagnostic::at(span, "this `then` never takes effect")
                .note("every message ends a line, and a line end returns to the first rule")
                .help(r#"end the alternative with `";" end`, or write `until /[;\r\n]/`"#));
        }
    }
    Ok(())
}
