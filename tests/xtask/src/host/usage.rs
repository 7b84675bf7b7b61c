//! Times what a user waits for: `gramlet run`, and the builds of a new project.

use super::{least_cost, report};
use crate::board::Board;
use crate::breadth::{Files, Subject, name};
use crate::process::{capture, cargo_in, show};
use crate::{gramlet, install, paths};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// The long input is the short one this many times over.
const COPIES: usize = 1000;

#[derive(clap::Args)]
pub struct Options {
    /// Write the figures to docs/host-benchmark.md
    #[arg(long)]
    record: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let gramlet = gramlet::optimised()?;
    let rows = Subject::value_variants().iter().map(|&subject| runs(&gramlet, subject));
    let header = ["grammar", "output", "ms for 16 KB", "ns per byte of 16 MB", "MiB"];
    report("the runs", &header, rows.collect::<Result<_>>()?, options.record)?;
    let header = ["change", "board", "seconds, debug", "seconds, release"];
    report("a new project", &header, builds(&gramlet)?, options.record)
}

fn runs(gramlet: &Path, subject: Subject) -> Result<Vec<String>> {
    let Files { grammar, input: short, .. } = subject.files(gramlet)?;
    let (long, bytes) = (paths::output("usage")?.join("input"), fs_err::read(&short)?);
    // A child's peak of memory starts at its parent's, so the long input is never held here.
    let mut file = fs_err::File::create(&long)?;
    (0..COPIES).try_for_each(|_| file.write_all(&bytes))?;
    let cost = |input: &Path| {
        let mut command = Command::new(gramlet);
        least_cost(command.args(["run", "--json"]).args([&grammar, input]).stdout(Stdio::null()))
    };
    let ((start, _), (seconds, resident)) = (cost(&short)?, cost(&long)?);
    Ok(vec![
        name(subject),
        "`--json`".to_owned(),
        format!("{:.0}", start * 1e3),
        format!("{:.1}", seconds * 1e9 / (COPIES * bytes.len()) as f64),
        (resident >> 20).to_string(),
    ])
}

fn builds(gramlet: &Path) -> Result<Vec<Vec<String>>> {
    let (board, scratch) = (Board::named("microbit")?, tempfile::tempdir()?);
    install::target(&board.target)?;
    capture(&duct::cmd!(gramlet, "new", "project", "--board", &board.name).dir(scratch.path()))?;
    let project = scratch.path().join("project");
    show(&cargo_in(&project, ["fetch", "--quiet"]))?;

    let changes = [
        ("The first build", None),
        ("Nothing", None),
        ("A line of `main.rs`", Some(("src/main.rs", "Ctrl-D leaves", "Ctrl-D ends"))),
        ("A keyword of the grammar", Some(("console.gram", "\"led\"", "\"lamp\""))),
    ];
    let rows = changes.into_iter().map(|(change, edit)| {
        if let Some((file, old, new)) = edit {
            let text = fs_err::read_to_string(project.join(file))?;
            ensure!(text.contains(old), "{file} has no {old}");
            fs_err::write(project.join(file), text.replacen(old, new, 1))?;
        }
        let mut row = vec![change.to_owned(), board.name.clone()];
        for profile in ["dev", "release"] {
            let start = Instant::now();
            show(&cargo_in(&project, ["build", "--quiet", "--profile", profile]))?;
            row.push(format!("{:.1}", start.elapsed().as_secs_f64()));
        }
        Ok(row)
    });
    rows.collect()
}
