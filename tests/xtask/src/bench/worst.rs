//! The slowest `push` of each workload, which an interrupt must have time for.

use super::source_path;
use super::workloads::{Input, Workload};
use crate::install::{self, Tool};
use crate::page::{markdown, replace_table};
use crate::paths;
use crate::process::cargo;
use anyhow::{Context, Result};
use fastrand::Rng;
use gramlet_measure::{Core, Cost};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// In the damaged copy of the input, about one byte in this many is replaced.
const DAMAGE_INTERVAL: usize = 50;

/// What `gramlet check` says.
#[derive(Deserialize)]
struct Check {
    most_steps: Option<u64>,
}

/// What `gramlet measure` says.
#[derive(Deserialize)]
struct Measurement {
    rows: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    form: String,
    method: String,
    #[serde(flatten)]
    cost: Cost,
}

pub fn run(inputs: &BTreeMap<Workload, Input>, records: bool) -> Result<()> {
    install::tools([Tool::Qemu])?;
    install::target(Core::M3.rust_target())?;
    let mut lines = Vec::new();
    for (workload, input) in inputs {
        let (grammar, file) = (grammar(*workload)?, paths::output("bench")?.join("damaged.txt"));
        fs_err::write(&file, [input.bytes.clone(), damaged(&input.bytes)].concat())?;
        let Check { most_steps } = ask("check", &[&grammar])?;
        let Measurement { rows } = ask("measure", &[&grammar, &file])?;
        let mut line =
            vec![workload.to_string(), most_steps.map_or("-".into(), |it| it.to_string())];
        for form in ["tables", "folded"] {
            let row = rows.iter().find(|row| row.form == form && row.method == "push");
            line.extend(row.map_or(["-".into(), "-".into()], |Row { cost, .. }| {
                [format!("{:.1}", cost.mean), cost.worst_call.to_string()]
            }));
        }
        lines.push(line);
    }
    let header = ["workload", "most steps", "mean", "worst", "mean, folded", "worst, folded"];
    let table = markdown(header, 1, lines);
    println!("{table}");
    if records { replace_table("docs/benchmark.md", "the worst calls", &table) } else { Ok(()) }
}

/// The grammar that the workload's images are built from.
fn grammar(workload: Workload) -> Result<PathBuf> {
    let places = [
        source_path(&format!("{workload}/grammars/bytes.gram")),
        source_path(&format!("gramlet/grammars/{workload}.gram")),
        paths::root().join(format!("examples/grammars/{workload}.gram")),
    ];
    places.into_iter().find(|it| it.exists()).with_context(|| format!("{workload} has no grammar"))
}

/// Errors and recovery have ways of their own through the parser.
fn damaged(input: &[u8]) -> Vec<u8> {
    let mut random = Rng::with_seed(1);
    let damage = |&byte| if random.usize(..DAMAGE_INTERVAL) == 0 { random.u8(..) } else { byte };
    input.iter().map(damage).collect()
}

/// Runs a command of `gramlet`. Its status is no guide, as errors in the input make it fail.
fn ask<T: DeserializeOwned>(verb: &str, files: &[&PathBuf]) -> Result<T> {
    let words = ["run", "--quiet", "--package", "gramlet-cli", "--", verb, "--json"];
    let arguments = words.map(PathBuf::from).into_iter().chain(files.iter().copied().cloned());
    let command = cargo(arguments).env("XDG_CACHE_HOME", paths::output("cache")?);
    let output = command.stdin_null().unchecked().read()?;
    serde_json::from_str(&output).with_context(|| format!("`gramlet {verb}` failed on {files:?}"))
}
