//! Joins neighbouring steps, so that the machine dispatches less often.

mod hops;
mod places;

use super::graph::{Graph, Instruction, Node, NodeId, Target};
use gramlet::step::{self, MOST_LETTERS, NO_TAG, Opcode, Step};

impl Graph {
    pub(super) fn fuse(&mut self) {
        self.keep_marks_for_counts();
        self.fuse_letters();
        self.fuse_tags();
        self.fuse_line_ends();
        self.fuse_marks();
        self.fuse_places();
        self.fuse_hops();
    }

    /// A `Pair` marks the token after it, which a test of a count must not blame.
    fn keep_marks_for_counts(&mut self) {
        for id in self.nodes.indices() {
            if let Some(Step::Pair(step::Pair { otherwise, slot, form })) =
                self.nodes[id].instruction.step
                && self.tests_a_count(self.nodes[id].next)
            {
                self.nodes[id].instruction.step =
                    Some(step::Digits { otherwise, slot, form }.into());
            }
        }
    }

    /// Whether a list or a region starts before the next branch, and so may fail at the latest mark.
    fn tests_a_count(&self, start: Option<NodeId>) -> bool {
        let ids = std::iter::successors(start, |&id| self.nodes[id].next).take(self.nodes.len());
        ids.map(|id| &self.nodes[id])
            .take_while(|node| node.targets.is_empty())
            .any(|node| matches!(node.instruction.opcode(), Some(Opcode::Spend | Opcode::Limit)))
    }

    /// Turns a choice among single literals that each write their number into one step.
    fn fuse_letters(&mut self) {
        for id in self.nodes.indices() {
            if let Some(letter) = self.as_letter(id) {
                self.nodes[id] = letter;
            }
        }
    }

    fn as_letter(&self, id: NodeId) -> Option<Node> {
        // Each literal with the node after it, and the last test, which says what a miss does.
        let (mut arms, mut last) = (Vec::new(), &self.nodes[id]);
        let literal = |node: &Node| Some((*node.instruction.trailer.first()?, node.next?));
        match last.instruction.opcode()? {
            Opcode::Row => {
                let columns = last.targets[1..].iter().filter(|&&target| target != last.targets[0]);
                for target in columns {
                    let Target::Node(body) = *target else { return None };
                    arms.push(
                        literal(&self.nodes[body])
                            .filter(|_| self.nodes[body].instruction.step.is_none())?,
                    );
                }
            }
            Opcode::Token => {
                arms.push(literal(last)?);
                while let [Target::Node(other)] = last.targets[..]
                    && matches!(self.nodes[other].instruction.opcode(), None | Some(Opcode::Fork))
                    && self.nodes[other].instruction.trailer != b" "
                {
                    last = &self.nodes[other];
                    arms.push(literal(last)?);
                }
            }
            _ => return None,
        }
        let writing = |&(letter, node): &(u8, NodeId)| match self.nodes[node].instruction.step? {
            Step::Set(step::Set { slot, value }) if letter != b' ' => {
                Some((value, letter, (slot, self.nodes[node].next)))
            }
            _ => None,
        };
        let mut arms = arms.iter().map(writing).collect::<Option<Vec<_>>>()?;
        arms.sort();
        arms.dedup();
        let rest @ (slot, next) = arms.first()?.2;
        let is_choice = arms.iter().zip(0..).all(|(arm, index)| arm.0 == index && arm.2 == rest);
        let fits = (2..=MOST_LETTERS).contains(&arms.len());
        (is_choice && fits && !self.tests_a_count(next)).then(|| Node {
            instruction: Instruction {
                step: Some(step::Letter { otherwise: 0, slot, count: arms.len() as u8 }.into()),
                trailer: arms.iter().map(|arm| arm.1).collect(),
                ..last.instruction.clone()
            },
            next,
            targets: vec![last.targets.first().copied().unwrap_or(Target::Fail)],
        })
    }

    /// Lets a line end that alone can follow a message's tag write that tag itself.
    fn fuse_tags(&mut self) {
        for id in self.nodes.indices() {
            if let Node { instruction, next: Some(next), .. } = &self.nodes[id]
                && let Some(Step::Set(step::Set { slot: 0, value: tag })) = instruction.step
                && tag != NO_TAG
                && let Some(Step::EndLine(step::EndLine { tag: NO_TAG, .. })) =
                    self.nodes[*next].instruction.step
                && self.nodes[*next].successors().next().is_none()
            {
                self.nodes[id] = self.nodes[*next].clone();
                self.nodes[id].instruction.step = Some(step::EndLine { otherwise: 0, tag }.into());
            }
        }
    }

    /// Drops the test before a step that ends a line, as that step makes the same test.
    fn fuse_line_ends(&mut self) {
        for id in self.nodes.indices() {
            if let Node { instruction, next: Some(next), .. } = &self.nodes[id]
                && instruction.opcode() == Some(Opcode::AtLineEnd)
                && let end @ Some(Step::EndLine(_)) = self.nodes[*next].instruction.step
            {
                (self.nodes[id].instruction.step, self.nodes[id].next) = (end, None);
            }
        }
    }

    /// Lets a value mark the token after it, if that is then a bare literal.
    fn fuse_marks(&mut self) {
        for id in self.nodes.indices() {
            let Some(next) = self.nodes[id].next else { continue };
            let Node { instruction, next, targets } = self.nodes[next].clone();
            if instruction.opcode() == Some(Opcode::Token)
                && targets == [Target::Fail]
                && self.nodes[id].instruction.step.as_mut().is_some_and(mark_next)
            {
                self.nodes[id].next =
                    Some(self.add(Instruction { step: None, ..instruction }, next));
            }
        }
    }
}

/// Makes a step mark the token after it, if it can.
fn mark_next(step: &mut Step) -> bool {
    match step {
        Step::Decimal(step::Decimal { form, .. })
        | Step::Hexadecimal(step::Hexadecimal { form, .. })
        | Step::Signed(step::Signed { form, .. })
        | Step::Digits(step::Digits { form, .. })
        | Step::HexadecimalDigits(step::HexadecimalDigits { form, .. }) => {
            *form |= step::number_form::MARK_NEXT
        }
        Step::Pair(_) | Step::Letter(_) => {}
        _ => return false,
    }
    true
}
