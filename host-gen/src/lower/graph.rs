//! A program as a graph of instructions, before it has addresses.

use crate::diagnostic::Span;
use crate::flatten::{ConfigurationId, Effect};
use crate::partition;
use crate::productions::TerminalId;
use gramlet::expected::Context;
use gramlet::step::{Opcode, Step};
use index_vec::{IndexVec, index_vec};
use std::rc::Rc;

index_vec::define_index_type! {
    /// A node of a [`Graph`].
    pub struct NodeId = u32;
}

/// What an error says was expected.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Expected {
    /// The tokens, in words.
    pub descriptions: Vec<String>,
    /// Whether a space must come first.
    pub needs_space: bool,
    /// Where in a message that is.
    pub context: Context,
}

impl Expected {
    /// A list of these, each once.
    pub fn of<'a>(
        descriptions: impl IntoIterator<Item = &'a String>,
        needs_space: bool,
    ) -> Rc<Self> {
        let mut seen = std::collections::BTreeSet::new();
        let descriptions =
            descriptions.into_iter().filter(|&it| seen.insert(it)).cloned().collect();
        Rc::new(Self { descriptions, needs_space, context: Context::Other })
    }
}

/// A step with all that goes with it but addresses, or a lone literal byte.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Instruction {
    /// The step.
    pub step: Option<Step>,
    /// What follows the step in the program: a literal byte, or a number's limits.
    pub trailer: Vec<u8>,
    /// The set or the limits that the step has the address of.
    pub data: Vec<u8>,
    /// What a syntax error here says.
    pub syntax: Option<Rc<Expected>>,
    /// What any other error here says.
    pub value: Option<Rc<Expected>>,
}

impl Instruction {
    /// Just a step.
    pub fn new(step: impl Into<Step>) -> Self {
        Self { step: Some(step.into()), ..Self::default() }
    }

    /// What its step does.
    pub fn opcode(&self) -> Option<Opcode> {
        self.step.as_ref().map(Step::opcode)
    }
}

impl From<&Effect> for Instruction {
    fn from(effect: &Effect) -> Self {
        let data = effect.limits.iter().flatten().flat_map(|limit| limit.to_le_bytes()).collect();
        let mut instruction = Self { data, ..Self::new(effect.step) };
        let mut expected = effect.is_test().then(|| Expected::of(&effect.expects, false));
        if let (Some(expected), true) = (&mut expected, effect.is_in_header) {
            Rc::make_mut(expected).context = Context::Header;
        }
        match effect.step {
            Step::Count(_) | Step::Flag(_) | Step::Utf8(_) => instruction.syntax = expected,
            _ => instruction.value = expected,
        }
        instruction
    }
}

/// Where a test goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// To a syntax error.
    Fail,
    /// Past a blank and back to the same test, or else to a syntax error.
    PassBlank,
    /// To a node.
    Node(NodeId),
}

/// An instruction and where it leads. A node with an empty instruction stands for its `next`.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// What it does.
    pub instruction: Instruction,
    /// The node after it, unless it always goes elsewhere.
    pub next: Option<NodeId>,
    /// Its `otherwise`, if it is a test, and then the entries of a row.
    pub targets: Vec<Target>,
}

impl Node {
    /// The nodes that it leads to, `next` first.
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        let targets = self.targets.iter().filter_map(|target| match *target {
            Target::Node(node) => Some(node),
            _ => None,
        });
        self.next.into_iter().chain(targets)
    }
}

/// What a node was made for.
#[derive(Debug)]
pub struct Origin {
    /// The point between two tokens.
    pub configuration: ConfigurationId,
    /// The tokens that may be under way there, and where each is written.
    pub tokens: Vec<(TerminalId, Span)>,
}

/// A program without addresses.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    /// Its nodes. Some may be out of reach.
    pub nodes: IndexVec<NodeId, Node>,
    /// Where the input starts.
    pub start: Option<NodeId>,
    /// Where the machine goes after a message.
    pub home: Option<NodeId>,
    /// Where each entry rule starts.
    pub entries: Vec<NodeId>,
    /// Where the machine goes after an error.
    pub recovery: Option<NodeId>,
    /// Where no message is under way.
    pub idle: Vec<NodeId>,
    /// The class of each byte, if there are fans.
    pub classes: Vec<u8>,
    /// What each node serves. Those that start the input or recover from errors have no origin.
    pub origins: IndexVec<NodeId, Vec<Rc<Origin>>>,
}

impl Graph {
    /// Adds an instruction that leads on to `next`, or ends a message if there is none.
    pub fn add(&mut self, instruction: Instruction, next: Option<NodeId>) -> NodeId {
        self.nodes.push(Node { instruction, next, targets: Vec::new() })
    }

    /// Adds a test.
    pub fn add_test(
        &mut self,
        instruction: Instruction,
        next: Option<NodeId>,
        otherwise: Target,
    ) -> NodeId {
        self.nodes.push(Node { instruction, next, targets: vec![otherwise] })
    }

    /// Gives an origin to the nodes that were added since the last call.
    pub(super) fn claim(&mut self, origin: Option<Origin>) {
        self.origins.resize(self.nodes.len(), Vec::from_iter(origin.map(Rc::new)));
    }

    /// Puts effects before a node.
    pub fn prepend(&mut self, effects: &[Effect], next: NodeId) -> NodeId {
        effects.iter().rfold(next, |next, effect| self.add(effect.into(), Some(next)))
    }

    /// The nodes that a run can start at.
    fn roots(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.home
            .into_iter()
            .chain(self.entries.iter().copied())
            .chain(self.recovery)
            .chain(self.start)
    }

    /// The nodes that a run can get to, depth first.
    pub fn reached(&self) -> Vec<NodeId> {
        let (mut reached, mut is_reached) = (Vec::new(), index_vec![false; self.nodes.len()]);
        let mut pending: Vec<_> = self.roots().rev().collect();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_reached[node], true) {
                reached.push(node);
                pending.extend(self.nodes[node].successors().rev());
            }
        }
        reached
    }

    /// Drops the nodes that do nothing, fuses neighbours, and merges the nodes that behave alike.
    pub fn simplify(&mut self) {
        let forward = |mut id: NodeId| {
            while let Node { instruction, next: Some(next), .. } = &self.nodes[id]
                && *instruction == Instruction::default()
            {
                id = *next;
            }
            id
        };
        let forwarded = self.nodes.indices().map(forward).collect();
        self.redirect(&forwarded);
        // Some neighbours show only once others are merged, and fusing makes more nodes alike.
        self.merge_alike();
        self.fuse();
        self.merge_alike();
        self.link_targets();
    }

    /// Some steps hold the address of the node after them, and so need no jump.
    fn link_targets(&mut self) {
        for node in &mut self.nodes {
            if matches!(node.instruction.opcode(), Some(Opcode::Event | Opcode::Push)) {
                node.targets.extend(node.next.take().map(Target::Node));
            }
        }
    }

    fn merge_alike(&mut self) {
        let successors = |node: &Node| node.successors().map(NodeId::index).collect();
        let successors: Vec<_> = self.nodes.iter().map(successors).collect();
        let labels = self.nodes.iter().map(|node| {
            let exits = node.targets.iter().map(std::mem::discriminant);
            (&node.instruction, node.next.is_some(), exits.collect::<Vec<_>>())
        });
        let merged: IndexVec<NodeId, _> =
            partition::representatives(labels, &successors).into_iter().map(NodeId::new).collect();
        self.claim(None);
        for id in self.reached() {
            let origins = std::mem::take(&mut self.origins[id]);
            self.origins[merged[id]].extend(origins);
        }
        self.redirect(&merged);
    }

    fn redirect(&mut self, replacements: &IndexVec<NodeId, NodeId>) {
        let links = self.nodes.iter_mut().flat_map(|node| {
            let targets = node.targets.iter_mut().filter_map(|target| match target {
                Target::Node(node) => Some(node),
                _ => None,
            });
            targets.chain(&mut node.next)
        });
        let roots = self
            .entries
            .iter_mut()
            .chain(&mut self.home)
            .chain(&mut self.idle)
            .chain(&mut self.start)
            .chain(&mut self.recovery);
        links.chain(roots).for_each(|link| *link = replacements[*link]);
    }
}
