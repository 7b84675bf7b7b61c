//! How the parser comes to an item with a given token next.
//!
//! The nearest way to a state need not be one on which the token can follow. So the search runs
//! backwards from the item, through the items that hold it, until one of them brings the token.

use super::shortest::Shortest;
use super::{Automaton, FirstSets, Item, StateId, closure};
use crate::productions::{END, Occurrence, Productions, Symbol, TerminalId};
use index_vec::{IndexVec, index_vec};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// A partial parse, from a root down to one item.
pub(super) struct Derivation {
    /// Each is within the symbol after the dot of the one before.
    pub items: Vec<Item>,
    /// The parser's stack.
    pub stack: Vec<StateId>,
}

impl Derivation {
    /// The symbols on the stack.
    pub fn before<'a>(&self, productions: &'a Productions) -> Vec<&'a Occurrence> {
        let read = |item: &Item| &productions.productions[item.production].symbols[..item.dot];
        self.items.iter().flat_map(read).collect()
    }

    /// The symbols that are still to come.
    pub fn after(&self, productions: &Productions) -> Vec<Occurrence> {
        let unread = self.items.iter().rev().enumerate().flat_map(|(height, item)| {
            let symbols = &productions.productions[item.production].symbols;
            &symbols[item.dot + usize::from(height > 0)..]
        });
        unread.cloned().collect()
    }
}

/// Finds shortest derivations in one automaton.
pub(super) struct Search<'a> {
    productions: &'a Productions,
    automaton: &'a Automaton,
    first: FirstSets,
    shortest: Shortest<'a>,
    predecessors: IndexVec<StateId, Vec<StateId>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Node {
    state: StateId,
    item: Item,
    /// Whether an outer item has yet to bring the token.
    owes_token: bool,
    /// The states below this one, on a stack that is given.
    height: usize,
}

impl<'a> Search<'a> {
    pub fn new(productions: &'a Productions, automaton: &'a Automaton) -> Self {
        let mut predecessors: IndexVec<StateId, _> = index_vec![vec![]; automaton.states.len()];
        for (id, state) in automaton.states.iter_enumerated() {
            state.transitions().for_each(|(_, target)| predecessors[target].push(id));
        }
        let (first, shortest) = (FirstSets::new(productions), Shortest::new(productions));
        Self { productions, automaton, first, shortest, predecessors }
    }

    /// A derivation of the fewest tokens, with the given `stack` if there is one. The item either
    /// shifts the terminal or is complete.
    pub fn derive(
        &self,
        state: StateId,
        item: Item,
        terminal: TerminalId,
        stack: Option<&[StateId]>,
    ) -> Option<Derivation> {
        let owes_token = item.next(self.productions).is_none();
        let height = stack.map_or(0, |stack| stack.len() - 1);
        let innermost = Node { state, item, owes_token, height };
        let mut frontier = BinaryHeap::from([Reverse((0_u64, innermost, None))]);
        let mut inner: HashMap<Node, Option<Node>> = HashMap::new();
        while let Some(Reverse((length, node, from))) = frontier.pop() {
            if inner.contains_key(&node) {
                continue;
            }
            inner.insert(node, from);
            let is_root = self.productions.roots.contains(&node.item.production);
            if is_root && node.item.dot == 0 && (!node.owes_token || terminal == END) {
                return Some(retrace(node, &inner));
            }
            let steps = match node.item.dot {
                0 => self.outwards(node, terminal),
                _ => self.backwards(node, stack),
            };
            let onward = |(added, next)| Reverse((length.saturating_add(added), next, Some(node)));
            frontier.extend(steps.into_iter().map(onward));
        }
        None
    }

    /// The tokens of a whole input with this derivation.
    pub fn input(&self, derivation: &Derivation, terminal: TerminalId) -> Option<Vec<TerminalId>> {
        let before: Vec<_> = derivation.before(self.productions).into_iter().cloned().collect();
        let mut tokens = self.shortest.input(&before)?;
        tokens.extend(self.rest(derivation, terminal)?);
        Some(tokens)
    }

    /// Those of them that are still to come, from the terminal on.
    pub fn rest(&self, derivation: &Derivation, terminal: TerminalId) -> Option<Vec<TerminalId>> {
        match terminal {
            END => Some(Vec::new()),
            _ => self.shortest.input_from(&derivation.after(self.productions), terminal),
        }
    }

    /// The steps over the symbol before the dot, each with the tokens that it adds.
    fn backwards(&self, node: Node, stack: Option<&[StateId]>) -> Vec<(u64, Node)> {
        let item = Item { dot: node.item.dot - 1, ..node.item };
        let length = item.next(self.productions).and_then(|symbol| self.shortest.length(symbol));
        let height = node.height.saturating_sub(1);
        let states = match stack {
            Some(stack) => &stack[height..node.height],
            None => &self.predecessors[node.state][..],
        };
        let step = |&state| Some((length?, Node { state, item, height, ..node }));
        states.iter().filter_map(step).collect()
    }

    /// The steps to the items that wait for this one's rule.
    fn outwards(&self, node: Node, terminal: TerminalId) -> Vec<(u64, Node)> {
        let left = Symbol::Nonterminal(self.productions.productions[node.item.production].left);
        let mut items = closure(self.productions, &self.automaton.states[node.state].kernel);
        items.retain(|item| item.next(self.productions) == Some(left));
        let step = |item: Item| {
            let rest = &self.productions.productions[item.production].symbols[item.dot + 1..];
            let length = self.shortest.total(rest)?;
            let owes_token = node.owes_token && !self.first.sequence_starts_with(rest, terminal);
            (!owes_token || length == 0).then_some((length, Node { item, owes_token, ..node }))
        };
        items.into_iter().filter_map(step).collect()
    }
}

fn retrace(root: Node, inner: &HashMap<Node, Option<Node>>) -> Derivation {
    let mut derivation = Derivation { items: Vec::new(), stack: vec![root.state] };
    for node in std::iter::successors(Some(root), |node| inner[node]) {
        if node.item.dot > 0 {
            derivation.items.pop();
            derivation.stack.push(node.state);
        }
        derivation.items.push(node.item);
    }
    derivation
}
