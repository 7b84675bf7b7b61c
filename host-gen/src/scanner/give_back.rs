//! What the scanner may have to give back when it reads past one match in hope of a longer one.

use super::{RivalId, ScanStateId, Scanner, Symbols};
use crate::diagnostic::Diagnostic;
use crate::grammar::Lexeme;
use std::collections::BTreeSet;

/// The most bytes that a parser holds back.
pub const GIVE_BACK_LIMIT: usize = 16;

/// A pattern that can go on with this many different bytes holds text, and not a name.
const BYTES_OF_TEXT: u32 = 90;

impl Scanner<'_> {
    /// The states, after one byte more, in which nothing matches.
    fn unmatched_after(&self, state: ScanStateId) -> impl Iterator<Item = ScanStateId> {
        let targets = self.states[state].moves.iter().map(|&(_, target)| target);
        targets.filter(|&target| self.states[target].winner.is_none())
    }

    /// The most bytes, counting the one that led to this state, that go by with no match. Where
    /// `commits`, a comment or a string ends the count. `None` is above the limit.
    pub fn overshoot(&self, state: ScanStateId, commits: bool) -> Option<usize> {
        let mut frontier = BTreeSet::from([state]);
        for depth in 0..=GIVE_BACK_LIMIT {
            frontier.retain(|&state| !(commits && self.is_committed(state)));
            if frontier.is_empty() {
                return Some(depth);
            }
            frontier = frontier.iter().flat_map(|&state| self.unmatched_after(state)).collect();
        }
        None
    }

    /// Whether the state is inside a comment or a string with no bound, from which the scanner never
    /// goes back.
    pub fn is_committed(&self, state: ScanStateId) -> bool {
        self.states[state].live.iter().all(|&(rival, _)| self.is_delimited(rival))
            && self.overshoot(state, false).is_none()
    }

    fn is_delimited(&self, rival: RivalId) -> bool {
        let rival = &self.rivals[rival];
        match rival.lexeme {
            None | Some(Lexeme::Quoted { .. }) => true,
            Some(Lexeme::Pattern(_) | Lexeme::Text(..) | Lexeme::Stream(_)) => {
                let holds_text = |state| rival.dfa.next_bytes(state).byte_count() >= BYTES_OF_TEXT;
                !rival.first_bytes.overlaps(Symbols::word())
                    && rival.dfa.states.indices().any(holds_text)
            }
            Some(_) => false,
        }
    }

    /// Explains that going from `from` to `state` can overshoot without bound.
    pub fn unbounded(&self, from: ScanStateId, state: ScanStateId, prefix: String) -> Diagnostic {
        let longer = self.states[state].live[0].0;
        let rivals = [self.states[from].winner.unwrap_or(longer), longer];
        let message =
            format!("the scanner may have to give back more than {GIVE_BACK_LIMIT} bytes");
        self.conflict(&message, rivals, state, prefix)
            .note("from there, the longer token can go on and on, and still fail")
            .help("split the longer token, so that its start is a token of its own")
    }
}
