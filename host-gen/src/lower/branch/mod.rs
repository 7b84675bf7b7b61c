//! A branch on one byte: its arms, and the order in which they are tried.

mod alphabet;
mod steps;

use super::fan::ARMS_OF_A_FAN;
use super::graph::{Expected, Graph, Instruction, NodeId, Target};
use crate::flatten::Effect;
use crate::scanner::Symbols;
use gramlet::step::{self, FIRST_OPCODE, NO_TAG, Step};
use std::rc::Rc;

/// An arm with this many bytes takes a class of them, such as the digits.
const BYTES_OF_A_CLASS: u32 = 10;

/// What a branch with many arms is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branching {
    /// A fan wherever a token starts, and rows inside tokens.
    Fans,
    /// Rows, which are faster than tests.
    Rows,
    /// Tests alone, for a program that is too large with rows.
    Tests,
}

/// How an arm deals with its byte, after its effects, and where it then goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Exit {
    /// It leaves the byte for the node.
    Leave(NodeId),
    /// It takes the byte.
    Take(NodeId),
    /// It runs a test that holds for just these symbols, and deals with them itself.
    Test(Instruction, Symbols, Option<NodeId>),
}

impl Exit {
    /// Takes a line end and hands over the message.
    pub fn end_line() -> Self {
        let step = step::EndLine { otherwise: 0, tag: NO_TAG };
        Self::Test(Instruction::new(step), Symbols::LINE_ENDS | Symbols::END, None)
    }

    /// The exit as a node, for a symbol that is known to be one of its own.
    pub fn into_node(self, graph: &mut Graph) -> NodeId {
        match self {
            Self::Leave(next) => next,
            Self::Take(next) => graph.add(Instruction::new(step::Take {}), Some(next)),
            Self::Test(instruction, _, next) => graph.add_test(instruction, next, Target::Fail),
        }
    }

    /// Takes a line end.
    pub fn line_end(next: NodeId) -> Self {
        Self::Test(Instruction::new(step::LineEnd { otherwise: 0 }), Symbols::LINE_ENDS, Some(next))
    }
}

/// What some symbols do.
#[derive(Clone, Debug)]
pub struct Arm {
    pub symbols: Symbols,
    pub effects: Vec<Effect>,
    pub exit: Exit,
}

impl Arm {
    pub fn new(symbols: Symbols, exit: Exit) -> Self {
        Self { symbols, effects: Vec::new(), exit }
    }

    /// Whether one step both tests for its symbols and deals with them.
    fn tests_itself(&self) -> bool {
        self.effects.is_empty() && matches!(self.exit, Exit::Test(..))
    }

    /// Whether it ends a checksum, which happens once in a message however many places offer it.
    fn ends_checksum(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect.step, Step::Close(_) | Step::CloseCrc(_)))
    }

    /// Stops at the end of input, with no result.
    pub fn halt() -> Self {
        Self::new(
            Symbols::END,
            Exit::Test(Instruction::new(step::Halt { otherwise: 0 }), Symbols::END, None),
        )
    }
}

/// A choice among arms.
pub struct Branch {
    /// The node that stands for it, to which an arm may loop.
    pub node: NodeId,
    /// No symbol is in two.
    pub arms: Vec<Arm>,
    /// Where all other symbols go. With none, they are a syntax error.
    pub default: Option<NodeId>,
    /// Whether a token starts here.
    pub marks: bool,
    pub expected: Option<Rc<Expected>>,
}

/// What the program's literal bytes match.
#[derive(Clone, Copy, Debug)]
pub struct Literals {
    /// Whether a letter takes either case.
    pub ignores_case: bool,
    /// Whether a space takes a tab too.
    pub has_blanks: bool,
}

impl Literals {
    /// The literal byte that takes just these symbols.
    fn byte(self, symbols: Symbols) -> Option<u8> {
        let byte = symbols.bytes().next_back().filter(|&byte| byte < FIRST_OPCODE)?;
        let matched = match byte {
            b' ' if self.has_blanks => Symbols::BLANKS,
            b'a'..=b'z' if self.ignores_case => Symbols::of(&[byte, byte.to_ascii_uppercase()]),
            0x40.. if self.ignores_case => return None,
            _ => Symbols::of(&[byte]),
        };
        (matched == symbols).then_some(byte)
    }
}

/// Adds the steps of a branch, and gives the first.
pub fn select(
    graph: &mut Graph,
    literals: Literals,
    branching: Branching,
    mut branch: Branch,
) -> NodeId {
    let mut arms: Vec<Arm> = Vec::new();
    for mut arm in std::mem::take(&mut branch.arms).into_iter().filter(|it| !it.symbols.is_empty())
    {
        // Alternatives that start alike each start their checksum.
        arm.effects.dedup_by(|later, earlier| later == earlier && later.ignores_input());
        match arms.iter_mut().find(|other| other.exit == arm.exit && other.effects == arm.effects) {
            Some(other) => other.symbols = other.symbols | arm.symbols,
            None => arms.push(arm),
        }
    }
    // What cannot fail may as well come before the only test.
    let mut first_effects = Vec::new();
    if let ([arm], None) = (&mut arms[..], branch.default)
        && arm.effects.iter().all(|it| it.ignores_input() || matches!(it.step, Step::Put(_)))
        && arm.exit != Exit::Take(branch.node)
    {
        first_effects = std::mem::take(&mut arm.effects);
    }
    let mut selection = Selection { graph, literals, branch };
    let run = selection.take_run(&mut arms);
    if branching != Branching::Fans {
        selection.join_alphabet(&mut arms);
    }
    arms.sort_by_key(|arm| (selection.rank(arm), !arm.tests_itself()));
    let first = match branching {
        Branching::Fans if selection.branch.marks && arms.len() >= ARMS_OF_A_FAN => {
            selection.fan(arms)
        }
        _ => selection.rows_and_tests(arms, branching),
    };
    match run {
        Some(run) => selection.graph.add(run, Some(first)),
        None => selection.graph.prepend(&first_effects, first),
    }
}

pub struct Selection<'g> {
    pub graph: &'g mut Graph,
    literals: Literals,
    pub branch: Branch,
}

impl Selection<'_> {
    fn loops(&self, arm: &Arm) -> bool {
        arm.exit == Exit::Take(self.branch.node)
    }

    /// Turns an arm that loops inside a token into a step that takes a run of bytes.
    fn take_run(&self, arms: &mut Vec<Arm>) -> Option<Instruction> {
        let index = arms.iter().position(|arm| self.loops(arm)).filter(|_| !self.branch.marks)?;
        let symbols = arms[index].symbols;
        // Text is mostly ASCII, and most of that is lower-case letters. Their range is tried first.
        let range = symbols.ranges().into_iter().max_by_key(|range| {
            [u8::is_ascii_lowercase, u8::is_ascii_graphic]
                .map(|it| range.clone().filter(it).count())
        })?;
        let (set, low, span) = (0, *range.start(), range.end() - range.start());
        let run = match arms[index].effects[..] {
            [] => Instruction::new(step::Run { set, low, span }),
            [Effect { step: Step::Keep(step::Keep { slot, max }), .. }] => {
                Instruction::new(step::CopyRun { set, low, span, slot, max })
            }
            _ => return None,
        };
        arms.remove(index);
        Some(Instruction { data: symbols.bitmap(), ..run })
    }

    /// Orders the tests so that the likely arms come first, and one that needs no test comes last.
    fn rank(&self, arm: &Arm) -> u8 {
        let is_blank = arm.symbols == Symbols::BLANKS;
        match &arm.exit {
            _ if is_blank && self.loops(arm) => 7,
            _ if arm.symbols == Symbols::END => 6,
            Exit::Leave(_) if arm.effects.is_empty() => 5,
            _ if is_blank => 4,
            _ if arm.symbols.overlaps(Symbols::LINE_ENDS) => 3,
            _ if arm.ends_checksum() => 2,
            // A value is likelier than a keyword in its place, but a keyword that has begun goes on.
            _ => u8::from((arm.symbols.byte_count() >= BYTES_OF_A_CLASS) != self.branch.marks),
        }
    }
}
