//! Runs libFuzzer on the targets of `tests/fuzz`.

use crate::process::{cargo_in, show};
use crate::steps::Steps;
use crate::{paths, process};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use std::path::Path;

/// From the top of the repository.
pub const MANIFEST: &str = "tests/fuzz/Cargo.toml";

/// What tells libFuzzer of edges and comparisons. It works on stable Rust, as it needs no sanitizer.
const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
    -Cllvm-args=-sanitizer-coverage-trace-compares";

#[derive(clap::Args)]
pub struct Options {
    /// Which targets [default: all]
    targets: Vec<Target>,
    /// Search for this long on each, from all that earlier searches kept [default: a short, seeded run]
    #[arg(long)]
    seconds: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    Gram,
    Yacc,
    Pgen,
    Blob,
    Input,
}

impl Target {
    /// The executions of a seeded run.
    fn runs(self) -> u32 {
        match self {
            Self::Gram | Self::Yacc | Self::Pgen | Self::Blob => 10_000,
            Self::Input => 50_000,
        }
    }
}

pub fn run(options: &Options) -> Result<()> {
    let folder = paths::output("fuzz")?;
    let seeds = paths::emptied("fuzz/seeds")?;
    show(&duct::cmd!(process::example("fuzz_seeds")?, seeds))?;

    let mut steps = Steps::default();
    let all = Target::value_variants();
    for &target in if options.targets.is_empty() { all } else { &options.targets } {
        let value = target.to_possible_value().expect("no target is hidden");
        let name = value.get_name();
        steps.run(&format!("fuzzing {name}"), || match options.seconds {
            // A child process does the work, so the search goes on after a finding.
            Some(seconds) => {
                let flags = format!(
                    "-max_total_time={seconds} -fork=1 -ignore_crashes=1 -ignore_timeouts=1"
                );
                fuzz(&folder, name, &paths::output(format!("fuzz/corpus/{name}"))?, &flags)
            }
            None => {
                let flags = format!("-runs={} -seed=1 -verbosity=0", target.runs());
                fuzz(&folder, name, tempfile::tempdir()?.path(), &flags)
            }
        });
    }
    steps.finish()
}

fn fuzz(folder: &Path, name: &str, corpus: &Path, flags: &str) -> Result<()> {
    let findings = paths::emptied(format!("fuzz/findings/{name}"))?;
    let mut arguments = Vec::from_iter(flags.split(' ').map(str::to_owned));
    arguments.extend(["-max_len=4096", "-timeout=30", "-print_final_stats=1"].map(str::to_owned));
    arguments.push(format!("-artifact_prefix=findings/{name}/"));
    let dictionary = paths::root().join("tests/fuzz/dictionaries").join(name);
    arguments.extend(dictionary.exists().then(|| format!("-dict={}", dictionary.display())));
    arguments.extend([corpus.display().to_string(), format!("seeds/{name}")]);
    // With `--target`, the flags stay away from build scripts.
    let manifest = format!("--manifest-path={}", paths::root().join(MANIFEST).display());
    let run = ["run", "--quiet", &manifest, "--target=host-tuple", "--"].map(str::to_owned);
    let command = cargo_in(folder, run.into_iter().chain(arguments)).env("GRAMLET_FUZZ", name);
    let outcome = show(&command.env("RUSTFLAGS", COVERAGE).env("CARGO_TARGET_DIR", folder));
    ensure!(paths::list(&findings)?.is_empty(), "there are findings in {}", findings.display());
    outcome
}
