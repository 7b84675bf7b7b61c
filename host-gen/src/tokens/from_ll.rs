//! The table of LL(1) decisions. Each rule is one production, which takes its one frame.

use super::table::{Production, Row, Table, longest_path};
use crate::automata::{Automata, AutomatonId, END, State, Symbol};
use crate::grammar::Grammar;
use crate::ll::{Decision, Decisions, Way};
use gramlet::tokens::format::Action;

pub(super) fn table(grammar: &Grammar, automata: &Automata, decisions: &Decisions) -> Table {
    let written = automata.automata.len() - automata.roots.len();
    let mut calls = vec![Vec::new(); automata.automata.len()];
    for state in &automata.states {
        calls[state.automaton.index()].extend(gotos(state).map(|(rule, _)| usize::from(rule)));
    }
    let leading = decisions.leading.iter().map(|rules| rules.iter().map(|it| it.index()).collect());
    let rules = automata.automata.iter().take(written);
    let rows = automata.states.iter().zip(&decisions.states).enumerate();
    Table {
        is_top_down: true,
        tokens: automata.tokens.iter().flatten().cloned().collect(),
        terminator: automata.terminator.map(|token| token.raw() as u16),
        rules: rules.map(|it| grammar.rules[it.rule].name.text.clone()).collect(),
        productions: (0..written as u16).map(|left| Production { left, length: 1 }).collect(),
        rows: rows
            .map(|(origin, (state, decision))| row(automata, origin, state, decision))
            .collect(),
        starts: automata.roots.iter().map(|&root| start(automata, root)).collect(),
        bounded_depth: longest_path(&calls),
        longest_descent: longest_path(&leading.collect::<Vec<_>>()),
    }
}

fn start(automata: &Automata, rule: AutomatonId) -> u16 {
    automata.automata[rule].start.raw() as u16
}

fn gotos(state: &State) -> impl Iterator<Item = (u16, u16)> {
    state.transitions.iter().filter_map(|transition| match transition.symbol {
        Symbol::Rule(rule) => Some((rule.raw() as u16, transition.target.raw() as u16)),
        Symbol::Token(_) => None,
    })
}

fn row(automata: &Automata, origin: usize, state: &State, decision: &Decision) -> Row {
    let over = |symbol| match symbol {
        Symbol::Rule(rule) => Action::Call(start(automata, rule)),
        Symbol::Token(_) => {
            let found = state.transitions.binary_search_by_key(&symbol, |it| it.symbol);
            let index = found.expect("a decision picks a transition of its state");
            Action::Shift(state.transitions[index].target.raw() as u16)
        }
    };
    let mut actions = Vec::new();
    let default = match decision.exit {
        None => Action::Refuse,
        Some(Way::Finish) if automata.roots.contains(&state.automaton) => {
            actions.push((END.raw() as u16, Action::Accept));
            Action::Refuse
        }
        Some(Way::Finish) => Action::Reduce(state.automaton.raw() as u16),
        Some(Way::Over(symbol)) => over(symbol),
    };
    let chosen =
        decision.by_token.iter().map(|(token, &symbol)| (token.raw() as u16, over(symbol)));
    actions.extend(chosen.filter(|&(_, action)| action != default));
    Row { origin, actions, default, gotos: gotos(state).collect() }
}
