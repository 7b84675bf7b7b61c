//! Works through the goals, and then goes on at random.

mod entries;
mod near_miss;
mod path;
mod right;

use crate::draft::Draft;
use crate::goal::{self, Aim, Flaw, Goal};
use crate::judge::{Judge, Tables};
use crate::language::Alphabet;
use crate::plan::{Kind, NodeId, Plan};
use crate::random::Random;
use crate::route::Routes;
use crate::sample::{Arrangement, Missed, NearMiss, Options, Sample, is_document};
use crate::writer::{self, MOST_STEPS, Order};
use gramlet_gen::compile::Rejected;
use gramlet_gen::diagnostic::Diagnostic;
use gramlet_gen::grammar::Grammar;
use gramlet_gen::source::Input;
use index_vec::{IndexVec, index_vec};
use path::Path;
use std::collections::BTreeSet;

/// How many drafts may fail before a goal of right messages is given up.
const ATTEMPTS: usize = 3000;

/// The same for a goal that few grammars can meet, as a flaw may well leave a message right.
const BRIEF_ATTEMPTS: usize = 100;

/// A grammar with its tables, for any number of samplers.
pub struct Subject<'g> {
    plan: Plan<'g>,
    tables: Tables,
    /// From each entry rule.
    routes: Vec<Routes>,
}

impl<'g> Subject<'g> {
    /// Compiles a grammar. Its messages are the words of their tokens if it takes [`Input::Tokens`].
    pub fn new(grammar: &'g Grammar, input: Input) -> Result<Self, Rejected> {
        let tables = Tables::new(grammar, input)?;
        let plan = Plan::new(grammar, tables.words());
        let mut entries = grammar.entries.iter().map(|&rule| &plan.nodes[plan.rule(rule)]);
        if let Some(entry) = entries.find(|it| it.cost > MOST_STEPS) {
            let fault = Diagnostic::at(
                entry.span,
                "the shortest message of this rule is too long to sample",
            );
            return Err(fault
                .note(format!("the limit is {MOST_STEPS} tokens, rules and groups"))
                .into());
        }
        let routes = grammar.entries.iter().map(|&entry| Routes::new(&plan, entry)).collect();
        Ok(Self { plan, tables, routes })
    }
}

/// Yields the messages that cover a grammar, and then random ones for as long as it finds any.
pub struct Sampler<'s> {
    plan: &'s Plan<'s>,
    routes: &'s [Routes],
    judge: Box<dyn Judge + 's>,
    options: Options,
    random: Random,
    /// The goals that have yet to be tried, last first.
    goals: Vec<Goal>,
    /// The aims at each node that are neither met nor given up.
    pending: IndexVec<NodeId, Vec<Aim>>,
    /// The near misses that have been written.
    flaws: Vec<(NodeId, Flaw)>,
    /// Those of which a draft was right to stand alone, but not in the stream.
    unfit: BTreeSet<(NodeId, Flaw)>,
    given_up: Vec<Goal>,
    /// The steps that the writer has taken for the message at hand.
    steps: u64,
    /// The messages that have made way for the goal at hand.
    spacers: usize,
    /// The rule of the stream's next message, and the header that this may go on from.
    current: usize,
    path: Path<'s>,
    /// A right message, which must be read after each near miss of a stream.
    probe: Option<Vec<u8>>,
}

impl<'s> Sampler<'s> {
    /// A sampler before its first message.
    pub fn new(subject: &'s Subject<'s>, mut options: Options) -> Self {
        let Subject { plan, tables, routes } = subject;
        if is_document(plan.grammar) && options.arrangement == Arrangement::Stream {
            options.arrangement = Arrangement::Apart;
        }
        let mut sampler = Self {
            plan,
            routes,
            judge: tables.judge(plan.grammar),
            options,
            random: Random::new(options.seed),
            goals: goal::goals(plan, options.near_misses),
            pending: index_vec![Vec::new(); plan.nodes.len()],
            flaws: Vec::new(),
            unfit: BTreeSet::new(),
            given_up: Vec::new(),
            steps: 0,
            spacers: 0,
            current: 0,
            path: Path::default(),
            probe: None,
        };
        let entries = sampler.entries();
        sampler.goals.retain(|goal| entries.iter().any(|&it| routes[it].lead_to(plan, goal.node)));
        sampler.goals.reverse();
        sampler.goals.iter().for_each(|goal| sampler.pending[goal.node].push(goal.aim));
        sampler.probe =
            (options.near_misses && sampler.is_stream()).then(|| sampler.find_probe()).flatten();
        sampler
    }

    /// The next of the messages that cover the grammar, until no more is needed.
    pub fn next_needed(&mut self) -> Option<Sample> {
        while let Some(&goal) = self.goals.last() {
            if self.pending[goal.node].contains(&goal.aim) {
                let sample = match goal.aim {
                    Aim::Flaw(flaw) => self.pursue_flaw(goal.node, flaw),
                    _ => self.pursue(goal),
                };
                if sample.is_some() {
                    return sample;
                }
                self.given_up.push(goal);
                self.close(goal);
            }
            self.goals.pop();
            self.spacers = 0;
        }
        None
    }

    /// What the right messages so far were meant to reach, and have not. What lies within a missed
    /// alternative or branch is left out.
    pub fn missed(&self) -> Vec<Missed> {
        let nodes = &self.plan.nodes;
        let lost = BTreeSet::from_iter(
            self.given_up.iter().filter(|it| it.aim == Aim::Reach).map(|it| it.node),
        );
        let is_lost = |node| lost.contains(&node);
        let is_shown = |goal: &&Goal| {
            let mut outer = std::iter::successors(nodes[goal.node].parent, |&it| nodes[it].parent);
            let is_own =
                goal.aim == Aim::Reach || matches!(goal.aim, Aim::End(_)) && !is_lost(goal.node);
            is_own && !outer.any(is_lost)
        };
        let missed = |goal: &Goal| Missed {
            span: nodes[goal.node].span,
            description: goal.describe(self.plan),
        };
        self.given_up.iter().filter(is_shown).map(missed).collect()
    }

    fn is_stream(&self) -> bool {
        self.options.arrangement == Arrangement::Stream
    }

    /// Makes attempts, each with its number, until one works or too much work is done.
    fn persist<T>(
        &mut self,
        attempts: usize,
        mut attempt: impl FnMut(&mut Self, usize) -> Option<T>,
    ) -> Option<T> {
        self.steps = 0;
        (0..attempts)
            .map_while(|number| (self.steps < 2 * MOST_STEPS).then(|| attempt(self, number)))
            .flatten()
            .next()
    }

    /// A way to a node. Later attempts try other places where its rule is used.
    fn route(&mut self, entry: usize, node: NodeId, attempt: usize) -> Vec<NodeId> {
        let detours = self.random.below(1 + (attempt / 4).min(8));
        self.routes[entry].to(self.plan, node, detours, &mut self.random)
    }

    /// A way to a use of a rule, from which a draft may well nest.
    fn winding_route(&mut self, entry: usize) -> Option<Vec<NodeId>> {
        let (plan, routes) = (self.plan, &self.routes[entry]);
        let uses = plan.nodes.indices().filter(|&it| matches!(plan.nodes[it].kind, Kind::Rule(_)));
        let node = self.random.among(uses.filter(|&it| routes.lead_to(plan, it)))?;
        Some(routes.to(plan, node, self.random.below(8), &mut self.random))
    }

    /// An order for any message. Later attempts try other bytes.
    fn order<'r>(&mut self, entry: usize, attempt: usize) -> Order<'r> {
        let alphabet = match attempt {
            0..8 => Alphabet::Printable,
            _ if attempt > ATTEMPTS / 3 && attempt.is_multiple_of(2) => Alphabet::Any,
            _ => [Alphabet::Letters, Alphabet::Printable][attempt / 2 % 2],
        };
        // To judge an ambiguous draft can take time that is cubic in its length.
        let most_fuel = if self.plan.grammar.algorithm.is_general() { 24 } else { 120 };
        Order {
            entry: self.plan.grammar.entries[entry],
            route: None,
            edge: None,
            is_greedy: false,
            fuel: 8 + self.random.below(most_fuel),
            alphabet,
            is_flawed: false,
            seed: self.random.seed(),
        }
    }

    fn write(&mut self, order: Order<'_>) -> Option<Draft> {
        let (draft, steps) = writer::write(self.plan, &self.pending, order);
        self.steps += steps;
        draft
    }

    /// Takes a goal off those that are pending.
    fn close(&mut self, goal: Goal) {
        self.pending[goal.node].retain(|&aim| aim != goal.aim);
    }
}

impl Iterator for Sampler<'_> {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        self.next_needed().or_else(|| match self.options.near_misses {
            true => self.any_near_miss(),
            false => self.any_message(),
        })
    }
}
