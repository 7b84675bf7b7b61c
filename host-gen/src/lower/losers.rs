//! Hands each contest to the search for tokens that cannot win, with what may follow each token.

use super::Lowering;
use crate::diagnostic::Diagnostic;
use crate::flatten::Edge;
use crate::scanner::{Dfa, Symbols};
use crate::warnings::scanning::{Followers, Tally};
use std::collections::BTreeMap;

impl Lowering<'_> {
    /// The warnings about the scanners of a finished program.
    pub(super) fn warnings(&self) -> Vec<Diagnostic> {
        let mut tally = Tally::default();
        for contest in BTreeMap::from_iter(&self.contests).into_values() {
            tally.add(contest, |edge, ends_in_word| self.followers(edge, ends_in_word));
        }
        tally.warnings(self.stages.grammar)
    }

    fn followers(&self, edge: &Edge, ends_in_word: bool) -> Followers {
        let point = self.after_token(edge, ends_in_word);
        let (mut symbols, mut terminator) = (self.following_bytes(point), Symbols::NONE);
        for outcome in self.outcomes(point.configuration, false) {
            let point = self.moved(point, outcome);
            let configuration = self.configuration(point);
            if let Some(skip) =
                self.stages.lexicon.skip.as_ref().filter(|_| self.allows_skip(point))
            {
                symbols = symbols | skip.next_bytes(Dfa::START);
            }
            if configuration.end.is_some() || self.is_complete(outcome) {
                symbols = symbols | Symbols::END;
            }
            if let Some(edge) = configuration.edges.iter().find(|it| self.is_terminator(it)) {
                terminator = self.stages.lexicon.first_bytes(edge.terminal);
            }
        }
        Followers { symbols, terminator }
    }
}
