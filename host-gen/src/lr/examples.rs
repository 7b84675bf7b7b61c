//! Shortest inputs that lead to states.

use super::shortest::Shortest;
use super::{Automaton, StateId};
use crate::grammar::{Grammar, Lexeme, Skip, Token};
use crate::productions::{Occurrence, Productions, Symbol, TerminalId};
use crate::source::has_scanner;
use index_vec::{IndexVec, index_vec};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A longer example loses its start, as its end says most about the state.
const MOST_TOKENS: usize = 64;

/// Sample inputs for the states of an automaton, as text with unprintable bytes escaped.
#[derive(Debug)]
pub struct Examples<'a> {
    pub(super) productions: &'a Productions,
    pub(super) automaton: &'a Automaton,
    /// What stands between two tokens that `~` does not join.
    gap: Vec<u8>,
    shortest: Shortest<'a>,
    /// The state before each on a shortest way to it. Start states have none.
    previous: IndexVec<StateId, Option<StateId>>,
}

impl<'a> Examples<'a> {
    /// Finds the shortest ways. A sample of the first of `skips` stands between tokens.
    pub fn new(productions: &'a Productions, automaton: &'a Automaton, skips: &[Skip]) -> Self {
        let gap = skips.first().map(|skip| skip.pattern.example()).unwrap_or_default();
        let shortest = Shortest::new(productions);
        let previous = index_vec![None; automaton.states.len()];
        let mut examples = Self { productions, automaton, gap, shortest, previous };
        examples.find_shortest_ways();
        examples
    }

    /// Like [`Self::new`], but spaces part the tokens of a grammar that has no scanner of ours.
    pub fn of(grammar: &Grammar, productions: &'a Productions, automaton: &'a Automaton) -> Self {
        let mut examples = Self::new(productions, automaton, &grammar.skips);
        if !has_scanner(grammar) {
            examples.gap = vec![b' '];
        }
        examples
    }

    /// An input with the fewest tokens that leads to the state.
    pub fn prefix(&self, state: StateId) -> String {
        let states = std::iter::successors(Some(state), |&state| self.previous[state]);
        let mut symbols: Vec<_> = states.filter_map(|state| self.entered_by(state)).collect();
        symbols.reverse();
        self.spell(symbols)
    }

    /// An input with the fewest tokens that the symbols match.
    pub(super) fn spell(&self, symbols: Vec<&'a Occurrence>) -> String {
        let mut pending: Vec<_> = symbols.into_iter().map(|it| (it, it.glued)).collect();
        // The tokens come last first, each with whether it is glued to the one before.
        let mut tokens = Vec::new();
        while tokens.len() < MOST_TOKENS
            && let Some((occurrence, glued)) = pending.pop()
        {
            match occurrence.symbol {
                Symbol::Terminal(terminal) => {
                    let sample = occurrence.token.as_ref().map(Token::example);
                    tokens.push((sample.unwrap_or_else(|| self.sample(terminal)), glued));
                }
                Symbol::Nonterminal(nonterminal) => {
                    let parts = self.shortest.parts(nonterminal).enumerate();
                    pending.extend(
                        parts.map(|(index, part)| (part, part.glued || (index == 0 && glued))),
                    );
                }
            }
        }
        let mut input = Vec::new();
        for (sample, glued) in tokens.iter().rev() {
            if !glued && !input.is_empty() {
                input.extend(&self.gap);
            }
            input.extend(sample);
        }
        let is_cut = pending
            .iter()
            .any(|(occurrence, _)| self.shortest.length(occurrence.symbol) != Some(0));
        format!("{}{}", if is_cut { "…" } else { "" }, printable(&input))
    }

    /// A sample of these tokens.
    pub(super) fn input(&self, tokens: &[TerminalId]) -> String {
        let samples: Vec<_> = tokens.iter().map(|&terminal| self.sample(terminal)).collect();
        printable(&samples.join(&self.gap[..]))
    }

    fn sample(&self, terminal: TerminalId) -> Vec<u8> {
        self.productions.terminals[terminal]
            .lexeme
            .as_ref()
            .map(Lexeme::example)
            .unwrap_or_default()
    }

    /// A use of the symbol that leads into the state.
    fn entered_by(&self, state: StateId) -> Option<&'a Occurrence> {
        let item = self.automaton.states[state].kernel.first()?;
        self.productions.productions[item.production].symbols.get(item.dot.checked_sub(1)?)
    }

    /// Dijkstra's algorithm, from all start states.
    fn find_shortest_ways(&mut self) {
        let mut reached: IndexVec<StateId, bool> = index_vec![false; self.automaton.states.len()];
        let starts = self.automaton.starts.iter();
        let mut frontier: BinaryHeap<_> =
            starts.map(|&start| Reverse((0_u64, start, None))).collect();
        while let Some(Reverse((distance, id, previous))) = frontier.pop() {
            if std::mem::replace(&mut reached[id], true) {
                continue;
            }
            self.previous[id] = previous;
            frontier.extend(self.automaton.states[id].transitions().filter_map(
                |(symbol, target)| {
                    Some(Reverse((
                        distance.saturating_add(self.shortest.length(symbol)?),
                        target,
                        Some(id),
                    )))
                },
            ));
        }
    }
}

fn printable(input: &[u8]) -> String {
    let show = |&byte: &u8| match byte {
        b' '..=b'~' => char::from(byte).to_string(),
        _ => byte.escape_ascii().to_string(),
    };
    input.iter().map(show).collect()
}
