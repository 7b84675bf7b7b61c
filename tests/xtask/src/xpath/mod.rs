//! Holds the verdicts of `std:xpath` to those of libxml2.

mod departures;
mod examples;
mod sample;

use crate::install::{self, Tool};
use crate::paths;
use crate::process::capture;
use crate::recogniser::Recogniser;
use crate::steps::Steps;
use anyhow::{Result, ensure};
use departures::Departures;
use duct::cmd;
use fastrand::Rng;
use gramlet::{Outcome, Parser, Tables};
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::PathBuf;

const SAMPLED: usize = 2000;
const DAMAGED: usize = 6000;

struct Comparison<'a> {
    /// Loaded once: checking the blob takes far longer than parsing an expression.
    tables: Tables<'a>,
    /// The program that asks libxml2.
    judge: PathBuf,
    departures: Departures,
}

pub fn run() -> Result<()> {
    install::tools([Tool::Libxml2])?;
    let blob = Recogniser::ready_made("xpath")?.blob()?;
    let comparison = Comparison {
        tables: Tables::load(&blob)?,
        judge: build_judge()?,
        departures: Departures::new()?,
    };
    let random = &mut Rng::with_seed(1);
    let sampled: Vec<_> = (0..SAMPLED).map(|_| sample::right(random)).collect();
    let damaged: Vec<_> = (0..DAMAGED).map(|_| sample::damaged(random)).collect();
    let lines = |text: &str| text.lines().map(str::to_owned).collect();

    let mut steps = Steps::default();
    for (name, expressions, verdict) in [
        ("the specification's examples", lines(examples::SPECIFICATION), Some(true)),
        ("names that look like something else", lines(examples::AWKWARD), Some(true)),
        ("wrong expressions", lines(examples::WRONG), Some(false)),
        ("sampled expressions", sampled, Some(true)),
        ("damaged expressions", damaged, None),
    ] {
        steps.run(name, || comparison.check(&expressions, verdict));
    }
    steps.finish()
}

fn build_judge() -> Result<PathBuf> {
    let judge = paths::output("xpath")?.join("judge");
    let source = paths::root().join("tests/xtask/src/xpath/judge.c");
    let flags = capture(&cmd!("xml2-config", "--cflags", "--libs"))?;
    let files: [OsString; 3] = [source.into(), "-o".into(), judge.clone().into()];
    capture(&cmd("cc", files.into_iter().chain(flags.split_whitespace().map(Into::into))))?;
    Ok(judge)
}

impl Comparison<'_> {
    /// Whether it has no error. The results must be the same, whole and byte by byte.
    fn accepts(&self, expression: &str) -> Result<bool> {
        let whole = self.results(expression, usize::MAX)?;
        ensure!(self.results(expression, 1)? == whole, "cuts change the results of {expression:?}");
        Ok(whole.iter().all(Result::is_ok))
    }

    fn results(
        &self,
        expression: &str,
        chunk_length: usize,
    ) -> Result<Vec<Result<String, String>>> {
        let mut parser = Parser::untyped(self.tables, vec![0; self.tables.memory_bytes()])?;
        let mut results = Vec::new();
        let mut record = |result: Outcome<'_, Tables<'_>>| {
            results.push(result.map(|value| format!("{value:?}")).map_err(|it| format!("{it:?}")));
        };
        for chunk in expression.as_bytes().chunks(chunk_length) {
            parser.feed_with(chunk, &mut record);
        }
        while let Some(result) = parser.finish() {
            record(result);
        }
        Ok(results)
    }

    /// Compares the two on each expression, and Gramlet with the right verdict if that is `known`.
    fn check(&self, expressions: &[String], known: Option<bool>) -> Result<()> {
        let theirs = cmd!(&self.judge).stdin_bytes(expressions.join("\0") + "\0").read()?;
        ensure!(theirs.len() == expressions.len(), "libxml2 gave {} verdicts", theirs.len());

        let (mut counts, mut wrong) = (BTreeMap::new(), Vec::new());
        for (expression, theirs) in expressions.iter().zip(theirs.bytes()) {
            let accepts = self.accepts(expression)?;
            let outcome = match (accepts, theirs == b'1') {
                _ if known == Some(!accepts) => None,
                (true, true) => Some("both accept"),
                (false, false) => Some("both refuse"),
                (_, theirs) => self.departures.explain(expression, theirs),
            };
            match outcome {
                Some(outcome) => *counts.entry(outcome).or_insert(0) += 1,
                None if accepts => wrong.push(format!("accepted {expression:?}")),
                None => wrong.push(format!("refused {expression:?}")),
            }
        }
        counts.iter().for_each(|(outcome, count)| eprintln!("{count:6} {outcome}"));
        ensure!(wrong.is_empty(), "Gramlet alone\n{}", wrong.join("\n"));
        Ok(())
    }
}
