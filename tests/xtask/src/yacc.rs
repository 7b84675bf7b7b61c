//! Holds the states, conflicts and warnings of five real yacc grammars to those of Bison 3.8.
//!
//! The grammars come from Debian's source packages, and are not part of this repository.

use crate::gramlet;
use crate::install::{self, Tool};
use crate::steps::Steps;
use anyhow::{Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::Path;

/// A grammar, and what Bison makes of it. None has a reduce/reduce conflict.
pub struct Grammar {
    pub package: &'static str,
    file: &'static str,
    lalr_states: usize,
    shift_reduce: usize,
    ielr_states: usize,
}

pub const GRAMMARS: [Grammar; 5] = [
    Grammar::new("bc", "bc/bc.y", [198, 3, 198]),
    Grammar::new("jq", "src/parser.y", [313, 0, 313]),
    Grammar::new("gawk", "awkgram.y", [356, 36, 356]),
    Grammar::new("groff", "src/preproc/pic/pic.ypp", [454, 2, 459]),
    Grammar::new("postgresql-15", "src/backend/parser/gram.y", [6092, 0, 6093]),
];

/// Part of what `gramlet check --json` prints.
#[derive(Debug, PartialEq, Deserialize)]
struct Counts {
    states: usize,
    shift_reduce: usize,
    reduce_reduce: usize,
}

/// The names that a grammar declares to no effect.
#[derive(Debug, Default, PartialEq)]
struct Useless {
    /// Rules and tokens.
    symbols: BTreeSet<String>,
    precedence: BTreeSet<String>,
}

impl Useless {
    fn ours(report: &Value) -> Self {
        let warnings = report["warnings"].as_array().into_iter().flatten();
        let mut useless = Self::default();
        for message in warnings.filter_map(|warning| warning["message"].as_str()) {
            if let Some(rest) = message.strip_prefix("the precedence of ") {
                let tokens = rest.trim_end_matches(" settles nothing").split(", ");
                useless.precedence.extend(tokens.map(str::to_owned));
            } else if !message.starts_with("the `prec`") {
                useless.symbols.extend(message.split('`').nth(1).map(str::to_owned));
            }
        }
        useless
    }

    fn bisons(grammar: &str) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let code = folder.path().join("parser.c");
        let warnings =
            duct::cmd!("bison", "-Wnone", "-Wprecedence", "--verbose", "-o", &code, grammar)
                .env("LC_ALL", "C")
                .stderr_to_stdout()
                .read()?;
        let idle = warnings.lines().filter(|line| line.contains("warning: useless precedence"));
        let precedence = idle.filter_map(|line| line.rsplit(' ').nth(1)).map(str::to_owned);
        let report = fs_err::read_to_string(code.with_extension("output"))?;
        let sections = ["Nonterminals useless in grammar", "Terminals unused in grammar"];
        let symbols = sections.iter().flat_map(|title| {
            let lines = report.lines().skip_while(move |line| line != title).skip(2);
            lines.take_while(|line| !line.is_empty()).map(|line| line.trim().to_owned())
        });
        Ok(Self { symbols: symbols.collect(), precedence: precedence.collect() })
    }
}

pub fn run(fetcher: &Path) -> Result<()> {
    install::tools([Tool::Bison])?;
    let mut steps = Steps::default();
    for grammar in &GRAMMARS {
        steps.run(&format!("the grammar of {}", grammar.package), || grammar.check(fetcher));
    }
    steps.finish()
}

impl Grammar {
    const fn new(package: &'static str, file: &'static str, figures: [usize; 3]) -> Self {
        let [lalr_states, shift_reduce, ielr_states] = figures;
        Self { package, file, lalr_states, shift_reduce, ielr_states }
    }

    /// The path of a copy.
    pub fn fetch(&self, fetcher: &Path) -> Result<String> {
        Ok(duct::cmd!(std::path::absolute(fetcher)?, self.package, self.file)
            .stdin_null()
            .read()?)
    }

    fn check(&self, fetcher: &Path) -> Result<()> {
        let (gramlet, path) = (gramlet::unoptimised()?, self.fetch(fetcher)?);
        for (algorithm, states) in [("lalr", self.lalr_states), ("ielr", self.ielr_states)] {
            let call = duct::cmd!(&gramlet, "check", "--json", "--algorithm", algorithm, &path);
            let report: Value = gramlet::answer(&call)?;
            if algorithm == "lalr" {
                let ours = Useless::ours(&report);
                let theirs = Useless::bisons(&path)?;
                eprintln!("{ours:?}");
                ensure!(ours == theirs, "expected {theirs:?}");
            }
            let found = Counts::deserialize(&report)?;
            eprintln!("{algorithm}: {found:?}");
            // Bison has one more state, after the end of input.
            let expected =
                Counts { states: states - 1, shift_reduce: self.shift_reduce, reduce_reduce: 0 };
            ensure!(found == expected, "expected {expected:?}");
        }
        Ok(())
    }
}
