//! Conflicts in the words and places of the grammar.

use super::derivation::{Derivation, Search};
use super::{Conflict, ConflictKind, Examples, Item, Parser, Tree};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Algorithm, ConflictPolicy};
use crate::productions::{Productions, Role, Symbol, TerminalId};
use std::collections::HashMap;

/// More places in one diagnostic would bury the first.
const MOST_PLACES: usize = 6;

/// One cause of conflicts.
#[derive(Clone, Debug)]
pub struct Explanation {
    /// The conflicts that it causes. All else is about the first.
    pub conflicts: Vec<Conflict>,
    /// The error, which holds the rest in short.
    pub diagnostic: Diagnostic,
    /// A shortest input before the token.
    pub before: String,
    /// How that input can go on, from the token to its end.
    pub after: String,
    /// Up to two ways to read it, each with the item that acts. A conflict of scanning has none.
    pub readings: Vec<(Item, Tree)>,
    /// A stronger algorithm that does not have it.
    pub cure: Option<Algorithm>,
    /// What to change.
    pub advice: String,
}

/// Explains each cause of the conflicts once: one fault in a grammar often shows in many states
/// and on many tokens. It stops after `most`. `stronger` has the conflicts of each stronger algorithm.
pub(super) fn explain(
    parser: &Parser<'_>,
    stronger: &[(Algorithm, Vec<Conflict>)],
    most: usize,
) -> Vec<Explanation> {
    let Parser { grammar, productions, automaton, conflicts, .. } = parser;
    let explainer = Explainer {
        productions,
        examples: Examples::of(grammar, productions, automaton),
        search: Search::new(productions, automaton),
        is_yacc: grammar.conflict_policy != ConflictPolicy::Refuse,
    };
    let (mut causes, mut numbers) = (Vec::new(), HashMap::new());
    for conflict in conflicts {
        let places = Vec::from_iter(conflict.items.iter().map(|&item| place(productions, item)));
        let number = *numbers.entry(places).or_insert(causes.len());
        causes.resize(causes.len().max(number + 1), Vec::new());
        causes[number].push(conflict.clone());
    }
    let describe = |cause: Vec<Conflict>| {
        let cure = stronger.iter().find(|(_, left)| !left.iter().any(|it| recurs(&cause[0], it)));
        explainer.describe(cause, cure.map(|&(algorithm, _)| algorithm))
    };
    causes.into_iter().take(most).map(describe).collect()
}

/// Whether a conflict under another algorithm sets some of the same items against each other.
fn recurs(conflict: &Conflict, other: &Conflict) -> bool {
    (conflict.kind, conflict.terminal) == (other.kind, other.terminal)
        && other.items.iter().all(|item| conflict.items.contains(item))
}

struct Explainer<'a> {
    productions: &'a Productions,
    examples: Examples<'a>,
    search: Search<'a>,
    is_yacc: bool,
}

impl Explainer<'_> {
    fn describe(&self, conflicts: Vec<Conflict>, cure: Option<Algorithm>) -> Explanation {
        let conflict = &conflicts[0];
        let derivations = self.derivations(conflict);
        let before = match derivations.first() {
            Some(first) => self.examples.spell(first.before(self.productions)),
            None => self.examples.prefix(conflict.state),
        };
        let rest = derivations.first().and_then(|it| self.search.rest(it, conflict.terminal));
        let after = self.examples.input(&rest.unwrap_or(vec![conflict.terminal]));
        let reading =
            |it: &Derivation| (it.items[it.items.len() - 1], Tree::new(self.productions, it));
        let readings: Vec<_> = derivations.iter().map(reading).collect();
        let diagnostic = match conflict.kind {
            ConflictKind::ShiftReduce => self.choice("shift/reduce", conflict, &before, &readings),
            ConflictKind::ReduceReduce => {
                self.choice("reduce/reduce", conflict, &before, &readings)
            }
            ConflictKind::Scan { rival } => self.scan(conflict, rival),
        };
        let (note, advice) = match cure {
            None => ("no stronger algorithm removes it".into(), self.advice(conflict)),
            Some(algorithm) => (
                format!("it comes of merged states, and {algorithm} removes it"),
                match self.is_yacc {
                    true => format!("pass `--algorithm {algorithm}`"),
                    false => format!("write `algorithm {algorithm};`"),
                },
            ),
        };
        let diagnostic = diagnostic.note(note).help(&advice);
        Explanation { conflicts, diagnostic, before, after, readings, cure, advice }
    }

    /// The message, with the places of the items.
    fn headline(&self, kind: &str, conflict: &Conflict) -> Diagnostic {
        let token = self.name(conflict.terminal);
        let mut diagnostic = Diagnostic::error(format!("{kind} conflict on {token}"));
        for &item in conflict.items.iter().take(MOST_PLACES) {
            let meaning = match item.next(self.productions) {
                Some(_) => "the next token could be this",
                None if self.opens_group(item) => {
                    "this group must be known for one before its first member"
                }
                None if item.dot == 0 => "this could match nothing",
                None => "this could be complete",
            };
            diagnostic = diagnostic.label(place(self.productions, item), meaning);
        }
        diagnostic
    }

    fn opens_group(&self, item: Item) -> bool {
        let left = self.productions.productions[item.production].left;
        matches!(self.productions.nonterminals[left].role, Role::Opening(_))
    }

    fn scan(&self, conflict: &Conflict, rival: TerminalId) -> Diagnostic {
        let rival = if rival == conflict.terminal { "`skip`" } else { self.name(rival) };
        self.headline("scanning", conflict).note(format!(
            "{} can follow this only in some of its uses, but would compete with {rival} in all",
            self.name(conflict.terminal),
        ))
    }

    fn choice(
        &self,
        kind: &str,
        conflict: &Conflict,
        prefix: &str,
        readings: &[(Item, Tree)],
    ) -> Diagnostic {
        let position = match prefix {
            "" => "at the start of a message".to_owned(),
            _ => format!("after `{prefix}`"),
        };
        let token = self.name(conflict.terminal);
        let diagnostic = self
            .headline(kind, conflict)
            .note(format!("{position}, the parser sees {token} and cannot choose"));
        let readings = ["one reading:", "another:    "].into_iter().zip(readings);
        readings.fold(diagnostic, |diagnostic, (title, (_, tree))| {
            diagnostic.note(format!("{title} {tree}"))
        })
    }

    /// Derivations of two of the items, from one stack if possible. A conflict that merging has made
    /// has no such stack.
    fn derivations(&self, conflict: &Conflict) -> Vec<Derivation> {
        let Conflict { state, terminal, ref items, kind } = *conflict;
        if let ConflictKind::Scan { .. } = kind {
            return Vec::new();
        }
        let shifting = items.iter().find(|item| item.next(self.productions).is_some());
        let (one, other) = (items[0], *shifting.unwrap_or(&items[items.len() - 1]));
        let derive = |item, stack: Option<&[_]>| self.search.derive(state, item, terminal, stack);
        let first = derive(one, None);
        if let Some(second) = first.as_ref().and_then(|it| derive(other, Some(&it.stack))) {
            return first.into_iter().chain([second]).collect();
        }
        let second = derive(other, None);
        let alike = second.as_ref().and_then(|it| derive(one, Some(&it.stack)));
        alike.or(first).into_iter().chain(second).collect()
    }

    fn advice(&self, conflict: &Conflict) -> String {
        if conflict.kind != ConflictKind::ShiftReduce {
            return "make them differ by their next token at the latest, or join them into one"
                .into();
        }
        let terminal = &self.productions.terminals[conflict.terminal];
        let production = &self.productions.productions[conflict.items[0].production];
        let last = production.symbols.last().map(|occurrence| occurrence.symbol);
        let left = self.productions.nonterminals[production.left].role;
        let (token, mark) = (&terminal.description, if self.is_yacc { "%" } else { "" });
        let end = if self.is_yacc { "" } else { ";" };
        let own = Symbol::Nonterminal(production.left);
        let symbols = production.symbols.iter().map(|occurrence| occurrence.symbol);
        let is_binary = symbols.eq([own, Symbol::Terminal(conflict.terminal), own]);
        match (terminal.precedence, production.precedence) {
            (Some(_), Some(_)) => format!("give the level of {token} an associativity"),
            (Some(_), None) => {
                format!("give the complete alternative a precedence with `{mark}prec`")
            }
            (None, _) if is_binary => format!(
                "say how {token} groups, as in `{mark}left {token}{end}`, with a level for each \
                 operator from the loosest to the tightest"
            ),
            // Another operator, or a dangling `else`.
            (None, _) if last == Some(own) => format!(
                "rank {token} and the complete alternative with `{mark}left`, `{mark}right` or \
                 `{mark}nonassoc`"
            ),
            (None, _) if last.is_none() && !matches!(left, Role::Hidden | Role::Opening(_)) => {
                format!(
                    "write the empty alternative out in its uses or, to always take the token, rank it \
                 below {token} with `{mark}prec`"
                )
            }
            (None, _) => "put a token that tells the two apart before this point, or write their \
                          common start once"
                .into(),
        }
    }

    fn name(&self, terminal: TerminalId) -> &str {
        self.productions.name(Symbol::Terminal(terminal))
    }
}

/// The symbol after the dot, or else the whole production.
fn place(productions: &Productions, item: Item) -> Span {
    let production = &productions.productions[item.production];
    production.symbols.get(item.dot).map_or(production.span, |occurrence| occurrence.span)
}
