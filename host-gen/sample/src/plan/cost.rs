//! The fewest nodes that it takes to write each node, by which a draft finds its way out.

use super::{Kind, NodeId, Plan};
use index_vec::IndexVec;

impl Plan<'_> {
    pub(super) fn find_costs(&mut self) {
        while self.lower_costs() {}
        let costs: IndexVec<NodeId, u64> = self.nodes.iter().map(|node| node.cost).collect();
        for node in &mut self.nodes {
            if let Kind::Choice(choice) = &mut node.kind {
                let least = choice.branches.iter().map(|&it| costs[it]).min();
                choice
                    .cheapest
                    .extend(choice.branches.iter().filter(|&&it| Some(costs[it]) == least));
            }
        }
    }

    /// Works out each cost from those so far, and says whether any has changed.
    fn lower_costs(&mut self) -> bool {
        let mut has_changed = false;
        for id in self.nodes.indices() {
            let cost = |id: NodeId| self.nodes[id].cost;
            let below = match &self.nodes[id].kind {
                Kind::Rule(rule) => cost(self.rule(*rule)),
                Kind::Choice(choice) => {
                    choice.branches.iter().map(|&it| cost(it)).min().unwrap_or(0)
                }
                Kind::Repeat(repeat, _) => cost(repeat.item).saturating_mul(repeat.least.into()),
                kind => kind.children().into_iter().map(cost).fold(0, u64::saturating_add),
            };
            let cost = below.saturating_add(1);
            has_changed |= std::mem::replace(&mut self.nodes[id].cost, cost) != cost;
        }
        has_changed
    }
}
