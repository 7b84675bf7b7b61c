//! Calls and completes rules, for a sequence and for a graph alike.

use super::arena::Store;
use super::record::{Field, Fields, MARK, Record, TOKEN, label};
use super::tables::{Kind, Lookahead, NO_CHOICE, ONLY_FINISH, StateId, Tables};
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

/// A descriptor that takes a move.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: Record,
    pub call: Record,
    pub target: StateId,
}

impl Step {
    /// Adds it to the front of a list.
    #[inline(always)]
    pub fn store(self, store: &mut Store<&mut [u32]>, others: Record) -> Result<Record, Error> {
        store.push([self.from.0, self.call.0, self.target.0.into(), others.0])
    }

    /// The first of a list, and the others.
    #[inline(always)]
    pub fn load(store: &Store<&mut [u32]>, list: Record) -> Result<(Self, Record), Error> {
        let [from, call, target, others] = store.read(list)?;
        let step = Self { from: Record(from), call: Record(call), target: StateId(target as u16) };
        Ok((step, Record(others)))
    }
}

/// What is being parsed, which also says how records are found.
pub(super) trait Input: Sized {
    /// Whether records are made in the order of their vertices, and all their ways are wanted.
    const IS_SEQUENCE: bool;
    const ENGINE: Engine;

    /// The place of the word that leads to the latest record of the chain that a node belongs in.
    fn node_chain(&self, key: Key) -> usize;

    /// The same for a call.
    fn call_chain(&self, key: Key) -> usize;

    /// Takes a step over a token at a vertex, now or later.
    fn shift(
        chart: &mut Chart<'_, Self>,
        step: Step,
        token: TokenId,
        vertex: u32,
    ) -> Result<(), Error>;
}

/// The work on one token, or on a graph. Each new record joins a queue, which [`Record::NONE`] heads.
pub(super) struct Chart<'c, I> {
    pub tables: &'c Tables<'c>,
    pub store: Store<&'c mut [u32]>,
    pub input: I,
    /// It rules out all that cannot lead to it.
    pub lookahead: Lookahead<'c>,
    /// Records below this are not looked for.
    pub floor: u32,
    /// The end of the queue.
    pub last: Record,
    pub work: Work,
    /// Whether some node has gained a second way.
    pub has_choices: bool,
}

impl<I: Input> Chart<'_, I> {
    /// Searches a chain. In a sequence, all its records above the floor have one call and one vertex.
    #[inline(always)]
    pub fn find(&self, mut record: u32, key: Key) -> Result<Option<Record>, Error> {
        while record >= self.floor {
            let [label, call, vertex, _, chain, ..]: Fields = self.store.read(Record(record))?;
            if label == key[0] && (I::IS_SEQUENCE || [call, vertex] == [key[1], key[2]]) {
                return Ok(Some(Record(record)));
            }
            record = chain;
        }
        Ok(None)
    }

    /// Adds a record to the queue, and to the chain that a word leads to.
    #[inline(always)]
    fn add(&mut self, head: usize, fields: Fields) -> Result<Record, Error> {
        let record = self.store.push(fields)?;
        *self.store.word(head)? = record.0;
        *self.store.word(self.last.place(Field::Next))? = record.0;
        self.last = record;
        self.work.descriptors = self.work.descriptors.wrapping_add(1);
        Ok(record)
    }

    /// Gives a node a way, of a left and a right.
    #[inline(always)]
    fn derive(&mut self, key: Key, [left, right]: [u32; 2]) -> Result<(), Error> {
        let ([label, call, vertex], head) = (key, self.input.node_chain(key));
        let chain = *self.store.word(head)?;
        match self.find(chain, key)? {
            None => _ = self.add(head, [label, call, vertex, 0, chain, left, right, 0])?,
            Some(node) if I::IS_SEQUENCE => {
                let others = *self.store.word(node.place(Field::More))?;
                let link = self.store.push([left, right, others])?;
                *self.store.word(node.place(Field::More))? =
                    link.0.wrapping_sub(Field::Left as u32);
                self.has_choices = true;
            }
            Some(_) => {}
        }
        Ok(())
    }

    /// The key of a call's match.
    #[inline(always)]
    pub fn ending(&self, call: Record, vertex: u32) -> Key {
        [label::MATCH | u32::from(self.lookahead.token.0), call.0, vertex]
    }

    /// Takes a step over a child that ends at a vertex.
    #[inline(always)]
    pub fn advance(&mut self, step: Step, child: u32, vertex: u32) -> Result<(), Error> {
        let key = match self.lookahead.choice(step.target) {
            NO_CHOICE => return Ok(()),
            ONLY_FINISH => self.ending(step.call, vertex),
            _ => [step.target.0.into(), step.call.0, vertex],
        };
        self.derive(key, [step.from.0, child])
    }

    /// Takes a step over a token that ends at a vertex.
    #[inline(always)]
    pub fn take(&mut self, step: Step, token: TokenId, vertex: u32) -> Result<(), Error> {
        self.advance(step, TOKEN | u32::from(token.0), vertex)
    }

    /// The call of a rule at a vertex, if it has begun there, and else the word that is to lead to it.
    #[inline(always)]
    fn find_call(&mut self, rule: RuleId, vertex: u32) -> Result<Result<Record, usize>, Error> {
        let key = [label::CALL | u32::from(rule.0), 0, vertex];
        if rule.0 >= self.tables.contents().rules {
            return Err(Error::Syntax);
        }
        let head = self.input.call_chain(key);
        let chain = *self.store.word(head)?;
        let call = match I::IS_SEQUENCE {
            true => (chain >= self.floor).then_some(Record(chain)),
            false => self.find(chain, key)?,
        };
        Ok(call.ok_or(head))
    }

    /// Begins a rule, with the first edge that leads from it, if that has been made.
    #[inline(always)]
    fn begin(
        &mut self,
        head: usize,
        rule: RuleId,
        vertex: u32,
        edge: u32,
    ) -> Result<Record, Error> {
        let chain = match I::ENGINE {
            Engine::Gll if I::IS_SEQUENCE => 0,
            Engine::Gll => *self.store.word(head)?,
            Engine::Earley => self.lookahead.token.0.into(),
        };
        let call =
            self.add(head, [label::CALL | u32::from(rule.0), 0, vertex, 0, chain, edge, 0, 0])?;
        self.work.stack_nodes = self.work.stack_nodes.wrapping_add(1);
        if I::ENGINE == Engine::Earley {
            self.store.set(call, Field::CALLERS, self.store.get(Record::NONE, Field::Next));
        }
        Ok(call)
    }

    /// Begins a rule that has no caller, unless it has begun there.
    #[inline(always)]
    pub fn call(&mut self, rule: RuleId, vertex: u32) -> Result<Record, Error> {
        self.find_call(rule, vertex)?.or_else(|head| self.begin(head, rule, vertex, 0))
    }

    /// Does all that follows from a record of the queue.
    #[inline(always)]
    pub fn serve(&mut self, record: Record) -> Result<(), Error> {
        let [label, call, vertex] = self.store.read(record)?;
        if label & label::MATCH != 0 {
            return self.complete(record, Record(call), vertex);
        }
        let call = if label & label::CALL == 0 { Record(call) } else { record };
        self.lookahead.each_move(
            StateId(label as u16),
            #[inline(always)]
            |kind, symbol, target| {
                let step = Step { from: record, call, target };
                match kind {
                    Kind::Shift => I::shift(self, step, TokenId(symbol), vertex),
                    Kind::Call => self.descend(step, RuleId(symbol), vertex),
                    Kind::Mark => self.advance(step, MARK | u32::from(symbol), vertex),
                    Kind::Finish => self.derive(self.ending(call, vertex), [record.0, 0]),
                }
            },
        )
    }

    /// Adds an edge of the stack before some others. Earley's engine has none.
    #[inline(always)]
    fn edge(&mut self, step: Step, others: u32) -> Result<u32, Error> {
        if I::ENGINE == Engine::Earley {
            return Ok(others);
        }
        self.work.stack_edges = self.work.stack_edges.wrapping_add(1);
        Ok(step.store(&mut self.store, Record(others))?.0)
    }

    /// Has a step wait for a rule. Later matches find the step, and it finds the earlier ones.
    #[inline(always)]
    fn descend(&mut self, step: Step, rule: RuleId, vertex: u32) -> Result<(), Error> {
        let callee = match self.find_call(rule, vertex)? {
            Ok(callee) => callee,
            Err(head) => {
                let edge = self.edge(step, 0)?;
                return self.begin(head, rule, vertex, edge).map(drop);
            }
        };
        let others = *self.store.word(callee.place(Field::CALLERS))?;
        *self.store.word(callee.place(Field::CALLERS))? = self.edge(step, others)?;
        let mut child = *self.store.word(callee.place(Field::MATCHES))?;
        while child != 0 {
            self.advance(step, child, self.store.get(Record(child), Field::Vertex))?;
            child = if I::IS_SEQUENCE { 0 } else { self.store.get(Record(child), Field::EARLIER) };
        }
        Ok(())
    }

    /// Tells the callers of a call of its match.
    #[inline(always)]
    fn complete(&mut self, child: Record, callee: Record, vertex: u32) -> Result<(), Error> {
        let mut next = Record(*self.store.word(callee.place(Field::CALLERS))?);
        while next != Record::NONE && (I::ENGINE == Engine::Gll || next != child) {
            if I::ENGINE == Engine::Earley {
                self.resume_in_set(next, child, callee, vertex)?;
                next = Record(self.store.get(next, Field::Next));
                continue;
            }
            let step;
            (step, next) = Step::load(&self.store, next)?;
            self.advance(step, child.0, vertex)?;
        }
        let earlier = core::mem::replace(self.store.word(callee.place(Field::MATCHES))?, child.0);
        if !I::IS_SEQUENCE {
            self.store.set(child, Field::EARLIER, earlier);
        }
        Ok(())
    }

    /// Moves a record of the set where a call began over its match, if it waits for that.
    #[inline(always)]
    fn resume_in_set(
        &mut self,
        from: Record,
        child: Record,
        callee: Record,
        vertex: u32,
    ) -> Result<(), Error> {
        let words = self.store.words();
        if from.has(words, label::MATCH) {
            return Ok(());
        }
        let (call, rule) = (from.call(words), callee.rule(words));
        let then = self.tables.lookahead(TokenId(callee.get(words, Field::LOOKAHEAD) as u16));
        then.each_move(
            from.state(words),
            #[inline(always)]
            |kind, symbol, target| match (kind, RuleId(symbol)) == (Kind::Call, rule) {
                true => self.advance(Step { from, call, target }, child.0, vertex),
                false => Ok(()),
            },
        )
    }
}
