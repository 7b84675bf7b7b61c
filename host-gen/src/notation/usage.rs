//! Which names each definition uses. The grammar model has lost that, as it writes out tokens, units
//! and rules with parameters.

use super::syntax::{
    Argument, Document, Expression, ExpressionKind, Framing, Spelling, SpellingKind, Value,
};
use crate::diagnostic::{Diagnostic, FileId, Sources};
use crate::grammar::Name;
use crate::ready_made;
use crate::warnings::unused::{self, Definition, Named};

/// Warns of what the file `root` defines and does not use. A ready-made grammar offers parts to
/// importers, even where it stands alone.
pub fn warnings<'a>(sources: &'a Sources, root: FileId, document: &'a Document) -> Vec<Diagnostic> {
    let is_ready_made = ready_made::name(sources.path(root)).is_some();
    let define = |kind: fn(&'a str) -> Named<'a>, name: &'a Name, uses: Uses<'a>| Definition {
        name: kind(&name.text),
        span: name.span,
        uses: uses.names,
        is_offered: is_ready_made || name.span.file != root,
    };
    let nothing = || Uses { sources, names: Vec::new() };
    let mut definitions = Vec::new();
    for rule in &document.rules {
        let mut uses = nothing();
        for alternative in &rule.alternatives {
            uses.expression(&alternative.expression);
            alternative.prec.iter().for_each(|spelling| uses.spelling(spelling));
        }
        definitions.push(define(Named::Rule, &rule.name, uses));
    }
    for template in &document.templates {
        let mut uses = nothing();
        uses.expression(&template.body);
        uses.names.retain(|&it| template.parameters.iter().all(|own| it != Named::Rule(&own.text)));
        definitions.push(define(Named::Rule, &template.name, uses));
    }
    for (name, units) in &document.units {
        let prefixes = units.iter().flat_map(|unit| &unit.prefixes);
        let names = prefixes.map(|prefixes| Named::Units(&prefixes.text)).collect();
        definitions.push(define(Named::Units, name, Uses { sources, names }));
    }
    definitions
        .extend(document.tokens.iter().map(|(name, _)| define(Named::Token, name, nothing())));

    let mut roots = nothing();
    for entry in &document.entries {
        roots.names.extend(entry.rules.iter().map(|rule| Named::Rule(&rule.text)));
        if let Framing::Terminated(terminator) = &entry.framing {
            roots.spelling(terminator);
        }
    }
    // A token that only a level names gets the warning about its precedence.
    let ranked = document.levels.iter().flat_map(|(_, spellings)| spellings);
    document.skips.iter().chain(ranked).for_each(|spelling| roots.spelling(spelling));
    unused::warnings(&definitions, roots.names)
}

struct Uses<'a> {
    sources: &'a Sources,
    names: Vec<Named<'a>>,
}

impl<'a> Uses<'a> {
    fn spelling(&mut self, spelling: &Spelling) {
        if let SpellingKind::Named = spelling.kind {
            self.names.push(Named::Token(self.sources.slice(spelling.span)));
        }
    }

    fn argument(&mut self, argument: &'a Argument) {
        match (&argument.key, &argument.value) {
            (_, Value::Spelling(spelling)) => self.spelling(spelling),
            (Some(key), Value::Word(name)) if key.text == "units" => {
                self.names.push(Named::Units(name));
            }
            _ => {}
        }
    }

    fn expression(&mut self, expression: &'a Expression) {
        match &expression.kind {
            ExpressionKind::Token(spelling) => self.spelling(spelling),
            ExpressionKind::Reader(_, arguments) | ExpressionKind::Header(arguments) => {
                arguments.iter().for_each(|argument| self.argument(argument));
            }
            ExpressionKind::Rule(name, arguments) => {
                self.names.push(Named::Rule(&name.text));
                self.each(arguments);
            }
            ExpressionKind::Sequence(items) => self.each(items.iter().map(|(_, item)| item)),
            ExpressionKind::Choice(branches) => self.each(branches),
            ExpressionKind::Repeat(item, _, separator) => {
                self.each([&**item].into_iter().chain(separator.as_deref()));
            }
            ExpressionKind::AnyOrder(members, separator) => {
                self.each(members.iter().chain(separator.as_deref()));
            }
            ExpressionKind::Capture(_, item, _)
            | ExpressionKind::Checksum(_, _, item)
            | ExpressionKind::Tight(item)
            | ExpressionKind::Within(_, item) => self.expression(item),
        }
    }

    fn each(&mut self, expressions: impl IntoIterator<Item = &'a Expression>) {
        expressions.into_iter().for_each(|expression| self.expression(expression));
    }
}
