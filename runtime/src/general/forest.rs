//! All the trees of a message, with like parts shared.

use super::arena::{Arena, Store};
use super::record::{Field, Record, label};
use super::tree::{self, Event};
use super::{Error, Node, Way, Work};

/// The count of a node that has this many trees or more.
const MANY: u32 = u32::MAX;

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

/// A shared packed parse forest. Going through a tree takes more of the arena, for a stack.
pub struct Forest<'p, A> {
    store: &'p mut Store<A>,
    root: Record,
    /// The first of the root's nodes, each of which leads to the next.
    first: Record,
    is_cyclic: bool,
    work: Work,
}

impl<'p, A: Arena> Forest<'p, A> {
    /// Orders and counts the nodes under a root, depth first.
    ///
    /// The stack lies in the nodes: until one is counted, its `Next` is its parent, and its `Chain`
    /// is the way that it has got to.
    pub(super) fn new(store: &'p mut Store<A>, root: Record, work: Work) -> Self {
        let reach = |store: &mut Store<A>, node: Record, parent: u32| {
            store.raise(node, label::REACHED);
            store.set(node, Field::Next, parent);
            store.set(node, Field::Chain, node.0);
            Some(node)
        };
        let (mut ends, mut is_cyclic) = (None, false);
        let mut current = reach(store, root, 0);
        while let Some(node) = current {
            if let Some(way) = store.follow(node, Field::Chain) {
                let children = [Field::Left, Field::Right].map(|it| store.follow(way, it));
                let mut children = children.into_iter().flatten();
                match children.find(|it| !it.has(store.words(), label::REACHED)) {
                    Some(child) => current = reach(store, child, node.0),
                    None => _ = store.set(node, Field::Chain, store.get(way, Field::More)),
                }
                continue;
            }
            let words = store.words();
            let trees = Node { words, record: node }.ways().fold(0, |sum: u32, way| {
                let mut children = way.nodes().into_iter().flatten();
                is_cyclic |= children.any(|it| !it.record.has(words, label::COUNTED));
                let [before, last] = trees(way);
                sum.saturating_add(before.saturating_mul(last))
            });
            current = store.follow(node, Field::Next);
            store.set(node, Field::TREES, trees);
            store.raise(node, label::COUNTED);
            let [first, last] = ends.unwrap_or([node; 2]);
            store.set(last, Field::Next, node.0);
            store.set(node, Field::Next, 0);
            ends = Some([first, node]);
        }
        Self { store, root, first: ends.map_or(root, |[first, _]| first), is_cyclic, work }
    }

    /// How many trees it has. They are counted without being listed.
    pub fn trees(&self) -> Trees {
        match self.store.get(self.root, Field::TREES) {
            _ if self.is_cyclic => Trees::Infinite,
            MANY => Trees::Many,
            trees => Trees::Exactly(trees),
        }
    }

    /// The node of the whole message.
    pub fn root(&self) -> Node<'_> {
        Node { words: self.store.words(), record: self.root }
    }

    /// Each node of any tree, once. Unless the trees are infinite, children come before their parents.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let words = self.store.words();
        self.first.list(words, Field::Next).map(move |record| Node { words, record })
    }

    /// The nodes at which trees differ.
    pub fn ambiguities(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes().filter(|node| node.is_ambiguous())
    }

    /// Gives `visit` the tree with this number, counted from 0, and says whether there is one.
    pub fn tree(&mut self, number: u32, visit: impl FnMut(Event)) -> Result<bool, Error> {
        if number >= self.store.get(self.root, Field::TREES) {
            return Ok(false);
        }
        tree::walk(self.store, self.root, number, unrank, visit).map(|()| true)
    }

    /// Gives `visit` the tree that `choose` makes. That gets each ambiguous node on the way down, and
    /// gives the place of one of its [ways](Node::ways). A place past the last means the first.
    pub fn chosen_tree(
        &mut self,
        mut choose: impl FnMut(Node<'_>) -> usize,
        visit: impl FnMut(Event),
    ) -> Result<(), Error> {
        let pick = |node: Node<'_>, _| {
            let place = if node.is_ambiguous() { choose(node) } else { 0 };
            (node.ways().nth(place).map_or(node.record, |way| way.record), [0; 2])
        };
        tree::walk(self.store, self.root, 0, pick, visit)
    }

    /// What the parse cost.
    pub fn work(&self) -> Work {
        self.work
    }
}

/// The trees of a way's two parts. A node that is not yet counted lies on a cycle.
#[inline]
fn trees(way: Way<'_>) -> [u32; 2] {
    way.nodes().map(|node| match node {
        Some(Node { words, record }) if record.has(words, label::COUNTED) => {
            record.get(words, Field::TREES)
        }
        Some(_) => MANY,
        None => 1,
    })
}

/// The way that a node's tree of this number takes, and the numbers of its two parts.
///
/// This ends on a cycle too, as each takes a way that is not the first, which lowers the number.
fn unrank(node: Node<'_>, mut number: u32) -> (Record, [u32; 2]) {
    for way in node.ways() {
        let [before, last] = trees(way);
        match number.checked_sub(before.saturating_mul(last)) {
            Some(rest) => number = rest,
            None => return (way.record, [number / last.max(1), number % last.max(1)]),
        }
    }
    (node.record, [0; 2])
}
