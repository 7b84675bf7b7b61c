//! Lowers the states of a scanner to branches.

use super::branch::{Arm, Branch, Exit};
use super::point::{Contest, Point};
use super::{Lowering, NodeId, Pending, Task, by_line_end};
use crate::diagnostic::Diagnostic;
use crate::flatten::{Edge, Effect};
use crate::grammar::{Checksum, Framing, Lexeme};
use crate::scanner::{RivalId, ScanStateId, Scanner, Symbols};
use gramlet::expected::Context;
use gramlet::step::{self, ONE_BYTE, Step};
use std::collections::HashSet;

/// A state of the scanner at a point, with what the way there has settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub point: Point,
    pub state: ScanStateId,
    /// The first byte showed which token this is, and its reductions have run.
    pub is_decided: bool,
    /// Peeking has shown that a longer match lies ahead.
    pub is_confirmed: bool,
    /// What is looked for here has been found not to lie ahead.
    pub has_looked: bool,
    /// The scanner has passed a match, and an error now belongs to this point after it.
    pub is_past: Option<Point>,
}

impl Position {
    pub fn start(point: Point) -> Self {
        Self {
            point,
            state: Scanner::START,
            is_decided: false,
            is_confirmed: false,
            has_looked: false,
            is_past: None,
        }
    }

    /// The same position, in another state.
    pub fn at(self, state: ScanStateId) -> Self {
        Self { state, is_confirmed: false, has_looked: false, ..self }
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn lower_state(
        &mut self,
        position: Position,
        node: NodeId,
    ) -> Result<NodeId, Diagnostic> {
        let Position { point, state, .. } = position;
        let is_start = state == Scanner::START;
        if is_start {
            self.check_binary(point)?;
            self.check_region(point)?;
            // Line ends and counted data get no ordinary arm, which would check this.
            for edge in &self.configuration(point).edges {
                checksums(&[edge])?;
                self.check_open_end(edge)?;
            }
            if self.counted_edge(point.configuration).is_some() {
                return Ok(self.lower_counted_start(point, node));
            }
        }
        let contest = self.contest(point)?;
        let default = self.fallback(position, &contest)?;
        let mut expected =
            position.is_past.map_or_else(|| contest.expected.clone(), |later| self.expected(later));
        if !is_start {
            let mut edges =
                contest.scanner.states[state].live.iter().filter_map(|it| contest.edges[it.0]);
            let in_header = edges.any(|edge| edge.header.is_some());
            expected =
                self.in_context(expected, if in_header { Context::Header } else { Context::Token });
        }
        let mut branch =
            Branch { node, arms: Vec::new(), default, marks: is_start, expected: Some(expected) };

        let mut moves = contest.scanner.states[state].moves.clone();
        if is_start {
            branch.arms = self.ending_arms(position, &contest, &mut moves, node);
            // A token that is written earlier is tested for earlier.
            let Scanner { states, rivals } = &contest.scanner;
            moves.sort_by_key(|&(_, to)| states[to].live.iter().map(|it| rivals[it.0].span).min());
        } else if !position.is_confirmed
            && self.looker(position)?.is_none()
            && let Some(deferral) = self.deferral(position, &contest)?
        {
            moves.iter_mut().for_each(|(bytes, _)| *bytes = *bytes - deferral.bytes);
            moves.retain(|(bytes, _)| !bytes.is_empty());
            let model = self.node(Task::Scan(position.at(deferral.model)));
            match deferral.is_total {
                true => branch.default = Some(model),
                false => branch.arms.push(Arm::new(deferral.bytes, Exit::Leave(model))),
            }
        }
        let has_run = moves.iter().any(|&(_, target)| target == state);
        let mut whole_tokens = Vec::new();
        for (bytes, target) in moves {
            let mut next = position.at(target);
            if contest.scanner.states[target].winner.is_some() {
                next.is_past = None;
            } else if default.is_some()
                && !position.is_confirmed
                && !contest.scanner.is_committed(target)
            {
                next.is_past = self.dead_end(position, &contest, bytes)?;
                if next.is_past.is_none() {
                    branch.arms.push(self.peek(position, &contest, bytes, target)?);
                    continue;
                }
                // A run cannot mark, so next to one, only these bytes do.
                let marks = !self.stages.flat.needs_starts;
                if has_run && marks {
                    let mut arms = self.arms(position, &contest, bytes, next)?;
                    arms.iter_mut().for_each(|arm| arm.effects.insert(0, step::Mark {}.into()));
                    branch.arms.extend(arms);
                    continue;
                }
                branch.marks |= marks;
            }
            match contest.scanner.states[target].live[..] {
                [(rival, _)]
                    if is_start
                        && self.configuration(point).region.is_none()
                        && contest.edges[rival].is_some_and(|edge| self.reads_whole(edge)) =>
                {
                    match whole_tokens.iter_mut().find(|(other, _)| *other == rival) {
                        Some((_, earlier)) => *earlier = *earlier | bytes,
                        None => whole_tokens.push((rival, bytes)),
                    }
                }
                _ => branch.arms.extend(self.arms(position, &contest, bytes, next)?),
            }
        }
        for (rival, bytes) in whole_tokens {
            let edge = contest.edges[rival].expect("the skip is not read whole");
            checksums(&[edge])?;
            let mut arm = self.whole_token(point, edge, bytes)?;
            if let (Exit::Test(instruction, ..), Some(_)) = (&mut arm.exit, edge.header) {
                instruction.value =
                    instruction.value.take().map(|it| self.in_context(it, Context::Header));
            }
            branch.arms.push(arm);
        }
        if !position.is_confirmed {
            self.look_first(position, &mut branch)?;
        }
        if is_start {
            branch.take_over(self.path_arm(point));
        }
        Ok(self.select(branch))
    }

    /// What happens if no longer match is to be had.
    pub(super) fn fallback(
        &mut self,
        position: Position,
        contest: &Contest<'a>,
    ) -> Result<Option<NodeId>, Diagnostic> {
        if let Some(winner) = contest.scanner.states[position.state].winner {
            if let Some(edge) = contest.edges[winner] {
                self.check_line_end(contest, position.state, edge)?;
                if let Lexeme::Quantity(..) = self.lexeme(edge) {
                    let numeral = self.working_slot(position, contest, winner);
                    let after_word = contest.scanner.states[position.state].after_word;
                    let unit =
                        self.unit_after(position.point.configuration, edge, numeral, after_word);
                    let before = if position.is_decided { &[] } else { &edge.before[..] };
                    return Ok(Some(self.graph.prepend(before, unit)));
                }
            }
            let (effects, point) = self.accept(position, contest, winner)?;
            return Ok(Some(self.proceeding(effects, Pending::Nothing, point)));
        }
        let ends_freely = matches!(self.stages.grammar.framing, Framing::SelfFramed);
        let end = self.configuration(position.point).end.as_ref();
        Ok(end.filter(|_| ends_freely && position.state == Scanner::START).map(|end| {
            self.proceeding(end.effects.clone(), Pending::Nothing, self.start_point(end.next))
        }))
    }

    /// The effects of a rival that has won at this position, and the point that follows it.
    pub(super) fn accept(
        &mut self,
        position: Position,
        contest: &Contest<'a>,
        winner: RivalId,
    ) -> Result<(Vec<Effect>, Point), Diagnostic> {
        let Some(edge) = contest.edges[winner] else {
            return Ok((Vec::new(), self.after_skip(position.point)));
        };
        let mut effects = if position.is_decided { Vec::new() } else { edge.before.clone() };
        // Recovery would look for the terminator from its middle on, and so drop the next message.
        if self.is_terminator(edge) && effects.iter().any(Effect::is_test) {
            return Err(Diagnostic::at(
                edge.span,
                "the terminator starts as another token does, and a limit hangs on which it is",
            )
            .note(format!("after `{}`", self.prefix(position.point)))
            .help("give the alternatives the same limits up to here"));
        }
        effects.extend(self.finish_value(position, contest, winner));
        effects.extend(edge.after.iter().cloned());
        Ok((effects, self.after_token(edge, contest.scanner.states[position.state].after_word)))
    }

    /// The arms for bytes that lead from one position to the next.
    fn arms(
        &mut self,
        from: Position,
        contest: &Contest<'a>,
        bytes: Symbols,
        mut to: Position,
    ) -> Result<Vec<Arm>, Diagnostic> {
        let state = &contest.scanner.states[to.state];
        let edges: Vec<_> =
            state.live.iter().filter_map(|&(rival, _)| contest.edges[rival]).collect();
        let is_first = from.state == Scanner::START;
        let mut effects = Vec::new();
        if is_first {
            effects = checksums(&edges)?;
            if let ([edge], 1) = (&edges[..], state.live.len()) {
                to.is_decided = edge.value.is_some()
                    || edge.stream.is_some()
                    || edge.before.iter().any(Effect::is_test);
                effects.extend(edge.before.iter().filter(|_| to.is_decided).cloned());
            }
        }
        effects.extend(self.feed_readers(to, contest, is_first)?);
        let region = self.configuration(from.point).region;
        effects.extend(region.map(|count| step::Spend { count, amount: ONE_BYTE }.into()));

        let is_binary = edges.iter().any(|edge| self.lexeme(edge).is_binary());
        let mut arms = Vec::new();
        for (symbols, mut pending) in by_line_end(bytes, is_binary) {
            let mut effects = effects.clone();
            let exit = if let (Some(winner), true) = (state.winner, state.moves.is_empty()) {
                let (accepting, point) = self.accept(to, contest, winner)?;
                let (accepting, exit) = self.proceed(accepting, pending, point);
                effects.extend(accepting);
                exit
            } else if let Some(left) = region {
                self.take_within(to, contest, left, pending)?
            } else {
                // A run that would keep this byte anyway can start with it.
                let loops = state
                    .moves
                    .iter()
                    .any(|&(looping, target)| target == to.state && symbols.is_within(looping));
                if loops
                    && to != from
                    && self.looker(to)?.is_none()
                    && matches!(
                        self.feed_readers(to, contest, false)?[..],
                        [Effect { step: Step::Keep(_), .. }]
                    )
                {
                    effects.pop();
                    pending = Pending::Nothing;
                }
                let next = self.node(Task::Scan(to));
                self.take(pending, next)
            };
            arms.push(Arm { symbols, effects, exit });
        }
        Ok(arms)
    }

    /// The arms for `EOL`, whose moves this takes over where it has no rival, and for the end of input.
    fn ending_arms(
        &mut self,
        position: Position,
        contest: &Contest<'a>,
        moves: &mut Vec<(Symbols, ScanStateId)>,
        node: NodeId,
    ) -> Vec<Arm> {
        let mut line_end = None;
        moves.retain(|&(bytes, target)| match contest.scanner.states[target].live[..] {
            [(rival, _)] if contest.scanner.rivals[rival].lexeme == Some(&Lexeme::EndOfLine) => {
                let symbols = line_end.map_or(bytes, |(earlier, _)| earlier | bytes);
                line_end = contest.edges[rival].map(|edge| (symbols, edge));
                false
            }
            _ => true,
        });
        let mut arms = Vec::new();
        if let Some((symbols, edge)) = line_end {
            let point = self.after_token(edge, false);
            let (late, exit) =
                self.proceed([&edge.before[..], &edge.after].concat(), Pending::LineEnd, point);
            // The end of input stands in for a line end only where the message needs one.
            let is_needed = self.configuration(position.point).end.is_none();
            let completes = |&outcome: &_| self.is_delivered(outcome);
            let symbols = if is_needed && self.outcomes(edge.next, false).iter().all(completes) {
                symbols | Symbols::END
            } else {
                symbols
            };
            arms.push(Arm { symbols, effects: [edge.checksums.clone(), late].concat(), exit });
        }

        let is_document = matches!(self.stages.grammar.framing, Framing::Document);
        if self.is_start(position.point) {
            self.graph.idle.push(node);
        }
        if self.is_start(position.point) && !is_document {
            arms.iter_mut().for_each(|arm| arm.symbols = arm.symbols - Symbols::END);
            arms.push(Arm::halt());
        } else if !arms.iter().any(|arm| arm.symbols.has_end())
            && let Some(ending) = self.at_end_of_input(position.point.configuration, true)
        {
            arms.push(Arm::new(Symbols::END, Exit::Leave(ending)));
        }
        arms
    }

    /// The point after the match at this position, if these bytes would be an error there. The
    /// scanner then has nothing to give them back to, and need not peek.
    pub(super) fn dead_end(
        &mut self,
        position: Position,
        contest: &Contest<'a>,
        bytes: Symbols,
    ) -> Result<Option<Point>, Diagnostic> {
        let state = &contest.scanner.states[position.state];
        let Some(winner) = state.winner else { return Ok(None) };
        // Marking the next token's start must not move an error that belongs to this one.
        let is_plain = |edge: &Edge| {
            edge.value.is_none() && edge.before.iter().chain(&edge.after).all(Effect::can_wait)
        };
        if !state.live.iter().filter_map(|&(rival, _)| contest.edges[rival]).all(is_plain) {
            return Ok(None);
        }
        let (_, point) = self.accept(position, contest, winner)?;
        if self.may_end_here(point) || self.following_bytes(point).overlaps(bytes) {
            return Ok(None);
        }
        let mut first = None;
        for outcome in self.outcomes(point.configuration, false) {
            let next = self.moved(point, outcome);
            first.get_or_insert(next);
            if self.contest(next)?.scanner.rivals.iter().any(|it| it.first_bytes.overlaps(bytes)) {
                return Ok(None);
            }
        }
        Ok(first)
    }

    /// An arm that holds bytes back, because they lead from a match to a state with none.
    fn peek(
        &mut self,
        origin: Position,
        contest: &Contest<'a>,
        bytes: Symbols,
        state: ScanStateId,
    ) -> Result<Arm, Diagnostic> {
        let (longer, _) = contest.scanner.states[state].live[0];
        self.refuse_in_region(origin.point, contest.scanner.rivals[longer].span)?;
        let Some(depth) = contest.scanner.overshoot(state, true) else {
            return Err(contest.scanner.unbounded(origin.state, state, self.prefix(origin.point)));
        };
        self.hold_back(depth);
        let next = self.node(Task::Peek(origin, state));
        Ok(Arm::new(bytes, Exit::Leave(self.step(step::Peek {}, next))))
    }

    pub(super) fn lower_peek(
        &mut self,
        origin: Position,
        state: ScanStateId,
        node: NodeId,
    ) -> Result<NodeId, Diagnostic> {
        let contest = self.contest(origin.point)?;
        let confirmed = self.node(Task::Scan(Position { is_confirmed: true, ..origin }));
        let confirm = Exit::Leave(self.step(step::Rewind {}, confirmed));
        let mut arms = Vec::new();
        for &(bytes, target) in &contest.scanner.states[state].moves {
            let is_settled = contest.scanner.states[target].winner.is_some()
                || contest.scanner.is_committed(target);
            arms.push(if is_settled {
                Arm::new(bytes, confirm.clone())
            } else {
                self.peek(origin, &contest, bytes, target)?
            });
        }
        let default =
            self.fallback(origin, &contest)?.map(|fallback| self.step(step::Rewind {}, fallback));
        Ok(self.select(Branch { node, arms, default, marks: false, expected: None }))
    }
}

/// The checksums that start or end before a byte that any of these tokens may start with. A start or
/// an end for a token that loses does no harm, unless another token is inside that checksum.
fn checksums(edges: &[&Edge]) -> Result<Vec<Effect>, Diagnostic> {
    let mut effects = edges.first().map_or_else(Vec::new, |edge| edge.checksums.clone());
    for effect in edges.iter().flat_map(|edge| &edge.checksums) {
        if !effects.contains(effect) {
            let is_end = matches!(effect.step, Step::Close(_) | Step::CloseCrc(_));
            effects.insert(if is_end { 0 } else { effects.len() }, effect.clone());
        }
    }
    let crcs: HashSet<_> = effects.iter().filter(|effect| effect.opens_crc()).collect();
    if crcs.len() > 1 {
        return Err(Diagnostic::at(edges[0].span, "two different CRCs may start here")
            .help("put a token before them that settles the choice"));
    }
    let restarts = |&checksum: &Checksum| match checksum {
        Checksum::Sum(_) => effects.contains(&Effect::open(checksum)),
        Checksum::Crc(_) => !crcs.is_empty(),
    };
    match edges.iter().find(|edge| edge.inside.iter().any(restarts)) {
        Some(edge) => Err(Diagnostic::at(
            edge.span,
            "a checksum may start here, inside another of the same kind",
        )
        .help("use another kind for one of them, or end the first before the second can start")),
        None => Ok(effects),
    }
}
