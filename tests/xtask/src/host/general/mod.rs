//! Times GLL and Earley beside other general parsers, and a query on a graph.

mod inputs;

use super::report;
use crate::process::{cargo, run_within, show};
use crate::{install, paths};
use anyhow::{Context, Result, ensure};
use duct::Expression;
use fastrand::Rng;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The workspace of the timed parsers, from the top of the repository.
pub const MANIFEST: &str = "tests/bench/general/Cargo.toml";

/// Each parser's name in the program, and its title. Ours come first.
const PARSERS: [(&str, &str); 7] = [
    ("gll", "Gramlet, GLL"),
    ("earley", "Gramlet, Earley"),
    ("gll-bnf", "Gramlet, GLL on BNF"),
    ("iguana", "Iguana"),
    ("gearley", "Gearley"),
    ("rustemo", "Rustemo"),
    ("lark", "Lark"),
];

/// A parser that takes longer than this on an input is stopped.
const PATIENCE: Duration = Duration::from_secs(30);

/// One that takes longer than this has no more turns.
const SLOW: f64 = 0.2;

#[derive(clap::Args)]
pub struct Options {
    /// Run only these parsers: gll, earley, gll-bnf, iguana, gearley, rustemo or lark
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// Chooses the generated input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many turns each parser gets on each input
    #[arg(long, value_name = "N", default_value_t = 3)]
    rounds: u32,
    /// Write the figures to docs/host-benchmark.md
    #[arg(long, conflicts_with_all = ["only", "seed"])]
    record: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let folder = paths::output("general")?;
    let build = cargo(["build", "--quiet", "--release", "--manifest-path", MANIFEST]);
    show(&build.env("CARGO_TARGET_DIR", &folder))?;
    forests(&folder, options)?;
    graph(&folder, options)
}

fn forests(folder: &Path, options: &Options) -> Result<()> {
    let is_wanted =
        |name: &str| options.only.is_empty() || options.only.iter().any(|it| it == name);
    let parsers = Vec::from_iter(PARSERS.into_iter().filter(|it| is_wanted(it.0)));
    let (random, mut rows) = (&mut Rng::with_seed(options.seed), Vec::new());
    for (grammar, size, generate) in inputs::WORKLOADS {
        let mut times = vec![[None; 2]; parsers.len()];
        for (column, size) in [size, 10 * size].into_iter().enumerate() {
            let input = write(folder, &format!("{grammar}-{size}"), &generate(random, size))?;
            // Taking turns spreads any noise over all parsers.
            for round in 0..options.rounds {
                for (&(parser, _), times) in parsers.iter().zip(&mut times) {
                    let least: &mut Option<f64> = &mut times[column];
                    if round == 0 || least.is_some_and(|it| it < SLOW) {
                        let figures = time(&command(folder, parser, grammar, &input)?)?;
                        *least = figures.into_iter().take(1).chain(*least).reduce(f64::min);
                    }
                }
            }
        }
        for ((_, title), &[small, large]) in parsers.iter().zip(&times) {
            let labels = [format!("{grammar}, {size}"), title.to_string()];
            let ratios = [ratio(large, small), ratio(large, times[0][1])];
            rows.push([labels, [small, large].map(milliseconds), ratios].concat());
        }
    }
    let header = ["grammar, tokens", "parser", "ms", "ms at 10×", "growth", "to the first"];
    report("the forests", &header, rows, options.record)
}

fn graph(folder: &Path, options: &Options) -> Result<()> {
    let mut rows = Vec::new();
    for edges in [10_000, 100_000] {
        let (text, pairs) = inputs::families(&mut Rng::with_seed(options.seed), edges);
        let (input, mut row) = (write(folder, &format!("graph-{edges}"), &text)?, Vec::new());
        for parser in ["paths", "paths-bnf"] {
            let figures = time(&command(folder, parser, "generation", &input)?)?;
            ensure!(figures.get(1) == Some(&(pairs as f64)), "{parser} misses {pairs} pairs");
            row.push(milliseconds(figures.first().copied()));
        }
        rows.push([vec![edges.to_string(), pairs.to_string()], row].concat());
    }
    report("the paths", &["edges", "pairs", "ms", "ms on BNF"], rows, options.record)
}

fn write(folder: &Path, name: &str, text: &str) -> Result<PathBuf> {
    let path = folder.join(format!("{name}.txt"));
    fs_err::write(&path, text)?;
    Ok(path)
}

fn command(folder: &Path, parser: &str, grammar: &str, input: &Path) -> Result<Expression> {
    let grammar = format!("tests/bench/general/grammars/{grammar}");
    let input = input.to_str().context("the build folder's path is not UTF-8")?;
    let command = match parser {
        "lark" => install::python(["tests/clients/lark_forest.py", &grammar, input])?,
        _ => duct::cmd!(folder.join("release/general-bench"), parser, grammar, input),
    };
    // A parser that frees its memory after each input then gets it back without page faults.
    let keep = (1 << 30).to_string();
    let command = command.env("MALLOC_TRIM_THRESHOLD_", &keep).env("MALLOC_MMAP_MAX_", "0");
    Ok(command.dir(paths::root()))
}

/// The numbers that a run prints, which start with its seconds. One that was stopped has none.
fn time(command: &Expression) -> Result<Vec<f64>> {
    let Some(output) = run_within(&command.stdin_null().stdout_capture(), PATIENCE)? else {
        return Ok(Vec::new());
    };
    Ok(str::from_utf8(&output.stdout)?
        .split_whitespace()
        .map(str::parse)
        .collect::<Result<_, _>>()?)
}

fn milliseconds(seconds: Option<f64>) -> String {
    seconds.map_or(format!("over {}", PATIENCE.as_millis()), |it| three_digits(it * 1e3))
}

fn ratio(one: Option<f64>, other: Option<f64>) -> String {
    one.zip(other).map(|(one, other)| three_digits(one / other)).unwrap_or_default()
}

fn three_digits(number: f64) -> String {
    format!("{number:.*}", (2.0 - number.log10().floor()).max(0.0) as usize)
}
