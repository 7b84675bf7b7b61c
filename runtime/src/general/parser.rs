//! Parses a sequence of tokens, with all its parses in step.

use super::arena::{Arena, Store};
use super::chart::{Chart, Input, Key, Step, Work};
use super::record::{Field, Fields, Record, label};
use super::{Engine, Error, Forest, Tables};
use crate::tokens::{RuleId, TokenId};

/// Only records at the latest vertex are ever looked for, so it takes no hashing: a call heads the
/// chain of its own records, and the arena starts with the latest call of each rule.
struct Sequence<const IS_EARLEY: bool> {
    /// The steps over the lookahead. They wait for the token after it, which may rule them out.
    shifts: Record,
}

/// The words of the record at 0, after which the latest calls come.
const RESERVED: usize = size_of::<Fields>() / size_of::<u32>();

#[inline(always)]
fn latest_call(RuleId(rule): RuleId) -> usize {
    RESERVED + usize::from(rule)
}

impl<const IS_EARLEY: bool> Input for Sequence<IS_EARLEY> {
    const IS_SEQUENCE: bool = true;
    const ENGINE: Engine = if IS_EARLEY { Engine::Earley } else { Engine::Gll };

    #[inline(always)]
    fn node_chain(&self, [_, call, _]: Key) -> usize {
        Record(call).place(Field::LATEST)
    }

    #[inline(always)]
    fn call_chain(&self, [label, ..]: Key) -> usize {
        latest_call(RuleId(label as u16))
    }

    #[inline(always)]
    fn shift(chart: &mut Chart<'_, Self>, step: Step, _: TokenId, _: u32) -> Result<(), Error> {
        chart.input.shifts = step.store(&mut chart.store, chart.input.shifts)?;
        Ok(())
    }
}

/// How far a message has come.
#[derive(Clone, Copy)]
struct Progress {
    /// How many tokens it has.
    vertex: u32,
    /// The last of those, and the steps over it.
    token: TokenId,
    shifts: Record,
    /// The call of the entry rule, or its match once the message has ended.
    root: Record,
    work: Work,
    has_choices: bool,
}

impl Progress {
    const START: Self = Self {
        vertex: 0,
        token: TokenId::END,
        shifts: Record::NONE,
        root: Record::NONE,
        work: Work { descriptors: 0, stack_nodes: 0, stack_edges: 0 },
        has_choices: false,
    };
}

/// A GLL or Earley parser, as its tables say.
pub struct Parser<'t, A> {
    tables: Tables<'t>,
    store: Store<A>,
    entry: RuleId,
    progress: Progress,
    /// The arena filled up, and the message is lost.
    is_exhausted: bool,
}

impl<'t, A: Arena> Parser<'t, A> {
    /// A parser of the grammar's first entry rule.
    pub fn new(tables: Tables<'t>, arena: A) -> Self {
        let (store, entry) = (Store::new(arena), tables.entry(0).unwrap_or(RuleId(0)));
        Self { tables, store, entry, progress: Progress::START, is_exhausted: false }
    }

    /// Forgets a half-read message.
    pub fn reset(&mut self) {
        (self.progress, self.is_exhausted) = (Progress::START, false);
    }

    /// Does the same, and picks the rule of later messages by its place among the entry rules.
    /// Says whether there is such a rule.
    pub fn enter(&mut self, entry: impl Into<u16>) -> bool {
        self.reset();
        self.tables.entry(entry.into()).map(|rule| self.entry = rule).is_some()
    }

    /// Takes a token. One that is refused changes nothing, so another can take its place.
    ///
    /// Once the arena is full, every call gives that error, up to and including [`Self::finish`].
    pub fn push(&mut self, token: impl Into<TokenId>) -> Result<(), Error> {
        match token.into() {
            TokenId::END if !self.is_exhausted => Err(Error::Syntax),
            token => self.take(token),
        }
    }

    /// Ends the message, and gives all its trees. The next token starts another.
    pub fn finish(&mut self) -> Result<Forest<'_, A>, Error> {
        let outcome = self.take(TokenId::END);
        let Progress { root, work, has_choices, .. } = self.progress;
        if outcome != Err(Error::Syntax) {
            self.reset();
        }
        outcome.map(|()| Forest::new(&self.tables, &mut self.store, root, work, has_choices))
    }

    /// Whether any parse can take the token now. [`TokenId::END`] is the end of the message.
    ///
    /// It finds out by trying, so it costs as much as [`Self::push`], and can fill the arena as that can.
    pub fn expects(&mut self, token: impl Into<TokenId>) -> bool {
        let (progress, used) = (self.progress, self.store.used);
        let is_taken = self.take(token.into()).is_ok();
        if is_taken {
            (self.progress, self.store.used) = (progress, used);
            self.undo();
        }
        is_taken
    }

    /// The tokens that it [expects](Self::expects), with their descriptions.
    pub fn expected(&mut self) -> impl Iterator<Item = (TokenId, &'t str)> {
        self.tables.descriptions().filter(|&(token, _)| self.expects(token))
    }

    #[inline]
    fn take(&mut self, token: TokenId) -> Result<(), Error> {
        while !self.is_exhausted {
            if token.0 >= self.tables.contents().tokens {
                return Err(Error::Syntax);
            }
            let outcome = match self.tables.contents().engine {
                Engine::Gll => self.attempt::<false>(token),
                Engine::Earley => self.attempt::<true>(token),
            };
            let Err(error) = outcome else { return Ok(()) };
            self.undo();
            if error != Error::Memory {
                return Err(error);
            }
            self.is_exhausted = !self.store.arena.grow();
        }
        Err(Error::Memory)
    }

    /// Does all that can be done before a token. Only if that fits does it count.
    #[inline(never)]
    fn attempt<const IS_EARLEY: bool>(&mut self, token: TokenId) -> Result<(), Error> {
        let Progress { vertex, mut shifts, mut root, work, has_choices, .. } = self.progress;
        let mut chart = Chart {
            tables: &self.tables,
            floor: self.store.used,
            store: self.store.fixed(),
            input: Sequence::<IS_EARLEY> { shifts: Record::NONE },
            lookahead: self.tables.lookahead(token),
            last: Record::NONE,
            work,
            has_choices,
        };
        chart.store.set(Record::NONE, Field::Next, 0);
        if vertex == 0 {
            chart.store.used = 0;
            chart.store.zeros(RESERVED + usize::from(self.tables.contents().rules))?;
            chart.floor = chart.store.used;
            root = chart.call(self.entry, 0)?;
        }
        while shifts != Record::NONE {
            let step;
            (step, shifts) = Step::load(&chart.store, shifts)?;
            chart.take(step, self.progress.token, vertex)?;
        }
        let mut record = Record::NONE;
        while record != chart.last {
            record = Record(*chart.store.word(record.place(Field::Next))?);
            chart.serve(record)?;
        }
        if token == TokenId::END {
            let latest = chart.store.get(root, Field::LATEST);
            root = chart.find(latest, chart.ending(root, vertex))?.ok_or(Error::Syntax)?;
        } else if chart.input.shifts == Record::NONE {
            return Err(Error::Syntax);
        }
        let Chart { input: Sequence { shifts }, work, has_choices, store, .. } = chart;
        self.store.used = store.used;
        let vertex = vertex.wrapping_add(1);
        self.progress = Progress { vertex, token, shifts, root, work, has_choices };
        Ok(())
    }

    /// Takes the latest queue out of the index. Nothing else that is older leads to it.
    #[cold]
    fn undo(&mut self) {
        let store = &mut self.store;
        let mut next = store.follow(Record::NONE, Field::Next);
        while let Some(record) = next {
            let (words, chain) = (store.words(), store.get(record, Field::Chain));
            if record.has(words, label::CALL) {
                store.set(Record(latest_call(record.rule(words)) as u32), Field::Label, 0);
            } else if chain < store.used {
                store.set(record.call(words), Field::LATEST, chain);
            }
            next = store.follow(record, Field::Next);
        }
    }
}
