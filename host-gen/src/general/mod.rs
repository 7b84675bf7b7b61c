//! Tables for the GLL and Earley parsers of [`gramlet::general`], and what a host needs to run them.

mod encode;
mod heap;
mod marks;
mod plain;
mod scanner;
mod states;
#[cfg(test)]
mod tests;

use crate::actions::{self, Plan};
use crate::automata::{self, Automata, AutomatonId, Symbol};
use crate::compile::{Rejected, Statistics, entry_names};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Algorithm, Framing, Grammar, RuleId, Token};
use crate::source::Input;
use crate::{rust, tokens};
use gramlet::general::Engine;
pub use heap::Heap;
use index_vec::IndexVec;
pub use marks::{Mark, MarkId};
pub use scanner::{Refusal, Scanner};
use states::{MOST_LEVELS, States};

/// What the automata are made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// The rules as they are written, each made minimal. Labels and captures play no part.
    Minimal,
    /// The grammar rewritten to BNF, with a chain of states for each production. It shows what the
    /// other saves. Its trees hold the rules that the rewriting adds.
    Bnf,
    /// Minimal, with the marks that `Actions` need.
    Actions,
    /// Minimal, with marks for the readers of text.
    Readers,
    /// The same, with those for the values that are read.
    ReadValues,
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
    /// The part of those that each reachable rule takes, in their order.
    pub(crate) rule_bytes: Vec<usize>,
    /// The values, if the form has any and the grammar has labels or captures.
    pub plan: Option<Plan>,
    /// What the marks in its trees mean.
    pub marks: IndexVec<MarkId, Mark>,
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
pub fn compile(written: &Grammar, form: Form) -> Result<Compiled, Rejected> {
    tokens::refuse_byte_notation(written, "a GLL or Earley parser")?;
    if written.levels.len() > MOST_LEVELS {
        let message = format!("a GLL or Earley parser has at most {MOST_LEVELS} precedence levels");
        return Err(Diagnostic::at(written.entry_span, message).into());
    }
    let input = match form {
        Form::Readers | Form::ReadValues => Input::Bytes,
        Form::Minimal | Form::Bnf | Form::Actions => Input::Tokens,
    };
    let plan = match form {
        Form::Actions | Form::ReadValues => actions::plan(written, input)?,
        Form::Minimal | Form::Bnf | Form::Readers => None,
    };
    let grammar = plan.as_ref().map_or(written, |plan| &plan.grammar);
    let grammar = &mut Grammar { framing: Framing::Document, ..grammar.clone() };
    let name = |rule: RuleId| written.rules[rule].name.text.clone();
    let (marks, (automata, rule_names)) = match form {
        Form::Bnf => (IndexVec::new(), plain::automata(grammar)?),
        _ => {
            let names = written.reachable().into_iter().map(name).collect();
            (marks::add(grammar, plan.as_ref(), input), (automata::build(grammar)?, names))
        }
    };
    let (algorithm, engine) = match grammar.algorithm {
        Algorithm::Earley => (Algorithm::Earley, Engine::Earley),
        _ => (Algorithm::Gll, Engine::Gll),
    };
    let tokens: Vec<_> = automata.tokens.iter().flatten().cloned().collect();
    let names = tokens::names(&tokens, &rule_names);
    let (states, owners) =
        (States::new(grammar, &automata, &marks), owners(&automata, rule_names.len()));
    let count = automata.states.iter().filter(|it| it.automaton.index() < states.rules).count();
    let (blob, rule_bytes) = encode::blob(states, &owners, engine, &names, grammar.entry_span)?;
    Ok(Compiled {
        statistics: Statistics {
            algorithm: algorithm.name(),
            states: count,
            shift_reduce: 0,
            reduce_reduce: 0,
        },
        rule_bytes,
        table_bytes: blob.len() - names.len(),
        blob,
        marks: marks.into_iter().map(|(mark, _)| mark).collect(),
        tokens,
        entry_names: entry_names(written),
        plan,
    })
}

/// For each rule, the written one that it is a part of. A plan's helpers come after the `written`
/// ones, and each is used first by a later helper of the same alternative, or by the rule itself.
fn owners(automata: &Automata, written: usize) -> IndexVec<AutomatonId, AutomatonId> {
    let mut owners = IndexVec::from_iter(automata.automata.indices());
    let (own, added) = automata
        .states
        .raw
        .split_at(automata.states.raw.partition_point(|state| state.automaton.index() < written));
    for state in own.iter().chain(added.iter().rev()) {
        for transition in &state.transitions {
            match transition.symbol {
                Symbol::Rule(rule) if rule.index() >= written => {
                    owners[rule] = owners[state.automaton];
                }
                _ => {}
            }
        }
    }
    owners
}
