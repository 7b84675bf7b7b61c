//! Writes one draft. It follows a route to its goal, and chooses all else at random.

mod ahead;
mod count;
mod gap;
mod repeat;
mod token;

use crate::draft::{Claim, Draft};
use crate::goal::{Aim, Edge, Goal};
use crate::language::{Alphabet, Pen};
use crate::plan::{Choice, Kind, NodeId, Plan};
use crate::random::Random;
use ahead::Lookahead;
use count::Region;
use gap::{Gap, Spacing};
use gramlet_gen::grammar::{Checksum, RuleId};
use index_vec::IndexVec;
use std::ops::Range;

/// The most nodes that are written for one draft, with those that are taken back.
pub const MOST_STEPS: u64 = 1 << 19;

/// So many bytes of a token count as one more step.
const BYTES_PER_STEP: u64 = 32;

/// The most nodes that lie within each other, which keeps the host's own stack safe.
const MOST_DEPTH: u32 = 1000;

/// The nodes that are still to be passed on the way to the goal. A node off that way has none.
type Route<'r> = Option<&'r [NodeId]>;

/// What one draft is for.
#[derive(Clone, Copy)]
pub struct Order<'a> {
    pub entry: RuleId,
    pub route: Route<'a>,
    /// Where the node at the route's end is to be in its range.
    pub edge: Option<Edge>,
    /// Whether to meet the pending goals on the way too.
    pub is_greedy: bool,
    /// How many tokens and rules may be written before each choice falls on the shortest way.
    pub fuel: usize,
    pub alphabet: Alphabet,
    /// Whether the terminator stands even after `end`, as it must after an error.
    pub is_flawed: bool,
    pub seed: u64,
}

/// What a capture or a checksum is known by, up to the end of its alternative.
#[derive(Clone)]
enum Named {
    Piece(usize),
    Checksum(Checksum, Range<usize>),
}

struct Writer<'a> {
    plan: &'a Plan<'a>,
    /// The aims at each node that no message has met yet.
    pending: &'a IndexVec<NodeId, Vec<Aim>>,
    order: Order<'a>,
    pen: Pen,
    spacing: Spacing,
    /// An option is left out once in this many times.
    eagerness: u32,
    /// The end that every range is to be at, so that a region is as short or as long as can be.
    extreme: Option<Edge>,
    draft: Draft,
    /// The bytes of the token at hand.
    spelling: Vec<u8>,
    names: Vec<(&'a str, Named)>,
    regions: Vec<Region>,
    gap: Option<Gap>,
    lookahead: Option<Lookahead<'a>>,
    depth: u32,
    steps: u64,
}

/// A draft, unless the choices have led nowhere, and the steps that it took.
pub fn write(
    plan: &Plan<'_>,
    pending: &IndexVec<NodeId, Vec<Aim>>,
    order: Order<'_>,
) -> (Option<Draft>, u64) {
    let mut random = Random::new(order.seed);
    let mut writer = Writer {
        plan,
        pending,
        order,
        spacing: Spacing::choose(plan, order.alphabet, &mut random),
        eagerness: random.pick(&[2, 4, 16]),
        pen: Pen { is_upper_case: random.one_in(2), alphabet: order.alphabet, random },
        extreme: None,
        draft: Draft::new(),
        spelling: Vec::new(),
        names: Vec::new(),
        regions: Vec::new(),
        gap: None,
        lookahead: None,
        depth: 0,
        steps: 0,
    };
    let is_whole = writer.rule(order.entry, order.route).and_then(|()| writer.terminate());
    (is_whole.map(|()| writer.draft), writer.steps)
}

impl<'a> Writer<'a> {
    /// Writes a child of the node that has this route.
    fn child(&mut self, child: NodeId, route: Route<'_>) -> Option<()> {
        self.node(child, onward(route, child))
    }

    fn node(&mut self, id: NodeId, route: Route<'_>) -> Option<()> {
        // A draft that gets so deep has used up its steps, as another would hardly do better.
        self.steps += if self.depth < MOST_DEPTH { 1 } else { MOST_STEPS };
        if self.steps.saturating_add(self.plan.nodes[id].cost) > MOST_STEPS {
            return None;
        }
        let start = self.draft.pieces.len();
        self.claim(id, Aim::Reach);
        self.depth += 1;
        let written = self.contents(id, route);
        self.depth -= 1;
        if route == Some(&[]) {
            self.draft.focus = start..self.draft.pieces.len();
        }
        written
    }

    fn contents(&mut self, id: NodeId, route: Route<'_>) -> Option<()> {
        let (node, start) = (&self.plan.nodes[id], self.draft.pieces.len());
        match &node.kind {
            Kind::Token(leaf) => self.token(id, leaf, route)?,
            Kind::Rule(rule) => self.rule(*rule, onward(route, self.plan.rule(*rule)))?,
            Kind::Alternative(body) => {
                let outer_names = self.names.len();
                self.child(*body, route)?;
                self.names.truncate(outer_names);
                let sequel = self.plan.grammar.alternative(node.alternative).sequel;
                self.draft.sequel = self.draft.sequel.and(sequel);
            }
            Kind::Sequence(items) => {
                for (place, &(is_glued, item)) in items.iter().enumerate() {
                    if place > 0 {
                        self.cross(is_glued);
                    }
                    self.child(item, route)?;
                }
            }
            Kind::Choice(choice) => self.choice(choice, route)?,
            Kind::Repeat(repeat, joint) => {
                let least = if joint.separator.is_some_and(|it| onward(route, it).is_some()) {
                    2
                } else {
                    0
                };
                let items = self.copies(id, repeat, least, route)?;
                self.list(&items, *joint, route)?;
            }
            Kind::Group(members, joint) => self.group(members, *joint, route)?,
            Kind::Region(count, contents) => self.region(count, *contents, route)?,
            Kind::Source(name, item) => {
                self.child(*item, route)?;
                let piece =
                    (start..self.draft.pieces.len()).rfind(|&it| self.draft.value(it).is_some())?;
                self.names.push((name, Named::Piece(piece)));
            }
            Kind::Checksum(name, checksum, item) => {
                self.child(*item, route)?;
                self.names.push((name, Named::Checksum(*checksum, start..self.draft.pieces.len())));
            }
        }
        Some(())
    }

    fn rule(&mut self, rule: RuleId, route: Route<'_>) -> Option<()> {
        let Draft { pieces, rules, claims, .. } = &self.draft;
        let (first_piece, first_rule, first_claim) = (pieces.len(), rules.len(), claims.len());
        self.node(self.plan.rule(rule), route)?;
        let Draft { pieces, rules, claims, .. } = &mut self.draft;
        rules.push((rule, first_piece..pieces.len()));
        for claim in &mut claims[first_claim..] {
            claim.tree.get_or_insert(first_rule..rules.len());
        }
        Some(())
    }

    fn choice(&mut self, choice: &Choice, route: Route<'_>) -> Option<()> {
        if let Some(&[branch, ..]) = route {
            return self.child(branch, route);
        }
        // Few branches may fit what an `ahead` has promised.
        let attempts = if self.lookahead.is_some() { 2 * choice.branches.len() } else { 1 };
        self.retry(attempts, |writer, _| {
            let branch = writer.branch(choice);
            writer.node(branch, None)
        })
    }

    fn branch(&mut self, Choice { branches, cheapest }: &Choice) -> NodeId {
        if !self.has_fuel() {
            return self.pen.random.pick(cheapest);
        }
        let wanted = branches.iter().copied().filter(|&it| self.wants(it, Aim::Reach));
        let wanted = if self.order.is_greedy { Vec::from_iter(wanted) } else { Vec::new() };
        self.pen.random.pick(if wanted.is_empty() { branches } else { &wanted })
    }

    /// Takes back what a failed attempt has written, and makes another.
    fn retry(
        &mut self,
        attempts: usize,
        mut attempt: impl FnMut(&mut Self, usize) -> Option<()>,
    ) -> Option<()> {
        let Draft { pieces, claims, rules, sequel, .. } = &self.draft;
        let lengths = [pieces.len(), claims.len(), rules.len(), self.names.len()];
        let earlier = (*sequel, self.gap, self.lookahead);
        for number in 0..attempts {
            if attempt(self, number).is_some() {
                return Some(());
            }
            self.draft.pieces.truncate(lengths[0]);
            self.draft.claims.truncate(lengths[1]);
            self.draft.rules.truncate(lengths[2]);
            self.names.truncate(lengths[3]);
            (self.draft.sequel, self.gap, self.lookahead) = earlier;
        }
        None
    }

    fn has_fuel(&self) -> bool {
        self.draft.pieces.len() + self.draft.rules.len() + self.depth as usize / 4 < self.order.fuel
            && self.extreme != Some(Edge::Least)
    }

    /// Where in its range a node is to be, if that matters.
    fn edge(&self, id: NodeId, route: Route<'_>) -> Option<Edge> {
        let ordered = self.order.edge.filter(|_| route == Some(&[]));
        let mut ends = [Edge::Least, Edge::Most].into_iter();
        ordered
            .or(self.extreme)
            .or_else(|| ends.find(|&end| self.order.is_greedy && self.wants(id, Aim::End(end))))
    }

    fn wants(&self, node: NodeId, aim: Aim) -> bool {
        self.pending[node].contains(&aim)
            && self.draft.claims.iter().all(|it| it.goal != Goal { node, aim })
    }

    fn claim(&mut self, node: NodeId, aim: Aim) {
        if self.wants(node, aim) {
            self.draft.claims.push(Claim { goal: Goal { node, aim }, tree: None });
        }
    }

    fn named(&self, name: &str) -> Option<Named> {
        self.names.iter().rfind(|(own, _)| *own == name).map(|(_, named)| named.clone())
    }
}

fn onward(route: Route<'_>, child: NodeId) -> Route<'_> {
    route?.strip_prefix(&[child])
}
