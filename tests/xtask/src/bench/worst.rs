//! The slowest `push` of each workload, which an interrupt must have time for.

use super::workloads::{Input, Workload};
use crate::gramlet::{self, Measurement};
use crate::page::{markdown, replace_table};
use crate::paths;
use anyhow::Result;
use fastrand::Rng;
use gramlet_measure::{Core, Cost};
use serde::Deserialize;
use std::collections::BTreeMap;

/// In the damaged copy of the input, about one byte in this many is replaced.
const DAMAGE_INTERVAL: usize = 50;

/// What `gramlet check` says.
#[derive(Deserialize)]
struct Check {
    most_steps: Option<u64>,
}

/// A row of `gramlet measure`.
#[derive(Deserialize)]
struct Row {
    form: String,
    method: String,
    #[serde(flatten)]
    cost: Cost,
}

pub fn run(inputs: &BTreeMap<Workload, Input>, records: bool) -> Result<()> {
    let gramlet = gramlet::unoptimised()?;
    let mut lines = Vec::new();
    for (workload, input) in inputs {
        let (grammar, file) = (workload.grammar(), paths::output("bench")?.join("damaged.txt"));
        fs_err::write(&file, [input.bytes.clone(), damaged(&input.bytes)].concat())?;
        let check = duct::cmd!(&gramlet, "check", "--json", &grammar);
        let Check { most_steps } = gramlet::answer(&check)?;
        // Its status is no guide, as errors in the input make it fail.
        let measure = gramlet::measure(&gramlet, &grammar, &file, Core::M3, &[])?.unchecked();
        let Measurement::<Row> { rows, .. } = gramlet::answer(&measure)?;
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

/// Errors and recovery have ways of their own through the parser.
fn damaged(input: &[u8]) -> Vec<u8> {
    let mut random = Rng::with_seed(1);
    let damage = |&byte| if random.usize(..DAMAGE_INTERVAL) == 0 { random.u8(..) } else { byte };
    input.iter().map(damage).collect()
}
