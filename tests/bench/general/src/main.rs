//! `general-bench PARSER GRAMMAR INPUT` prints the least seconds that a parser takes to build a
//! forest. `GRAMMAR` is a path without its extension, and each character of `INPUT` is a token.
//!
//! For `paths` and `paths-bnf`, `INPUT` is a graph, and the count of pairs follows the seconds.

mod ours;

use anyhow::{Context, Result, bail, ensure};
use cpu_time::ThreadTime;
use gramlet_gen::general::Form;
use gramlet_gen::grammar::Algorithm;
use peers::Job;
use std::path::Path;
use std::time::Duration;

/// A parser goes over its input for this long.
const TURN: Duration = Duration::from_millis(200);

/// Between two readings of the clock, it goes on for about this long.
const BATCH: Duration = Duration::from_millis(2);

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [parser, grammar, input] = &arguments[..] else {
        bail!("`cargo xtask general` runs this program");
    };
    let (grammar, text) = (Path::new(grammar), fs_err::read_to_string(input)?);
    if let Some(suffix) = parser.strip_prefix("paths") {
        let form = if suffix == "-bnf" { Form::Bnf } else { Form::Minimal };
        let mut count = ours::paths(grammar, form, &text)?;
        let pairs = count();
        println!("{} {pairs}", least_seconds(Box::new(|| count() == pairs))?);
        return Ok(());
    }
    // The grammar of one letter accepts any long input, and the others no such start.
    let wrong = String::from_iter(text.chars().take(1).chain(text.chars().skip(1).take(1)));
    ensure!(!job(parser, grammar, &wrong)?(), "{parser} accepts {wrong:?}");
    println!("{}", least_seconds(job(parser, grammar, &text)?)?);
    Ok(())
}

fn job<'i>(parser: &str, grammar: &Path, text: &'i str) -> Result<Job<'i>> {
    let name = grammar.file_name().and_then(|it| it.to_str()).unwrap_or_default();
    let productions = fs_err::read_to_string(grammar.with_extension("rustemo"))?;
    let job = match parser {
        "gll" => Some(ours::job(grammar, Algorithm::Gll, Form::Minimal, text)?),
        "gll-bnf" => Some(ours::job(grammar, Algorithm::Gll, Form::Bnf, text)?),
        "earley" => Some(ours::job(grammar, Algorithm::Earley, Form::Minimal, text)?),
        "gearley" => peers::gearley::job(&productions, text),
        "iguana" => peers::iguana::job(name, text),
        "rustemo" => peers::rustemo::job(name, text),
        _ => None,
    };
    job.with_context(|| format!("there is no {parser} parser for {name}"))
}

/// The thread's own time, so that other programs do not count.
fn least_seconds(mut job: Job<'_>) -> Result<f64> {
    let (turn, mut least) = (ThreadTime::now(), f64::INFINITY);
    while turn.elapsed() < TURN {
        let (batch, passes) = (ThreadTime::now(), (BATCH.as_secs_f64() / least) as u32 + 1);
        ensure!((0..passes).all(|_| job()), "the result is wrong");
        least = least.min(batch.elapsed().as_secs_f64() / f64::from(passes));
    }
    Ok(least)
}
