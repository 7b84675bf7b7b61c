//! The exact number of trees in a forest.

use gramlet::general::{Arena, Forest, Trees};
use num_bigint::BigUint;
use std::collections::HashMap;

/// A number in decimal, or `infinite`.
pub fn trees(forest: &mut Forest<'_, impl Arena>) -> String {
    match forest.trees() {
        Trees::Exactly(trees) => trees.to_string(),
        Trees::Infinite => "infinite".into(),
        Trees::Many => {
            let mut counts = HashMap::<u32, BigUint>::new();
            for node in forest.nodes() {
                let ways = node.ways().map(|way| way.nodes().into_iter().flatten());
                let count =
                    ways.map(|parts| parts.map(|it| &counts[&it.id()]).product::<BigUint>()).sum();
                counts.insert(node.id(), count);
            }
            counts[&forest.root().id()].to_string()
        }
    }
}
