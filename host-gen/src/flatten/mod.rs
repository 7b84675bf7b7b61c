//! Flattens an LR parser into a machine over tokens that uses a stack only to nest.
//!
//! A parser can reach only so many stacks of LR states between two levels of nesting, and each
//! becomes a [`Configuration`]. As the stack is known, so is every reduction that a token causes and
//! the place of every value. What is left for run time is a few [`Effect`]s on each [`Edge`].
//!
//! A value is written straight to its place in the message if all the alternatives that are still
//! open agree on it. Otherwise it is held in scratch memory until they do.

mod calls;
mod edges;
mod effect;
mod glue;
mod groups;
mod guards;
mod hoist;
mod loops;
mod nesting;
mod paths;
mod places;
mod progress;
mod sequel;
mod shortcuts;
mod stack;
mod storage;
mod streams;
mod viable;
mod walk;

use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Checksum, Grammar, HeaderPart, Reading, RuleId, Sequel};
use crate::lr::{Automaton, StateId};
use crate::productions::{NonterminalId, ProductionId, Productions, Symbol, TerminalId};
use crate::scanner::Lexicon;
pub use calls::nests;
pub use effect::Effect;
use gramlet::step::Slot;
use index_vec::IndexVec;
pub use paths::Path;
pub use stack::REGISTER_SIZE;
use std::collections::{BTreeMap, BTreeSet};
pub use storage::common_reading;

/// The most configurations. A program holds 64 KB, so no grammar that fits one comes near.
const CONFIGURATION_LIMIT: usize = 100_000;

/// The most frames in the stacks of all configurations, which can be few but very deep. The longest
/// repetition fits.
const FRAME_LIMIT: usize = 9_000_000;

/// The [weight](walk::Walk::run) that a parser may gain by using its stack less. That is about 8 KB of
/// steps, and covers four levels of binary operators.
const WEIGHT_FOR_SPEED: usize = 2_000;

index_vec::define_index_type! {
    /// A configuration of a [`Flat`] parser.
    pub struct ConfigurationId = u32;
}

/// A parser whose stack of LR states has been worked out beforehand.
#[derive(Clone, Debug)]
pub struct Flat {
    /// Every point between two tokens.
    pub configurations: IndexVec<ConfigurationId, Configuration>,
    /// Where each entry rule starts, then the [`next_starts`](Self::next_starts), and last the
    /// start of any [`path`](Self::path).
    pub starts: Vec<ConfigurationId>,
    /// Where each rule starts once `then` has picked it.
    pub next_starts: Vec<(RuleId, ConfigurationId)>,
    /// How a message goes on from the header of the one before it, if it can.
    pub path: Option<Path>,
    /// The bytes at the start of memory that the message takes.
    pub message_size: usize,
    /// The bytes of memory that the message, the registers and held values take.
    pub memory_bytes: usize,
    /// Where in that memory the run-time stack lies, if there is one.
    pub stack: Option<Slot>,
    /// Where in that memory the running CRC lies, if there is one.
    pub crc: Option<Slot>,
    /// Where in that memory the end of the outermost region is noted, if recovery must find that.
    pub limit: Option<Slot>,
    /// Whether a listener needs the mark to be at the start of the token that it hears of.
    pub needs_starts: bool,
    /// The most values that a listener has to [keep](Events::kept) at once.
    pub most_kept: usize,
}

impl Flat {
    /// Every list of effects that can hold an event.
    pub fn effects_mut(&mut self) -> impl Iterator<Item = &mut Vec<Effect>> {
        self.configurations.iter_mut().flat_map(|Configuration { edges, end, choice, .. }| {
            let arms = choice.iter_mut().flat_map(|choice| choice.arms.iter_mut().flatten());
            let transitions = arms.chain(end).map(|transition| &mut transition.effects);
            edges.iter_mut().flat_map(|edge| [&mut edge.before, &mut edge.after]).chain(transitions)
        })
    }
}

/// A point between two tokens.
#[derive(Clone, Debug)]
pub struct Configuration {
    /// The LR state on top of the stack.
    pub state: StateId,
    /// The tokens that may come next.
    pub edges: Vec<Edge>,
    /// What completes the message, if it may end here.
    pub end: Option<Transition>,
    /// What run time decides first. Such a configuration has no edges and no end.
    pub choice: Option<Choice>,
    /// Memory from here on is free while the next token is scanned, whichever it is.
    pub free: usize,
    /// What becomes of the message, if it is complete here.
    pub sequel: Sequel,
    /// The count of the bytes that the innermost region has left, if there is one.
    pub region: Option<Slot>,
}

impl Configuration {
    /// The message is complete.
    pub const DONE: Self = Self {
        state: StateId::from_raw_unchecked(0),
        edges: Vec::new(),
        end: None,
        choice: None,
        free: 0,
        sequel: Sequel::USUAL,
        region: None,
    };

    /// Whether the message is complete here.
    pub fn is_done(&self) -> bool {
        self.edges.is_empty() && self.end.is_none() && self.choice.is_none()
    }
}

/// Effects, and the configuration after them.
#[derive(Clone, Debug)]
pub struct Transition {
    /// The effects.
    pub effects: Vec<Effect>,
    /// The configuration.
    pub next: ConfigurationId,
}

/// What a [`Choice`] goes by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Basis {
    /// The byte that is popped off the run-time stack.
    #[default]
    Stack,
    /// A count. The first arm is for zero, and the second for all else.
    Count(Slot),
    /// Nothing, as there is one arm.
    Nothing,
}

/// A branch on what memory holds.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// What it goes by.
    pub basis: Basis,
    /// What each value does. `None` is a syntax error.
    pub arms: Vec<Option<Transition>>,
    /// The tokens that such an error says were expected.
    pub expected: BTreeSet<TerminalId>,
}

/// What a [listener](gramlet::listener) is to hear of, with the numbers that it knows them by.
#[derive(Clone, Debug, Default)]
pub struct Events {
    /// Shifts of these tokens.
    pub shifts: BTreeMap<TerminalId, u16>,
    /// Reductions of these productions.
    pub reductions: BTreeMap<ProductionId, u16>,
    /// The bytes of these streams.
    pub streams: BTreeMap<TerminalId, u16>,
    /// The symbols for which the listener keeps a value.
    pub kept: BTreeSet<Symbol>,
    /// Each colon of a header that a later message may start at.
    pub bookmark: Option<u16>,
    /// The start of such a message.
    pub resumption: Option<u16>,
    /// Whether it reads the values of the tokens that it hears of. Each then has the size that its
    /// largest use needs.
    pub needs_values: bool,
    /// Whether it needs to know where each token starts.
    pub needs_starts: bool,
}

/// What one token does in one configuration.
#[derive(Clone, Debug)]
pub struct Edge {
    /// The token.
    pub terminal: TerminalId,
    /// How errors name it here.
    pub descriptions: Vec<String>,
    /// Where it is written.
    pub span: Span,
    /// Whether `~` joins it to the token before.
    pub glued: bool,
    /// Whether it is tried only when no other token matches.
    pub is_fallback: bool,
    /// The checksums that start or end at its first byte.
    pub checksums: Vec<Effect>,
    /// The checksums that began earlier and go on through it.
    pub inside: Vec<Checksum>,
    /// The reductions that it causes, which come before its value is written.
    pub before: Vec<Effect>,
    /// The value that it reads, and where that goes.
    pub value: Option<(Reading, Slot)>,
    /// Where `bytes(name)` finds its count.
    pub count: Option<Slot>,
    /// The stream that its bytes belong to, if anything listens to that.
    pub stream: Option<u16>,
    /// If it is a counted stream that is captured, what readies the message so far.
    pub preview: Option<Vec<Effect>>,
    /// Its part in a header.
    pub header: Option<HeaderPart>,
    /// Its tests, and the reductions that need no further token.
    pub after: Vec<Effect>,
    /// Where it leads.
    pub next: ConfigurationId,
}

impl Edge {
    /// An edge that does nothing.
    pub fn bare(terminal: TerminalId, span: Span, next: ConfigurationId) -> Self {
        Self {
            terminal,
            descriptions: Vec::new(),
            span,
            glued: false,
            is_fallback: false,
            checksums: Vec::new(),
            inside: Vec::new(),
            before: Vec::new(),
            value: None,
            count: None,
            stream: None,
            preview: None,
            header: None,
            after: Vec::new(),
            next,
        }
    }
}

/// Why there is no flat parser.
#[derive(Debug)]
pub enum Obstacle {
    /// This counted loop must be unrolled first.
    Loop(NonterminalId),
    /// The grammar is wrong.
    Fault(Diagnostic),
}

impl From<Diagnostic> for Obstacle {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Fault(diagnostic)
    }
}

/// Flattens a parser that has no conflict. Its message takes the first `message_size` bytes of memory.
pub fn flatten(
    grammar: &Grammar,
    productions: &Productions,
    automaton: &Automaton,
    lexicon: &Lexicon,
    events: &Events,
    message_size: usize,
) -> Result<Flat, Obstacle> {
    let walk = |calls: calls::Calls, most_weight| {
        // Only a walk shows how much memory the path needs, which must be set aside before it.
        let mut path_bytes = 0;
        loop {
            let stacks = stack::Stacks::new(productions, automaton, events, message_size);
            let walk = walk::Walk::new(grammar, lexicon, stacks, calls.clone())?;
            let found = walk.run(most_weight, path_bytes)?;
            match found.as_ref().and_then(|(flat, _)| flat.path.as_ref()) {
                Some(path) if path.bytes > path_bytes => path_bytes = path.bytes,
                _ => return Ok::<_, Obstacle>(found),
            }
        }
    };
    let (mut flat, mut weight) =
        walk(calls::everywhere(automaton), usize::MAX)?.expect("any weight will do");
    if nests(automaton) {
        // Speed is given up for no less weight than it may add.
        let most_weight = weight.saturating_sub(WEIGHT_FOR_SPEED);
        if let Ok(Some(smaller)) = walk(calls::at_entrances(automaton), most_weight) {
            (flat, weight) = smaller;
        }
        if let Ok(Some((faster, _))) = walk(calls::sparingly(automaton), weight + WEIGHT_FOR_SPEED)
        {
            flat = faster;
        }
    }
    flat.take_shortcuts();
    progress::check(&flat, grammar, productions)?;
    Ok(flat)
}
