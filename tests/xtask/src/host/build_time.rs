//! Measures what a grammar of 300 commands adds to a release build, in each form.

use super::report;
use crate::bench::TARGET;
use crate::firmware;
use crate::process::show;
use anyhow::Result;
use gramlet_measure::{Build, Footprint};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Instant;

const PACKAGE: &str = "large";
const FORMS: [&str; 2] = ["tables", "folded"];
/// Each method, and the feature of the feed that calls it.
const METHODS: [(&str, &str); 2] = [("feed_with", ""), ("push", "feed/interrupt")];

#[derive(clap::Args)]
pub struct Options {
    /// How often each image is built. The quickest build counts
    #[arg(long, value_name = "N", default_value = "3")]
    rounds: NonZeroU32,
    /// Write the figures to docs/host-benchmark.md
    #[arg(long)]
    record: bool,
}

struct Cost {
    seconds: f64,
    processor_seconds: f64,
    flash: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let mut rows = Vec::new();
    for (method, feed) in METHODS {
        // The dependencies are compiled before any build is timed.
        compile(&[feed])?;
        let empty = least_cost(&[feed], options.rounds)?;
        for form in FORMS {
            let cost = least_cost(&[feed, form], options.rounds)?;
            rows.push(vec![
                form.to_owned(),
                format!("`{method}`"),
                format!("{:.1}", cost.seconds - empty.seconds),
                format!("{:.1}", cost.processor_seconds - empty.processor_seconds),
                (cost.flash - empty.flash).to_string(),
            ]);
        }
    }
    let header = ["form", "method", "seconds", "CPU seconds", "flash"];
    report("the builds", &header, rows, options.record)
}

fn least_cost(features: &[&str], rounds: NonZeroU32) -> Result<Cost> {
    let mut least = Cost { seconds: f64::MAX, processor_seconds: f64::MAX, flash: 0 };
    for _ in 0..rounds.get() {
        show(&firmware::cross("clean", TARGET, &["--release", "--package", PACKAGE])?)?;
        let (start, before) = (Instant::now(), processor_seconds()?);
        let image = compile(features)?;
        least.seconds = least.seconds.min(start.elapsed().as_secs_f64());
        least.processor_seconds = least.processor_seconds.min(processor_seconds()? - before);
        least.flash = Footprint::of(&image)?.flash;
    }
    Ok(least)
}

/// Builds the image, and gives its path.
fn compile(features: &[&str]) -> Result<PathBuf> {
    let arguments = &[format!("--features={}", features.join(","))];
    Ok(firmware::compile(PACKAGE, TARGET, Build::Size.opt_level(), arguments)?.join(PACKAGE))
}

/// What all programs that we have run took together.
fn processor_seconds() -> Result<f64> {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    Ok((usage.user_time() + usage.system_time()).num_milliseconds() as f64 / 1000.0)
}
