//! Plain productions in the form of automata, which are neither minimal nor deterministic.

use crate::automata::{Automata, Automaton, AutomatonId, State, Symbol, Transition};
use crate::diagnostic::Diagnostic;
use crate::grammar::Grammar;
use crate::productions;
use index_vec::IndexVec;

/// The automata, and the names of all but the roots.
pub(super) fn automata(grammar: &Grammar) -> Result<(Automata, Vec<String>), Diagnostic> {
    let plain = productions::plain(grammar)?;
    let roots =
        plain.roots.iter().map(|&root| AutomatonId::new(plain.productions[root].left.index()));
    let mut built = Automata {
        tokens: [None].into_iter().chain(plain.first_uses().into_iter().map(Some)).collect(),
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
                    productions::Symbol::Nonterminal(id) => Symbol::Rule(id.index().into()),
                    productions::Symbol::Terminal(id) => Symbol::Token(id.index().into()),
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
        // A hidden rule has no `RuleId`. Only names are found by `rule`, and those are given apart.
        built.automata.push(Automaton { rule: grammar.entries[0], start });
    }
    let named = plain.nonterminals.iter().take(plain.nonterminals.len() - plain.roots.len());
    Ok((built, named.map(|it| it.name.clone()).collect()))
}
