//! The table of an LR automaton.

use super::compress::most_common;
use super::table::{Production, Row, Table, longest_path};
use crate::lr::{self, Automaton, FirstSets, State};
use crate::productions::{Productions, Symbol};
use gramlet::tokens::format::Action;

/// The first `written` nonterminals are the rules of the tree.
pub(super) fn table(productions: &Productions, automaton: &Automaton, written: usize) -> Table {
    let production = |it: &crate::productions::Production| Production {
        left: it.left.raw() as u16,
        length: it.symbols.len() as u16,
    };
    let first_sets = FirstSets::new(productions);
    let pushes = |is_wanted: &dyn Fn(Symbol) -> bool| {
        let targets = |state: &State| {
            let transitions = state.transitions().filter(|&(symbol, _)| is_wanted(symbol));
            transitions.map(|(_, target)| target.index()).collect()
        };
        Vec::from_iter(automaton.states.iter().map(targets))
    };
    let is_nullable = |symbol| matches!(symbol, Symbol::Nonterminal(id) if first_sets.nullable(id));
    Table {
        is_top_down: false,
        tokens: productions.first_uses(),
        terminator: productions.terminator.map(|terminal| terminal.raw() as u16),
        rules: productions.nonterminals.iter().take(written).map(|it| it.name.clone()).collect(),
        productions: productions.productions.iter().map(production).collect(),
        rows: automaton
            .states
            .iter()
            .enumerate()
            .map(|(origin, state)| row(productions, origin, state))
            .collect(),
        starts: automaton.starts.iter().map(|state| state.raw() as u16).collect(),
        bounded_depth: longest_path(&pushes(&|_| true)),
        longest_descent: longest_path(&pushes(&is_nullable)),
    }
}

/// The commonest reduction becomes the default. A token that it then takes wrongly is still never
/// shifted, unless `nonassoc` was what refused it.
fn row(productions: &Productions, origin: usize, state: &State) -> Row {
    let actions = state.actions.iter().map(|(terminal, action)| {
        let action = match *action {
            lr::Action::Shift(target) => Action::Shift(target.raw() as u16),
            lr::Action::Reduce(root) if productions.roots.contains(&root) => Action::Accept,
            lr::Action::Reduce(production) => Action::Reduce(production.raw() as u16),
        };
        (terminal.raw() as u16, action)
    });
    let errors = state.errors.iter().map(|terminal| (terminal.raw() as u16, Action::Refuse));
    let mut actions: Vec<_> = actions.chain(errors).collect();
    let reductions = actions.iter().map(|it| it.1).filter(|it| matches!(it, Action::Reduce(_)));
    let default = most_common(reductions.collect()).unwrap_or(Action::Refuse);
    actions.retain(|&(_, action)| action != default);
    actions.sort();
    let gotos = state.gotos.iter().map(|(left, target)| (left.raw() as u16, target.raw() as u16));
    Row { origin, actions, default, gotos: gotos.collect() }
}
