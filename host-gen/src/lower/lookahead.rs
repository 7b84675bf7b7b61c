//! Lowers `ahead` and `until`, which peek for a pattern and then give all of it back.

use super::branch::{Arm, Branch, Exit};
use super::scan::Position;
use super::{Lowering, NodeId, Pending, Task};
use crate::diagnostic::Diagnostic;
use crate::flatten::Edge;
use crate::grammar::Lexeme;
use crate::scanner::{Dfa, DfaStateId, RivalId, Scanner, Symbols};
use gramlet::step;
use std::collections::BTreeSet;

impl<'a> Lowering<'a> {
    /// The token that looks ahead at a position, and what it looks for.
    pub(super) fn looker(
        &mut self,
        position: Position,
    ) -> Result<Option<(&'a Edge, &'a Dfa)>, Diagnostic> {
        let (point, lexicon) = (position.point, self.stages.lexicon);
        let edge = if position.state == Scanner::START {
            let mut edges = self.configuration(point).edges.iter().filter(|edge| {
                matches!(self.lexeme(edge), Lexeme::Ahead(_))
                    && !self.first_bytes(edge, point).is_empty()
            });
            let first = edges.next();
            if let Some((first, second)) = first.zip(edges.next()) {
                return Err(Diagnostic::at(second.span, "two different `ahead`s can come next")
                    .label(first.span, "the other")
                    .help("join their patterns, and tell them apart by the tokens that follow"));
            }
            first
        } else {
            self.stopping_text(position)?
        };
        Ok(edge.and_then(|edge| Some((edge, lexicon.lookahead(edge.terminal)?))))
    }

    /// The text with an `until` that has matched at a position, whether or not it wins there.
    fn stopping_text(&mut self, position: Position) -> Result<Option<&'a Edge>, Diagnostic> {
        let (contest, lexicon) = (self.contest(position.point)?, self.stages.lexicon);
        let Scanner { states, rivals } = &contest.scanner;
        let live = &states[position.state].live;
        let mut texts =
            live.iter().filter(|&&(rival, state)| rivals[rival].dfa.states[state].accepts);
        let Some((text, edge, until)) = texts.find_map(|&(rival, _)| {
            let edge = contest.edges[rival]?;
            Some((rival, edge, lexicon.lookahead(edge.terminal)?))
        }) else {
            return Ok(None);
        };
        let is_cut = |&&(rival, state): &&(RivalId, DfaStateId)| {
            let stops_too =
                contest.edges[rival].is_some_and(|it| lexicon.lookahead(it.terminal).is_some());
            rival != text
                && (stops_too
                    || rivals[rival].dfa.next_bytes(state).overlaps(until.next_bytes(Dfa::START)))
        };
        match live.iter().find(is_cut) {
            Some(&(other, _)) => {
                Err(Diagnostic::at(edge.span, "this `until` could also cut another token short")
                    .label(rivals[other].span, "this one, which starts as the text can")
                    .help("put a token before the text that settles the choice"))
            }
            None => Ok(Some(edge)),
        }
    }

    /// Has a branch look ahead before its other arms get the bytes that may start the pattern.
    pub(super) fn look_first(
        &mut self,
        position: Position,
        branch: &mut Branch,
    ) -> Result<(), Diagnostic> {
        let Some((_, dfa)) = self.looker(position)? else { return Ok(()) };
        if position.has_looked {
            branch
                .arms
                .iter_mut()
                .for_each(|arm| arm.symbols = arm.symbols & dfa.next_bytes(Dfa::START));
            return Ok(());
        }
        let mut looking = self.looking_arms(position, Dfa::START)?;
        // The default does as well for what would end the text anyway.
        if position.state != Scanner::START {
            let taken = branch.arms.iter().fold(Symbols::NONE, |all, arm| all | arm.symbols);
            looking.iter_mut().for_each(|arm| arm.symbols = arm.symbols & taken);
        }
        branch.take_over(looking);
        Ok(())
    }

    pub(super) fn lower_look(
        &mut self,
        origin: Position,
        state: DfaStateId,
        node: NodeId,
    ) -> Result<NodeId, Diagnostic> {
        let arms = self.looking_arms(origin, state)?;
        let missed = self.node(Task::Scan(Position { has_looked: true, ..origin }));
        let default = Some(self.step(step::Rewind {}, missed));
        Ok(self.select(Branch { node, arms, default, marks: false, expected: None }))
    }

    fn looking_arms(
        &mut self,
        origin: Position,
        state: DfaStateId,
    ) -> Result<Vec<Arm>, Diagnostic> {
        let (edge, dfa) = self.looker(origin)?.expect("a token looks ahead here");
        let mut found = if origin.state == Scanner::START {
            let effects = [&edge.checksums[..], &edge.before, &edge.after].concat();
            self.proceeding(effects, Pending::Nothing, self.moved(origin.point, edge.next))
        } else {
            let contest = self.contest(origin.point)?;
            self.fallback(origin, &contest)?.expect("the text has matched")
        };
        if state != Dfa::START {
            found = self.step(step::Rewind {}, found);
        }
        let allowed = match (origin.state, state) {
            (Scanner::START, Dfa::START) => self.first_bytes(edge, origin.point),
            _ => Symbols::BYTES,
        };
        let arms = dfa.states[state].moves.iter().map(|&(bytes, target)| {
            if dfa.states[target].accepts {
                // The end of input stands in for a line end.
                let end = if bytes.contains(b'\n') { Symbols::END } else { Symbols::NONE };
                return Arm::new(bytes & allowed | end, Exit::Leave(found));
            }
            self.hold_back(longest(dfa));
            let next = self.node(Task::Look(origin, target));
            Arm::new(bytes & allowed, Exit::Leave(self.step(step::Peek {}, next)))
        });
        Ok(arms.collect())
    }
}

impl Branch {
    /// Gives these arms their symbols, which the others lose.
    pub(super) fn take_over(&mut self, arms: impl IntoIterator<Item = Arm>) {
        for arm in arms {
            self.arms.iter_mut().for_each(|other| other.symbols = other.symbols - arm.symbols);
            self.arms.push(arm);
        }
    }
}

/// The most bytes that go by before the pattern matches.
fn longest(dfa: &Dfa) -> usize {
    let onward = |states: &BTreeSet<DfaStateId>| {
        let targets =
            states.iter().flat_map(|&it| &dfa.states[it].moves).map(|&(_, target)| target);
        Some(targets.filter(|&it| !dfa.states[it].accepts).collect())
            .filter(|it: &BTreeSet<_>| !it.is_empty())
    };
    std::iter::successors(Some([Dfa::START].into()), onward).count() - 1
}
