//! Orders the nodes of a forest, and counts their trees.

use super::arena::{Arena, Store};
use super::record::{Field, Record, label};

/// The count of a node that has this many trees or more.
pub(super) const MANY: u32 = u32::MAX;

/// The nodes under a root, with children before their parents unless they form a cycle.
#[derive(Clone, Copy)]
pub(super) struct Order {
    /// Each leads to the next.
    pub first: Record,
    pub is_cyclic: bool,
}

impl Order {
    /// Goes depth first. The stack lies in the nodes: until one is counted, its `Next` is its parent,
    /// and its `Chain` is the way that it has got to.
    pub fn new(store: &mut Store<impl Arena>, root: Record) -> Self {
        let store = &mut store.fixed();
        let reach = |store: &mut Store<&mut [u32]>, node: Record, parent: u32| {
            store.raise(node, label::REACHED);
            store.set(node, Field::Next, parent);
            store.set(node, Field::Chain, node.0);
            Some(node)
        };
        let (mut last, mut is_cyclic) = (Record::NONE, false);
        let mut current = reach(store, root, 0);
        while let Some(node) = current {
            let words = store.words();
            let ways = node.follow(words, Field::Chain).into_iter();
            let unreached = ways.flat_map(|way| way.list(words, Field::More)).find_map(|way| {
                let mut parts = parts(words, way).into_iter().flatten();
                Some((way, parts.find(|it| !it.has(words, label::REACHED))?))
            });
            if let Some((way, child)) = unreached {
                store.set(node, Field::Chain, way.0);
                current = reach(store, child, node.0);
                continue;
            }
            let trees = node.list(words, Field::More).fold(0, |sum: u32, way| {
                let mut parts = parts(words, way).into_iter().flatten();
                is_cyclic |= parts.any(|it| !it.has(words, label::COUNTED));
                let [before, last] = trees(words, way);
                sum.saturating_add(before.saturating_mul(last))
            });
            current = store.follow(node, Field::Next);
            store.set(node, Field::TREES, trees);
            store.raise(node, label::COUNTED);
            store.set(node, Field::Next, 0);
            store.set(core::mem::replace(&mut last, node), Field::Next, node.0);
        }
        Self { first: Record(store.get(Record::NONE, Field::Next)), is_cyclic }
    }

    /// Leaves the nodes as they were, so that they can be ordered anew.
    pub fn forget(self, store: &mut Store<impl Arena>) {
        let mut next = Some(self.first);
        while let Some(node) = next {
            let label = store.get(node, Field::Label) & !(label::REACHED | label::COUNTED);
            store.set(node, Field::Label, label);
            next = store.follow(node, Field::Next);
        }
    }
}

/// The nodes for a way's earlier children, and for its last.
#[inline(always)]
pub(super) fn parts(words: &[u32], way: Record) -> [Option<Record>; 2] {
    let before = way.follow(words, Field::Left).filter(|it| !it.has(words, label::CALL));
    [before, way.follow(words, Field::Right)]
}

/// The trees of a way's two parts. A node that is not yet counted lies on a cycle.
#[inline(always)]
fn trees(words: &[u32], way: Record) -> [u32; 2] {
    parts(words, way).map(|node| match node {
        Some(node) if node.has(words, label::COUNTED) => node.get(words, Field::TREES),
        Some(_) => MANY,
        None => 1,
    })
}

/// The way that a node's tree of this number takes, and the numbers of its two parts.
///
/// This ends on a cycle too, as each takes a way that is not the first, which lowers the number.
pub(super) fn unrank(words: &[u32], node: Record, mut number: u32) -> (Record, [u32; 2]) {
    for way in node.list(words, Field::More) {
        let [before, last] = trees(words, way);
        match number.checked_sub(before.saturating_mul(last)) {
            Some(rest) => number = rest,
            None => return (way, [number / last.max(1), number % last.max(1)]),
        }
    }
    (node, [0; 2])
}
