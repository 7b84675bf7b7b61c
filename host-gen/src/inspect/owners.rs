//! The written rules that each state, production and nonterminal stands for.

use super::ledger::{Account, Accounts};
use crate::automata::{Automata, AutomatonId};
use crate::grammar::{AlternativeId, Grammar};
use crate::lr;
use crate::productions::{ProductionId, Symbol};

/// Each list goes by number. What only frames a message has no owner.
pub(super) struct Owners {
    pub states: Vec<Accounts>,
    pub productions: Vec<Accounts>,
    pub nonterminals: Vec<Accounts>,
}

impl Owners {
    /// A hidden rule belongs to those that use it, and a state to the items of its kernel.
    pub fn of_states(grammar: &Grammar, parser: &lr::Parser<'_>) -> Self {
        let all = &parser.productions;
        let written = all.productions.iter();
        let written = written.map(|it| account(grammar, parser.grammar, it.alternative?));
        let written: Vec<_> = written.collect();
        let mut productions = vec![Accounts::new(); written.len()];
        for (id, account) in all.productions.indices().zip(&written) {
            let Some(account) = account else { continue };
            let mut pending = vec![id];
            while let Some(id) = pending.pop() {
                if !productions[id.index()].insert(account.clone()) {
                    continue;
                }
                for occurrence in &all.productions[id].symbols {
                    if let Symbol::Nonterminal(inner) = occurrence.symbol {
                        let ways = all.nonterminals[inner].productions.iter();
                        pending.extend(ways.take_while(|it| written[it.index()].is_none()));
                    }
                }
            }
        }
        let accounts = |id: ProductionId| productions[id.index()].iter().cloned();
        let states = parser.automaton.states.iter();
        let states =
            states.map(|it| it.kernel.iter().flat_map(|it| accounts(it.production)).collect());
        let nonterminals = all.nonterminals.iter();
        let nonterminals =
            nonterminals.map(|it| it.productions.iter().flat_map(|&id| accounts(id)).collect());
        Self { states: states.collect(), nonterminals: nonterminals.collect(), productions }
    }

    /// Each rule is one nonterminal with one production, as an automaton merges its alternatives.
    pub fn of_automata(grammar: &Grammar, automata: &Automata) -> Self {
        let owner = |id: AutomatonId| {
            let name = &grammar.rules[automata.automata[id].rule].name.text;
            let account = Account::Rule(name.clone(), None);
            Accounts::from_iter((!automata.roots.contains(&id)).then_some(account))
        };
        let rules: Vec<_> = automata.automata.indices().map(owner).collect();
        let states = automata.states.iter().map(|state| owner(state.automaton)).collect();
        Self { states, productions: rules.clone(), nonterminals: rules }
    }
}

/// The account for an alternative of `parsed`. `Actions` parse with a copy of the grammar that has
/// further rules, and several alternatives in the place of each written one.
fn account(grammar: &Grammar, parsed: &Grammar, id: AlternativeId) -> Option<Account> {
    let rule = grammar.rules.get(id.rule)?;
    let span = parsed.alternative(id).expression.span;
    let mut candidates = rule.alternatives.get(id.position).into_iter().chain(&rule.alternatives);
    let label = candidates.find(|it| it.expression.span == span).and_then(|it| it.label.as_ref());
    Some(Account::Rule(rule.name.text.clone(), label.map(|it| it.text.clone())))
}
