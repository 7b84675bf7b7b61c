//! The benchmark: builds every parser of a workload, runs it on the rig, and checks its digest.
//! `docs/benchmark.md` describes the method.

pub mod agreement;
mod c_images;
mod corpus;
mod cycles;
mod entry;
mod feed;
mod figures;
pub mod kit;
mod measure;
pub mod profile;
mod record;
mod report;
mod rig;
mod rust_images;
mod source;
mod survey;
mod trace;
mod workloads;
mod worst;

pub use record::{Record, Recorded};
pub use rig::TARGET;
pub use source::Form;
pub use workloads::{Workload, choose, word};

use crate::paths;
use anyhow::{Result, bail, ensure};
use clap::ValueEnum;
use entry::Entry;
use feed::Feed;
use figures::Row;
use gramlet_measure::{Build, Core};
use std::collections::BTreeMap;
use std::path::PathBuf;
use workloads::Input;

/// The options that change the input, which recorded figures must not do.
const INPUT_OPTIONS: [&str; 3] = ["seed", "bytes", "input"];

#[derive(clap::Args)]
pub struct Options {
    /// The workloads to run [default: all]
    #[arg(long, value_delimiter = ',')]
    workload: Vec<Workload>,
    /// Chooses the generated input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The generated input's size, rounded up to a whole line
    #[arg(long, value_name = "N", default_value_t = 16_000, value_parser = rig::length_parser())]
    bytes: usize,
    /// Parse this file, in the language of one --workload
    #[arg(long, value_name = "FILE", requires = "workload", conflicts_with_all = ["seed", "bytes"])]
    input: Option<PathBuf>,
    /// The file's digest [default: all parsers must agree]
    #[arg(long, value_name = "N", requires = "input")]
    digest: Option<u32>,
    /// Run the ready-made grammars beside the libraries for their protocols, on this real input
    #[arg(long, value_name = "DIR", conflicts_with_all = INPUT_OPTIONS)]
    #[arg(conflicts_with_all = ["cycles", "chunks"])]
    corpus: Option<PathBuf>,
    /// How the input arrives. chunkN and feedN take any length
    #[arg(long, value_delimiter = ',', default_values_t = Feed::USUAL)]
    feed: Vec<Feed>,
    /// What the compilers optimise for
    #[arg(long, value_delimiter = ',', default_value = "size,speed")]
    build: Vec<Build>,
    /// The processor to build for
    #[arg(long, default_value = "m3", value_parser = rig::core_parser())]
    core: Core,
    /// Also estimate cycles, from a trace
    #[arg(long)]
    cycles: bool,
    /// Set feed_with and feed beside push, at chunk lengths from 1 byte up
    #[arg(long, conflicts_with_all = ["feed", "build", "cycles"])]
    chunks: bool,
    /// Find the slowest call of push in each workload, on right and on damaged input
    #[arg(long, conflicts_with_all = ["feed", "build", "core", "cycles", "chunks", "corpus"])]
    #[arg(conflicts_with_all = ["only", "skip", "json", "check"])]
    worst: bool,
    /// Run only the parsers whose name contains one of these
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<String>,
    /// Leave out the parsers whose name contains one of these
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    skip: Vec<String>,
    /// Print a JSON array of rows
    #[arg(long)]
    json: bool,
    /// Fail if one of Gramlet's counts is over 3% worse than the recorded one
    #[arg(long, conflicts_with_all = INPUT_OPTIONS, conflicts_with = "record")]
    check: bool,
    /// Measure all that the documentation shows, and write it there and to the record
    #[arg(long, conflicts_with_all = INPUT_OPTIONS)]
    #[arg(conflicts_with_all = ["feed", "build", "core", "cycles", "chunks"])]
    record: bool,
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(folder) = &options.corpus {
        return corpus::run(options, folder);
    }
    let inputs = options.inputs()?;
    if options.worst {
        ensure!(!(options.record && options.is_partial()), "--worst records all workloads or none");
        return worst::run(&inputs, options.record);
    }
    let (ours, peers): (Vec<_>, Vec<_>) =
        options.entries(&inputs)?.into_iter().partition(|entry| entry.source.is_ours());

    // The peers' figures are worth printing even while Gramlet does not build.
    let (mut rows, our_outcome) = match measure::all(&ours, &inputs) {
        Ok(rows) => (rows, Ok(())),
        Err(error) => (Vec::new(), Err(error)),
    };
    rows.extend(measure::all(&peers, &inputs)?);
    rows.sort_by_key(|row| row.workload);
    for (workload, input) in &inputs {
        check_digests(rows.iter().filter(|row| row.workload == *workload), input.digest)?;
    }

    if options.json {
        println!("{}", serde_json::to_string_pretty(&rows)?);
    } else if options.chunks {
        println!("{}", report::chunks::table(&rows, options.core));
    } else if !rows.is_empty() && !options.record {
        println!("{}", report::rows::table(&rows));
    }
    our_outcome?;
    if options.check {
        record::WORKLOADS.check(&rows)?;
    }
    if options.record {
        report::pages::write(&record::WORKLOADS.update(rows, options.is_partial())?)?;
    }
    Ok(())
}

impl Options {
    fn is_partial(&self) -> bool {
        !(self.workload.is_empty() && self.only.is_empty() && self.skip.is_empty())
    }

    fn inputs(&self) -> Result<BTreeMap<Workload, Input>> {
        if let Some(path) = &self.input {
            let [workload] = self.workload[..] else { bail!("--input takes one --workload") };
            return Ok(
                [(workload, Input { bytes: fs_err::read(path)?, digest: self.digest })].into()
            );
        }
        let is_chosen = |it: &&Workload| self.workload.is_empty() || self.workload.contains(it);
        let chosen = Workload::value_variants().iter().filter(is_chosen);
        Ok(chosen.map(|&workload| (workload, workload.generate(self.seed, self.bytes))).collect())
    }

    fn entries(&self, inputs: &BTreeMap<Workload, Input>) -> Result<Vec<Entry>> {
        let mut entries = Vec::new();
        for &workload in inputs.keys() {
            entries.extend(if self.record {
                survey::entries(workload)?
            } else if self.chunks {
                survey::by_chunk_length(workload, self.core)?
            } else {
                entry::all(workload, &self.feed, &self.build, self.core)?
            });
        }
        entries.iter_mut().for_each(|entry| entry.is_traced |= self.cycles);
        self.chosen(entries)
    }

    /// The entries that `--only` and `--skip` leave.
    fn chosen(&self, mut entries: Vec<Entry>) -> Result<Vec<Entry>> {
        entries.retain(|entry| {
            let name = entry.source.name().to_lowercase();
            let is_in = |parts: &[String]| parts.iter().any(|it| name.contains(&it.to_lowercase()));
            (self.only.is_empty() || is_in(&self.only)) && !is_in(&self.skip)
        });
        ensure!(!entries.is_empty(), "no parser matches these options");
        Ok(entries)
    }
}

/// Demands the `expected` digest of every row or, where none is known, that they all agree.
fn check_digests<'a>(rows: impl Iterator<Item = &'a Row>, expected: Option<u32>) -> Result<()> {
    let mut reference = expected.map(|digest| (digest, "the input".to_owned()));
    let mut wrong = Vec::new();
    for row in rows {
        let (digest, owner) = reference.get_or_insert_with(|| (row.digest, row.title()));
        if row.digest != *digest {
            wrong.push(format!(
                "{} has digest {}, but {owner} has {digest}",
                row.title(),
                row.digest
            ));
        }
    }
    ensure!(wrong.is_empty(), "wrong digests:\n{}", wrong.join("\n"));
    Ok(())
}

/// A file or folder of the benchmark's sources.
fn source_path(name: &str) -> PathBuf {
    paths::root().join("tests/bench").join(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digests_must_equal_the_expected_one_or_each_other() {
        let rows = |digests: [u32; 2]| digests.map(|digest| Row { digest, ..Row::example() });
        assert!(check_digests(rows([7, 7]).iter(), Some(7)).is_ok());
        assert!(check_digests(rows([7, 7]).iter(), None).is_ok());
        assert!(check_digests(rows([7, 7]).iter(), Some(8)).is_err());
        assert!(check_digests(rows([7, 8]).iter(), None).is_err());
    }
}
