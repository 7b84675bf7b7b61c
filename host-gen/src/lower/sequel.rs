//! Lowers the end of a message, and the choice of where the next one starts.

use super::branch::{Arm, Exit};
use super::point::{Contest, Point};
use super::{Instruction, Lowering, Node, Pending, Stages, Target};
use crate::diagnostic::Diagnostic;
use crate::flatten::{ConfigurationId, Edge};
use crate::scanner::{ScanStateId, Symbols};
use gramlet::step;

impl<'a> Lowering<'a> {
    /// Where the message after a complete one starts if it is on the same line, unless that is home.
    fn next_start(&self, done: ConfigurationId) -> Option<ConfigurationId> {
        let flat = self.stages.flat;
        match flat.configurations[done].sequel.next_rule {
            Some(rule) => flat.next_starts.iter().find(|&&(it, _)| it == rule).map(|it| it.1),
            None => flat.path.as_ref().filter(|_| self.is_complete(done)).map(|path| path.start),
        }
    }

    /// Takes the last byte of a complete message, and hands the message over or drops it.
    pub(super) fn conclude(&mut self, done: ConfigurationId, pending: Pending) -> Exit {
        let ends_line = matches!(pending, Pending::Newline | Pending::LineEnd);
        let start = self.next_start(done).filter(|_| !ends_line);
        let next = self.scan(start.map_or(self.home(), |start| self.start_point(start)));
        if !self.is_delivered(done) {
            return self.take(pending, next);
        }
        if start.is_none() {
            return self.deliver(pending);
        }
        if pending == Pending::Nothing {
            self.hold_back(0);
        }
        Exit::Leave(self.step(step::Yield { takes: (pending == Pending::Byte).into() }, next))
    }

    /// At the start of a message that may go on from a path, the arm that sends a letter there.
    pub(super) fn path_arm(&mut self, point: Point) -> Option<Arm> {
        let path = self.stages.flat.path.as_ref().filter(|it| it.start == point.configuration)?;
        let mut targets = vec![Target::Fail, Target::Node(self.scan(self.home()))];
        for bookmark in &path.bookmarks {
            let next = self.scan(self.start_point(bookmark.next));
            targets.push(Target::Node(self.graph.prepend(&bookmark.effects, next)));
        }
        let count = (targets.len() - 1) as u8;
        let instruction = Instruction::new(step::Switch { otherwise: 0, slot: path.slot, count });
        let switch = self.graph.nodes.push(Node { instruction, next: None, targets });
        Some(Arm::new((0..=u8::MAX).filter(u8::is_ascii_alphabetic).collect(), Exit::Leave(switch)))
    }

    /// Refuses a last token that is known to be whole only after its line end has been taken.
    pub(super) fn check_line_end(
        &self,
        contest: &Contest<'a>,
        state: ScanStateId,
        edge: &Edge,
    ) -> Result<(), Diagnostic> {
        let mut moves = contest.scanner.states.iter().flat_map(|it| &it.moves);
        if self.outcomes(edge.next, false).into_iter().any(|it| self.next_start(it).is_some())
            && !self.lexeme(edge).is_binary()
            && moves.any(|&(bytes, target)| target == state && bytes.overlaps(Symbols::LINE_ENDS))
        {
            return Err(unclear_line_end(edge));
        }
        Ok(())
    }

    /// Refuses a line end after which only the next byte shows that a message with `then` is over.
    pub(super) fn check_open_end(&self, edge: &Edge) -> Result<(), Diagnostic> {
        let Stages { flat, lexicon, .. } = self.stages;
        if flat.next_starts.is_empty() && flat.path.is_none() || self.lexeme(edge).is_binary() {
            return Ok(());
        }
        let may_end_line = lexicon.token(edge.terminal).is_some_and(|dfa| {
            let mut moves = dfa.states.iter().flat_map(|state| &state.moves);
            moves.any(|&(bytes, to)| dfa.states[to].accepts && bytes.overlaps(Symbols::LINE_ENDS))
        });
        let outcomes = self.outcomes(edge.next, false).into_iter();
        let ends = outcomes.filter_map(|outcome| flat.configurations[outcome].end.as_ref());
        let mut complete = ends.flat_map(|end| self.outcomes(end.next, false));
        if may_end_line && complete.any(|done| self.next_start(done).is_some()) {
            return Err(unclear_line_end(edge));
        }
        Ok(())
    }
}

fn unclear_line_end(edge: &Edge) -> Diagnostic {
    Diagnostic::at(edge.span, "`then` cannot tell whether this ends a line")
        .note("nor can a header's path, which a line end also forgets")
        .help(r"end the message at the first byte of a line end, as `/[;\r\n]/` does")
}
