//! Plain productions in the form of automata, which are neither minimal nor deterministic.

use crate::automata::{Automata, Automaton, AutomatonId, State, Symbol, TokenId, Transition};
use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::productions;
use index_vec::{IndexVec, index_vec};

/// The automata, and the names of all but the roots.
pub(super) fn automata(grammar: &Grammar) -> Result<(Automata, Vec<String>), Diagnostic> {
    let plain = productions::plain(grammar)?;
    let roots =
        plain.roots.iter().map(|&root| AutomatonId::new(plain.productions[root].left.index()));
    let mut built = Automata {
        tokens: index_vec![None; plain.terminals.len()],
        automata: IndexVec::new(),
        states: IndexVec::new(),
        roots: roots.collect(),
        terminator: None,
    };
    for nonterminal in &plain.nonterminals {
        let fresh = State {
            automaton: built.automata.next_idx(),
            is_final: false,
            transitions: Vec::new(),
        };
        let start = built.states.push(fresh.clone());
        for &production in &nonterminal.productions {
            let mut from = start;
            for occurrence in &plain.productions[production].symbols {
                let symbol = match occurrence.symbol {
                    productions::Symbol::Nonterminal(id) => {
                        Symbol::Rule(AutomatonId::new(id.index()))
                    }
                    productions::Symbol::Terminal(id) => {
                        let token = TokenId::new(id.index());
                        built.tokens[token] =
                            built.tokens[token].take().or(occurrence.token.clone());
                        Symbol::Token(token)
                    }
                };
                let target = built.states.push(fresh.clone());
                built.states[from].transitions.push(Transition {
                    symbol,
                    target,
                    expressions: vec![occurrence.span],
                });
                from = target;
            }
            built.states[from].is_final = true;
        }
        // Only names are read from here on, and they are given apart.
        built.automata.push(Automaton { rule: grammar.entries[0], start });
    }
    let named = plain.nonterminals.iter().take(plain.nonterminals.len() - plain.roots.len());
    Ok((built, named.map(|it| it.name.clone()).collect()))
}
