//! The bounds on the time and memory that states may take.

use super::Item;
use super::first::settle;
use crate::diagnostic::Diagnostic;
use crate::productions::{Occurrence, Productions, Symbol};
use index_vec::{IndexVec, index_vec};

/// The most states that a grammar may have.
pub const STATE_LIMIT: usize = 50_000;

/// The most items and reductions that all states may have together. It holds where states are few
/// but very wide.
const ENTRY_LIMIT: usize = 4_000_000;

/// The most reductions that it may take to match a rule with no input.
const EMPTY_LIMIT: usize = 10_000;

/// How the error for a limit of states starts.
const TOO_LARGE: &str = "the grammar needs more than";

/// Whether an error says that the states passed a limit.
pub fn is_too_large(error: &Diagnostic) -> bool {
    error.message().starts_with(TOO_LARGE)
}

/// Refuses empty rules that double each other, as one token would then cost reductions without end.
pub(super) fn check_empty_matches(productions: &Productions) -> Result<(), Diagnostic> {
    let mut fewest: IndexVec<_, Option<usize>> = index_vec![None; productions.nonterminals.len()];
    settle(productions, |id| {
        let production = &productions.productions[id];
        let add = |sum: usize, part: &Occurrence| match part.symbol {
            Symbol::Terminal(_) => None,
            Symbol::Nonterminal(id) => Some(sum.saturating_add(fewest[id]?)),
        };
        let Some(reductions) = production.symbols.iter().try_fold(1, add) else { return false };
        let is_fewer = fewest[production.left].is_none_or(|known| reductions < known);
        if is_fewer {
            fewest[production.left] = Some(reductions);
        }
        is_fewer
    });
    let excessive =
        fewest.iter().zip(&productions.nonterminals).filter(|it| *it.0 > Some(EMPTY_LIMIT));
    let Some((_, rule)) = excessive.min_by_key(|it| it.0) else { return Ok(()) };
    let message = format!("`{}` takes more than {EMPTY_LIMIT} rules to match nothing", rule.name);
    Err(Diagnostic::at(rule.span, message).help("use fewer rules in a row that can be empty"))
}

/// What one stage has made so far.
pub(super) struct Budget<'a> {
    productions: &'a Productions,
    states: usize,
    entries: usize,
}

impl<'a> Budget<'a> {
    pub fn new(productions: &'a Productions) -> Self {
        Self { productions, states: 0, entries: 0 }
    }

    /// Counts a state that holds the item.
    pub fn spend(&mut self, item: Item, entries: usize) -> Result<(), Diagnostic> {
        self.states += 1;
        self.spend_entries(item, entries)
    }

    /// Counts further entries of a state that holds the item.
    pub fn spend_entries(&mut self, item: Item, entries: usize) -> Result<(), Diagnostic> {
        self.entries += entries;
        let excess = if self.states > STATE_LIMIT {
            format!("{STATE_LIMIT} states")
        } else if self.entries > ENTRY_LIMIT {
            format!("{ENTRY_LIMIT} table entries")
        } else {
            return Ok(());
        };
        let production = &self.productions.productions[item.production];
        let name = &self.productions.nonterminals[production.left].name;
        Err(Diagnostic::error(format!("{TOO_LARGE} {excess}"))
            .label(production.span, format!("the limit was reached in `{name}`"))
            .help("lower the bounds of repetitions, or use fewer optional items in a row"))
    }
}
