//! Parses a sequence of tokens, with all its parses in step.

use super::arena::Arena;
use super::chart::{Chart, Index, Key, Work};
use super::record::{Field, Record, label};
use super::tables::StateId;
use super::{Error, Forest, Tables};
use crate::tokens::{RuleId, TokenId};

/// Only records at the latest vertex are ever looked for, so it takes no hashing: a call heads the
/// chain of its own records, and the arena starts with the latest call of each rule.
struct Sequence;

impl Sequence {
    /// No record may be at 0.
    const RESERVED: u32 = 1;
}

impl Index for Sequence {
    const IS_SEQUENCE: bool = true;

    #[inline(always)]
    fn chain(&self, [label, call, _]: Key) -> (Record, Field) {
        match label & label::CALL {
            0 => (Record(call), Field::LATEST),
            _ => (Record(Self::RESERVED + u32::from(label as u16)), Field::Label),
        }
    }
}

#[derive(Clone, Copy)]
enum Phase {
    Idle,
    /// With the call of the entry rule.
    Reading(Record),
    /// The arena filled up, and the message is lost.
    Exhausted,
}

/// A GLL or Earley parser, as its tables say.
pub struct Parser<'t, A> {
    chart: Chart<'t, A, Sequence>,
    entry: RuleId,
    phase: Phase,
    /// How many tokens it has taken.
    vertex: u32,
}

impl<'t, A: Arena> Parser<'t, A> {
    /// A parser of the grammar's first entry rule.
    pub fn new(tables: Tables<'t>, arena: A) -> Self {
        let chart = Chart::new(tables, tables.contents().engine, arena, Sequence);
        Self { chart, entry: tables.entry(0).unwrap_or(RuleId(0)), phase: Phase::Idle, vertex: 0 }
    }

    /// Forgets a half-read message.
    pub fn reset(&mut self) {
        self.phase = Phase::Idle;
    }

    /// Does the same, and picks the rule of later messages by its place among the entry rules.
    /// Says whether there is such a rule.
    pub fn enter(&mut self, entry: impl Into<u16>) -> bool {
        self.reset();
        self.chart.tables.entry(entry.into()).map(|rule| self.entry = rule).is_some()
    }

    /// Takes a token. One that is refused changes nothing, so another can take its place.
    ///
    /// Once the arena is full, every call gives that error, up to and including [`Self::finish`].
    pub fn push(&mut self, token: impl Into<TokenId>) -> Result<(), Error> {
        match token.into() {
            TokenId::END => Err(Error::Syntax),
            token => self.take(token).map(drop),
        }
    }

    /// Ends the message, and gives all its trees. The next token starts another.
    pub fn finish(&mut self) -> Result<Forest<'_, A>, Error> {
        let call = self.take(TokenId::END);
        if call != Err(Error::Syntax) {
            self.reset();
        }
        let root = self.chart.store.follow(call?, Field::MATCHES).ok_or(Error::Syntax)?;
        Ok(Forest::new(&mut self.chart.store, root, self.chart.work))
    }

    /// Whether any parse can take the token now. [`TokenId::END`] is the end of the message.
    pub fn expects(&mut self, token: impl Into<TokenId>) -> bool {
        self.begin().is_ok_and(|root| self.can_take(root, token.into()))
    }

    /// The tokens that it [expects](Self::expects), with their descriptions.
    pub fn expected(&mut self) -> impl Iterator<Item = (TokenId, &'t str)> {
        self.chart.tables.descriptions().filter(|&(token, _)| self.expects(token))
    }

    /// The call of the entry rule, which is made if a message is to begin.
    #[inline]
    fn begin(&mut self) -> Result<Record, Error> {
        match self.phase {
            Phase::Reading(root) => Ok(root),
            Phase::Exhausted => Err(Error::Memory),
            Phase::Idle => {
                let chart = &mut self.chart;
                (chart.store.used, chart.queue, chart.work) = (0, None, Work::default());
                (self.phase, self.vertex) = (Phase::Exhausted, 0);
                chart.store.zeros(Sequence::RESERVED + u32::from(chart.tables.rule_count()))?;
                let root = chart.call(self.entry, 0)?;
                self.phase = Phase::Reading(root);
                Ok(root)
            }
        }
    }

    fn take(&mut self, token: TokenId) -> Result<Record, Error> {
        let root = self.begin()?;
        if !self.can_take(root, token) {
            return Err(Error::Syntax);
        }
        let chart = &mut self.chart;
        (self.phase, chart.lookahead) = (Phase::Exhausted, Some(token));
        let first = chart.queue.map(|[first, _]| first);
        let mut next = first;
        while let Some(item) = next {
            chart.serve(item)?;
            next = chart.store.follow(item, Field::Next);
        }
        (next, chart.queue, self.vertex) = (first, None, self.vertex.wrapping_add(1));
        while let Some(item) = next {
            let state = chart.tables.state(item.state(chart.store.words()));
            for (_, target) in chart.tables.shifts(state).filter(|it| it.0 == token) {
                chart.shift(item, token, (target, self.vertex))?;
            }
            next = chart.store.follow(item, Field::Next);
        }
        self.phase = Phase::Reading(root);
        Ok(root)
    }

    /// Searches down the stack, through the rules that can end before the token.
    #[inline]
    fn can_take(&mut self, root: Record, token: TokenId) -> bool {
        let chart = &mut self.chart;
        if token.0 >= chart.tables.contents().tokens {
            return false;
        }
        let mut search = Search { token, calls: None };
        let mut next = chart.queue.map(|[first, _]| first);
        let mut is_found = false;
        while let (Some(item), false) = (next, is_found) {
            is_found = search.visit(chart, item, item.state(chart.store.words()));
            next = chart.store.follow(item, Field::Next);
        }
        next = search.calls.map(|[first, _]| first);
        while let (Some(call), false) = (next, is_found) {
            is_found = call == root && token == TokenId::END;
            let mut callers = chart.callers(call);
            while let (false, Some((item, target))) = (is_found, chart.next_caller(&mut callers)) {
                is_found = search.visit(chart, item, target);
            }
            next = chart.store.follow(call, Field::Next).filter(|&it| it != call);
        }
        next = search.calls.map(|[first, _]| first);
        while let Some(call) = next {
            next = chart.store.follow(call, Field::Next).filter(|&it| it != call);
            chart.store.set(call, Field::Next, 0);
        }
        is_found
    }
}

/// A search for a parse that can take a token.
struct Search {
    token: TokenId,
    /// The first and the last of the calls that it has come to. The last leads to itself.
    calls: Option<[Record; 2]>,
}

impl Search {
    /// Says whether the token can go on from a state of the item's call, and else notes that call if
    /// it can end there.
    #[inline]
    fn visit(
        &mut self,
        chart: &mut Chart<'_, impl Arena, Sequence>,
        item: Record,
        state: StateId,
    ) -> bool {
        let state = chart.tables.state(state);
        if chart.tables.goes_on(state, self.token) {
            return true;
        }
        let call = item.call(chart.store.words());
        if chart.tables.ends_before(state, self.token) && chart.store.get(call, Field::Next) == 0 {
            let [first, last] = self.calls.unwrap_or([call; 2]);
            chart.store.set(last, Field::Next, call.0);
            chart.store.set(call, Field::Next, call.0);
            self.calls = Some([first, call]);
        }
        false
    }
}
