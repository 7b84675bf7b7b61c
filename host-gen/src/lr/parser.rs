//! A grammar's LR parser as a whole: its states, its conflicts, and the verdict on them.

use super::{
    Automaton, Conflict, ConflictKind, Difference, Examples, Explanation, Rivals, build_scanning,
    difference, explain,
};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Algorithm, ConflictPolicy, ExpectedCount, Grammar};
use crate::productions::{self, NonterminalId, Productions, Symbol, Unfolded};

/// More diagnostics would bury the first.
const MOST_DIAGNOSTICS: usize = 20;

/// The states of a grammar under its own algorithm.
#[derive(Clone, Debug)]
pub struct Parser<'g> {
    /// The grammar.
    pub grammar: &'g Grammar,
    /// Its productions, with those hidden rules written out that were in the way.
    pub productions: Productions,
    /// The states.
    pub automaton: Automaton,
    /// What precedence did not settle. [`Self::faults`] says whether that is an error.
    pub conflicts: Vec<Conflict>,
    rivals: Rivals,
}

impl<'g> Parser<'g> {
    /// The parser that takes tokens and keeps every rule.
    pub fn plain(grammar: &'g Grammar) -> Result<Self, Diagnostic> {
        let expand = |unfolded: &Unfolded| productions::plain_with(grammar, unfolded);
        Self::unfolding(grammar, &Rivals::default(), &mut Unfolded::default(), expand)
    }

    /// Builds the parser, and unfolds hidden rules for as long as they may cause its conflicts.
    pub fn unfolding(
        grammar: &'g Grammar,
        rivals: &Rivals,
        unfolded: &mut Unfolded,
        expand: impl Fn(&Unfolded) -> Result<Productions, Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let attempt = |unfolded: &Unfolded| -> Result<Self, Diagnostic> {
            let productions = expand(unfolded)?;
            let (automaton, conflicts) = build_scanning(&productions, grammar.algorithm, rivals)?;
            Ok(Self { grammar, productions, automaton, conflicts, rivals: rivals.clone() })
        };
        let mut best = attempt(unfolded)?;
        let mut has_unfolded = best.unfold(unfolded);
        while has_unfolded && let Ok(next) = attempt(unfolded) {
            has_unfolded = next.unfold(unfolded);
            // Unfolding can blur and multiply a real conflict, so it counts only where it helps.
            if next.conflicts.len() < best.conflicts.len() {
                best = next;
            }
        }
        Ok(best)
    }

    /// The states and tokens at which it could both shift and reduce.
    pub fn shift_reduce(&self) -> usize {
        self.of_kind(ConflictKind::ShiftReduce).count()
    }

    /// The reductions that lose to another, in each state and on each token, as Bison counts.
    pub fn reduce_reduce(&self) -> usize {
        self.of_kind(ConflictKind::ReduceReduce).map(|conflict| conflict.items.len() - 1).sum()
    }

    /// The errors that its conflicts are under the grammar's policy. With none, it can be used.
    pub fn faults(&self) -> Vec<Diagnostic> {
        let ConflictPolicy::Settle { shift_reduce, reduce_reduce } = self.grammar.conflict_policy
        else {
            return self.explanations();
        };
        let counts = [
            ("shift/reduce", shift_reduce, self.shift_reduce()),
            ("reduce/reduce", reduce_reduce, self.reduce_reduce()),
        ];
        let unexpected = counts.into_iter().filter_map(|(kind, expected, found)| {
            let ExpectedCount { count, span } = expected.filter(|it| it.count != found)?;
            Some(Diagnostic::at(span, format!("{kind} conflicts: {found} found, {count} expected")))
        });
        let mut faults: Vec<_> = unexpected.collect();
        if !faults.is_empty() {
            faults.extend(self.explanations());
        }
        faults
    }

    /// Explains the first causes of its conflicts, whether they are errors or not.
    pub fn explanations(&self) -> Vec<Diagnostic> {
        self.explain(MOST_DIAGNOSTICS).into_iter().map(|it| it.diagnostic).collect()
    }

    /// The same in parts, for at most this many causes.
    pub fn explain(&self, most: usize) -> Vec<Explanation> {
        if self.conflicts.is_empty() {
            return Vec::new();
        }
        let stronger: &[_] = match self.grammar.algorithm {
            Algorithm::Lalr => &[Algorithm::Pgm, Algorithm::Ielr],
            Algorithm::Pgm => &[Algorithm::Ielr],
            _ => &[],
        };
        let conflicts_under = |&algorithm: &Algorithm| {
            Some((algorithm, build_scanning(&self.productions, algorithm, &self.rivals).ok()?.1))
        };
        let stronger: Vec<_> = stronger.iter().filter_map(conflicts_under).collect();
        explain::explain(self, &stronger, most)
    }

    /// An input that its algorithm treats otherwise than canonical LR(1) does, if there is one.
    pub fn difference(&self) -> Result<Option<Difference>, Diagnostic> {
        if !matches!(self.grammar.algorithm, Algorithm::Lalr | Algorithm::Pgm) {
            return Ok(None);
        }
        let (exact, _) = super::build(&self.productions, Algorithm::Ielr)?;
        let examples = Examples::of(self.grammar, &self.productions, &exact);
        Ok(difference::find(self.grammar.algorithm, &self.automaton, &examples))
    }

    fn of_kind(&self, kind: ConflictKind) -> impl Iterator<Item = &Conflict> {
        self.conflicts.iter().filter(move |conflict| conflict.kind == kind)
    }

    /// Unfolds the likeliest causes of the conflicts, and says whether there were any: the hidden
    /// rules that they would reduce, or else those that hide a production's precedence, or else
    /// those that are in play in their states.
    fn unfold(&self, unfolded: &mut Unfolded) -> bool {
        let productions = &self.productions;
        let (mut reduced, mut unranked, mut nearby) = (Vec::new(), Vec::new(), Vec::new());
        for Conflict { state, terminal, items, .. } in &self.conflicts {
            let is_ranked = productions.terminals[*terminal].precedence.is_some();
            for item in items.iter().filter(|item| item.next(productions).is_none()) {
                let production = &productions.productions[item.production];
                reduced.push(production.left);
                if is_ranked && production.precedence.is_none() {
                    unranked
                        .extend(production.symbols.iter().rev().map_while(|it| rule(it.symbol)));
                }
            }
            let kernel = self.automaton.states[*state].kernel.iter();
            nearby.extend(kernel.filter_map(|item| rule(item.next(productions)?)));
        }
        [reduced, unranked, nearby]
            .iter()
            .any(|rules| rules.iter().filter(|&&id| unfolded.unfold(productions, id)).count() > 0)
    }
}

fn rule(symbol: Symbol) -> Option<NonterminalId> {
    match symbol {
        Symbol::Nonterminal(id) => Some(id),
        Symbol::Terminal(_) => None,
    }
}
