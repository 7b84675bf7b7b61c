//! Ways from an entry rule down to a node.

use crate::plan::{Kind, NodeId, Plan};
use crate::random::Random;
use gramlet_gen::grammar::RuleId;
use index_vec::{IndexVec, index_vec};
use std::collections::VecDeque;

pub struct Routes {
    /// How many uses lie between the entry and each rule that it leads to.
    distances: IndexVec<RuleId, Option<u32>>,
    /// The uses of each rule, in those rules.
    uses: IndexVec<RuleId, Vec<NodeId>>,
}

impl Routes {
    pub fn new(plan: &Plan<'_>, entry: RuleId) -> Self {
        let mut within: IndexVec<RuleId, _> = index_vec![Vec::new(); plan.rules.len()];
        for (id, node) in plan.nodes.iter_enumerated() {
            if let Kind::Rule(used) = node.kind {
                within[node.alternative.rule].push((id, used));
            }
        }
        let mut routes = Self {
            distances: index_vec![None; plan.rules.len()],
            uses: index_vec![Vec::new(); plan.rules.len()],
        };
        routes.distances[entry] = Some(0);
        let mut pending = VecDeque::from([(entry, 0)]);
        while let Some((rule, distance)) = pending.pop_front() {
            for &(id, used) in &within[rule] {
                routes.uses[used].push(id);
                if routes.distances[used].is_none() {
                    routes.distances[used] = Some(distance + 1);
                    pending.push_back((used, distance + 1));
                }
            }
        }
        routes
    }

    pub fn lead_to(&self, plan: &Plan<'_>, node: NodeId) -> bool {
        self.distance(plan, node).is_some()
    }

    /// The nodes below the entry's own, down to one that it [leads to](Self::lead_to). The last
    /// `detours` rules on the way are entered from anywhere, and the others by a shortest way.
    pub fn to(
        &self,
        plan: &Plan<'_>,
        mut node: NodeId,
        mut detours: usize,
        random: &mut Random,
    ) -> Vec<NodeId> {
        let mut route = Vec::new();
        loop {
            let distance = self.distance(plan, node);
            let before = plan.nodes[node].parent.or_else(|| {
                let is_detour = detours > 0;
                detours = detours.saturating_sub(1);
                let uses = self.uses[plan.nodes[node].alternative.rule].iter().copied();
                random.among(uses.filter(|&it| is_detour || self.distance(plan, it) < distance))
            });
            let Some(before) = before else {
                route.reverse();
                return route;
            };
            route.push(std::mem::replace(&mut node, before));
        }
    }

    fn distance(&self, plan: &Plan<'_>, node: NodeId) -> Option<u32> {
        self.distances[plan.nodes[node].alternative.rule]
    }
}
