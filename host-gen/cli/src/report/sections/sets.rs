//! Long lists, which states share and so are written once.

use crate::report::model::{Anchor, Block, Entry, Phrase};
use indexmap::IndexMap;

/// The most members of a list that stands where it is used.
pub const MOST_IN_PLACE: usize = 48;

/// Each list by the numbers that it is made from.
#[derive(Default)]
pub struct Sets(IndexMap<(&'static str, Vec<usize>), Phrase>);

impl Sets {
    /// A short list itself, or else a link to it.
    pub fn mention(
        &mut self,
        kind: &'static str,
        members: Vec<usize>,
        spell: impl FnOnce(&[usize]) -> Phrase,
    ) -> Phrase {
        let count = members.len();
        if count <= MOST_IN_PLACE {
            return spell(&members);
        }
        let entry = self.0.entry((kind, members));
        let number = entry.index() + 1;
        entry.or_insert_with_key(|(_, members)| spell(members));
        Phrase::link(Anchor::Set(number), format!("<the {count} {kind} of list {number}>"))
    }

    pub fn into_blocks(self) -> impl Iterator<Item = Block> {
        self.0.into_iter().zip(1..).map(|(((kind, _), members), number)| {
            let blocks = vec![Block::Pairs(vec![(kind, members)])];
            Block::Entry(Entry::new(Anchor::Set(number), format!("List {number}"), blocks))
        })
    }
}
