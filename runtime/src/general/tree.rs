//! Goes through one tree of a forest, without recursion.

use super::arena::{Arena, Store};
use super::record::{Field, MARK, Record, TOKEN, label};
use super::{Error, Tables, count};
use crate::tokens::{self, RuleId, TokenId};

/// A node of a tree. Children come before their parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Event {
    /// What it is.
    pub symbol: Symbol,
    /// How many tokens come before it.
    pub start: u32,
    /// How many come before the next.
    pub end: u32,
}

/// A token, or a rule with how many of the latest nodes without a parent are its children.
pub type Symbol = tokens::Event;

impl Symbol {
    /// The same, with the entries of two lists in place of its numbers. `END` is in neither.
    #[inline]
    pub fn named<T: Copy, R: Copy>(self, tokens: &[T], rules: &[R]) -> Option<tokens::Event<T, R>> {
        Some(match self {
            Self::Token(TokenId(token)) => {
                tokens::Event::Token(*tokens.get(usize::from(token).wrapping_sub(1))?)
            }
            Self::Rule { rule: RuleId(rule), children } => {
                tokens::Event::Rule { rule: *rules.get(usize::from(rule))?, children }
            }
        })
    }
}

/// What lies in a tree, as the makers of values see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// A token or a written rule.
    Node(Event),
    /// A [mark](super::tables::Kind::Mark), by its number.
    Mark(u16),
}

/// Marks a frame that holds a rule whose children have all been visited.
const CLOSING: u32 = TOKEN | MARK;

/// A frame is a child or a closing; a tree's number, or the orphans before a rule; and a span.
type Frame = [u32; 4];

/// Visits the tree of a match that has this number. Tree 0 takes only first ways, and needs no counts.
pub(super) fn walk<A: Arena>(
    tables: &Tables<'_>,
    store: &mut Store<A>,
    root: Record,
    number: u32,
    mut visit: impl FnMut(Visit) -> Result<(), Error>,
) -> Result<(), Error> {
    let bottom = store.used;
    // The nodes without a parent. It may wrap, since only differences count.
    let mut orphans = 0_u32;
    let mut outcome = store.push_growing([root.0, number, 0, 0]).map(drop);
    while outcome.is_ok() && store.used > bottom {
        store.used -= Frame::default().len() as u32;
        let [what, number, start, end] = store.read(Record(store.used)).unwrap_or_default();
        let rule = RuleId(what as u16);
        let (symbol, before) = match what & CLOSING {
            TOKEN => (Symbol::Token(TokenId(what as u16)), orphans),
            CLOSING if tables.written(rule) != rule => continue,
            CLOSING => (Symbol::Rule { rule, children: orphans.wrapping_sub(number) }, number),
            MARK => {
                outcome = visit(Visit::Mark(what as u16));
                continue;
            }
            _ => {
                outcome = open(store, Record(what), number, orphans);
                continue;
            }
        };
        orphans = before.wrapping_add(1);
        outcome = visit(Visit::Node(Event { symbol, start, end }));
    }
    store.used = bottom;
    outcome
}

/// Stacks the closing of a match, and then its children from the last to the first.
#[inline]
fn open<A: Arena>(
    store: &mut Store<A>,
    mut node: Record,
    mut number: u32,
    orphans: u32,
) -> Result<(), Error> {
    let (call, mut end) = (node.call(store.words()), store.get(node, Field::Vertex));
    let closing = CLOSING | u32::from(call.rule(store.words()).0);
    store.push_growing([closing, orphans, store.get(call, Field::Vertex), end])?;
    while !node.has(store.words(), label::CALL) {
        let (way, [before, last]) = match number {
            0 => (node, [0; 2]),
            _ => count::unrank(store.words(), node, number),
        };
        let (left, child) = (Record(store.get(way, Field::Left)), store.get(way, Field::Right));
        let start = store.get(left, Field::Vertex);
        if child != 0 {
            store.push_growing([child, last, start, end])?;
        }
        (node, number, end) = (left, before, start);
    }
    Ok(())
}
