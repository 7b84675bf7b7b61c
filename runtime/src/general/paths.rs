//! Finds the paths through a labelled graph that the grammar accepts.

use super::arena::{Arena, Store};
use super::chart::{Chart, Input, Key, Step, Work};
use super::record::{Field, Fields, Record};
use super::tree::{self, Event, Symbol, Visit};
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

/// The edges, and a hash table of chains, which moves to a larger part of the arena as it fills.
#[derive(Clone, Copy)]
struct Graph<'g> {
    edges: &'g [Edge],
    buckets: Record,
    bits: u32,
}

impl Input for Graph<'_> {
    const IS_SEQUENCE: bool = false;
    const ENGINE: Engine = Engine::Gll;

    #[inline(always)]
    fn node_chain(&self, key: Key) -> usize {
        let mix = |hash: u32, word: u32| (hash.rotate_left(13) ^ word).wrapping_mul(0x9e37_79b1);
        let bucket = key.into_iter().fold(0, mix).wrapping_shr(u32::BITS.wrapping_sub(self.bits));
        self.buckets.0.wrapping_add(bucket) as usize
    }

    #[inline(always)]
    fn call_chain(&self, key: Key) -> usize {
        self.node_chain(key)
    }

    #[inline(always)]
    fn shift(
        chart: &mut Chart<'_, Self>,
        step: Step,
        token: TokenId,
        from: u32,
    ) -> Result<(), Error> {
        let edges = chart.input.edges;
        let start = edges.partition_point(|it| (it.from, it.token) < (from, token));
        let later = edges.get(start..).unwrap_or_default().iter();
        let mut fitting = later.take_while(|it| (it.from, it.token) == (from, token));
        fitting.try_for_each(|edge| chart.take(step, token, edge.to))
    }
}

impl Chart<'_, Graph<'_>> {
    /// Keeps at least one bucket for each record.
    #[inline(always)]
    fn spread(&mut self) -> Result<(), Error> {
        if self.work.descriptors.wrapping_shr(self.input.bits) == 0 {
            return Ok(());
        }
        self.rehash(self.input.bits + 2)
    }

    fn rehash(&mut self, bits: u32) -> Result<(), Error> {
        let buckets = self.store.zeros(1_usize.checked_shl(bits).ok_or(Error::Memory)?)?;
        self.input = Graph { buckets, bits, ..self.input };
        let mut next = self.store.follow(Record::NONE, Field::Next);
        while let Some(record) = next {
            let bucket = self.input.node_chain(self.store.read(record)?);
            let rest = core::mem::replace(self.store.word(bucket)?, record.0);
            self.store.set(record, Field::Chain, rest);
            next = self.store.follow(record, Field::Next);
        }
        Ok(())
    }
}

/// The pairs of vertices that the grammar's first entry rule joins. GLL finds them, whatever engine
/// the tables name.
pub struct Paths<'t, A> {
    tables: Tables<'t>,
    store: Store<A>,
    /// How many calls at sources the queue starts with.
    sources: u32,
    work: Work,
}

/// What outlasts the growth of the arena.
struct Search<'g> {
    graph: Graph<'g>,
    last: Record,
}

impl<'t, A: Arena> Paths<'t, A> {
    /// Follows all paths from the sources. The edges must be sorted, and may form cycles.
    pub fn search(
        tables: Tables<'t>,
        arena: A,
        edges: &[Edge],
        sources: impl IntoIterator<Item = u32>,
    ) -> Result<Self, Error> {
        // `is_sorted` would link a panic.
        if edges.iter().zip(edges.iter().skip(1)).any(|(one, next)| one > next) {
            return Err(Error::Unsorted);
        }
        let mut paths =
            Self { tables, store: Store::new(arena), sources: 0, work: Work::default() };
        let graph = Graph { edges, buckets: Record::NONE, bits: 0 };
        let search = &mut Search { graph, last: Record::NONE };
        paths.store.push_growing(Fields::default())?;
        paths.persist(search, |chart| chart.rehash(4))?;
        let rule = tables.entry(0).ok_or(Error::Syntax)?;
        for source in sources {
            paths
                .persist(search, |chart| chart.spread().and(chart.call(rule, source).map(drop)))?;
        }
        paths.sources = paths.work.descriptors;
        let mut served = Record::NONE;
        paths.persist(search, |chart| {
            while let Some(record) = chart.store.follow(served, Field::Next) {
                chart.spread()?;
                chart.serve(record)?;
                served = record;
            }
            Ok(())
        })?;
        Ok(paths)
    }

    /// Tries until the arena is large enough. Serving a record again only adds edges that the stack
    /// has already.
    fn persist<'g>(
        &mut self,
        search: &mut Search<'g>,
        mut attempt: impl FnMut(&mut Chart<'_, Graph<'g>>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        loop {
            let mut chart = Chart {
                tables: &self.tables,
                store: self.store.fixed(),
                input: search.graph,
                lookahead: self.tables.lookahead(TokenId(self.tables.contents().tokens)),
                floor: 1,
                last: search.last,
                work: self.work,
                has_choices: false,
            };
            let outcome = attempt(&mut chart);
            *search = Search { graph: chart.input, last: chart.last };
            (self.work, self.store.used) = (chart.work, chart.store.used);
            if outcome != Err(Error::Memory) || !self.store.arena.grow() {
                return outcome;
            }
        }
    }

    /// Each pair once, in no particular order.
    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        let words = self.store.words();
        let calls = Record::NONE.later(words, Field::Next).take(self.sources as usize);
        calls.flat_map(move |call| {
            let from = call.get(words, Field::Vertex);
            let latest = call.follow(words, Field::MATCHES).into_iter();
            let matches = latest.flat_map(move |it| it.list(words, Field::EARLIER));
            matches.map(move |record| Pair { from, to: record.get(words, Field::Vertex), record })
        })
    }

    /// Gives `visit` the edges of one accepted path of one of its pairs, in order.
    pub fn witness(&mut self, pair: Pair, mut visit: impl FnMut(Edge)) -> Result<(), Error> {
        tree::walk(&self.tables, &mut self.store, pair.record, 0, |visited| {
            if let Visit::Node(Event { symbol: Symbol::Token(token), start, end }) = visited {
                visit(Edge { from: start, token, to: end });
            }
            Ok(())
        })
    }

    /// What the search cost.
    pub fn work(&self) -> Work {
        self.work
    }
}
