//! Stacks of LR states, with the place in memory where each rule on them works.

use super::Events;
use super::places::Held;
use crate::diagnostic::Diagnostic;
use crate::grammar::{Checksum, Lexeme, Sequel};
use crate::lr::{self, Automaton, FirstSets, Item, StateId};
use crate::productions::*;
use gramlet::step::Slot;
use index_vec::IndexVec;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// The bytes of a register, and of a count.
pub const REGISTER_SIZE: usize = 4;

/// Where each nonterminal that starts at a frame keeps its record, if anything needs that.
pub type Records = BTreeMap<NonterminalId, Option<usize>>;

/// One entry of a stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub state: StateId,
    /// The value of the symbol that led here, if its place or its tests are still open.
    pub held: Option<Held>,
    /// The record of each kernel item that has begun.
    pub working: Rc<BTreeMap<Item, usize>>,
    pub records: Rc<Records>,
    /// The first byte of scratch memory that this frame and those below it leave free.
    pub free: usize,
    /// What the alternatives that are complete so far say of the message.
    pub sequel: Sequel,
    /// The counters of the regions that are open, outermost first.
    pub regions: Vec<Slot>,
    /// Whether the member of a group that starts here has been counted.
    pub is_counted: bool,
}

// The rest is large, and all but follows from the states below.
impl Hash for Frame {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.state, self.held).hash(hasher);
    }
}

impl Frame {
    /// Whether any value is held or written here.
    pub fn uses_memory(&self) -> bool {
        self.held.is_some() || self.records.values().any(Option::is_some)
    }

    /// The record of the rule of an item whose dot has moved on from this frame.
    fn record_after(&self, item: Item, production: &Production) -> Option<usize> {
        match item.dot {
            1 => self.records[&production.left],
            dot => self.working.get(&Item { dot: dot - 1, ..item }).copied(),
        }
    }
}

/// The frames that are known, which are all those since the latest [call](super::nesting).
pub type Stack = Vec<Frame>;

pub fn top(stack: &[Frame]) -> &Frame {
    &stack[stack.len() - 1]
}

/// What there is to know about the stacks of one parser.
pub struct Stacks<'a> {
    pub productions: &'a Productions,
    pub automaton: &'a Automaton,
    pub events: &'a Events,
    pub first: FirstSets,
    /// Where a token's value waits while the run-time stack is consulted.
    pub early_slot: Slot,
    /// The first byte of scratch memory.
    scratch: usize,
    /// Each state's items, its kernel first.
    closures: IndexVec<StateId, Vec<Item>>,
    /// The registers follow the message.
    pub message_size: usize,
    /// The most memory that any stack so far takes.
    pub memory_bytes: usize,
    /// The most values that a listener keeps for any stack so far.
    pub most_kept: usize,
}

impl<'a> Stacks<'a> {
    pub fn new(
        productions: &'a Productions,
        automaton: &'a Automaton,
        events: &'a Events,
        message_size: usize,
    ) -> Self {
        let scratch = message_size + productions.register_count * REGISTER_SIZE;
        Self {
            events,
            early_slot: 0,
            scratch,
            productions,
            automaton,
            first: FirstSets::new(productions),
            closures: automaton
                .states
                .iter()
                .map(|state| lr::closure(productions, &state.kernel))
                .collect(),
            message_size,
            memory_bytes: scratch,
            most_kept: 0,
        }
    }

    /// The values that a listener keeps for these frames.
    pub fn kept(&self, frames: &[Frame]) -> usize {
        let symbols = frames.iter().filter_map(|frame| {
            let item = self.items(frame.state)[0];
            Some(self.production(item).symbols[item.dot.checked_sub(1)?].symbol)
        });
        symbols.filter(|symbol| self.events.kept.contains(symbol)).count()
    }

    pub fn items(&self, state: StateId) -> &[Item] {
        &self.closures[state]
    }

    pub fn production(&self, item: Item) -> &'a Production {
        &self.productions.productions[item.production]
    }

    pub fn lexeme(&self, terminal: TerminalId) -> Option<&'a Lexeme> {
        self.productions.terminals[terminal].lexeme.as_ref()
    }

    pub fn role(&self, nonterminal: NonterminalId) -> Role {
        self.productions.nonterminals[nonterminal].role
    }

    /// The checksum that a nonterminal's bytes go into, if it is there for that.
    pub fn checksum(&self, nonterminal: NonterminalId) -> Option<Checksum> {
        let Role::Checksum(checksum, _) = self.role(nonterminal) else { return None };
        Some(checksum)
    }

    pub fn register(&self, register: RegisterId) -> Slot {
        (self.message_size + register.index() * REGISTER_SIZE) as Slot
    }

    /// Takes `size` bytes of scratch memory from `free` on.
    pub fn allocate(&mut self, free: &mut usize, size: usize) -> usize {
        *free += size;
        self.memory_bytes = self.memory_bytes.max(*free);
        *free - size
    }

    /// Sets memory aside for good, before any stack is made.
    pub fn reserve(&mut self, size: usize) -> Slot {
        self.scratch += size;
        self.memory_bytes = self.scratch;
        (self.scratch - size) as Slot
    }

    /// The stack at the start of a message.
    pub fn start(&mut self, state: StateId) -> Result<Stack, Diagnostic> {
        let mut stack = Stack::new();
        self.push(&mut stack, state, None, self.scratch)?;
        Ok(stack)
    }

    /// Pushes a state, and decides where the nonterminals that may start there will work.
    pub fn push(
        &mut self,
        stack: &mut Stack,
        state: StateId,
        held: Option<Held>,
        mut free: usize,
    ) -> Result<(), Diagnostic> {
        let mut users: BTreeMap<NonterminalId, Vec<Item>> = BTreeMap::new();
        let mut records = Records::new();
        for &item in self.items(state) {
            let left = self.production(item).left;
            if self.productions.roots.contains(&item.production) && item.dot == 0 {
                records.insert(left, Some(0));
            }
            // A loop's use of itself changes nothing.
            if let Some(Symbol::Nonterminal(next)) = item.next(self.productions)
                && (next != left || item.dot != 0)
            {
                users.entry(next).or_default().push(item);
            }
        }
        for &nonterminal in users.keys() {
            self.place(nonterminal, stack, &users, &mut records, &mut free)?;
        }
        let begun = self.automaton.states[state].kernel.iter().filter(|item| item.dot > 0);
        let working =
            begun.filter_map(|&item| Some((item, self.record(stack, stack.len(), item)?)));
        let working = Rc::new(working.collect());
        let sequel = stack.last().map_or(Sequel::USUAL, |below| below.sequel);
        let regions = stack.last().map_or(Vec::new(), |below| below.regions.clone());
        let records = Rc::new(records);
        stack.push(Frame {
            state,
            held,
            working,
            records,
            free,
            sequel,
            regions,
            is_counted: false,
        });
        if !self.events.kept.is_empty() {
            self.most_kept = self.most_kept.max(self.kept(stack));
        }
        Ok(())
    }

    /// Finds a nonterminal's record in the frame that is about to go on top of `below`.
    fn place(
        &mut self,
        nonterminal: NonterminalId,
        below: &[Frame],
        users: &BTreeMap<NonterminalId, Vec<Item>>,
        records: &mut Records,
        free: &mut usize,
    ) -> Result<Option<usize>, Diagnostic> {
        if let Some(&record) = records.get(&nonterminal) {
            return Ok(record);
        }
        // Rules that start with each other have no value, and so no record.
        records.insert(nonterminal, None);
        let mut places = BTreeSet::new();
        let mut scratch_size = None;
        for &item in &users[&nonterminal] {
            let production = self.production(item);
            let parent = match item.dot {
                0 => self.place(production.left, below, users, records, free)?,
                _ => self.record(below, below.len(), item),
            };
            let occurrence = &production.symbols[item.dot];
            match resolve(occurrence.target, parent) {
                Target::At(address) => drop(places.insert(Some(address))),
                Target::Discard if occurrence.count.is_none() => drop(places.insert(None)),
                Target::Discard => scratch_size = scratch_size.max(Some(0)),
                Target::Append(list) => scratch_size = scratch_size.max(Some(list.stride)),
            }
        }
        let record = match (self.role(nonterminal), places.first()) {
            (_, Some(&place)) if places.len() == 1 && scratch_size.is_none() => place,
            (Role::Rule { size }, _) => {
                Some(self.allocate(free, size.max(scratch_size.unwrap_or(0))))
            }
            _ => {
                let span = self.productions.nonterminals[nonterminal].span;
                return Err(Diagnostic::at(
                    span,
                    "this can belong to two overlapping uses of its rule",
                )
                .help("move it into a rule of its own"));
            }
        };
        records.insert(nonterminal, record);
        Ok(record)
    }

    /// The record that a kernel item of the frame at `depth`, which may be the next one, writes to.
    pub fn record(&self, stack: &[Frame], depth: usize, item: Item) -> Option<usize> {
        match stack.get(depth) {
            Some(frame) => frame.working.get(&item).copied(),
            None => top(stack).record_after(item, self.production(item)),
        }
    }

    /// For each frame, the items that lead to the top of the stack. The others have been ruled out
    /// by the tokens since.
    pub fn live_items(&self, stack: &[Frame]) -> Vec<Vec<Item>> {
        self.live_items_among(stack, |_| true)
    }

    /// The same, if below the top there were only the items that `counts`.
    pub fn live_items_among(
        &self,
        stack: &[Frame],
        counts: impl Fn(Item) -> bool,
    ) -> Vec<Vec<Item>> {
        let mut live = vec![Vec::new(); stack.len()];
        let top = stack.len() - 1;
        live[top].clone_from(&self.automaton.states[stack[top].state].kernel);
        for depth in (0..top).rev() {
            let back = |item: &Item| Some(Item { dot: item.dot.checked_sub(1)?, ..*item });
            let mut pending: Vec<_> = live[depth + 1].iter().filter_map(back).collect();
            let mut started = BTreeSet::new();
            while let Some(item) = pending.pop() {
                if !counts(item) {
                    continue;
                }
                let left = self.production(item).left;
                live[depth].push(item);
                if item.dot == 0 && started.insert(left) {
                    let uses = |user: &&Item| {
                        user.next(self.productions) == Some(Symbol::Nonterminal(left))
                    };
                    pending.extend(self.items(stack[depth].state).iter().filter(uses));
                }
            }
        }
        live
    }
}

/// A target with its offsets turned into addresses.
pub fn resolve(target: Target, record: Option<usize>) -> Target {
    match (target, record) {
        (Target::At(offset), Some(record)) => Target::At(record + offset),
        (Target::Append(append), Some(record)) => {
            Target::Append(Append { list: record + append.list, ..append })
        }
        _ => Target::Discard,
    }
}
