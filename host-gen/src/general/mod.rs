//! Tables for the GLL and Earley parsers of [`gramlet::general`], and what a host needs to run them.

mod encode;
mod heap;
mod plain;
mod scanner;
#[cfg(test)]
mod tests;

use crate::automata;
use crate::compile::{Rejected, Statistics};
use crate::grammar::{Algorithm, Framing, Grammar, Token};
use crate::{rust, tokens};
use gramlet::general::Engine;
pub use heap::Heap;
pub use scanner::{Refusal, Scanner};

/// What the automata are made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The rules as they are written, each made minimal.
    Minimal,
    /// The grammar rewritten to BNF, with a chain of states for each production. It shows what the
    /// other saves. Its trees hold the rules that the rewriting adds.
    Bnf,
}

/// A grammar's automata.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// What the parser came to. It has no conflicts.
    pub statistics: Statistics,
    /// The tables.
    pub blob: Vec<u8>,
    /// Their size without names.
    pub table_bytes: usize,
    /// The first use of each token, from number 1 on.
    pub tokens: Vec<Token>,
    pub(crate) entry_names: Vec<String>,
}

impl Compiled {
    /// The Rust module for these tables, which it expects beside it as `NAME.tables`.
    pub fn rust(&self, name: &str) -> String {
        rust::general_module(self, name)
    }
}

/// Makes the tables for one message of any grammar, less its terminator. They run under GLL, unless
/// the grammar asks for Earley's engine.
pub fn compile(grammar: &Grammar, form: Form) -> Result<Compiled, Rejected> {
    tokens::refuse_byte_notation(grammar, "a GLL or Earley parser")?;
    let grammar = &Grammar { framing: Framing::Document, ..grammar.clone() };
    let (automata, rule_names) = match form {
        Form::Bnf => plain::automata(grammar)?,
        Form::Minimal => {
            let automata = automata::build(grammar)?;
            let rules = automata.automata.iter().take(grammar.reachable().len());
            let names = rules.map(|it| grammar.rules[it.rule].name.text.clone()).collect();
            (automata, names)
        }
    };
    let (algorithm, engine) = match grammar.algorithm {
        Algorithm::Earley => (Algorithm::Earley, Engine::Earley),
        _ => (Algorithm::Gll, Engine::Gll),
    };
    let tokens: Vec<_> = automata.tokens.iter().flatten().cloned().collect();
    let names = tokens::names(&tokens, &rule_names);
    let blob = encode::blob(&automata, engine, &names, grammar.entry_span)?;
    let states = automata.states.iter().filter(|it| !automata.roots.contains(&it.automaton));
    Ok(Compiled {
        statistics: Statistics {
            algorithm: algorithm.name(),
            states: states.count(),
            shift_reduce: 0,
            reduce_reduce: 0,
        },
        table_bytes: blob.len() - names.len(),
        blob,
        tokens,
        entry_names: grammar
            .entries
            .iter()
            .map(|&it| grammar.rules[it].name.text.clone())
            .collect(),
    })
}
