//! What comes between the end of one token and the scan for the next: its effects, any choices that
//! the run-time stack makes, and the end of the message.

use super::branch::Exit;
use super::point::Point;
use super::{Expected, Instruction, Lowering, Node, NodeId, Pending, Target, Task};
use crate::flatten::{Basis, Choice, ConfigurationId, Edge, Effect, Transition};
use crate::grammar::Lexeme;
use crate::productions::END;
use gramlet::step::{self, Step};
use std::collections::BTreeSet;

impl<'a> Lowering<'a> {
    pub(super) fn is_complete(&self, configuration: ConfigurationId) -> bool {
        self.stages.flat.configurations[configuration].is_done()
    }

    /// Whether the message is complete here, and is not dropped.
    pub(super) fn is_delivered(&self, id: ConfigurationId) -> bool {
        self.is_complete(id) && !self.stages.flat.configurations[id].sequel.is_dropped
    }

    /// The configurations that this one comes to once its choices are made, and with `through_data`,
    /// once its counted data is read.
    pub(super) fn outcomes(
        &self,
        configuration: ConfigurationId,
        through_data: bool,
    ) -> Vec<ConfigurationId> {
        let (mut pending, mut seen, mut outcomes) =
            (vec![configuration], BTreeSet::new(), Vec::new());
        while let Some(id) = pending.pop() {
            match (&self.stages.flat.configurations[id].choice, self.counted_edge(id)) {
                _ if !seen.insert(id) => {}
                (Some(choice), _) => {
                    pending.extend(choice.arms.iter().flatten().map(|arm| arm.next))
                }
                (None, Some(edge)) if through_data => pending.push(edge.next),
                (None, _) => outcomes.push(id),
            }
        }
        outcomes
    }

    /// Whether the last byte before this point may be the message's last.
    pub(super) fn may_be_complete(&self, configuration: ConfigurationId) -> bool {
        self.outcomes(configuration, true).into_iter().any(|outcome| self.is_complete(outcome))
    }

    /// Runs the effects that end a token, takes its pending byte, and goes on to a point. Gives the
    /// effects that must come before the exit.
    pub(super) fn proceed(
        &mut self,
        mut effects: Vec<Effect>,
        pending: Pending,
        point: Point,
    ) -> (Vec<Effect>, Exit) {
        // A byte that the stack is sure to refuse may be the terminator, which recovery must see.
        let is_refused = self.outcomes(point.configuration, false).is_empty();
        let exit = if self.is_complete(point.configuration) {
            self.conclude(point.configuration, pending)
        } else if !is_refused && !self.may_be_complete(point.configuration) {
            let mut next = self.scan(point);
            // Effects that wait for the next byte keep a literal in one piece.
            if effects.iter().all(Effect::can_wait) {
                next = self.graph.prepend(&std::mem::take(&mut effects), next);
            }
            self.take(pending, next)
        } else if self.configuration(point).choice.is_some() {
            Exit::Leave(self.node(Task::Choose(point, pending)))
        } else {
            Exit::Leave(self.node(Task::Counted(point, pending)))
        };
        for effect in &mut effects {
            if let Step::Event(step::Event { early, .. }) | Step::Limit(step::Limit { early, .. }) =
                &mut effect.step
            {
                *early = (pending != Pending::Nothing).into();
            }
        }
        (effects, exit)
    }

    /// As [`proceed`](Self::proceed), as one node.
    pub(super) fn proceeding(
        &mut self,
        effects: Vec<Effect>,
        pending: Pending,
        point: Point,
    ) -> NodeId {
        let (effects, exit) = self.proceed(effects, pending, point);
        let exit = exit.into_node(&mut self.graph);
        self.graph.prepend(&effects, exit)
    }

    pub(super) fn deliver(&mut self, pending: Pending) -> Exit {
        Exit::Leave(match pending {
            Pending::LineEnd => return Exit::end_line(),
            Pending::Byte => self.last_step(step::TakeAndDeliver { newline: 0 }),
            Pending::Newline => self.last_step(step::TakeAndDeliver { newline: 1 }),
            Pending::Nothing => {
                self.hold_back(0);
                self.last_step(step::Deliver {})
            }
        })
    }

    pub(super) fn lower_choice(&mut self, point: Point, pending: Pending) -> NodeId {
        self.choose(point.configuration, |lowering, arm| {
            Some(lowering.proceeding(arm.effects.clone(), pending, lowering.moved(point, arm.next)))
        })
    }

    pub(super) fn lower_choice_at_end(
        &mut self,
        configuration: ConfigurationId,
        may_end_line: bool,
    ) -> NodeId {
        self.choose(configuration, |lowering, arm| {
            lowering.ending(&arm.effects, arm.next, may_end_line)
        })
    }

    fn choose(
        &mut self,
        configuration: ConfigurationId,
        mut lower: impl FnMut(&mut Self, &Transition) -> Option<NodeId>,
    ) -> NodeId {
        let choice = self.stages.flat.configurations[configuration].choice.as_ref();
        let Choice { basis, arms, expected } = choice.expect("the configuration has a choice");
        let arms: Vec<_> =
            arms.iter().map(|arm| arm.as_ref().and_then(|arm| lower(self, arm))).collect();
        let (step, next, branches): (Step, _, _) = match (*basis, &arms[..]) {
            (Basis::Nothing, &[Some(only)]) => return only,
            (Basis::Count(count), &[exhausted, other]) => {
                let next =
                    exhausted.unwrap_or_else(|| self.overrun(count, "more than its region holds"));
                (step::Exhausted { otherwise: 0, count }.into(), Some(next), vec![other])
            }
            (Basis::Stack, _) => {
                let pop = step::Pop { otherwise: 0, count: arms.len() as u8 };
                (pop.into(), None, [vec![None], arms].concat())
            }
            // Its one arm cannot end the input.
            _ => (step::InnerRow { otherwise: 0, low: 0, count: 0 }.into(), None, vec![None]),
        };
        let targets =
            branches.into_iter().map(|arm| arm.map_or(Target::Fail, Target::Node)).collect();
        let terminals = &self.stages.productions.terminals;
        let (end, tokens): (Vec<_>, Vec<_>) = expected.iter().copied().partition(|&it| it == END);
        let descriptions = tokens.into_iter().chain(end).map(|it| &terminals[it].description);
        let instruction = Instruction {
            syntax: Some(Expected::of(descriptions, false)),
            ..Instruction::new(step)
        };
        self.graph.nodes.push(Node { instruction, next, targets })
    }

    /// Completes the message if the input can end here. That stands in for the terminator, and for
    /// one `EOL` before it.
    pub(super) fn at_end_of_input(
        &mut self,
        id: ConfigurationId,
        may_end_line: bool,
    ) -> Option<NodeId> {
        let configuration = &self.stages.flat.configurations[id];
        if configuration.is_done() {
            return Some(match self.is_delivered(id) {
                true => self.last_step(step::Deliver {}),
                false => self.scan(self.home()),
            });
        }
        if configuration.choice.is_some() {
            return Some(self.node(Task::ChooseAtEnd(id, may_end_line)));
        }
        if let Some(Transition { effects, next }) = &configuration.end {
            return self.ending(effects, *next, false);
        }
        let terminators = configuration
            .edges
            .iter()
            .filter(|edge| self.is_terminator(edge) && self.may_be_complete(edge.next));
        let line_ends = configuration
            .edges
            .iter()
            .filter(|edge| may_end_line && *self.lexeme(edge) == Lexeme::EndOfLine);
        let edges: Vec<&Edge> =
            terminators.chain(line_ends).filter(|edge| edge.next != id).collect();
        edges.into_iter().find_map(|edge| {
            self.ending(&[&edge.before[..], &edge.after].concat(), edge.next, false)
        })
    }

    fn ending(
        &mut self,
        effects: &[Effect],
        next: ConfigurationId,
        may_end_line: bool,
    ) -> Option<NodeId> {
        let rest = self.at_end_of_input(next, may_end_line)?;
        Some(self.graph.prepend(effects, rest))
    }
}
