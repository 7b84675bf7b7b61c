//! Scans within a region, where every byte is counted and a token ends with the region.

use super::branch::Exit;
use super::point::{Contest, Point};
use super::scan::Position;
use super::{Lowering, Pending, Task};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::Lexeme;
use gramlet::step::{self, Slot};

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

    /// Has recovery first drop the rest of the region in which an error came, as its contents could
    /// pass for messages. Every other way into the program forgets that region.
    pub(super) fn drain_regions(&mut self) {
        let Some(limit) = self.stages.flat.limit else { return };
        // The byte that failed must reach recovery, even if it is a line end.
        self.hold_back(0);
        self.graph.recovery =
            self.graph.recovery.map(|hunt| self.step(step::Drain { limit }, hunt));
        let mut entries = std::mem::take(&mut self.graph.entries);
        let mut start = self.graph.start;
        for way_in in entries.iter_mut().chain(&mut start) {
            *way_in = self.step(step::Set { slot: limit, value: 0 }, *way_in);
            self.graph.idle.push(*way_in);
        }
        (self.graph.entries, self.graph.start) = (entries, start);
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
