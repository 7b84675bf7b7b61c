//! Writes the first bytes of a text straight to their places, for as long as its length is known.

use crate::lower::graph::{Graph, Instruction, NodeId};
use gramlet::step::{self, Opcode, Step};
use gramlet::value::length_width;
use index_vec::{IndexVec, index_vec};

impl Graph {
    pub(super) fn fuse_places(&mut self) {
        let reached = self.reached();
        let mut arrivals: IndexVec<NodeId, usize> = index_vec![0; self.nodes.len()];
        for next in reached.iter().flat_map(|&id| self.nodes[id].successors()) {
            arrivals[next] += 1;
        }
        for id in reached {
            let Some(Step::Set(step::Set { slot, value: 0 })) = self.nodes[id].instruction.step
            else {
                continue;
            };
            // The length is known along a way that no other joins.
            let (mut own, mut keep, mut index) = (Some(id), self.nodes[id].next, 0);
            while let Some(node) = own
                && let Some(parts) = keep.and_then(|keep| self.keeping(keep, slot, index))
            {
                let next = parts.last().and_then(|&take| self.nodes[take].next);
                self.nodes[node].instruction = Instruction::new(step::Place { slot, index });
                self.nodes[node].next = next;
                let is_private = |id: &NodeId| arrivals[*id] == 1;
                own = next.filter(|_| parts.iter().all(is_private)).filter(is_private);
                while let Some(test) = own.filter(|&id| self.is_test_of_input(id)) {
                    own = self.nodes[test].next.filter(is_private);
                }
                (keep, index) = (own, index + 1);
            }
        }
    }

    fn is_test_of_input(&self, id: NodeId) -> bool {
        matches!(self.nodes[id].instruction.opcode(), Some(Opcode::Member | Opcode::Range))
    }

    /// The nodes from this one on that keep a byte and take it, if that cannot overflow the buffer in
    /// a slot, which has `index` bytes already.
    fn keeping(&self, id: NodeId, slot: step::Slot, index: u8) -> Option<Vec<NodeId>> {
        let Step::Keep(keep) = self.nodes[id].instruction.step? else { return None };
        let (mut parts, mut last) = (vec![id], self.nodes[id].next?);
        if let Some(Step::Fits(fits)) = self.nodes[last].instruction.step
            && fits.slot == slot
            && u16::from(index) < fits.max
        {
            parts.push(last);
            last = self.nodes[last].next?;
        }
        parts.push(last);
        let has_room = length_width(keep.max) == 1 && u16::from(index) < keep.max;
        let takes = self.nodes[last].instruction.opcode() == Some(Opcode::Take);
        (keep.slot == slot && has_room && takes).then_some(parts)
    }
}
