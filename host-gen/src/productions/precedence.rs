//! The precedence of terminals and productions.
//!
//! A production has that of its alternative's `prec`, or else that of its last token, as in yacc.
//! Hidden rules must not show in the outcome. So the last token is sought within them, and where it
//! depends on the way through one, the production has no precedence: the conflict that follows has
//! that rule written out, and each copy then has its own. For the same reason a hidden choice or
//! option has none itself. A loop cannot be written out, so it goes by its own last token.

use super::{NonterminalId, Production, Productions, Symbol};
use crate::grammar::{Grammar, Precedence, Rule};
use index_vec::IndexVec;
use std::collections::{BTreeSet, HashMap};

/// How one way through some symbols ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Ending {
    /// It has no token outside of written rules.
    Tokenless,
    /// Its last token has this precedence.
    Token(Option<Precedence>),
}

type Endings = IndexVec<NonterminalId, BTreeSet<Ending>>;

pub(super) fn assign(grammar: &Grammar, productions: &mut Productions) {
    let declared = grammar.precedences();
    if declared.is_empty() {
        return;
    }
    for terminal in &mut productions.terminals {
        let precedence = terminal.lexeme.as_ref().and_then(|lexeme| declared.get(&lexeme.ranked()));
        terminal.precedence = precedence.copied();
    }
    let by_name: HashMap<_, _> = grammar.rules.iter().map(|rule| (rule.name.span, rule)).collect();
    let written = productions.nonterminals.iter().map(|it| by_name.get(&it.span).copied());
    let written: IndexVec<NonterminalId, _> = written.collect();
    let endings = endings_of_rules(productions, &written);
    for id in productions.productions.indices() {
        let production = &productions.productions[id];
        let alternative = production.alternative.map(|id| grammar.alternative(id));
        if alternative.is_none() && !productions.is_loop(production.left) {
            continue;
        }
        let precedence = match alternative.and_then(|it| it.prec.as_ref()) {
            Some(lexeme) => declared.get(lexeme).copied(),
            None => match Vec::from_iter(endings_of(production, productions, &endings))[..] {
                [Ending::Token(precedence)] => precedence,
                _ => None,
            },
        };
        productions.productions[id].precedence = precedence;
    }
}

fn endings_of_rules(
    productions: &Productions,
    written: &IndexVec<NonterminalId, Option<&Rule>>,
) -> Endings {
    let opaque = written.iter().map(|rule| rule.map(|_| Ending::Tokenless));
    let mut endings: Endings = opaque.map(BTreeSet::from_iter).collect();
    // A hidden rule comes after those within it, and a loop's start before its turns.
    for production in productions.productions.iter().filter(|it| written[it.left].is_none()) {
        let found = endings_of(production, productions, &endings);
        endings[production.left].extend(found);
    }
    endings
}

fn endings_of(
    production: &Production,
    productions: &Productions,
    rules: &Endings,
) -> BTreeSet<Ending> {
    let mut endings = BTreeSet::from([Ending::Tokenless]);
    for occurrence in production.symbols.iter().rev() {
        if !endings.remove(&Ending::Tokenless) {
            break;
        }
        match occurrence.symbol {
            Symbol::Terminal(id) => {
                endings.insert(Ending::Token(productions.terminals[id].precedence));
            }
            Symbol::Nonterminal(id) => endings.extend(&rules[id]),
        }
    }
    endings
}
