//! How a parser is built, and what becomes of its conflicts.

use crate::diagnostic::{Span, nearest};
use std::fmt;
use std::str::FromStr;

/// A way to build a parser's states.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Algorithm {
    /// LL(1) over an automaton for each rule.
    Ll1,
    /// LALR(1): one state for each LR(0) core.
    Lalr,
    /// Pager's PGM(1): states merge unless that could make a reduce/reduce conflict.
    Pgm,
    /// IELR(1): states merge unless that changes what the parser does.
    #[default]
    Ielr,
    /// Canonical LR(1): only equal states merge.
    Lr1,
    /// Generalised LL, which takes any grammar and gives all its trees.
    Gll,
    /// Earley's, which does the same.
    Earley,
}

impl Algorithm {
    /// Every algorithm, from the weakest to the strongest.
    pub const ALL: [Self; 7] =
        [Self::Ll1, Self::Lalr, Self::Pgm, Self::Ielr, Self::Lr1, Self::Gll, Self::Earley];

    /// Whether it takes any context-free grammar.
    pub fn is_general(self) -> bool {
        matches!(self, Self::Gll | Self::Earley)
    }

    /// The word that chooses it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ll1 => "ll1",
            Self::Lalr => "lalr",
            Self::Pgm => "pgm",
            Self::Ielr => "ielr",
            Self::Lr1 => "lr1",
            Self::Gll => "gll",
            Self::Earley => "earley",
        }
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Algorithm {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|algorithm| algorithm.name() == name).ok_or_else(|| {
            let names = Self::ALL.map(Self::name);
            let advice = match nearest(name, names) {
                Some(other) => format!("did you mean `{other}`?"),
                None => format!("choose one of {}", names.join(", ")),
            };
            format!("there is no algorithm `{name}`; {advice}")
        })
    }
}

/// What becomes of the conflicts that precedence does not settle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ConflictPolicy {
    /// Each is an error.
    #[default]
    Refuse,
    /// A shift wins, or else the earliest rule. Only a count that was not expected is an error.
    Settle {
        /// `%expect`
        shift_reduce: Option<ExpectedCount>,
        /// `%expect-rr`
        reduce_reduce: Option<ExpectedCount>,
    },
}

/// How many conflicts of one kind a grammar says that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpectedCount {
    /// The number.
    pub count: usize,
    /// Where it says so.
    pub span: Span,
}
