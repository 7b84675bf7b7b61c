//! Tables for a parser that is given its tokens, under LL(1) or any LR algorithm.
//!
//! An LR automaton or the LL(1) decisions become one kind of table, which is then compressed into
//! a blob for [`gramlet::tokens`].

mod compress;
mod from_ll;
mod from_lr;
mod table;
#[cfg(test)]
pub(crate) mod tests;
mod top_down;
mod vocabulary;

use crate::actions::{self, Plan, Reduction};
use crate::compile::{Rejected, Statistics, entry_names};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Algorithm, Framing, Grammar, Lexeme, Token};
use crate::inspect::Observer;
use crate::lr::{self, Rivals};
use crate::productions::{self, ProductionId, Unfolded};
use crate::rust;
use crate::script::check_context_free;
use crate::source::Input;
use crate::warnings::precedence::Needed;
use compress::{Packed, Settings};
pub(crate) use compress::{Part, names};
use std::collections::BTreeMap;
use table::{Table, check_size};
pub use vocabulary::Vocabulary;

/// What a parser's steps are wanted for. LR tables bypass the unit rules that nothing needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Only to accept or refuse.
    Verdict,
    /// The concrete tree.
    Tree,
}

/// A grammar's token tables.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// What the parser came to.
    pub statistics: Statistics,
    /// The tables.
    pub blob: Vec<u8>,
    /// Their size without names.
    pub table_bytes: usize,
    /// The size of a generated `Parser`, less the values of its user.
    pub ram_bytes: usize,
    /// What is suspect about its precedence, for [`crate::warnings::gather`].
    pub warnings: Vec<Diagnostic>,
    /// The first use of each token, from number 1 on.
    pub tokens: Vec<Token>,
    /// The bytes of the tables that each part of the parser takes.
    pub(crate) parts: Vec<(Part, f64)>,
}

/// The token tables that go with generated code.
#[derive(Clone, Debug)]
pub struct Module {
    /// The tables.
    pub compiled: Compiled,
    pub(crate) values: Option<(Plan, BTreeMap<ProductionId, Reduction>)>,
    pub(crate) entry_names: Vec<String>,
}

impl Module {
    /// The Rust module for these tables, which it expects beside it as `NAME.tables`.
    pub fn rust(&self, name: &str) -> String {
        rust::token_module(self, name)
    }
}

/// Makes the tables for generated code: those that drive `Actions` if the grammar has labels or
/// captures, and otherwise those of its tree.
///
/// An LL(1) parser merges the alternatives of a rule, so it cannot say which method is due. For
/// `Actions`, an `ll1` grammar is held to LL(1) and then runs on IELR(1) tables.
pub fn module(grammar: &Grammar) -> Result<Module, Rejected> {
    module_observed(grammar, &mut ())
}

pub(crate) fn module_observed(
    grammar: &Grammar,
    observer: &mut dyn Observer,
) -> Result<Module, Rejected> {
    refuse_byte_notation(grammar, "a parser of tokens")?;
    let entry_names = entry_names(grammar);
    let Some(plan) = actions::plan(grammar, Input::Tokens)? else {
        return Ok(Module {
            compiled: compile_observed(grammar, Purpose::Tree, observer)?,
            values: None,
            entry_names,
        });
    };
    let top_down = hold_to_ll1(grammar)?;
    // The plan has written out all that can be, and counts on one production for each way.
    let expand = |_: &Unfolded| productions::plain(&plan.grammar);
    let parser =
        lr::Parser::unfolding(&plan.grammar, &Rivals::default(), &mut Unfolded::default(), expand)?;
    observer.states(&parser);
    let mut table = bottom_up(&parser, grammar.reachable().len())?;
    let reductions = plan.reductions(&parser.productions);
    table.bypass_units(|production| !reductions.contains_key(&production));
    let statistics = top_down.unwrap_or(Statistics::from(&parser));
    let compiled = finish(grammar, table, statistics, &Needed::by(&parser), false);
    Ok(Module { compiled, values: Some((plan, reductions)), entry_names })
}

/// Makes a grammar's token tables, with no regard to its labels and captures.
pub fn compile(grammar: &Grammar, purpose: Purpose) -> Result<Compiled, Rejected> {
    compile_observed(grammar, purpose, &mut ())
}

fn compile_observed(
    grammar: &Grammar,
    purpose: Purpose,
    observer: &mut dyn Observer,
) -> Result<Compiled, Rejected> {
    refuse_byte_notation(grammar, "a parser of tokens")?;
    if grammar.algorithm == Algorithm::Ll1 {
        let (table, statistics) = top_down::build(grammar)?;
        return Ok(finish(grammar, table, statistics, &Needed::default(), true));
    }
    let parser = lr::Parser::plain(grammar)?;
    observer.states(&parser);
    let written = grammar.reachable().len();
    let mut table = bottom_up(&parser, written)?;
    let has_tree = purpose == Purpose::Tree;
    table
        .bypass_units(|it| !has_tree || parser.productions.productions[it].left.index() >= written);
    Ok(finish(grammar, table, Statistics::from(&parser), &Needed::by(&parser), has_tree))
}

/// Refuses the notation that only a parser of bytes obeys.
pub(crate) fn refuse_byte_notation(grammar: &Grammar, obstacle: &str) -> Result<(), Rejected> {
    grammar.refuse_stuffing(obstacle)?;
    grammar.refuse_fallbacks(obstacle)?;
    if let Some(token) = grammar.tokens().find(|it| matches!(it.lexeme, Lexeme::Ahead(_))) {
        return Err(Diagnostic::at(token.span, format!("`ahead` cannot go with {obstacle}")).into());
    }
    Ok(check_context_free(grammar, obstacle)?)
}

/// The statistics of an `ll1` grammar that is to run on LR states, unless it is not LL(1).
pub(crate) fn hold_to_ll1(grammar: &Grammar) -> Result<Option<Statistics>, Rejected> {
    (grammar.algorithm == Algorithm::Ll1).then(|| Ok(top_down::build(grammar)?.1)).transpose()
}

/// The table of an LR parser, if the grammar's policy allows its conflicts.
fn bottom_up(parser: &lr::Parser<'_>, written: usize) -> Result<Table, Rejected> {
    let diagnostics = parser.faults();
    if !diagnostics.is_empty() {
        return Err(Rejected { diagnostics, statistics: Some(parser.into()) });
    }
    let lr::Parser { grammar, productions, automaton, .. } = parser;
    let (states, tokens) = (automaton.states.len(), productions.terminals.len());
    check_size(states, productions.productions.len(), tokens, grammar.entry_span)?;
    Ok(from_lr::table(productions, automaton, written))
}

fn finish(
    grammar: &Grammar,
    mut table: Table,
    statistics: Statistics,
    needed: &Needed,
    has_tree: bool,
) -> Compiled {
    let framing = match (table.terminator, &grammar.framing) {
        (Some(token), _) => gramlet::tokens::Framing::Terminated(token),
        (None, Framing::SelfFramed) => gramlet::tokens::Framing::SelfFramed,
        (None, _) => gramlet::tokens::Framing::Document,
    };
    table.renumber();
    let settings = Settings { has_tree, framing, depth: grammar.depth };
    let Packed { blob, table_bytes, ram_bytes, parts } = compress::compress(&table, &settings);
    let warnings = needed.warnings(grammar);
    Compiled { statistics, blob, table_bytes, ram_bytes, warnings, tokens: table.tokens, parts }
}
