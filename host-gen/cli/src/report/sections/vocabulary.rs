//! The symbols and items of an LR parser, in the words of its grammar.

use super::rules;
use crate::report::model::{Anchor, Phrase};
use gramlet_gen::grammar::Grammar;
use gramlet_gen::lr::{Item, Parser, StateId};
use gramlet_gen::productions::{
    END, Nonterminal, NonterminalId, Occurrence, ProductionId, Symbol, TerminalId, as_one_word,
};
use index_vec::IndexVec;
use std::collections::HashSet;

/// More states than these say nothing more in a list.
const MOST_STATES: usize = 12;

/// The most characters in the name of a group or a repetition, which is its text.
const LONGEST_NAME: usize = 40;

pub struct Vocabulary<'a> {
    pub parser: &'a Parser<'a>,
    /// The rules that have an entry.
    rules: HashSet<&'a str>,
    terminals: IndexVec<TerminalId, String>,
    nonterminals: IndexVec<NonterminalId, String>,
}

impl<'a> Vocabulary<'a> {
    pub fn new(grammar: &'a Grammar, parser: &'a Parser<'a>) -> Self {
        let productions = &parser.productions;
        let name = |id| match id {
            END => "<end>".to_owned(),
            _ => as_one_word(productions.name(Symbol::Terminal(id))),
        };
        let rules: HashSet<_> =
            rules::shown(grammar).into_iter().map(|it| it.name.text.as_str()).collect();
        let shorten =
            |Nonterminal { name, .. }: &Nonterminal| match name.char_indices().nth(LONGEST_NAME) {
                Some((end, _)) if !rules.contains(name.as_str()) => format!("{}…)", &name[..end]),
                _ => name.clone(),
            };
        Self {
            parser,
            nonterminals: productions.nonterminals.iter().map(shorten).collect(),
            rules,
            terminals: productions.terminals.indices().map(name).collect(),
        }
    }

    pub fn symbol(&self, symbol: Symbol) -> &str {
        match symbol {
            Symbol::Terminal(id) => &self.terminals[id],
            Symbol::Nonterminal(id) => &self.nonterminals[id],
        }
    }

    pub fn terminals(&self, terminals: impl IntoIterator<Item = TerminalId>) -> String {
        Vec::from_iter(terminals.into_iter().map(|it| self.symbol(Symbol::Terminal(it)))).join(" ")
    }

    /// `sum = sum • "+" sum`
    pub fn item(&self, item: Item) -> Phrase {
        self.spell(item.production, Some(item.dot))
    }

    /// `sum = sum "+" sum`
    pub fn production(&self, id: ProductionId) -> Phrase {
        self.spell(id, None)
    }

    fn spell(&self, id: ProductionId, dot: Option<usize>) -> Phrase {
        let productions = &self.parser.productions;
        let production = &productions.productions[id];
        let word = |it: &Occurrence| match &it.token {
            Some(token) => as_one_word(&token.description),
            None => self.symbol(it.symbol).to_owned(),
        };
        let mut words = Vec::from_iter(production.symbols.iter().map(word));
        match dot {
            Some(dot) => words.insert(dot, "•".into()),
            None if words.is_empty() => words.push("ε".into()),
            None => {}
        }
        let name = self.symbol(Symbol::Nonterminal(production.left));
        let left = match name {
            // A rule of the grammar's may have the name that a root has.
            _ if productions.roots.contains(&id) => Phrase::code("<message>"),
            _ if self.rules.contains(name) => rules::link(name),
            _ => Phrase::code(name),
        };
        left.and(Phrase::code(format!(" = {}", words.join(" "))))
    }
}

/// Links to the first of these states.
pub fn states(states: impl ExactSizeIterator<Item = StateId>) -> Phrase {
    let more = states.len().saturating_sub(MOST_STATES);
    let links = states
        .take(MOST_STATES)
        .map(|id| Phrase::link(Anchor::State(id.index()), id.index().to_string()));
    let links = Phrase::join(links, ", ");
    if more == 0 { links } else { links.and(format!(" and {more} more")) }
}
