//! Finds the paths through a labelled graph that the grammar accepts.

use super::arena::{Arena, Store};
use super::chart::{Chart, Index, Key, Work};
use super::record::{Field, Record, label};
use super::tree::{self, Event, Symbol};
use super::{Engine, Error, Tables};
use crate::tokens::TokenId;

/// An edge of a graph. The caller numbers the vertices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edge {
    /// Where it starts.
    pub from: u32,
    /// Its label.
    pub token: TokenId,
    /// Where it ends.
    pub to: u32,
}

/// Two vertices that an accepted path joins.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    /// Where the path starts.
    pub from: u32,
    /// Where it ends.
    pub to: u32,
    record: Record,
}

/// A hash table of chains, which moves to a larger part of the arena as it fills.
struct Buckets {
    start: Record,
    bits: u32,
    records: u32,
}

impl Buckets {
    const FIRST_BITS: u32 = 4;

    fn bucket(&self, number: u32) -> Record {
        Record(self.start.0.wrapping_add(number))
    }
}

impl Index for Buckets {
    const IS_SEQUENCE: bool = false;

    #[inline(always)]
    fn chain(&self, key: Key) -> (Record, Field) {
        let mix = |hash: u32, word: u32| (hash.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b1);
        (self.bucket(key.into_iter().fold(0, mix) >> (u32::BITS - self.bits)), Field::Label)
    }

    #[inline(always)]
    fn added(&mut self, store: &mut Store<impl Arena>) -> Result<(), Error> {
        self.records += 1;
        if self.records >> self.bits == 0 {
            return Ok(());
        }
        let larger = Self { start: store.zeros(2 << self.bits)?, bits: self.bits + 1, ..*self };
        for number in 0..1 << self.bits {
            let mut next = store.follow(self.bucket(number), Field::Label);
            while let Some(record) = next {
                next = store.follow(record, Field::Chain);
                let [label, call, vertex] =
                    [Field::Label, Field::Call, Field::Vertex].map(|it| store.get(record, it));
                let (bucket, field) = larger.chain([label & label::KEY, call, vertex]);
                let rest = store.set(bucket, field, record.0);
                store.set(record, Field::Chain, rest);
            }
        }
        *self = larger;
        Ok(())
    }
}

/// The pairs of vertices that the grammar's first entry rule joins. GLL finds them, whatever engine
/// the tables name.
pub struct Paths<A> {
    store: Store<A>,
    /// The call at the last source, which leads to the others.
    sources: Option<Record>,
    work: Work,
}

impl<A: Arena> Paths<A> {
    /// Follows all paths from the sources. The edges must be sorted, and may form cycles.
    pub fn search(
        tables: Tables<'_>,
        arena: A,
        edges: &[Edge],
        sources: impl IntoIterator<Item = u32>,
    ) -> Result<Self, Error> {
        // `is_sorted` would link a panic.
        if edges.iter().zip(edges.iter().skip(1)).any(|(one, next)| one > next) {
            return Err(Error::Unsorted);
        }
        let buckets = Buckets { start: Record(0), bits: Buckets::FIRST_BITS, records: 0 };
        let mut chart = Chart::new(tables, Engine::Gll, arena, buckets);
        chart.store.zeros(1 << Buckets::FIRST_BITS)?;
        let (rule, mut last) = (tables.entry(0).ok_or(Error::Syntax)?, None);
        for source in sources {
            let call = chart.call(rule, source)?;
            if !call.has(chart.store.words(), label::SERVED) {
                chart.store.raise(call, label::SERVED);
                chart.store.set(call, Field::Next, last.replace(call).map_or(0, |it| it.0));
            }
        }
        let mut next = chart.queue.map(|[first, _]| first);
        while let Some(item) = next {
            chart.serve(item)?;
            let from = chart.store.get(item, Field::Vertex);
            for (token, target) in tables.shifts(tables.state(item.state(chart.store.words()))) {
                let start = edges.partition_point(|it| (it.from, it.token) < (from, token));
                let later = edges.get(start..).unwrap_or_default().iter();
                for edge in later.take_while(|it| (it.from, it.token) == (from, token)) {
                    chart.shift(item, token, (target, edge.to))?;
                }
            }
            next = chart.store.follow(item, Field::Next);
        }
        Ok(Self { store: chart.store, sources: last, work: chart.work })
    }

    /// Each pair once, in no particular order.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let words = self.store.words();
        let list = move |first: Option<Record>| {
            first.into_iter().flat_map(move |it| it.list(words, Field::Next))
        };
        list(self.sources).flat_map(move |call| {
            let from = call.get(words, Field::Vertex);
            let matches = list(call.follow(words, Field::MATCHES));
            matches.map(move |record| Pair { from, to: record.get(words, Field::Vertex), record })
        })
    }

    /// Gives `visit` the edges of one accepted path of one of its pairs, in order.
    pub fn witness(&mut self, pair: Pair, mut visit: impl FnMut(Edge)) -> Result<(), Error> {
        tree::walk(
            &mut self.store,
            pair.record,
            0,
            |node, _| (node.record, [0; 2]),
            |event| {
                if let Event { symbol: Symbol::Token(token), start: from, end: to } = event {
                    visit(Edge { from, token, to });
                }
            },
        )
    }

    /// What the search cost.
    pub fn work(&self) -> Work {
        self.work
    }
}
