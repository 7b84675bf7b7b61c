//! The bounds on the time and memory that states may take.

use super::Item;
use crate::diagnostic::Diagnostic;
use crate::productions::Productions;

/// The most states that a grammar may have.
pub const STATE_LIMIT: usize = 50_000;

/// The most items and reductions that all states may have together. It holds where states are few
/// but very wide.
const ENTRY_LIMIT: usize = 4_000_000;

/// How the error for either limit starts.
const TOO_LARGE: &str = "the grammar needs more than";

/// Whether an error says that the states passed a limit.
pub fn is_too_large(error: &Diagnostic) -> bool {
    error.message().starts_with(TOO_LARGE)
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
        Err(Diagnostic::error(format!("{TOO_LARGE} {excess}"))
            .label(self.productions.productions[item.production].span, "the limit was reached here")
            .help("lower the bounds of repetitions, or use fewer optional items in a row"))
    }
}
