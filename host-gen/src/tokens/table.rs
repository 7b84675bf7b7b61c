//! The tables of an LR or LL(1) parser in one form, before they are compressed.

use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::Token;
use crate::productions::ProductionId;
use gramlet::tokens::format::Action;

/// Everything is numbered as the runtime [numbers](gramlet::tokens::format) it.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub is_top_down: bool,
    /// The first use of each token, from number 1 on.
    pub tokens: Vec<Token>,
    pub terminator: Option<u16>,
    /// The names of the written rules, which are the first nonterminals.
    pub rules: Vec<String>,
    pub productions: Vec<Production>,
    /// By state.
    pub rows: Vec<Row>,
    /// The first state of each entry.
    pub starts: Vec<u16>,
    /// The frames that the grammar can use, if it bounds them.
    pub bounded_depth: Option<usize>,
    /// The most frames that can be pushed in a row without a token, if the grammar bounds them.
    pub longest_descent: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Production {
    pub left: u16,
    pub length: u16,
}

/// What one state does.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// The number of the state that it was made from, which it keeps when rows are renumbered.
    pub origin: usize,
    /// By token, in order. Those that equal the default are left out.
    pub actions: Vec<(u16, Action)>,
    pub default: Action,
    /// The state after each nonterminal, in order.
    pub gotos: Vec<(u16, u16)>,
}

/// Makes sure that 16 bits number everything. A production may take a state's number too.
pub(super) fn check_size(
    states: usize,
    productions: usize,
    tokens: usize,
    span: Span,
) -> Result<(), Diagnostic> {
    let counts = [("states and productions", states + productions), ("tokens", tokens)];
    match counts.into_iter().find(|&(_, count)| count > usize::from(u16::MAX)) {
        Some((what, count)) => Err(Diagnostic::at(
            span,
            format!("the parser has {count} {what}, and the limit is {}", u16::MAX),
        )),
        None => Ok(()),
    }
}

impl Row {
    /// The production that it reduces whatever comes next, if it does nothing else.
    pub fn sole_reduction(&self) -> Option<u16> {
        match self.default {
            Action::Reduce(production) if self.actions.is_empty() && self.gotos.is_empty() => {
                Some(production)
            }
            _ => None,
        }
    }

    /// Every state that it names.
    fn targets(&mut self) -> impl Iterator<Item = &mut u16> {
        let actions = self.actions.iter_mut().map(|(_, action)| action).chain([&mut self.default]);
        let states = actions.filter_map(|action| match action {
            Action::Shift(state) | Action::Call(state) => Some(state),
            _ => None,
        });
        states.chain(self.gotos.iter_mut().map(|(_, state)| state))
    }
}

impl Table {
    /// Sends each goto that leads only to the reduction of a unit production on to where that
    /// reduction leads, if no one needs to see it.
    pub fn bypass_units(&mut self, is_silent: impl Fn(ProductionId) -> bool) {
        let unit_left = |row: &Row| {
            let production =
                row.sole_reduction().filter(|&it| is_silent(ProductionId::new(it.into())))?;
            let Production { left, length } = self.productions[usize::from(production)];
            (length == 1).then_some(left)
        };
        let unit_lefts: Vec<_> = self.rows.iter().map(unit_left).collect();
        for row in &mut self.rows {
            let direct = row.gotos.clone();
            let further = |&state: &u16| {
                let left = unit_lefts[usize::from(state)]?;
                direct.binary_search_by_key(&left, |goto| goto.0).ok().map(|index| direct[index].1)
            };
            for (_, target) in &mut row.gotos {
                // The bound is for rules that derive themselves.
                let chain = std::iter::successors(Some(*target), further).take(direct.len());
                *target = chain.last().unwrap_or(*target);
            }
        }
    }

    /// Puts the first states first, and drops the rows that are out of reach or only reduce. A
    /// state that only reduces gets the number of its production, after those of the rows.
    pub fn renumber(&mut self) {
        let mut order = self.starts.clone();
        let mut is_seen = vec![false; self.rows.len()];
        order.iter().for_each(|&state| is_seen[usize::from(state)] = true);
        let reductions: Vec<_> = self.rows.iter().map(Row::sole_reduction).collect();
        let mut next = 0;
        while let Some(&state) = order.get(next) {
            for &mut target in self.rows[usize::from(state)].targets() {
                let index = usize::from(target);
                if reductions[index].is_none() && !std::mem::replace(&mut is_seen[index], true) {
                    order.push(target);
                }
            }
            next += 1;
        }

        let count = order.len() as u16;
        let mut numbers: Vec<_> = reductions.iter().map(|it| count + it.unwrap_or(0)).collect();
        order.iter().zip(0..).for_each(|(&state, number)| numbers[usize::from(state)] = number);
        self.rows = order.iter().map(|&state| self.rows[usize::from(state)].clone()).collect();
        for target in self.rows.iter_mut().flat_map(Row::targets).chain(&mut self.starts) {
            *target = numbers[usize::from(*target)];
        }
    }
}

/// The edges on the longest path of a graph, or `None` if it has a cycle.
pub(super) fn longest_path(successors: &[Vec<usize>]) -> Option<usize> {
    let mut waiting = vec![0_usize; successors.len()];
    successors.iter().flatten().for_each(|&node| waiting[node] += 1);
    let mut ready: Vec<_> = (0..successors.len()).filter(|&node| waiting[node] == 0).collect();
    let mut distances = vec![0; successors.len()];
    while let Some(node) = ready.pop() {
        for &successor in &successors[node] {
            distances[successor] = distances[successor].max(distances[node] + 1);
            waiting[successor] -= 1;
            ready.extend((waiting[successor] == 0).then_some(successor));
        }
    }
    distances.into_iter().max().filter(|_| waiting.iter().all(|&count| count == 0))
}
