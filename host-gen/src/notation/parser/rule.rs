//! Rules, with or without parameters, and what stands around the items of an alternative.

use super::expression::RESERVED;
use super::{Parsed, Parser};
use crate::diagnostic::Diagnostic;
use crate::grammar::Name;
use crate::notation::errors::repeated;
use crate::notation::reader;
use crate::notation::syntax::{Alternative, Rule, Template, is_upper_case};

impl Parser<'_> {
    /// What follows `name =`.
    pub(super) fn rule(&mut self, name: Name, documentation: String) -> Parsed<Rule> {
        check_name(&name, "a rule")?;
        let mut alternatives = vec![self.alternative()?];
        while self.eat("|") {
            alternatives.push(self.alternative()?);
        }
        Ok(Rule { name, documentation, alternatives })
    }

    /// What follows `name<`.
    pub(super) fn template(&mut self, name: Name) -> Parsed<Template> {
        check_name(&name, "a rule")?;
        let mut parameters: Vec<Name> = Vec::new();
        while parameters.is_empty() || self.eat(",") {
            let parameter = self.word("a parameter's name")?;
            check_name(&parameter, "a parameter")?;
            if let Some(first) = parameters.iter().find(|it| it.text == parameter.text) {
                return Err(repeated("two parameters have one name", first.span, parameter.span));
            }
            parameters.push(parameter);
        }
        self.expect(">")?;
        self.expect("=")?;
        let body = self.choice(self.peek().span, "in a rule with parameters")?;
        Ok(Template { name, parameters, body })
    }

    fn alternative(&mut self) -> Parsed<Alternative> {
        // A comment may stand on either side of the bar.
        let documentation =
            join(self.previous().documentation().chain(self.peek().documentation()));
        let is_fallback = !self.at_word_before(":") && self.eat("else");
        if is_fallback && !self.at_item() {
            return Err(self.expected("an item after `else`"));
        }
        let expression = self.sequence()?;
        if self.peek().text == "&" {
            return Err(self.lone_ampersand());
        }
        let ends_itself = self.eat("end");
        let prec = if self.eat("prec") { Some(self.ranked()?) } else { None };
        let has_arrow = self.eat("->");
        let is_dropped = has_arrow && self.eat("_");
        let label = if has_arrow && !is_dropped { Some(self.label()?) } else { None };
        let next_rule = if self.eat("then") { Some(self.word("a rule's name")?) } else { None };
        self.refuse_reserved()?;
        Ok(Alternative {
            is_fallback,
            expression,
            ends_itself,
            prec,
            label,
            is_dropped,
            next_rule,
            documentation,
        })
    }

    fn label(&mut self) -> Parsed<Name> {
        let label = self.word("a label")?;
        if !is_upper_case(&label.text) {
            return Err(Diagnostic::at(label.span, "a label begins with a capital letter")
                .note("it names a variant of a Rust enum")
                .help(format!("write `{}{}`", label.text[..1].to_uppercase(), &label.text[1..])));
        }
        Ok(label)
    }
}

/// Refuses a name that an item could not refer to.
fn check_name(Name { text, span }: &Name, what: &str) -> Parsed<()> {
    if RESERVED.iter().any(|(word, _)| word == text) || reader::is_built_in(text) {
        let message = format!("`{text}` is part of the notation, and cannot name {what}");
        return Err(Diagnostic::at(*span, message).help("choose another name"));
    }
    if is_upper_case(text) {
        return Err(Diagnostic::at(*span, format!("the name of {what} begins in lower case")));
    }
    Ok(())
}

pub(super) fn join<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}
