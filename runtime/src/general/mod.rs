//! Parses with any context-free grammar, straight on the automata of its rules.
//!
//! A [`Parser`] takes tokens one by one, and gives the [`Forest`] of all their trees. [`Paths`]
//! searches a graph. Both work in an [`Arena`] of the caller's, and give an error when that is full.

mod arena;
mod chart;
mod count;
mod forest;
mod node;
mod parser;
mod paths;
mod precedence;
mod record;
pub mod tables;
mod tree;

pub use arena::Arena;
pub use chart::Work;
pub use forest::{Forest, Trees};
pub use node::{Child, Node, Way};
pub use parser::Parser;
pub use paths::{Edge, Pair, Paths};
pub use tables::Tables;
pub use tree::{Event, Symbol, Visit};

use core::fmt;

/// How a parser finds who waits for a rule that has matched. The forest is the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Engine {
    /// Generalised LL: by the edges of a graph-structured stack.
    Gll,
    /// Earley's: by searching the set of items where the rule began.
    Earley,
}

/// Why there is no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Error {
    /// No parse can take the token, or can end here.
    Syntax,
    /// The arena is full.
    Memory,
    /// One tree was wanted, and there are several.
    Ambiguous,
    /// The values of a tree need more than the grammar's `depth`.
    Depth,
    /// The tokens or the tree that a value was to be made from are not the forest's.
    Mismatch,
    /// The edges of a graph are not in order.
    Unsorted,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Syntax => "the grammar does not allow this",
            Self::Memory => "the input needs more memory than the arena has",
            Self::Ambiguous => "the input can be read in several ways",
            Self::Depth => "the input is nested too deeply",
            Self::Mismatch => "the forest has no such tree of these tokens",
            Self::Unsorted => "the edges are not sorted",
        })
    }
}

impl core::error::Error for Error {}
