//! Rules, tokens and units that no message needs.

use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Grammar, Lexeme};
use std::collections::{BTreeMap, BTreeSet};

/// A name. Units may share theirs with a rule.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Named<'a> {
    Rule(&'a str),
    Token(&'a str),
    Units(&'a str),
}

pub struct Definition<'a> {
    pub name: Named<'a>,
    pub span: Span,
    pub uses: Vec<Named<'a>>,
    /// Whether it is there for others to use or leave, as all of an imported file is.
    pub is_offered: bool,
}

/// Warns of the definitions that neither the `roots` nor an offered definition lead to.
pub fn warnings<'a>(definitions: &[Definition<'a>], mut roots: Vec<Named<'a>>) -> Vec<Diagnostic> {
    let by_name: BTreeMap<_, _> = definitions.iter().map(|it| (it.name, it)).collect();
    let is_exempt = |it: &&Definition<'_>| it.is_offered || it.name.text().starts_with('_');
    roots.extend(definitions.iter().filter(is_exempt).map(|it| it.name));
    let mut reached = BTreeSet::new();
    while let Some(name) = roots.pop() {
        if reached.insert(name) {
            roots.extend(by_name.get(&name).into_iter().flat_map(|it| &it.uses));
        }
    }
    let mut users = BTreeMap::new();
    for user in definitions {
        for &used in user.uses.iter().filter(|&&used| used != user.name) {
            users.entry(used).or_insert(user);
        }
    }
    let idle = definitions.iter().filter(|it| !reached.contains(&it.name));
    idle.filter_map(|it| warning(it, users.get(&it.name).copied())).collect()
}

fn warning(idle: &Definition<'_>, user: Option<&Definition<'_>>) -> Option<Diagnostic> {
    let at = |message: String| Diagnostic::warning(message).label(idle.span, "");
    Some(match (idle.name, user) {
        (Named::Rule("skip"), None) => at("this defines a rule `skip`, which is never used".into())
            .help("remove the `=`, to make it a declaration"),
        (Named::Rule(name), None) => at(format!("the rule `{name}` is never used"))
            .help(format!("use `{name}` in another rule, remove it, or keep it as `_{name}`")),
        (Named::Rule(name), Some(user)) => at(format!("the rule `{name}` cannot be reached"))
            .label(user.span, "this uses it, but is in no message either")
            .help(format!("use `{}` in a rule that is reached, or remove both", user.name.text())),
        (Named::Token(name), None) => at(format!("the token `{name}` is never used"))
            .help(format!("use `{name}` in a rule, or remove it")),
        (Named::Units(name), None) => at(format!("the units `{name}` are never used"))
            .help(format!("give them to a number, as in `u32(units = {name})`, or remove them")),
        // The warning about their user says all.
        (Named::Token(_) | Named::Units(_), Some(_)) => return None,
    })
}

/// The rules of a grammar whose front end has neither parameters nor imports.
pub fn rules(grammar: &Grammar) -> impl Iterator<Item = Definition<'_>> {
    grammar.rules.iter().map(|rule| {
        let tokens = rule.alternatives.iter().flat_map(|it| it.expression.tokens());
        let lexemes = tokens.map(|token| &token.lexeme);
        let marks = rule.alternatives.iter().flat_map(|it| &it.prec);
        let rules = rule.uses().map(|id| Named::Rule(&grammar.rules[id].name.text));
        Definition {
            name: Named::Rule(&rule.name.text),
            span: rule.name.span,
            uses: lexemes.chain(marks).filter_map(Named::external).chain(rules).collect(),
            is_offered: false,
        }
    })
}

impl<'a> Named<'a> {
    pub fn external(lexeme: &'a Lexeme) -> Option<Self> {
        if let Lexeme::External(name) = lexeme { Some(Self::Token(name)) } else { None }
    }

    pub fn text(self) -> &'a str {
        let (Self::Rule(text) | Self::Token(text) | Self::Units(text)) = self;
        text
    }
}
