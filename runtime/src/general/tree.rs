//! Goes through one tree of a forest, without recursion.

use super::arena::{Arena, Store};
use super::record::{Field, Record, TOKEN};
use super::{Error, Node};
use crate::tokens::{RuleId, TokenId};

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
pub type Symbol = crate::tokens::Event;

/// Marks a frame that holds a rule whose children have all been visited.
const CLOSING: u32 = Record::LIMIT;

/// A frame is a match, a token or a closing; a tree's number, or the count of children; and a span.
const FRAME: u32 = 4;

/// Visits a tree of a match. `choose` gives the way that a node's tree of some number takes, and the
/// numbers for its two parts.
pub(super) fn walk<A: Arena>(
    store: &mut Store<A>,
    root: Record,
    number: u32,
    mut choose: impl FnMut(Node<'_>, u32) -> (Record, [u32; 2]),
    mut visit: impl FnMut(Event),
) -> Result<(), Error> {
    let bottom = store.used;
    let mut outcome = store.push([root.0, number, 0, 0]).map(drop);
    while outcome.is_ok() && store.used > bottom {
        store.used -= FRAME;
        let frame = store.words().get(store.used as usize..).and_then(<[u32]>::first_chunk);
        let [what, number, start, end] = frame.copied().unwrap_or_default();
        let symbol = match what & (TOKEN | CLOSING) {
            TOKEN => Symbol::Token(TokenId(what as u16)),
            CLOSING => Symbol::Rule { rule: RuleId(what as u16), children: number },
            _ => {
                outcome = open(store, Record(what), number, &mut choose);
                continue;
            }
        };
        visit(Event { symbol, start, end });
    }
    store.used = bottom;
    outcome
}

/// Stacks the closing of a match, and then its children from the last to the first.
fn open<A: Arena>(
    store: &mut Store<A>,
    mut record: Record,
    mut number: u32,
    choose: &mut impl FnMut(Node<'_>, u32) -> (Record, [u32; 2]),
) -> Result<(), Error> {
    const CHILDREN: Field = Field::Call;
    let node = Node { words: store.words(), record };
    let (rule, span) = (node.rule(), node.span());
    let closing = store.push([CLOSING | u32::from(rule.0), 0, span.start, span.end])?;
    loop {
        let (way, [before, last]) = choose(Node { words: store.words(), record }, number);
        let Some(left) = store.follow(way, Field::Left) else { return Ok(()) };
        let child = store.get(way, Field::Right);
        if child != 0 {
            let [start, end] = [left, record].map(|it| store.get(it, Field::Vertex));
            store.push([child, last, start, end])?;
            store.set(closing, CHILDREN, store.get(closing, CHILDREN) + 1);
        }
        (record, number) = (left, before);
    }
}
