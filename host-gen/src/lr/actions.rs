//! What each token does in each state, and where that is in doubt.

use super::choice::{Choice, Winner};
use super::collection::{Collection, ItemSet};
use super::cores::Cores;
use super::limits::Budget;
use super::order::Order;
use super::{Action, Automaton, Conflict, ConflictKind, Item, State, StateId};
use crate::diagnostic::Diagnostic;
use crate::productions::{END, Productions, Symbol, TerminalId};
use index_vec::IndexVec;
use std::collections::BTreeSet;

pub(super) fn tabulate(
    productions: &Productions,
    cores: &Cores,
    collection: &Collection,
) -> Result<(Automaton, Vec<Conflict>), Diagnostic> {
    let mut budget = Budget::new(productions);
    let (mut states, mut conflicts, mut duels) = (IndexVec::new(), Vec::new(), BTreeSet::new());
    for (id, set) in collection.iter_enumerated() {
        let state = state(productions, cores, id, set, &mut conflicts);
        duels.extend(state.rulings.iter().map(|it| (it.terminal, it.production)));
        budget.spend(state.kernel[0], state.actions.len())?;
        states.push(state);
    }
    let starts = states.indices().take(productions.roots.len()).collect();
    let mut automaton = Automaton { states, starts, duels };
    drop_unreachable(&mut automaton, &mut conflicts);
    Ok((automaton, conflicts))
}

fn state(
    productions: &Productions,
    cores: &Cores,
    id: StateId,
    set: &ItemSet,
    conflicts: &mut Vec<Conflict>,
) -> State {
    let core = &cores[set.core];
    let mut shifts = vec![None; productions.terminals.len()];
    shifts[END.index()] = core.accepts.map(|root| Action::Reduce(root.production));
    let mut gotos = Vec::new();
    for (edge, &target) in core.edges.iter().zip(&set.targets) {
        match edge.symbol {
            Symbol::Terminal(terminal) => shifts[terminal.index()] = Some(Action::Shift(target)),
            Symbol::Nonterminal(nonterminal) => gotos.push((nonterminal, target)),
        }
    }
    let reductions = core.reductions.iter();
    let reductions: Vec<_> = reductions
        .map(|&(item, flow)| (item.production, core.flows[flow].terminals(&set.lookaheads)))
        .collect();

    let (mut actions, mut errors, mut rulings) = (Vec::new(), BTreeSet::new(), Vec::new());
    for index in core.tokens(productions).terminals(&set.lookaheads).ones() {
        let (terminal, shift) = (TerminalId::new(index), shifts[index]);
        let reduced = reductions.iter().filter(|(_, on)| on[index]).map(|&(id, _)| id);
        let choice = Choice::new(productions, terminal, shift.is_some(), reduced);
        rulings.extend(&choice.rulings);
        match choice.winner() {
            Some(Winner::Shift) => actions.extend(shift.map(|shift| (terminal, shift))),
            Some(Winner::Reduce(id)) => actions.push((terminal, Action::Reduce(id))),
            Some(Winner::Error) | None => errors.extend([terminal]),
        }
        let complete = || choice.reductions.iter().map(|&id| Item::complete(productions, id));
        let mut report =
            |kind, items| conflicts.push(Conflict { state: id, terminal, kind, items });
        if choice.shifts && !choice.reductions.is_empty() {
            let edge = core.edge(Symbol::Terminal(terminal));
            let advanced = edge.into_iter().flat_map(|edge| &cores[edge.target].kernel);
            let shifting = advanced.map(|&item| Item { dot: item.dot - 1, ..item });
            let accepting = core.accepts.filter(|_| terminal == END);
            report(
                ConflictKind::ShiftReduce,
                complete().chain(shifting).chain(accepting).collect(),
            );
        }
        if choice.reductions.len() > 1 {
            report(ConflictKind::ReduceReduce, complete().collect());
        }
    }
    let (actions, gotos) = (actions.into_iter().collect(), gotos.into_iter().collect());
    State {
        kernel: core.kernel.clone(),
        lookaheads: set.lookaheads.clone(),
        actions,
        errors,
        gotos,
        rulings,
    }
}

/// Drops the states that only an overruled shift led to, and their conflicts.
fn drop_unreachable(automaton: &mut Automaton, conflicts: &mut Vec<Conflict>) {
    let states = &mut automaton.states;
    let order = Order::new(states.len(), automaton.starts.len(), |id| {
        states[id].transitions().map(|(_, target)| target)
    });
    *states = order.old.iter().map(|&old| std::mem::take(&mut states[old])).collect();
    for State { actions, gotos, .. } in states {
        let shifts = actions.values_mut().filter_map(|action| match action {
            Action::Shift(target) => Some(target),
            Action::Reduce(_) => None,
        });
        shifts.chain(gotos.values_mut()).for_each(|target| order.redirect(target));
    }
    conflicts.retain_mut(|it| order.number(it.state).map(|state| it.state = state).is_some());
    conflicts.sort_by_key(|conflict| conflict.state);
}
