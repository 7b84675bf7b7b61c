//! Joins a lone literal with the write beside it and with the jump after it.
//!
//! Fields that may be empty are mostly made of those three.

use crate::lower::graph::{Graph, Instruction, Node, NodeId, Target};
use gramlet::step::{self, NO_SLOT, Opcode, Step};
use std::collections::BTreeSet;

/// With fewer writes to take in, hops save less than their code costs.
const FEWEST_HOPS: usize = 24;

impl Graph {
    pub(super) fn fuse_hops(&mut self) {
        let reached = self.reached();
        // A bare literal is faster as a part of a keyword, or as the separator after a value.
        let leaders = reached.iter().filter(|&&id| self.write(id).is_none());
        let led: BTreeSet<_> = leaders.filter_map(|&id| self.nodes[id].next).collect();
        let is_free = |id: &NodeId| self.nodes[*id].instruction.step.is_some() || !led.contains(id);
        let lone = reached.iter().copied().filter(is_free).filter(|&id| self.is_lone_literal(id));
        let lone: BTreeSet<_> = lone.collect();

        let next = |id: NodeId| self.nodes[id].next;
        let before_write = |&id: &NodeId| next(id).is_some_and(|next| self.write(next).is_some());
        let (writing, plain): (BTreeSet<_>, BTreeSet<_>) = lone.into_iter().partition(before_write);
        let written = reached.iter().filter(|&&id| self.write(id).is_some());
        let written: Vec<_> =
            written.copied().filter(|&id| next(id).is_some_and(|it| plain.contains(&it))).collect();
        // The few steps of a group run many times for each message.
        let has_group =
            reached.iter().any(|&id| self.nodes[id].instruction.opcode() == Some(Opcode::Flag));
        if writing.len() + written.len() < FEWEST_HOPS && !has_group {
            return;
        }

        // A write that two literals stand around goes with the first, and its node may serve others.
        let mut hops = Vec::new();
        for id in writing {
            let write = self.nodes[id].next.expect("a write follows");
            hops.push((id, self.hop(id, self.write(write), write)));
        }
        for id in plain.into_iter().filter(|&id| self.nodes[id].instruction.step.is_some()) {
            hops.push((id, self.hop(id, None, id)));
        }
        for id in written {
            let literal = self.nodes[id].next.expect("a literal follows");
            let mut hop = self.hop(literal, self.write(id), literal);
            // It writes only if its test holds, so the other way must write too.
            if let Target::Node(other) = hop.targets[0] {
                let write = self.nodes[id].instruction.clone();
                hop.targets[0] = Target::Node(self.add(write, Some(other)));
            }
            hops.push((id, hop));
        }
        for (id, hop) in hops {
            self.nodes[id] = hop;
        }
    }

    fn write(&self, id: NodeId) -> Option<step::Set> {
        match self.nodes[id].instruction.step? {
            Step::Set(set) => Some(set),
            _ => None,
        }
    }

    /// Whether a node takes one literal byte, and no bare one follows. A bare blank marks if it fails.
    fn is_lone_literal(&self, id: NodeId) -> bool {
        let Node { instruction, next: Some(next), .. } = &self.nodes[id] else { return false };
        let is_literal = match instruction.opcode() {
            None => instruction.trailer != b" ",
            Some(opcode) => matches!(opcode, Opcode::Token | Opcode::Fork),
        };
        is_literal && self.nodes[*next].instruction.step.is_some()
    }

    /// The hop that tests as a literal does, and goes on as the node `last` does.
    fn hop(&self, literal: NodeId, write: Option<step::Set>, last: NodeId) -> Node {
        let Node { instruction, targets, .. } = &self.nodes[literal];
        let step::Set { slot, value } = write.unwrap_or(step::Set { slot: NO_SLOT, value: 0 });
        let (otherwise, literal, count) = (0, instruction.trailer[0], 1);
        let step = match instruction.opcode() {
            Some(Opcode::Token) => step::Hop { otherwise, slot, value, literal, count }.into(),
            _ => step::InnerHop { otherwise, slot, value, literal, count }.into(),
        };
        let target = Target::Node(self.nodes[last].next.expect("the message goes on"));
        Node {
            instruction: Instruction {
                step: Some(step),
                trailer: Vec::new(),
                ..instruction.clone()
            },
            next: None,
            targets: vec![targets.first().copied().unwrap_or(Target::Fail), target],
        }
    }
}
