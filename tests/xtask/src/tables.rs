//! Sets the size of token tables, and the time to make them, beside Bison's on five real grammars.
//!
//! The grammars come from Debian's source packages, and are not part of this repository.

use crate::install::{self, Tool};
use crate::page::markdown;
use crate::process::capture;
use crate::yacc::GRAMMARS;
use crate::{gramlet, paths};
use anyhow::{Context, Result, bail, ensure};
use duct::{Expression, cmd};
use std::path::Path;
use std::time::{Duration, Instant};

/// Bison's actions, gotos and productions. Its maps of tokens and states have no twin in a blob.
const BISON_ARRAYS: [&str; 8] =
    ["yypact", "yydefact", "yypgoto", "yydefgoto", "yytable", "yycheck", "yyr1", "yyr2"];

/// The most that our size and our time may be of Bison's, on average.
const TARGET: f64 = 0.5;

/// The fastest of these counts, since other work only ever adds time.
const RUNS: usize = 3;

pub fn run(fetcher: &Path) -> Result<()> {
    install::tools([Tool::Bison])?;
    let (gramlet, folder) = (gramlet::optimised()?, paths::output("tables")?);
    let c_file = folder.join("parser.c");
    let mut lines = Vec::new();
    let [mut mean_size, mut mean_time] = [0.0; 2];
    for grammar in &GRAMMARS {
        let path = grammar.fetch(fetcher)?;
        let times = [
            fastest(&cmd!(&gramlet, "build", &path, "--output", &folder))?,
            fastest(&cmd!("bison", "--warnings=none", &path, "--output", &c_file))?,
        ];
        let report: serde_json::Value = gramlet::answer(&cmd!(&gramlet, "check", "--json", &path))?;
        let ours = report["table_bytes"].as_f64().context("the report has no size")?;
        let sizes = [ours, bison_bytes(&String::from_utf8_lossy(&fs_err::read(&c_file)?))? as f64];
        let times = times.map(|time| time.as_secs_f64() * 1000.0);
        let cells = |[ours, theirs]: [f64; 2]| {
            [format!("{ours:.0}"), format!("{theirs:.0}"), format!("{:.2}", ours / theirs)]
        };
        lines.push([&[grammar.package.to_owned()][..], &cells(sizes), &cells(times)].concat());
        mean_size += sizes[0] / sizes[1] / GRAMMARS.len() as f64;
        mean_time += times[0] / times[1] / GRAMMARS.len() as f64;
    }
    let header = ["grammar", "bytes", "Bison's", "ratio", "ms", "Bison's", "ratio"];
    let table = markdown(header, header.len(), lines);
    println!("{table}\n\nMean ratios: {mean_size:.2} in size, {mean_time:.2} in time.");
    ensure!(mean_size <= TARGET && mean_time <= TARGET, "each mean must be at most {TARGET}");
    Ok(())
}

fn fastest(command: &Expression) -> Result<Duration> {
    (0..RUNS).try_fold(Duration::MAX, |fastest, _| {
        let start = Instant::now();
        capture(command)?;
        Ok(fastest.min(start.elapsed()))
    })
}

/// The size of the tables in the C code that Bison wrote.
fn bison_bytes(code: &str) -> Result<usize> {
    let size = |name| {
        let (before, after) =
            code.split_once(&format!(" {name}[] =")).with_context(|| format!("no {name}"))?;
        let width = match before.rsplit_once("int").map(|(_, bits)| bits) {
            Some("8") => 1,
            Some("16") => 2,
            Some("32" | "") => 4,
            _ => bail!("the elements of {name} have an unknown type"),
        };
        Ok(width * after.split('}').next().unwrap_or_default().split(',').count())
    };
    BISON_ARRAYS.into_iter().map(size).sum()
}
