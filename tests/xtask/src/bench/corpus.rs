//! The ready-made grammars on real input, beside the libraries that are made for their protocols.

use super::entry::{self, Entry};
use super::feed::{Delivery, Feed};
use super::figures::Row;
use super::report;
use super::rig::{self, Reading};
use super::source::{Form, Source};
use super::workloads::Workload;
use super::{Options, check_digests, measure, record};
use crate::page::{markdown, replace_table};
use anyhow::{Context, Result, ensure};
use gramlet_measure::{Build, Footprint};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

/// A protocol, by the workload that is a part of it.
struct Protocol {
    workload: Workload,
    /// What its parsers read.
    input: &'static str,
    /// What `expected.json` calls the totals that an image reports after its errors.
    totals: &'static [&'static str],
}

const PROTOCOLS: [Protocol; 3] = [
    Protocol {
        workload: Workload::Nmea,
        input: "NMEA logs",
        totals: &["gga", "rmc", "gga_sats_sum"],
    },
    Protocol { workload: Workload::Scpi, input: "the scpi workload", totals: &[] },
    Protocol {
        workload: Workload::Gcode,
        input: "G-code files",
        totals: &["moves", "x_words", "x_sum_milli"],
    },
];

/// One input.
struct File {
    name: String,
    bytes: Vec<u8>,
    /// In 32 bits, as an image counts.
    totals: Vec<u32>,
}

/// What one parser made of each file.
struct Run {
    row: Row,
    readings: Vec<Reading>,
}

/// The parsers of all of the protocol that a workload is a part of.
pub fn sources(workload: Workload) -> Vec<Source> {
    let library = match workload {
        Workload::Nmea => Source::Unrestricted("nmea0183"),
        Workload::Gcode => Source::Unrestricted("async-gcode"),
        Workload::Scpi => Source::Crate("microscpi".into()),
        _ => return Vec::new(),
    };
    vec![Source::ReadyMade(Form::Tables), Source::ReadyMade(Form::Folded), library]
}

pub fn run(options: &Options, folder: &Path) -> Result<()> {
    let is_chosen =
        |it: &&Protocol| options.workload.is_empty() || options.workload.contains(&it.workload);
    let (mut files, mut entries) = (BTreeMap::new(), Vec::new());
    for protocol in PROTOCOLS.iter().filter(is_chosen) {
        files.insert(protocol.workload, protocol.files(options, folder)?);
        entries.extend(protocol.entries(options));
    }
    let runs = measure::with_images(&options.chosen(entries)?, |entry, empty| {
        Run::new(entry, &files[&entry.workload], empty)
    })?;

    let rows = Vec::from_iter(runs.iter().map(|run| run.row.clone()));
    if options.json {
        println!("{}", serde_json::to_string_pretty(&rows)?);
    } else {
        println!("{}\n\n{}", report::rows::table(&rows), findings(&runs, &files));
    }
    for run in runs.iter().filter(|run| run.row.is_ours()) {
        run.check_totals(&files[&run.row.workload])?;
    }
    let generated = Workload::Scpi.generate(options.seed, options.bytes);
    check_digests(rows.iter().filter(|row| row.workload == Workload::Scpi), generated.digest)?;

    if options.check {
        record::CORPUS.check(&rows)?;
    }
    if options.record {
        let input = |workload| {
            PROTOCOLS.iter().find(|it| it.workload == workload).map_or("", |it| it.input)
        };
        let recorded = record::CORPUS.update(rows, options.is_partial())?;
        let table = report::overview::ready_made(&recorded, input);
        replace_table("docs/benchmark.md", "ready-made grammars", &table)?;
    }
    Ok(())
}

impl Protocol {
    /// Its files that hold only text, or its workload if the corpus knows no totals for it.
    fn files(&self, options: &Options, folder: &Path) -> Result<Vec<File>> {
        if self.totals.is_empty() {
            let bytes = self.workload.generate(options.seed, options.bytes).bytes;
            return Ok(vec![File { name: self.input.into(), bytes, totals: Vec::new() }]);
        }
        let listed: BTreeMap<String, Value> =
            serde_json::from_slice(&fs_err::read(folder.join("expected.json"))?)?;
        let mut files = Vec::new();
        for (name, expected) in listed {
            let is_mixed = expected["ubx_frames"].as_u64().is_some_and(|frames| frames != 0);
            if !name.starts_with(&format!("{}/", self.workload)) || is_mixed {
                continue;
            }
            let mut bytes = fs_err::read(folder.join(&name))?;
            // The libraries cannot be told that the input has ended.
            bytes.extend((!bytes.ends_with(b"\n")).then_some(b'\n'));
            let totals = self.totals.iter().map(|&key| expected[key].as_i64().map(|it| it as u32));
            let totals = totals.collect::<Option<_>>();
            files.push(File {
                totals: totals.context("expected.json lacks a total")?,
                name,
                bytes,
            });
        }
        ensure!(!files.is_empty(), "expected.json lists no {}", self.input);
        Ok(files)
    }

    /// Each parser in the feeds that stand for the two deliveries. A library has only one.
    fn entries(&self, options: &Options) -> Vec<Entry> {
        let entries = sources(self.workload).into_iter().flat_map(|source| {
            let mut feeds =
                Vec::from_iter(Delivery::BOTH.iter().filter_map(|&it| source.feed_for(it)));
            feeds.retain(|feed| !source.is_ours() || options.feed.contains(feed));
            entry::of(vec![source], self.workload, &feeds, &options.build, options.core)
        });
        // These grammars take minutes to compile as folded code, so that has one image.
        let is_wanted = |entry: &Entry| {
            entry.source != Source::ReadyMade(Form::Folded)
                || entry.build == Build::Size && entry.feed != Feed::Interrupt
        };
        entries.filter(is_wanted).collect()
    }
}

impl Run {
    fn new(entry: &Entry, files: &[File], empty: &Footprint) -> Result<Self> {
        let readings = files.iter().map(|file| rig::run(entry, &file.bytes, &rig::COUNTING));
        let readings = readings.collect::<Result<Vec<_>>>()?;
        let whole = Reading {
            instructions: readings.iter().map(|it| it.instructions).sum(),
            stack: readings.iter().map(|it| it.stack).fold(0, u64::max),
            totals: Vec::new(),
            ..readings[0]
        };
        let length = files.iter().map(|file| file.bytes.len()).sum();
        Ok(Self { row: measure::row(entry, &whole, length, empty)?, readings })
    }

    fn check_totals(&self, files: &[File]) -> Result<()> {
        for (file, reading) in files.iter().zip(&self.readings) {
            let (title, found) = (self.row.title(), reading.totals.get(1..).unwrap_or_default());
            let File { name, totals, .. } = file;
            ensure!(found == totals, "{title} finds {found:?} in {name}, and not {totals:?}");
        }
        Ok(())
    }
}

/// A line for each file and parser, in the first of its images.
fn findings(runs: &[Run], files: &BTreeMap<Workload, Vec<File>>) -> String {
    let mut lines = Vec::new();
    let is_same = |one: &Run, other: &Run| {
        (one.row.workload, &one.row.parser) == (other.row.workload, &other.row.parser)
    };
    for run in runs.chunk_by(is_same).map(|images| &images[0]) {
        for (file, reading) in files[&run.row.workload].iter().zip(&run.readings) {
            let Some((errors, found)) = reading.totals.split_first() else { continue };
            let differences = found.iter().zip(&file.totals);
            let differences = differences.map(|(found, right)| found.wrapping_sub(*right) as i32);
            lines.push(vec![
                file.name.clone(),
                run.row.parser.clone(),
                format!("{:.1}", reading.instructions as f64 / file.bytes.len() as f64),
                errors.to_string(),
                format!("{:?}", Vec::from_iter(differences)),
            ]);
        }
    }
    lines.sort_by(|one, other| one[0].cmp(&other[0]));
    let header = ["file", "parser", "per byte", "errors", "totals, less the right ones"];
    markdown(header, 2, lines)
}
