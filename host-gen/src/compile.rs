//! Runs the stages in order, from a grammar to its blob.

use crate::diagnostic::Diagnostic;
use crate::flatten::{self, Events, Flat, Obstacle};
use crate::grammar::Grammar;
use crate::inspect::Observer;
pub use crate::lower::Fusion;
use crate::lower::{self, Stages};
use crate::lr::{self, Automaton, Examples, Rivals};
use crate::productions::{self, Productions, Unfolded};
pub use crate::rust::{Rust, RustOptions};
use crate::scanner::Lexicon;
use crate::script::{self, Script};
use crate::values::{self, Refusal, Values};
use crate::warnings::precedence::Needed;
use crate::{help, pack, rust, tokens};
use gramlet::step::Opcode;

/// A grammar's tables.
#[derive(Clone, Debug)]
pub struct Compiled {
    /// What the parser came to.
    pub statistics: Statistics,
    /// The tables.
    pub blob: Vec<u8>,
    /// Their size without names.
    pub table_bytes: usize,
    /// The size of a generated `Parser`, less any `Actions` and their values.
    pub ram_bytes: usize,
    /// What the events mean, if `Actions` build the values.
    pub script: Option<Script>,
    /// What a console's `help` shows.
    pub help: String,
    /// What is suspect about its precedence and its scanners, for [`crate::warnings::gather`].
    pub warnings: Vec<Diagnostic>,
    pub(crate) opcodes: Vec<Opcode>,
    pub(crate) crc_divisor: Option<(u32, bool)>,
    pub(crate) values: Values,
    pub(crate) entry_names: Vec<String>,
}

/// Why a grammar has no tables.
#[derive(Clone, Debug)]
pub struct Rejected {
    /// At least one.
    pub diagnostics: Vec<Diagnostic>,
    /// What the parser came to, if it got that far.
    pub statistics: Option<Statistics>,
}

/// The size of a parser, before it is flattened, and its conflicts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Statistics {
    /// How its states were built.
    pub algorithm: &'static str,
    /// Its states.
    pub states: usize,
    /// The states and tokens at which it could both shift and reduce.
    pub shift_reduce: usize,
    /// The reductions that lose to another, in each state and on each token.
    pub reduce_reduce: usize,
}

impl From<&lr::Parser<'_>> for Statistics {
    fn from(parser: &lr::Parser<'_>) -> Self {
        Self {
            algorithm: parser.grammar.algorithm.name(),
            states: parser.automaton.states.len(),
            shift_reduce: parser.shift_reduce(),
            reduce_reduce: parser.reduce_reduce(),
        }
    }
}

impl From<Diagnostic> for Rejected {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], statistics: None }
    }
}

impl Compiled {
    /// The Rust module for these tables, which it expects beside it as `NAME.tables`.
    pub fn rust(&self, name: &str, options: &RustOptions) -> Rust {
        rust::module(self, name, options)
    }
}

/// Makes a grammar's tables.
pub fn compile(grammar: &Grammar) -> Result<Compiled, Rejected> {
    compile_with(grammar, Fusion::default())
}

/// Makes a grammar's tables, with or without the steps that read a whole token.
pub fn compile_with(grammar: &Grammar, fusion: Fusion) -> Result<Compiled, Rejected> {
    compile_observed(grammar, fusion, &mut ())
}

pub(crate) fn compile_observed(
    grammar: &Grammar,
    fusion: Fusion,
    observer: &mut dyn Observer,
) -> Result<Compiled, Rejected> {
    let top_down = tokens::hold_to_ll1(grammar)?;
    let mut compiled = match values::infer(grammar) {
        Ok(values) => {
            let expand = |unfolded: &Unfolded| productions::expand(grammar, &values, unfolded);
            let parser = Parser::new(
                grammar,
                expand,
                |_| Events::default(),
                values.message_size(),
                observer,
            )?;
            parser.tables(values, fusion, observer)?
        }
        Err(Refusal::Unbounded(cause)) => script::with_actions(grammar, cause, fusion, observer)?,
        Err(Refusal::Faults(diagnostics)) => {
            return Err(Rejected { diagnostics, statistics: None });
        }
    };
    compiled.help = help::text(grammar);
    compiled.statistics = top_down.unwrap_or(compiled.statistics);
    Ok(compiled)
}

/// The names of a grammar's entry rules, in order.
pub(crate) fn entry_names(grammar: &Grammar) -> Vec<String> {
    grammar.entries.iter().map(|&rule| grammar.rules[rule].name.text.clone()).collect()
}

/// A flat parser, with the stages that led to it.
pub(crate) struct Parser<'g> {
    grammar: &'g Grammar,
    pub productions: Productions,
    pub automaton: Automaton,
    lexicon: Lexicon,
    pub flat: Flat,
    statistics: Statistics,
    warnings: Vec<Diagnostic>,
}

impl<'g> Parser<'g> {
    /// Builds the parser, and unfolds hidden rules for as long as they are what is in its way.
    pub fn new(
        grammar: &'g Grammar,
        expand: impl Fn(&Unfolded) -> Result<Productions, Diagnostic>,
        events: impl Fn(&Productions) -> Events,
        message_size: usize,
        observer: &mut dyn Observer,
    ) -> Result<Self, Rejected> {
        let mut unfolded = Unfolded::default();
        loop {
            // A parser that knows its whole stack scans for no token that a merge has added.
            let mut parser =
                lr::Parser::unfolding(grammar, &Rivals::default(), &mut unfolded, &expand)?;
            if parser.conflicts.is_empty() && flatten::nests(&parser.automaton) {
                let rivals = Lexicon::new(grammar, &parser.productions)?
                    .rivals(grammar, &parser.productions);
                parser = lr::Parser::unfolding(grammar, &rivals, &mut unfolded, &expand)?;
            }
            observer.states(&parser);
            let (diagnostics, statistics) = (parser.faults(), Statistics::from(&parser));
            if !diagnostics.is_empty() {
                return Err(Rejected { diagnostics, statistics: Some(statistics) });
            }
            let warnings = Needed::by(&parser).warnings(grammar);
            let lr::Parser { productions, automaton, .. } = parser;
            let lexicon = Lexicon::new(grammar, &productions)?;
            let events = events(&productions);
            match flatten::flatten(
                grammar,
                &productions,
                &automaton,
                &lexicon,
                &events,
                message_size,
            ) {
                Ok(flat) => {
                    return Ok(Self {
                        grammar,
                        productions,
                        automaton,
                        lexicon,
                        flat,
                        statistics,
                        warnings,
                    });
                }
                Err(Obstacle::Loop(id)) => {
                    assert!(unfolded.unfold(&productions, id), "a counted loop unrolls")
                }
                Err(Obstacle::Fault(diagnostic)) => return Err(diagnostic.into()),
            }
        }
    }

    /// Lowers the parser to steps, and packs those.
    pub fn tables(
        &self,
        values: Values,
        fusion: Fusion,
        observer: &mut dyn Observer,
    ) -> Result<Compiled, Rejected> {
        let Self { grammar, productions, automaton, lexicon, flat, .. } = self;
        let statistics = self.statistics;
        let examples = Examples::new(productions, automaton, &grammar.skips);
        let stages = Stages { grammar, productions, lexicon, flat, examples: &examples };
        let rejected =
            |diagnostic: Diagnostic| Rejected { statistics: Some(statistics), ..diagnostic.into() };
        let lowered = lower::lower(stages, fusion).map_err(rejected)?;
        let packed =
            pack::pack(&lowered, &values.shapes(), grammar.entry_span).map_err(rejected)?;
        observer.program(stages, automaton, &lowered, &values);
        Ok(Compiled {
            statistics,
            blob: packed.blob,
            table_bytes: packed.table_bytes,
            ram_bytes: gramlet::reserved::parser_size(packed.memory_bytes),
            script: None,
            help: String::new(),
            warnings: [&self.warnings[..], &lowered.warnings].concat(),
            opcodes: packed.opcodes,
            crc_divisor: packed.crc_divisor,
            values,
            entry_names: entry_names(grammar),
        })
    }
}
