//! Conflicts in the words and places of the grammar.

use super::derivation::{Derivation, Search};
use super::{Conflict, ConflictKind, Examples, Item, Parser};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Algorithm, ConflictPolicy, Lexeme};
use crate::productions::{Occurrence, Productions, Role, Symbol, TerminalId};
use std::collections::HashSet;

/// More diagnostics, or more places or rules in one, would bury the first.
const MOST_DIAGNOSTICS: usize = 20;
const MOST_PLACES: usize = 6;
const MOST_RULES: usize = 8;

/// Explains each cause of the conflicts once: one fault in a grammar often shows in many states
/// and on many tokens. `stronger` has the conflicts of each stronger algorithm.
pub(super) fn explain(
    parser: &Parser<'_>,
    stronger: &[(Algorithm, Vec<Conflict>)],
) -> Vec<Diagnostic> {
    let Parser { grammar, productions, automaton, conflicts, .. } = parser;
    let explainer = Explainer {
        productions,
        examples: Examples::of(grammar, productions, automaton),
        search: Search::new(productions, automaton),
        is_yacc: grammar.conflict_policy != ConflictPolicy::Refuse,
    };
    let mut seen = HashSet::new();
    let distinct = conflicts.iter().filter(|conflict| {
        seen.insert(conflict.items.iter().map(|&item| place(productions, item)).collect::<Vec<_>>())
    });
    let describe = |conflict| {
        let cure = stronger.iter().find(|(_, left)| !left.iter().any(|it| recurs(conflict, it)));
        explainer.describe(conflict, cure.map(|&(algorithm, _)| algorithm))
    };
    distinct.take(MOST_DIAGNOSTICS).map(describe).collect()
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
    fn describe(&self, conflict: &Conflict, cure: Option<Algorithm>) -> Diagnostic {
        let diagnostic = match conflict.kind {
            ConflictKind::ShiftReduce => self.choice("shift/reduce", conflict),
            ConflictKind::ReduceReduce => self.choice("reduce/reduce", conflict),
            ConflictKind::Scan { rival } => self.scan(conflict, rival),
        };
        let Some(algorithm) = cure else {
            return diagnostic.note("no stronger algorithm removes it").help(self.advice(conflict));
        };
        diagnostic.note(format!("it comes of merged states, and {algorithm} removes it")).help(
            match self.is_yacc {
                true => format!("pass `--algorithm {algorithm}`"),
                false => format!("write `algorithm {algorithm};`"),
            },
        )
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

    fn choice(&self, kind: &str, conflict: &Conflict) -> Diagnostic {
        let derivations = self.derivations(conflict);
        let prefix = match derivations.first() {
            Some(first) => self.examples.spell(first.before(self.productions)),
            None => self.examples.prefix(conflict.state),
        };
        let position = match prefix.as_str() {
            "" => "at the start of a message".to_owned(),
            _ => format!("after `{prefix}`"),
        };
        let token = self.name(conflict.terminal);
        let diagnostic = self
            .headline(kind, conflict)
            .note(format!("{position}, the parser sees {token} and cannot choose"));
        let readings = ["one reading:", "another:    "].into_iter().zip(&derivations);
        readings.fold(diagnostic, |diagnostic, (title, derivation)| {
            diagnostic.note(format!("{title} {}", self.bracket(derivation)))
        })
    }

    /// Derivations of two of the items, from one stack if possible. A conflict that merging has made
    /// has no such stack.
    fn derivations(&self, conflict: &Conflict) -> Vec<Derivation> {
        let Conflict { state, terminal, ref items, .. } = *conflict;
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

    /// `sum[sum[sum "+" sum •] "+" sum]`, less the outer rules that add no symbol.
    fn bracket(&self, derivation: &Derivation) -> String {
        let words = |symbols: &[Occurrence]| {
            symbols.iter().map(|it| self.word(it).to_owned()).collect::<Vec<_>>()
        };
        let (mut text, mut rules) = ("•".to_owned(), 0);
        for (height, item) in derivation.items.iter().rev().enumerate() {
            let production = &self.productions.productions[item.production];
            let (before, after) = production.symbols.split_at(item.dot);
            let after = &after[usize::from(height > 0)..];
            if height > 0 && before.is_empty() && after.is_empty() {
                continue;
            }
            if rules == MOST_RULES {
                return format!("… {text} …");
            }
            let left = &self.productions.nonterminals[production.left];
            let name = if matches!(left.role, Role::Rule { .. }) { left.name.as_str() } else { "" };
            text =
                format!("{name}[{}]", [words(before), vec![text], words(after)].concat().join(" "));
            rules += 1;
        }
        text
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
            (None, _) if last == Some(Symbol::Nonterminal(production.left)) => format!(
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

    fn word(&self, occurrence: &Occurrence) -> &str {
        match occurrence.symbol {
            Symbol::Terminal(terminal) => self.name(terminal),
            Symbol::Nonterminal(id) => &self.productions.nonterminals[id].name,
        }
    }

    /// A terminal's own description is that of its first use, whose limits may not apply here.
    fn name(&self, terminal: TerminalId) -> &str {
        let terminal = &self.productions.terminals[terminal];
        match terminal.lexeme {
            None => "the end of the message",
            Some(Lexeme::Number(_) | Lexeme::Quantity(..) | Lexeme::Digits(..)) => "a number",
            Some(Lexeme::Binary { .. }) => "a binary number",
            Some(Lexeme::Text(..) | Lexeme::Stream(_)) => "text",
            Some(Lexeme::Quoted { .. }) => "a quoted string",
            Some(Lexeme::Bytes(_)) => "data",
            Some(Lexeme::Bits(..)) => "a bit field",
            Some(_) => &terminal.description,
        }
    }
}

/// The symbol after the dot, or else the whole production.
fn place(productions: &Productions, item: Item) -> Span {
    let production = &productions.productions[item.production];
    production.symbols.get(item.dot).map_or(production.span, |occurrence| occurrence.span)
}
