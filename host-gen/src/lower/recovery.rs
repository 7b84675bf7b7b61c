//! The parts of a program outside any message: the start of the input, and the hunt after an error.

use super::branch::{Arm, Branch, Exit};
use super::point::{Contest, Point};
use super::{Expected, Lowering, NodeId, Pending, Task, by_line_end};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Framing, Lexeme, Numeral, Reading, Stuffing};
use crate::scanner::{BYTE_ORDER_MARK, RivalId, ScanStateId, Scanner, Symbols};
use gramlet::step::{self, Step};

impl<'a> Lowering<'a> {
    pub(super) fn home(&self) -> Point {
        self.start_point(self.stages.flat.starts[0])
    }

    /// Passes over a UTF-8 byte order mark, unless a message could mean those bytes or is in a frame.
    pub(super) fn start_of_input(&mut self) -> Result<NodeId, Diagnostic> {
        let home = self.scan(self.home());
        if self.stages.grammar.stuffing.is_some() {
            return Ok(home);
        }
        let edges = self.configuration(self.home()).edges.iter();
        let mut rivals = edges.filter(|edge| {
            self.stages.lexicon.first_bytes(edge.terminal).contains(BYTE_ORDER_MARK[0])
        });
        let has_rivals = rivals.clone().next().is_some();
        if !rivals.all(|edge| self.lexeme(edge).is_any_text()) {
            return Ok(home);
        }

        // With rivals, the mark must be whole before any of it is taken.
        let (mut next, mut default) = (home, None);
        if has_rivals {
            self.hold_back(BYTE_ORDER_MARK.len());
            let taken = BYTE_ORDER_MARK.iter().fold(home, |next, _| self.step(step::Take {}, next));
            (next, default) =
                (self.step(step::Rewind {}, taken), Some(self.step(step::Rewind {}, home)));
        }
        let expected = Some(self.expected(self.home()));
        for (index, &byte) in BYTE_ORDER_MARK.iter().enumerate().rev() {
            let exit = if has_rivals {
                Exit::Leave(self.step(step::Peek {}, next))
            } else {
                Exit::Take(next)
            };
            let (arms, default) = (
                vec![Arm::new(Symbols::of(&[byte]), exit)],
                if index == 0 { Some(home) } else { default },
            );
            let node = self.graph.nodes.next_idx();
            next = self.select(Branch {
                node,
                arms,
                default,
                marks: false,
                expected: expected.clone(),
            });
        }
        self.graph.idle.push(next);
        Ok(next)
    }

    /// Drops bytes up to a terminator, or a first token, or the end of a document. It peeks at each
    /// candidate, so that a false start hides no real one that overlaps it.
    pub(super) fn lower_hunt(
        &mut self,
        state: ScanStateId,
        node: NodeId,
    ) -> Result<NodeId, Diagnostic> {
        if let Some(stuffing) = self.stages.grammar.stuffing {
            return Ok(self.stuffing_fault(stuffing, node));
        }
        let framing = &self.stages.grammar.framing;
        let point = match framing {
            Framing::Terminated(_) => self.terminator_point(),
            _ => self.home(),
        };
        let found = self.scan(point);
        let is_document = matches!(framing, Framing::Document);
        if !is_document && self.counted_edge(point.configuration).is_some() {
            return Ok(found);
        }
        let (contest, is_start) = (self.contest(point)?, state == Scanner::START);
        let again = self.node(Task::Hunt(Scanner::START));
        let mut arms = Vec::new();
        for &(bytes, target) in contest.scanner.states[state].moves.iter().filter(|_| !is_document)
        {
            let next = &contest.scanner.states[target];
            let is_token = |rival: RivalId| contest.edges[rival].is_some();
            let depth = contest.scanner.overshoot(target, false);
            arms.push(match (next.winner, depth) {
                _ if !next.live.iter().any(|&(rival, _)| is_token(rival)) => continue,
                (Some(winner), _) if !is_token(winner) && next.moves.is_empty() => continue,
                (Some(winner), _)
                    if contest.scanner.rivals[winner].lexeme == Some(&Lexeme::EndOfLine)
                        && point != self.home() =>
                {
                    Arm::new(bytes, Exit::line_end(self.scan(self.home())))
                }
                (None, Some(depth)) => {
                    self.hold_back(depth);
                    let next = self.node(Task::Hunt(target));
                    Arm::new(bytes, Exit::Leave(self.step(step::Peek {}, next)))
                }
                _ if is_start => {
                    Arm::new(self.passing_bytes(&contest, bytes, target)?, Exit::Leave(found))
                }
                _ => Arm::new(bytes, Exit::Leave(self.step(step::Rewind {}, found))),
            });
        }

        let candidates = contest.scanner.states[Scanner::START].moves.iter();
        let candidates = candidates.fold(Symbols::NONE, |all, &(bytes, _)| all | bytes);
        let mut default = self.step(step::Take {}, again);
        if is_start {
            let line_ends = arms.iter().fold(Symbols::LINE_ENDS, |left, arm| left - arm.symbols);
            arms.extend([Arm::new(line_ends, Exit::line_end(again)), Arm::halt()]);
            if matches!(framing, Framing::SelfFramed) {
                self.graph.idle.push(node);
            }
        } else {
            // The false start may have been a line end, which still counts.
            let newlines = by_line_end(candidates & Symbols::LINE_ENDS, false);
            let arms = newlines
                .map(|(bytes, _)| Arm::new(bytes, self.take(Pending::Newline, again)))
                .collect();
            let drop = self.select(Branch {
                node,
                arms,
                default: Some(default),
                marks: false,
                expected: None,
            });
            default = self.step(step::Rewind {}, drop);
        }
        Ok(self.select(Branch {
            node,
            arms,
            default: Some(default),
            marks: is_start,
            expected: None,
        }))
    }

    /// The runtime drops the rest of a frame by itself. It blames wrong stuffing on the step where
    /// recovery would start, so that one has the words for it.
    fn stuffing_fault(&mut self, stuffing: Stuffing, node: NodeId) -> NodeId {
        let wanted = match stuffing {
            Stuffing::Slip => "0xDC or 0xDD after 0xDB",
            Stuffing::Cobs => "the rest of the COBS block",
        };
        let expected = Some(Expected::of([&wanted.to_owned()], false));
        self.select(Branch { node, arms: vec![Arm::halt()], default: None, marks: false, expected })
    }

    /// Those of a first token's first bytes that do not fail its tests at once. Such a byte would be
    /// found and refused again and again, as an error leaves the byte that failed.
    fn passing_bytes(
        &self,
        contest: &Contest<'a>,
        bytes: Symbols,
        target: ScanStateId,
    ) -> Result<Symbols, Diagnostic> {
        let state = &contest.scanner.states[target];
        let edge = state
            .winner
            .and_then(|winner| contest.edges[winner])
            .filter(|_| state.moves.is_empty());
        let Some(edge) = edge else { return Ok(bytes) };
        if edge.after.iter().any(|effect| matches!(effect.step, Step::Equals(_))) {
            return Err(Diagnostic::at(
                edge.span,
                "a message can start with this, and then it is the checksum of nothing",
            ));
        }
        let passes = |&byte: &u8| match (self.lexeme(edge), &edge.value) {
            (Lexeme::Binary { .. }, Some((Reading::Integer(scalar, range), _))) => {
                range.contains(&if scalar.is_signed() {
                    byte.cast_signed().into()
                } else {
                    byte.into()
                })
            }
            (Lexeme::Number(Numeral::Integer { .. }), Some((Reading::Integer(_, range), _))) => {
                char::from(byte).to_digit(16).is_some_and(|digit| range.contains(&digit.into()))
            }
            (_, Some((Reading::Text(_), _))) => byte.is_ascii(),
            _ => true,
        };
        Ok(bytes.bytes().filter(passes).collect())
    }
}
