//! Lets a message start where the header of the one before it on its line has its last colon.
//!
//! Each configuration after a colon is a *bookmark*. Passing one notes its number, and saves what
//! the header has written so far. The next message restores that, and goes on from there.

use super::walk::Walk;
use super::{Configuration, ConfigurationId, Edge, Effect, Transition};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Framing, HeaderPart, Lexeme};
use crate::values::slot_size;
use gramlet::step::{SAVED_MARK_SIZE, Slot, Step};
use index_vec::IndexVec;
use std::collections::{BTreeMap, BTreeSet};

/// The most bookmarks, which one byte numbers from 1.
const MOST_BOOKMARKS: usize = u8::MAX as usize - 1;

/// How a message goes on from the header of the one before it.
#[derive(Clone, Debug)]
pub struct Path {
    /// Where such a message starts.
    pub start: ConfigurationId,
    /// Where the number of the latest bookmark lies, which is 0 if the line has had none.
    pub slot: Slot,
    /// The memory that the number and the saved bytes take.
    pub bytes: usize,
    /// How to go on from each bookmark.
    pub bookmarks: Vec<Transition>,
}

type Configurations = IndexVec<ConfigurationId, Configuration>;

/// For each configuration within a header, the bytes that the ways to it write.
type Written = BTreeMap<ConfigurationId, BTreeSet<Slot>>;

impl Walk<'_> {
    /// Adds the bookmarks, if there are any and messages can share a line.
    pub(super) fn path(
        &self,
        starts: &[ConfigurationId],
        slot: Slot,
        configurations: &mut Configurations,
    ) -> Result<Option<Path>, Diagnostic> {
        let shares_lines = match &self.grammar.framing {
            Framing::Terminated(token) if token.lexeme == Lexeme::EndOfLine => {
                self.grammar.alternatives().any(|it| it.sequel.ends_itself)
            }
            framing => !matches!(framing, Framing::Document),
        };
        if !shares_lines || !configurations.iter().flat_map(|it| &it.edges).any(is_joint) {
            return Ok(None);
        }
        let written = written(starts, configurations)?;
        let (mut bookmarks, mut bytes) = (Vec::<Transition>::new(), 1);
        for (id, configuration) in configurations.iter_mut_enumerated() {
            for edge in configuration.edges.iter_mut().filter(|edge| is_joint(edge)) {
                if !written.contains_key(&id) {
                    return Err(Diagnostic::at(edge.span, "a header must begin its message"));
                }
                let (mut saves, mut restores) = copies(&written[&edge.next], slot + 1);
                saves.extend(self.stacks.events.bookmark.map(|it| Effect::event(it, 0)));
                restores.extend(self.stacks.events.resumption.map(|it| Effect::event(it, 0)));
                bytes = bytes.max(1 + written[&edge.next].len());
                let place =
                    bookmarks.iter().position(|it| it.next == edge.next).unwrap_or_else(|| {
                        bookmarks.push(Transition { effects: restores, next: edge.next });
                        bookmarks.len() - 1
                    });
                if place >= MOST_BOOKMARKS {
                    return Err(Diagnostic::at(edge.span, "the headers have too many paths")
                        .note(format!("the limit is {MOST_BOOKMARKS}")));
                }
                edge.after.extend(saves.into_iter().chain(Effect::set(slot, &[place as u8 + 1])));
            }
        }
        let start = self.later_start(starts[0], None, configurations);
        forget_path(starts, slot, configurations);
        Ok(Some(Path { start, slot, bytes, bookmarks }))
    }
}

fn is_joint(edge: &Edge) -> bool {
    edge.header == Some(HeaderPart::Joint)
}

/// Has the first message of a line forget the path, unless it is sure to set one.
fn forget_path(starts: &[ConfigurationId], slot: Slot, configurations: &mut Configurations) {
    for &start in starts {
        let mut edges = std::mem::take(&mut configurations[start].edges);
        for edge in edges.iter_mut().filter(|edge| !is_joint(edge) && edge.next != start) {
            if !matches!(&configurations[edge.next].edges[..], [only] if is_joint(only)) {
                edge.after.extend(Effect::set(slot, &[0]));
            }
        }
        configurations[start].edges = edges;
    }
}

fn written(
    starts: &[ConfigurationId],
    configurations: &Configurations,
) -> Result<Written, Diagnostic> {
    let mut written: Written = starts.iter().map(|&start| (start, BTreeSet::new())).collect();
    let mut pending = starts.to_vec();
    let goes_on =
        |edge: &Edge| configurations[edge.next].edges.iter().any(|it| it.header.is_some());
    while let Some(id) = pending.pop() {
        for edge in
            configurations[id].edges.iter().filter(|edge| edge.header.is_some() && goes_on(edge))
        {
            let mut bytes = written[&id].clone();
            bytes.extend(writes(edge)?);
            bytes.extend(written.get(&edge.next).into_iter().flatten());
            if written.insert(edge.next, bytes.clone()) != Some(bytes) {
                pending.push(edge.next);
            }
        }
    }
    Ok(written)
}

/// The bytes of memory that an edge writes.
fn writes(edge: &Edge) -> Result<Vec<Slot>, Diagnostic> {
    let mut places = Vec::from_iter(edge.value.as_ref().map(|(it, slot)| (*slot, slot_size(it))));
    for effect in edge.checksums.iter().chain(&edge.before).chain(&edge.after) {
        places.push(match effect.step {
            Step::Set(set) => (set.slot, 1),
            Step::Move(copy) => (copy.to, copy.length.into()),
            Step::SaveMark(save) => (save.slot, SAVED_MARK_SIZE),
            Step::Check(_) | Step::Event(_) => continue,
            _ => {
                return Err(Diagnostic::at(
                    edge.span,
                    "a header cannot be in a checksum or a list, if messages share a line",
                ));
            }
        });
    }
    Ok(places.into_iter().flat_map(|(slot, size)| (slot..).take(size)).collect())
}

/// The effects that copy these bytes to `store`, and those that copy them back.
fn copies(bytes: &BTreeSet<Slot>, mut store: Slot) -> (Vec<Effect>, Vec<Effect>) {
    let bytes = Vec::from_iter(bytes.iter().copied());
    let pair = |run: &[Slot]| {
        let pair = (Effect::copy(run[0], store, run.len()), Effect::copy(store, run[0], run.len()));
        store += run.len() as Slot;
        pair
    };
    bytes.chunk_by(|one, next| one + 1 == *next).map(pair).unzip()
}
