//! Lowers a flat parser and its scanners to the machine's steps.
//!
//! Any scanner can be lowered byte by byte: a branch for each state, with the steps that feed each
//! live reader on its arms. Where the first byte settles which token it is, better steps take over:
//! a run of literals, a whole number, a whole string.

mod branch;
mod counted;
mod defer;
mod fan;
mod fuse;
mod graph;
mod lookahead;
mod losers;
mod onward;
mod origin;
mod point;
mod readers;
mod recovery;
mod region;
mod scan;
mod sequel;
mod units;
mod whole;

use crate::diagnostic::Diagnostic;
use crate::flatten::{ConfigurationId, Flat};
use crate::grammar::{ErrorCode, Framing, Grammar, Lexeme, Stuffing};
use crate::lr::Examples;
use crate::pack;
use crate::productions::Productions;
use crate::scanner::{Dfa, DfaStateId, Lexicon, ScanStateId, Scanner, Symbols};
pub use branch::Literals;
use branch::{Branch, Branching, Exit};
use gramlet::reserved::QUEUE_HEADER_SIZE;
use gramlet::step;
pub use graph::{Expected, Graph, Instruction, Node, NodeId, Origin, Target};
pub(crate) use point::Contest;
use point::Point;
use scan::Position;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// Bytes that can wait besides those that are peeked past: one that ended a result, one that showed
/// an error after it, and the newest.
const WAITING_BYTES: usize = 3;

/// A program, less its addresses.
#[derive(Clone, Debug)]
pub struct Lowered {
    /// The steps.
    pub graph: Graph,
    /// What their literal bytes match.
    pub literals: Literals,
    /// Whether the terminator is `EOL`.
    pub ends_at_lines: bool,
    /// The memory that values take.
    pub value_bytes: usize,
    /// Where in that memory the stack lies.
    pub stack: step::Slot,
    /// Where in that memory the running CRC lies, if there is one.
    pub crc: Option<step::Slot>,
    /// The most frames of the stack.
    pub depth: u16,
    /// The size of the queue, if bytes can have to wait.
    pub queue_bytes: usize,
    /// What its errors are called.
    pub codes: Vec<ErrorCode>,
    /// How messages are wrapped on the wire.
    pub stuffing: Option<Stuffing>,
    /// What is suspect about its scanners.
    pub warnings: Vec<Diagnostic>,
}

/// The stages that lowering draws on.
#[derive(Clone, Copy)]
pub struct Stages<'a> {
    /// The grammar.
    pub grammar: &'a Grammar,
    /// Its productions.
    pub productions: &'a Productions,
    /// Its tokens' automata.
    pub lexicon: &'a Lexicon,
    /// Its flat parser.
    pub flat: &'a Flat,
    /// Sample inputs, for diagnostics.
    pub examples: &'a Examples<'a>,
}

/// Whether to use the steps that read a whole token. Results are the same either way, which makes
/// each a check on the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fusion {
    /// Use them wherever they fit.
    #[default]
    WholeTokens,
    /// Scan every reader byte by byte.
    None,
}

/// Makes the program.
pub fn lower(stages: Stages<'_>, fusion: Fusion) -> Result<Lowered, Diagnostic> {
    // Fans pay where tokens are short and configurations many. Elsewhere their code is not linked.
    let fans = stages.flat.stack.map(|_| Branching::Fans);
    for branching in fans.into_iter().chain([Branching::Rows]) {
        let mut fast = lower_with(stages, fusion, branching)?;
        if fast.graph.classify().is_some() && pack::fits(&fast.graph) {
            return Ok(fast);
        }
    }
    lower_with(stages, fusion, Branching::Tests)
}

fn lower_with(
    stages: Stages<'_>,
    fusion: Fusion,
    branching: Branching,
) -> Result<Lowered, Diagnostic> {
    let skipped =
        stages.lexicon.skip.as_ref().map_or(Symbols::NONE, |skip| skip.next_bytes(Dfa::START));
    let ends_at_lines = matches!(&stages.grammar.framing, Framing::Terminated(token) if token.lexeme == Lexeme::EndOfLine);
    let mut lowering = Lowering {
        stages,
        fusion,
        branching,
        literals: Literals {
            ignores_case: stages.grammar.ignore_case,
            has_blanks: Symbols::BLANKS.is_within(skipped),
        },
        graph: Graph::default(),
        contests: HashMap::new(),
        nodes: HashMap::new(),
        tasks: VecDeque::new(),
        value_bytes: stages.flat.memory_bytes,
        // The byte that shows an error must wait to be looked at again, unless the runtime can tell
        // by itself whether that ends recovery.
        peeked_bytes: (!ends_at_lines && !matches!(stages.grammar.framing, Framing::Document))
            .then_some(0),
    };
    for &start in &stages.flat.starts[..stages.grammar.entries.len()] {
        let entry = lowering.scan(lowering.start_point(start));
        lowering.graph.entries.push(entry);
    }
    lowering.graph.start = Some(lowering.start_of_input()?);
    lowering.graph.recovery = Some(lowering.node(Task::Hunt(Scanner::START)));
    lowering.graph.home = Some(lowering.graph.entries[0]);
    lowering.drain_regions();
    lowering.graph.claim(None);
    while let Some((task, node)) = lowering.tasks.pop_front() {
        lowering.graph.nodes[node].next = Some(lowering.perform(task, node)?);
        lowering.graph.claim(lowering.origin(task));
    }

    let warnings = lowering.warnings();
    let Lowering { mut graph, literals, value_bytes, peeked_bytes, .. } = lowering;
    graph.simplify();
    let queue_bytes = peeked_bytes.map_or(0, |peeked| QUEUE_HEADER_SIZE + peeked + WAITING_BYTES);
    let (stack, depth) = stages.flat.stack.map_or((0, 0), |slot| (slot, stages.grammar.depth));
    let (crc, stuffing) = (stages.flat.crc, stages.grammar.stuffing);
    Ok(Lowered {
        graph,
        literals,
        ends_at_lines,
        value_bytes,
        stack,
        crc,
        depth,
        queue_bytes,
        codes: stages.grammar.codes_with_endings(),
        stuffing,
        warnings,
    })
}

/// A part of the program, which is made once however many others lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Task {
    /// Scans on from here.
    Scan(Position),
    /// Peeks on from a state, to learn whether the match at the position is the longest.
    Peek(Position, ScanStateId),
    /// Looks on from a state of the pattern that is looked for at the position.
    Look(Position, DfaStateId),
    /// Reads the unit after a number, or the rest of it.
    Unit(units::Progress),
    /// Reads counted data, and takes the last byte of the token before it on the way.
    Counted(Point, Pending),
    /// Follows a choice, and takes the last byte of the token before it on the way.
    Choose(Point, Pending),
    /// Follows a choice at the end of input, which may yet stand in for an `EOL`.
    ChooseAtEnd(ConfigurationId, bool),
    /// Drops input until it finds where to go on after an error.
    Hunt(ScanStateId),
}

/// How to take the last byte of a token, which waits while that token's effects run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Pending {
    /// It is taken already, and the current byte belongs to what follows.
    Nothing,
    Byte,
    /// A CR or an LF in a pattern or a literal.
    Newline,
    /// `EOL`
    LineEnd,
}

struct Lowering<'a> {
    stages: Stages<'a>,
    fusion: Fusion,
    branching: Branching,
    literals: Literals,
    graph: Graph,
    contests: HashMap<Point, Rc<Contest<'a>>>,
    nodes: HashMap<Task, NodeId>,
    tasks: VecDeque<(Task, NodeId)>,
    value_bytes: usize,
    /// The most bytes that are peeked past, if any byte can have to wait.
    peeked_bytes: Option<usize>,
}

impl Lowering<'_> {
    /// The node that stands for a task, whether or not that is done yet.
    fn node(&mut self, task: Task) -> NodeId {
        *self.nodes.entry(task).or_insert_with(|| {
            let node = self.graph.nodes.push(Node::default());
            self.tasks.push_back((task, node));
            node
        })
    }

    /// The node that scans the token at a point.
    fn scan(&mut self, point: Point) -> NodeId {
        match self.configuration(point).choice {
            Some(_) => self.node(Task::Choose(point, Pending::Nothing)),
            None => self.node(Task::Scan(Position::start(point))),
        }
    }

    fn perform(&mut self, task: Task, node: NodeId) -> Result<NodeId, Diagnostic> {
        match task {
            Task::Scan(position) => self.lower_state(position, node),
            Task::Peek(origin, state) => self.lower_peek(origin, state, node),
            Task::Look(origin, state) => self.lower_look(origin, state, node),
            Task::Unit(progress) => self.lower_unit(progress, node),
            Task::Counted(point, pending) => Ok(self.lower_counted(point, pending)),
            Task::Choose(point, pending) => Ok(self.lower_choice(point, pending)),
            Task::ChooseAtEnd(configuration, may_end_line) => {
                Ok(self.lower_choice_at_end(configuration, may_end_line))
            }
            Task::Hunt(state) => self.lower_hunt(state, node),
        }
    }

    fn select(&mut self, branch: Branch) -> NodeId {
        branch::select(&mut self.graph, self.literals, self.branching, branch)
    }

    fn step(&mut self, step: impl Into<step::Step>, next: NodeId) -> NodeId {
        self.graph.add(Instruction::new(step), Some(next))
    }

    fn last_step(&mut self, step: impl Into<step::Step>) -> NodeId {
        self.graph.add(Instruction::new(step), None)
    }

    /// Takes the pending byte, and goes to `next`.
    fn take(&mut self, pending: Pending, next: NodeId) -> Exit {
        match pending {
            Pending::Nothing => Exit::Leave(next),
            Pending::Byte => Exit::Take(next),
            Pending::Newline => Exit::Leave(self.step(step::Newline {}, next)),
            Pending::LineEnd => Exit::line_end(next),
        }
    }

    /// Makes room for this many bytes to be peeked past.
    fn hold_back(&mut self, bytes: usize) {
        self.peeked_bytes = self.peeked_bytes.max(Some(bytes));
    }
}

/// Splits bytes by how they are taken. Binary data has no lines.
fn by_line_end(bytes: Symbols, is_binary: bool) -> impl Iterator<Item = (Symbols, Pending)> {
    let newlines = if is_binary { Symbols::NONE } else { bytes & Symbols::LINE_ENDS };
    [(bytes - newlines, Pending::Byte), (newlines, Pending::Newline)]
        .into_iter()
        .filter(|(set, _)| !set.is_empty())
}
