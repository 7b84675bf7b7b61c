//! LR(1) states over plain productions.
//!
//! A state is an LR(0) core with a lookahead set for each item of its kernel. The cores say how
//! lookaheads flow, whatever they are, so LR algorithms differ only in which states of one core
//! they keep apart.

mod actions;
mod choice;
mod collection;
mod cores;
mod derivation;
mod difference;
mod examples;
mod explain;
mod first;
mod limits;
mod lookaheads;
mod merge;
mod order;
mod pairs;
mod parser;
mod rivals;
mod run;
mod shortest;
#[cfg(test)]
mod tests;
mod tree;

use crate::diagnostic::Diagnostic;
use crate::grammar::Algorithm;
use crate::productions::{NonterminalId, ProductionId, Productions, Symbol, TerminalId};
pub use choice::{Ruling, Winner};
use collection::collect;
pub use cores::closure;
pub use difference::{Difference, DifferenceKind};
pub use examples::Examples;
pub use explain::Explanation;
pub use first::FirstSets;
use fixedbitset::FixedBitSet;
use index_vec::IndexVec;
pub use limits::{STATE_LIMIT, is_too_large};
use merge::{Canonical, Ielr, Lalr, Pgm};
pub use parser::Parser;
pub use rivals::Rivals;
use std::collections::{BTreeMap, BTreeSet};
pub use tree::Tree;

index_vec::define_index_type! {
    /// A state of an [`Automaton`].
    pub struct StateId = u32;
}

/// The states of an LR parser.
#[derive(Clone, Debug)]
pub struct Automaton {
    /// Every state.
    pub states: IndexVec<StateId, State>,
    /// The first state of each root.
    pub starts: Vec<StateId>,
    /// Each token and production between which precedence has chosen, in any state.
    pub duels: BTreeSet<(TerminalId, ProductionId)>,
}

/// A production with a dot in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    /// The production.
    pub production: ProductionId,
    /// How many of its symbols lie before the dot.
    pub dot: usize,
}

impl Item {
    /// The item whose dot is last.
    pub fn complete(productions: &Productions, production: ProductionId) -> Self {
        Self { production, dot: productions.productions[production].symbols.len() }
    }

    /// The symbol after the dot, unless the dot is last.
    pub fn next(self, productions: &Productions) -> Option<Symbol> {
        let symbols = &productions.productions[self.production].symbols;
        symbols.get(self.dot).map(|occurrence| occurrence.symbol)
    }
}

/// One state of an LR parser.
#[derive(Clone, Debug, Default)]
pub struct State {
    /// The items that define it, in order. Only a start state's have the dot first.
    pub kernel: Vec<Item>,
    /// The terminals that can follow each of those items.
    pub lookaheads: Vec<FixedBitSet>,
    /// What each token does. Reducing a root accepts.
    pub actions: BTreeMap<TerminalId, Action>,
    /// The tokens that `nonassoc` makes errors here. They have no action, and a default reduction
    /// must not give them one.
    pub errors: BTreeSet<TerminalId>,
    /// The state after each nonterminal.
    pub gotos: BTreeMap<NonterminalId, StateId>,
    /// The conflicts that precedence settled here.
    pub rulings: Vec<Ruling>,
}

impl State {
    /// The state after a symbol.
    pub fn after(&self, symbol: Symbol) -> Option<StateId> {
        match symbol {
            Symbol::Terminal(terminal) => self.actions.get(&terminal)?.target(),
            Symbol::Nonterminal(nonterminal) => self.gotos.get(&nonterminal).copied(),
        }
    }

    /// Its shifts, and then its gotos.
    pub fn transitions(&self) -> impl Iterator<Item = (Symbol, StateId)> {
        let shifts = self.actions.iter();
        let shifts =
            shifts.filter_map(|(&on, action)| Some((Symbol::Terminal(on), action.target()?)));
        shifts.chain(self.gotos.iter().map(|(&on, &target)| (Symbol::Nonterminal(on), target)))
    }
}

/// What a token does in a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// Take the token and go to the state.
    Shift(StateId),
    /// Finish the production and look at the token again.
    Reduce(ProductionId),
}

impl Action {
    fn target(self) -> Option<StateId> {
        match self {
            Self::Shift(target) => Some(target),
            Self::Reduce(_) => None,
        }
    }
}

/// A token that has more than one meaning in a state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    /// The state.
    pub state: StateId,
    /// The token.
    pub terminal: TerminalId,
    /// What competes.
    pub kind: ConflictKind,
    /// The items that could be reduced, and then those that could shift the token.
    pub items: Vec<Item>,
}

/// What competes in a [`Conflict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ConflictKind {
    /// Taking the token, and finishing a production.
    ShiftReduce,
    /// Finishing two productions, or more.
    ReduceReduce,
    /// Two tokens, of which the first is here only because states were merged.
    Scan {
        /// The token that belongs here. It is the other itself, if that competes with `skip`.
        rival: TerminalId,
    },
}

/// The states of a parser that is given its tokens, numbered breadth first, and the conflicts that
/// precedence does not settle.
///
/// In a conflict the state shifts, or else reduces the production that is written first. This fails
/// only past a limit of size. LL(1), GLL and Earley have no states of this kind, and get those of
/// IELR(1), which parse every LL(1) grammar.
pub fn build(
    productions: &Productions,
    algorithm: Algorithm,
) -> Result<(Automaton, Vec<Conflict>), Diagnostic> {
    build_scanning(productions, algorithm, &Rivals::default())
}

/// Like [`build`], for a parser whose states choose the tokens to scan for.
///
/// IELR(1) keeps apart states whose merge would change a scan. Under LALR(1) and PGM(1), such a
/// merge is a conflict.
pub fn build_scanning(
    productions: &Productions,
    algorithm: Algorithm,
    rivals: &Rivals,
) -> Result<(Automaton, Vec<Conflict>), Diagnostic> {
    limits::check_empty_matches(productions)?;
    let cores = cores::cores(productions)?;
    let lalr = || collect(productions, &cores, &Lalr);
    let ielr = || collect(productions, &cores, &Ielr::new(productions, &cores, &lalr()?, rivals)?);
    let collection = match algorithm {
        Algorithm::Lalr => lalr()?,
        Algorithm::Pgm => collect(productions, &cores, &Pgm)?,
        Algorithm::Ielr | Algorithm::Ll1 | Algorithm::Gll | Algorithm::Earley => ielr()?,
        Algorithm::Lr1 => collect(productions, &cores, &Canonical)
            .map_err(|error| error.help("choose `ielr`, which parses alike with fewer states"))?,
    };
    let (automaton, mut conflicts) = actions::tabulate(productions, &cores, &collection)?;
    if matches!(algorithm, Algorithm::Lalr | Algorithm::Pgm) && !rivals.is_empty() {
        let (exact, _) = actions::tabulate(productions, &cores, &ielr()?)?;
        conflicts.extend(pairs::changed_scans(productions, &automaton, &exact, rivals));
    }
    Ok((automaton, conflicts))
}
