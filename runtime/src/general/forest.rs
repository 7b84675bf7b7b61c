//! All the trees of a message, with like parts shared.

use super::arena::{Arena, Store};
use super::count::{MANY, Order};
use super::precedence::Verdict;
use super::record::{Field, Record};
use super::tree::{self, Event, Symbol, Visit};
use super::{Error, Node, Tables, Work};
use crate::tokens::{TokenId, Values};

/// How many trees a forest holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Trees {
    /// This many.
    Exactly(u32),
    /// `u32::MAX` or more. A sum over [`Forest::nodes`] in a wider type gives the number.
    Many,
    /// A rule derives itself, or repeats what can match nothing.
    Infinite,
}

/// A shared packed parse forest.
///
/// Its nodes are ordered and counted in place, once something asks for that. Going through a tree
/// takes more of the arena, for a stack.
pub struct Forest<'p, A> {
    tables: &'p Tables<'p>,
    store: &'p mut Store<A>,
    root: Record,
    order: Option<Order>,
    /// Without this, no node has a second way.
    has_choices: bool,
    work: Work,
}

impl<'p, A: Arena> Forest<'p, A> {
    pub(super) fn new(
        tables: &'p Tables<'p>,
        store: &'p mut Store<A>,
        root: Record,
        work: Work,
        has_choices: bool,
    ) -> Self {
        Self { tables, store, root, order: None, has_choices, work }
    }

    fn order(&mut self) -> Order {
        *self.order.get_or_insert_with(|| Order::new(self.store, self.root))
    }

    fn node(&self, record: Record) -> Node<'_> {
        Node { tables: self.tables, words: self.store.words(), record }
    }

    /// How many trees it has. They are counted without being listed.
    pub fn trees(&mut self) -> Trees {
        if !self.has_choices {
            return Trees::Exactly(1);
        }
        match (self.order().is_cyclic, self.store.get(self.root, Field::TREES)) {
            (true, _) => Trees::Infinite,
            (_, MANY) => Trees::Many,
            (_, trees) => Trees::Exactly(trees),
        }
    }

    /// The node of the whole message.
    pub fn root(&self) -> Node<'_> {
        self.node(self.root)
    }

    /// Each node of any tree, once. Unless the trees are infinite, children come before their parents.
    pub fn nodes(&mut self) -> impl Iterator<Item = Node<'_>> {
        let (first, forest) = (self.order().first, &*self);
        first.list(forest.store.words(), Field::Next).map(|record| forest.node(record))
    }

    /// The nodes at which trees differ.
    pub fn ambiguities(&mut self) -> impl Iterator<Item = Node<'_>> {
        self.has_choices.then(|| self.nodes()).into_iter().flatten().filter(|it| it.is_ambiguous())
    }

    /// Keeps the trees that go against the grammar's precedence least often. Infinitely many stay.
    pub fn apply_precedence(&mut self) {
        if self.tables.contents().ranks.is_empty() || self.trees() == Trees::Infinite {
            return;
        }
        self.narrow(|forest, node| {
            let (tables, words) = (forest.tables, forest.store.words());
            let ways =
                node.list(words, Field::More).map(|way| Verdict::new(tables, words, node, way));
            // Where trees tie, their parents are given the benefit of the doubt.
            let Some(best) = ways.max_by_key(|it| (!it.breaches, it.weakest)) else { return };
            forest.retain(node, |words, way, _| {
                Verdict::new(tables, words, node, way).breaches == best.breaches
            });
            forest.store.set(node, Field::TREES, best.word());
        });
    }

    /// Gives `choose` each ambiguous node, children first, and keeps only the [way](Node::ways) at the
    /// place that it gives. With `None`, or a place past the last, all stay.
    pub fn choose(&mut self, mut choose: impl FnMut(Node<'_>) -> Option<usize>) {
        self.narrow(|forest, record| {
            let node = forest.node(record);
            let chosen = node.is_ambiguous().then(|| choose(node)).flatten();
            if let Some(chosen) = chosen.filter(|&place| place < node.ways().count()) {
                forest.retain(record, |_, _, place| place == chosen);
            }
        });
    }

    /// Has `prune` drop ways from each node.
    fn narrow(&mut self, mut prune: impl FnMut(&mut Self, Record)) {
        let Some(order) = self.has_choices.then(|| self.order()) else { return };
        let mut next = Some(order.first);
        while let Some(node) = next {
            prune(self, node);
            next = self.store.follow(node, Field::Next);
        }
        order.forget(self.store);
        self.order = None;
    }

    /// Keeps the ways of a node that are wanted, which must be at least one.
    fn retain(&mut self, node: Record, is_wanted: impl Fn(&[u32], Record, usize) -> bool) {
        let (mut next, mut place, mut last) = (Some(node), 0, None::<Record>);
        while let Some(way) = next {
            if is_wanted(self.store.words(), way, place) {
                let slot = last.and_then(|it| self.store.follow(it, Field::More)).unwrap_or(node);
                for field in [Field::Left, Field::Right] {
                    self.store.set(slot, field, self.store.get(way, field));
                }
                last = Some(slot);
            }
            (next, place) = (self.store.follow(way, Field::More), place.wrapping_add(1));
        }
        self.store.set(last.unwrap_or(node), Field::More, 0);
    }

    /// Gives `visit` the tree with this number, counted from 0, and says whether there is one.
    pub fn tree(&mut self, number: u32, mut visit: impl FnMut(Event)) -> Result<bool, Error> {
        self.marked_tree(number, |visited| {
            if let Visit::Node(event) = visited {
                visit(event);
            }
            Ok(())
        })
    }

    /// The same with its marks, for tools that make values without generated code.
    pub fn marked_tree(
        &mut self,
        number: u32,
        visit: impl FnMut(Visit) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        if number > 0 && matches!(self.trees(), Trees::Exactly(trees) if number >= trees) {
            return Ok(false);
        }
        tree::walk(self.tables, self.store, self.root, number, visit).map(|()| true)
    }

    /// Runs `Actions` on the tree with this number, or on the only tree. `tokens` are those that were
    /// pushed, with their values. A generated module calls this from `value` and `nth_value`.
    pub fn value<V: Values<Kind: Into<TokenId>>>(
        &mut self,
        number: Option<u32>,
        actions: &mut V::Actions,
        tokens: impl IntoIterator<Item = V::Token>,
    ) -> Result<V::Output, Error> {
        if number.is_none() {
            self.apply_precedence();
            if self.trees() != Trees::Exactly(1) {
                return Err(Error::Ambiguous);
            }
        }
        let (mut values, mut tokens) = (V::EMPTY, tokens.into_iter());
        let is_found = self.marked_tree(number.unwrap_or(0), |visited| match visited {
            Visit::Node(Event { symbol: Symbol::Token(kind), .. }) => {
                let token = tokens.next().filter(|it| V::kind(it).into() == kind);
                values.shift(token.ok_or(Error::Mismatch)?).ok_or(Error::Depth)
            }
            Visit::Node(_) => Ok(()),
            Visit::Mark(mark) => values.reduce(actions, mark).ok_or(Error::Depth),
        })?;
        values.finish().filter(|_| is_found && tokens.next().is_none()).ok_or(Error::Mismatch)
    }

    /// What the parse cost.
    pub fn work(&self) -> Work {
        self.work
    }
}
