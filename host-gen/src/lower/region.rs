//! Scans within a region, where every byte is counted and a token ends with the region.

use super::branch::Exit;
use super::point::{Contest, Point};
use super::scan::Position;
use super::{Lowering, Pending, Task};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::Lexeme;
use gramlet::step::Slot;

impl<'a> Lowering<'a> {
    /// Takes a byte that leads to a position, unless it is the last that the region has `left`.
    pub(super) fn take_within(
        &mut self,
        to: Position,
        contest: &Contest<'a>,
        left: Slot,
        pending: Pending,
    ) -> Result<Exit, Diagnostic> {
        let ended = match contest.scanner.states[to.state].winner {
            Some(winner) => {
                let (effects, point) = self.accept(to, contest, winner)?;
                self.proceeding(effects, pending, point)
            }
            None => self.overrun(left, "a token that fits its region"),
        };
        let next = self.node(Task::Scan(to));
        let onward = self.take(pending, next).into_node(&mut self.graph);
        Ok(Exit::Leave(self.if_exhausted(left, ended, onward)))
    }

    /// Refuses the tokens at a point whose bytes a region could not count.
    pub(super) fn check_region(&self, point: Point) -> Result<(), Diagnostic> {
        self.configuration(point).edges.iter().try_for_each(|edge| {
            let looks_on = matches!(self.lexeme(edge), Lexeme::EndOfLine | Lexeme::Quantity(..))
                || self.stages.lexicon.lookahead(edge.terminal).is_some();
            if looks_on { self.refuse_in_region(point, edge.span) } else { Ok(()) }
        })
    }

    pub(super) fn refuse_in_region(&self, point: Point, span: Span) -> Result<(), Diagnostic> {
        self.configuration(point).region.map_or(Ok(()), |_| {
            Err(Diagnostic::at(span, "this cannot stand in `within`, as it looks past its own end")
                .note("so do `EOL`, `ahead`, `until`, units, and a token that may give bytes back"))
        })
    }
}
