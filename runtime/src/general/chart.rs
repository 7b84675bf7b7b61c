//! Calls and completes rules, for a sequence and for a graph alike.

use super::arena::{Arena, Store};
use super::record::{Field, Record, TOKEN, label};
use super::tables::{StateId, Tables};
use super::{Engine, Error};
use crate::tokens::{RuleId, TokenId};

/// What a parse has cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    /// States that a rule has reached at some place, which Earley calls items.
    pub descriptors: u32,
    /// Rules that began at some place.
    pub stack_nodes: u32,
    /// Callers of those. Earley's engine keeps none.
    pub stack_edges: u32,
}

/// What tells a record from all others: its label, its call and its vertex.
pub(super) type Key = [u32; 3];

/// Finds records by their keys.
pub(super) trait Index {
    /// Whether records are made in the order of their vertices, and all their ways are wanted.
    const IS_SEQUENCE: bool;

    /// The word that leads to the latest record of the chain that a key belongs in.
    fn chain(&self, key: Key) -> (Record, Field);

    /// Hears that a record has been added.
    fn added(&mut self, _store: &mut Store<impl Arena>) -> Result<(), Error> {
        Ok(())
    }
}

pub(super) struct Chart<'t, A, I> {
    pub tables: Tables<'t>,
    pub engine: Engine,
    pub store: Store<A>,
    pub index: I,
    /// The first and the last item of the queue. In a sequence, that is the set at one vertex.
    pub queue: Option<[Record; 2]>,
    /// The token that comes next, which rules out all that cannot lead to it.
    pub lookahead: Option<TokenId>,
    pub work: Work,
}

/// A place among the callers of a call.
pub(super) struct Callers {
    call: Record,
    record: Option<Record>,
    /// How many moves of that item have been seen, under Earley's engine.
    seen: usize,
}

impl<'t, A: Arena, I: Index> Chart<'t, A, I> {
    pub fn new(tables: Tables<'t>, engine: Engine, arena: A, index: I) -> Self {
        let (store, work) = (Store::new(arena), Work::default());
        Self { tables, engine, store, index, queue: None, lookahead: None, work }
    }

    /// The record with a key, and whether it is new. A node gains the way, of a left and a right.
    #[inline(always)]
    fn record(&mut self, key: Key, way: [u32; 2]) -> Result<(Record, bool), Error> {
        let ([label, call, vertex], (owner, field)) = (key, self.index.chain(key));
        let mut next = self.store.follow(owner, field);
        while let Some(record) = next {
            let get = |field| self.store.get(record, field);
            if get(Field::Vertex) != vertex {
                if I::IS_SEQUENCE {
                    break;
                }
            } else if get(Field::Label) & label::KEY == label && get(Field::Call) == call {
                if I::IS_SEQUENCE && label & label::CALL == 0 {
                    self.store.link(record, Field::More, way)?;
                }
                return Ok((record, false));
            }
            next = self.store.follow(record, Field::Chain);
        }
        let chain = self.store.get(owner, field);
        let record = self.store.push([label, call, vertex, 0, chain, way[0], way[1], 0])?;
        self.store.set(owner, field, record.0);
        self.index.added(&mut self.store)?;
        Ok((record, true))
    }

    #[inline]
    fn item(
        &mut self,
        state: StateId,
        call: Record,
        vertex: u32,
        way: [u32; 2],
    ) -> Result<(), Error> {
        if let (item, true) = self.record([state.0.into(), call.0, vertex], way)? {
            self.work.descriptors = self.work.descriptors.wrapping_add(1);
            let [first, last] = self.queue.unwrap_or([item; 2]);
            if last != item {
                self.store.set(last, Field::Next, item.0);
            }
            self.queue = Some([first, item]);
        }
        Ok(())
    }

    /// Begins a rule at a vertex, unless it has begun there.
    #[inline]
    pub fn call(&mut self, rule: RuleId, vertex: u32) -> Result<Record, Error> {
        let start = self.tables.start(rule).ok_or(Error::Syntax)?;
        let (call, is_new) = self.record([label::CALL | u32::from(rule.0), 0, vertex], [0; 2])?;
        if is_new {
            self.work.stack_nodes = self.work.stack_nodes.wrapping_add(1);
            self.item(start, call, vertex, [0; 2])?;
            if let (Engine::Earley, Some([first, _])) = (self.engine, self.queue) {
                self.store.set(call, Field::CALLERS, first.0);
            }
        }
        Ok(call)
    }

    /// Moves an item over a token, to a state and a vertex.
    #[inline]
    pub fn shift(&mut self, item: Record, token: TokenId, to: (StateId, u32)) -> Result<(), Error> {
        self.item(to.0, item.call(self.store.words()), to.1, [item.0, TOKEN | u32::from(token.0)])
    }

    /// Moves an item over a match.
    #[inline]
    fn resume(&mut self, item: Record, target: StateId, child: Record) -> Result<(), Error> {
        if self.lookahead.is_some_and(|token| !self.tables.admits(target, token)) {
            return Ok(());
        }
        let (call, vertex) = (item.call(self.store.words()), self.store.get(child, Field::Vertex));
        self.item(target, call, vertex, [item.0, child.0])
    }

    /// Does all that an item can without taking a token.
    #[inline]
    pub fn serve(&mut self, item: Record) -> Result<(), Error> {
        let state = self.tables.state(item.state(self.store.words()));
        let vertex = self.store.get(item, Field::Vertex);
        if state.is_final() && self.lookahead.is_none_or(|it| self.tables.ends_before(state, it)) {
            self.complete(item, vertex)?;
        }
        // From here on, a match finds the item. Those that came before, it finds itself.
        self.store.raise(item, label::SERVED);
        for (rule, target) in self.tables.calls(state) {
            if !self.is_worth_calling(rule, target) {
                continue;
            }
            let call = self.call(rule, vertex)?;
            if self.engine == Engine::Gll {
                self.work.stack_edges = self.work.stack_edges.wrapping_add(1);
                self.store.link(call, Field::CALLERS, [item.0, target.0.into()])?;
            }
            let mut next = self.store.follow(call, Field::MATCHES);
            while let Some(child) = next {
                self.resume(item, target, child)?;
                next = self.store.follow(child, Field::Next);
            }
        }
        Ok(())
    }

    #[inline]
    fn is_worth_calling(&self, rule: RuleId, target: StateId) -> bool {
        let Some(start) = self.tables.start(rule) else { return false };
        self.lookahead.is_none_or(|token| {
            let start = self.tables.state(start);
            self.tables.goes_on(start, token)
                || self.tables.ends_before(start, token) && self.tables.admits(target, token)
        })
    }

    #[inline]
    fn complete(&mut self, item: Record, vertex: u32) -> Result<(), Error> {
        let call = item.call(self.store.words());
        if let (child, true) = self.record([label::MATCH, call.0, vertex], [item.0, 0])? {
            let earlier = self.store.set(call, Field::MATCHES, child.0);
            self.store.set(child, Field::Next, earlier);
            let mut callers = self.callers(call);
            while let Some((caller, target)) = self.next_caller(&mut callers) {
                self.resume(caller, target, child)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn callers(&self, call: Record) -> Callers {
        Callers { call, record: self.store.follow(call, Field::CALLERS), seen: 0 }
    }

    /// An item that waits for the call, and its state after that.
    #[inline(always)]
    pub fn next_caller(&self, callers: &mut Callers) -> Option<(Record, StateId)> {
        let words = self.store.words();
        if self.engine == Engine::Gll {
            let edge = callers.record?;
            callers.record = edge.follow(words, Field::More);
            let target = StateId(edge.get(words, Field::Right) as u16);
            return Some((Record(edge.get(words, Field::Left)), target));
        }
        let rule = callers.call.rule(words);
        loop {
            let item = callers.record.filter(|item| item.has(words, label::SERVED))?;
            let moves = self.tables.calls(self.tables.state(item.state(words)));
            if let Some((_, target)) = moves.filter(|it| it.0 == rule).nth(callers.seen) {
                callers.seen = callers.seen.wrapping_add(1);
                return Some((item, target));
            }
            (callers.record, callers.seen) = (item.follow(words, Field::Next), 0);
        }
    }
}
