//! The entry rule of each message. A stream gets to another only by `then`.

use super::{ATTEMPTS, Arrangement, Sample, Sampler};
use crate::draft::Draft;
use crate::plan::{Kind, NodeId};
use crate::writer::Order;
use gramlet_gen::grammar::RuleId;

/// An entry rule that a stream can get to.
#[derive(Clone, Copy)]
struct Stop {
    entry: usize,
    /// The first alternative on a shortest way there, and the rule that it leads to.
    first_step: Option<(NodeId, usize)>,
}

impl Sampler<'_> {
    /// The entry rules that its messages can have, by their places in `messages`.
    pub fn entries(&self) -> Vec<usize> {
        match self.options.arrangement {
            Arrangement::EachEntry => (0..self.routes.len()).collect(),
            // An error undoes `then`.
            Arrangement::Stream if !self.options.near_misses => {
                self.stops(0).iter().map(|it| it.entry).collect()
            }
            _ => vec![0],
        }
    }

    pub(super) fn any_entry(&mut self) -> usize {
        if self.is_free() { self.random.below(self.routes.len()) } else { self.current }
    }

    /// The rules that the next message can have, and that lead to a node.
    pub(super) fn entries_for(&self, node: NodeId) -> Vec<usize> {
        let entries =
            (0..self.routes.len()).filter(|&entry| self.is_free() || entry == self.current);
        entries.filter(|&entry| self.routes[entry].lead_to(self.plan, node)).collect()
    }

    fn is_free(&self) -> bool {
        self.options.arrangement == Arrangement::EachEntry
    }

    pub(super) fn entry_after(&self, draft: &Draft) -> usize {
        let next = draft.sequel.next_rule.filter(|_| !draft.ends_line());
        next.map_or(0, |rule| self.place(rule))
    }

    /// A message that takes the stream nearer to a rule which leads to the node.
    pub(super) fn travel(&mut self, node: NodeId) -> Option<Sample> {
        let entry = self.current;
        let stop =
            self.stops(entry).into_iter().find(|it| self.routes[it.entry].lead_to(self.plan, node));
        let (alternative, next) = stop.and_then(|it| it.first_step).unzip();
        self.persist(ATTEMPTS, |sampler, attempt| {
            let route = alternative.map(|it| sampler.route(entry, it, attempt));
            let order = Order { route: route.as_deref(), ..sampler.order(entry, attempt) };
            let draft = sampler.write(order)?;
            let after = sampler.entry_after(&draft);
            (after == next.unwrap_or(0) && after != entry).then(|| sampler.offer(entry, draft))?
        })
    }

    /// The rules that `then` leads to, nearest first.
    fn stops(&self, from: usize) -> Vec<Stop> {
        let (mut stops, mut visited) = (vec![Stop { entry: from, first_step: None }], 0);
        while let Some(&Stop { entry, first_step }) = stops.get(visited) {
            for (id, node) in self.plan.nodes.iter_enumerated() {
                if let Kind::Alternative(_) = node.kind
                    && let Some(rule) =
                        self.plan.grammar.alternative(node.alternative).sequel.next_rule
                    && self.routes[entry].lead_to(self.plan, id)
                    && let next = self.place(rule)
                    && stops.iter().all(|it| it.entry != next)
                {
                    stops.push(Stop { entry: next, first_step: first_step.or(Some((id, next))) });
                }
            }
            visited += 1;
        }
        stops
    }

    fn place(&self, rule: RuleId) -> usize {
        self.plan
            .grammar
            .entries
            .iter()
            .position(|&it| it == rule)
            .expect("`then` names an entry rule")
    }
}
