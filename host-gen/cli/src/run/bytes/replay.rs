//! Finds the reductions between the tokens that the runtime has taken, with the LR states that its
//! tables were made of.

use crate::run::watch::{Sight, Stretch};
use gramlet_gen::lr::{Action, State, StateId};
use gramlet_gen::productions::{END, ProductionId, TerminalId};
use gramlet_gen::watch::Watched;
use index_vec::IndexVec;
use std::collections::HashSet;

pub struct Replay<'w> {
    watched: &'w Watched,
    /// What each state reduces at once, as every next token would have it do so.
    sole_reductions: IndexVec<StateId, Option<ProductionId>>,
    /// Whether each terminal can be a part of a header.
    is_in_header: IndexVec<TerminalId, bool>,
    stack: Vec<Frame>,
    /// What has been seen of the message, for as long as that can be a header.
    header: Option<Vec<Sight>>,
    /// Both at the latest colon of a header.
    bookmark: (Vec<Frame>, Option<Vec<Sight>>),
}

#[derive(Clone, Copy)]
struct Frame {
    state: StateId,
    /// How many tokens and written rules its symbol comes to.
    nodes: usize,
}

impl<'w> Replay<'w> {
    pub fn new(watched: &'w Watched) -> Self {
        let Watched { grammar, productions, automaton, .. } = watched;
        let sole_reduction = |state: &State| {
            let mut actions = state.actions.values();
            let first @ &Action::Reduce(id) = actions.next()? else { return None };
            (actions.all(|it| it == first) && !productions.roots.contains(&id)).then_some(id)
        };
        let parts = grammar.tokens().filter(|token| token.header.is_some());
        let parts: HashSet<_> = parts.map(|token| Some(&token.lexeme)).collect();
        let terminals = productions.terminals.iter();
        let mut replay = Self {
            watched,
            sole_reductions: automaton.states.iter().map(sole_reduction).collect(),
            is_in_header: terminals.map(|it| parts.contains(&it.lexeme.as_ref())).collect(),
            stack: Vec::new(),
            header: None,
            bookmark: (Vec::new(), None),
        };
        replay.enter(0);
        replay
    }

    /// Starts a message that follows the entry rule with this place.
    pub fn enter(&mut self, entry: usize) {
        self.stack.clear();
        self.stack.push(Frame { state: self.watched.automaton.starts[entry], nodes: 0 });
        self.header = Some(Vec::new());
    }

    pub fn shift(&mut self, terminal: TerminalId, input: Stretch, see: &mut impl FnMut(Sight)) {
        let Action::Shift(state) = self.reduce_before(terminal, see) else {
            unreachable!("only the end of a message reduces its root")
        };
        self.stack.push(Frame { state, nodes: 1 });
        let token = self.watched.places[state];
        match &mut self.header {
            Some(header) if self.is_in_header[terminal] => {
                header.push(Sight::Recall(token, input.clone()));
            }
            header => *header = None,
        }
        see(Sight::Shift(token, input));
        while let Some(production) = self.sole_reductions[self.state()] {
            self.reduce(production, see);
        }
    }

    pub fn accept(&mut self, see: &mut impl FnMut(Sight)) {
        self.reduce_before(END, see);
        see(Sight::Accept);
        self.enter(0);
    }

    pub fn bookmark(&mut self) {
        self.bookmark = (self.stack.clone(), self.header.clone());
    }

    pub fn resume(&mut self, see: &mut impl FnMut(Sight)) {
        (self.stack, self.header) = self.bookmark.clone();
        self.header.iter().flatten().cloned().for_each(see);
    }

    fn state(&self) -> StateId {
        self.stack[self.stack.len() - 1].state
    }

    /// Makes the reductions that a terminal causes, short of a root's, and gives the action after them.
    fn reduce_before(&mut self, terminal: TerminalId, see: &mut impl FnMut(Sight)) -> Action {
        loop {
            match self.watched.automaton.states[self.state()].actions[&terminal] {
                Action::Reduce(id) if !self.watched.productions.roots.contains(&id) => {
                    self.reduce(id, see)
                }
                action => return action,
            }
        }
    }

    fn reduce(&mut self, id: ProductionId, see: &mut impl FnMut(Sight)) {
        let Watched { grammar, productions, automaton, .. } = self.watched;
        let production = &productions.productions[id];
        let popped = self.stack.drain(self.stack.len() - production.symbols.len()..);
        let children = popped.map(|frame| frame.nodes).sum();
        let rule = production.alternative.map(|alternative| alternative.rule);
        let rule = rule.filter(|rule| rule.index() < grammar.rules.len());
        let state = automaton.states[self.state()].gotos[&production.left];
        self.stack.push(Frame { state, nodes: if rule.is_some() { 1 } else { children } });
        if let Some(sight) = rule.map(|rule| Sight::Reduce(rule, children)) {
            self.header.iter_mut().for_each(|header| header.push(sight.clone()));
            see(sight);
        }
    }
}
