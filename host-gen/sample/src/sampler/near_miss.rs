//! Messages that one flaw keeps from being right.

use super::right::results;
use super::{ATTEMPTS, BRIEF_ATTEMPTS, NearMiss, Sample, Sampler};
use crate::damage::{Nest, damage};
use crate::draft::Draft;
use crate::goal::{Aim, Edge, Flaw, Goal};
use crate::judge::Results;
use crate::plan::{Kind, NodeId};
use crate::writer::Order;
use gramlet::ErrorKind;

impl Sampler<'_> {
    /// How many near misses the stream lacks, as the parser would not give one error for each there.
    pub fn left_out(&self) -> usize {
        self.unfit.len() - self.flaws.iter().filter(|it| self.unfit.contains(it)).count()
    }

    pub(super) fn pursue_flaw(&mut self, node: NodeId, flaw: Flaw) -> Option<Sample> {
        let sample = self
            .persist(BRIEF_ATTEMPTS, |sampler, attempt| sampler.near_miss(node, flaw, attempt))?;
        self.close(Goal { node, aim: Aim::Flaw(flaw) });
        self.flaws.push((node, flaw));
        Some(sample)
    }

    /// Another of the flaws that have been written.
    pub(super) fn any_near_miss(&mut self) -> Option<Sample> {
        self.persist(ATTEMPTS, |sampler, attempt| {
            let &(node, flaw) = sampler.random.among(sampler.flaws.iter())?;
            sampler.near_miss(node, flaw, attempt % BRIEF_ATTEMPTS)
        })
    }

    pub(super) fn find_probe(&mut self) -> Option<Vec<u8>> {
        self.persist(ATTEMPTS, |sampler, attempt| {
            let order = sampler.order(0, attempt);
            let bytes = sampler.write(order)?.render(sampler.plan);
            (sampler.judge.alone(0, &bytes).0 == Results::MESSAGE).then_some(bytes)
        })
    }

    fn near_miss(&mut self, node: NodeId, flaw: Flaw, attempt: usize) -> Option<Sample> {
        let entry = self.random.among(self.entries_for(node).into_iter())?;
        let (draft, description) = self.flawed(entry, node, flaw, attempt)?;
        let bytes = draft.render(self.plan);
        let (Results::ERROR, Some(error)) = self.judge.alone(entry, &bytes) else { return None };
        if !flaw.explains(error) {
            return None;
        }
        if self.is_stream() && !self.judge.admit(&bytes, Results::ERROR, self.probe.as_deref()) {
            self.unfit.insert((node, flaw));
            return None;
        }
        let near_miss = Some(NearMiss { flaw, description, error });
        Some(Sample { bytes, entry, is_dropped: false, is_ambiguous: false, near_miss })
    }

    /// A draft with the flaw, whose twin without it is right.
    fn flawed(
        &mut self,
        entry: usize,
        node: NodeId,
        flaw: Flaw,
        attempt: usize,
    ) -> Option<(Draft, String)> {
        if flaw == Flaw::TooDeep {
            let [_, too_deep] = self.around_depth(entry, attempt)?;
            return Some((too_deep, "it nests one level too deep".to_owned()));
        }
        let (route, order) = (self.route(entry, node, attempt), self.order(entry, attempt));
        let (edge, fuel) = (Aim::Flaw(flaw).edge(), order.fuel >> self.random.below(4));
        let order = Order {
            route: Some(&route),
            edge: edge.map(Edge::end),
            fuel,
            is_flawed: true,
            ..order
        };
        let mut twin = self.write(order)?;
        if !self.is_right(entry, &twin) {
            return None;
        }
        match edge {
            Some(_) => Some((self.write(Order { edge, ..order })?, self.describe(node, flaw))),
            None => damage(&mut twin, self.plan, flaw, &mut self.random).map(|words| (twin, words)),
        }
    }

    fn describe(&self, id: NodeId, flaw: Flaw) -> String {
        let node = &self.plan.nodes[id];
        let rule = &self.plan.grammar.rules[node.alternative.rule].name.text;
        match (&node.kind, flaw) {
            (Kind::Token(leaf), Flaw::BelowRange) => {
                format!("too small for {}", leaf.token.description)
            }
            (Kind::Token(leaf), Flaw::AboveRange) => {
                format!("too large for {}", leaf.token.description)
            }
            (Kind::Token(leaf), _) => format!("too long for {}", leaf.token.description),
            (_, Flaw::TooFew) => format!("an item too few in `{rule}`"),
            _ => format!("an item too many in `{rule}`"),
        }
    }

    fn is_right(&mut self, entry: usize, draft: &Draft) -> bool {
        let (found, _) = self.judge.alone(entry, &draft.render(self.plan));
        found == results(draft) || found == Results::FOREST
    }

    /// A draft that nests as deep as the stack allows, and the same with one more level.
    pub(super) fn around_depth(&mut self, entry: usize, attempt: usize) -> Option<[Draft; 2]> {
        // GLL and Earley have no such stack.
        if self.plan.grammar.algorithm.is_general() {
            return None;
        }
        let (route, order) = (self.winding_route(entry)?, self.order(entry, attempt));
        let (fuel, is_flawed) = (order.fuel / 16, self.options.near_misses);
        let draft = self.write(Order { route: Some(&route), fuel, is_flawed, ..order })?;
        let nest = Nest::find(&draft, &mut self.random).filter(|_| self.is_right(entry, &draft))?;
        let mut is_too_deep = |levels: usize| {
            let bytes = nest.deepen(&draft, levels).render(self.plan);
            self.judge.alone(entry, &bytes).1 == Some(ErrorKind::Depth)
        };
        let depth = usize::from(self.plan.grammar.depth);
        let levels = is_too_deep(depth)
            .then(|| Vec::from_iter(1..depth).partition_point(|&it| !is_too_deep(it)))?;
        Some([levels, levels + 1].map(|it| nest.deepen(&draft, it)))
    }
}
