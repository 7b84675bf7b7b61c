//! Speed and size on a Cortex-M3, with each parser at its faster build.

use super::{Parser, texts};
use crate::bench::feed::{Delivery, Feed};
use crate::bench::figures::Row;
use crate::bench::workloads::Workload;
use crate::page::markdown;
use anyhow::{Context, Result};
use gramlet_measure::{Build, Core};

/// The README's parsers, and their titles there.
const HEADLINE: [(&str, &str); 5] = [
    ("gramlet", "Gramlet, tables"),
    ("gramlet folded", "Gramlet, folded"),
    ("ragel -T0", "Ragel, small tables"),
    ("ragel -F1", "Ragel, flat tables"),
    ("ragel -G2", "Ragel, generated code"),
];

/// A line for every parser.
pub fn table(rows: &[Row]) -> String {
    let figures = |speed: &str| texts([&speed, &"flash", &"RAM"]);
    let labels = texts([&"workload", &"parser", &"kind"]);
    let (mut lines, mut last_workload) = (Vec::new(), None);
    for parser in Parser::all(rows) {
        let is_first = last_workload.replace(parser.workload) != Some(parser.workload);
        let workload = if is_first { format!("**{}**", parser.workload) } else { String::new() };
        let mut line = texts([&workload, &parser.name, &parser.rows[0].kind]);
        for delivery in Delivery::BOTH {
            line.extend(parser.faster_build(delivery).map(marked_cells).unwrap_or_default());
        }
        lines.push(line);
    }
    markdown([labels.clone(), figures("in bulk"), figures("by byte")].concat(), labels.len(), lines)
}

/// A line for every parser of the corpus, in each build. `inputs` names what it read.
pub fn ready_made(rows: &[Row], inputs: impl Fn(Workload) -> &'static str) -> String {
    let figures = |speed: &str| texts([&speed, &"flash", &"RAM"]);
    let labels = texts([&"input", &"parser", &"build"]);
    let (mut lines, mut last_workload) = (Vec::new(), None);
    for parser in Parser::all(rows) {
        let is_built = |build: &Build| parser.rows.iter().any(|row| row.build == *build);
        for build in Build::BOTH.into_iter().filter(is_built) {
            let is_first = last_workload.replace(parser.workload) != Some(parser.workload);
            let input = if is_first { inputs(parser.workload) } else { "" };
            let mut line = texts([&input, &parser.name, &build.name()]);
            for delivery in Delivery::BOTH {
                let row =
                    parser.builds(Core::M3, delivery).into_iter().find(|it| it.build == build);
                line.extend(row.map(marked_cells).unwrap_or_default());
            }
            lines.push(line);
        }
    }
    markdown([labels.clone(), figures("in bulk"), figures("by byte")].concat(), labels.len(), lines)
}

/// The console's figures for the README, each as "in bulk / by byte".
pub fn headline(rows: &[Row]) -> Result<String> {
    let parsers = Parser::all(rows);
    let line = |(name, title)| {
        let parser =
            parsers.iter().find(|it| (it.workload, it.name) == (Workload::Console, name))?;
        let [bulk, bytes] = Delivery::BOTH.map(|it| parser.faster_build(it).map(cells));
        let pairs = bulk?.into_iter().zip(bytes?).map(|(bulk, bytes)| format!("{bulk} / {bytes}"));
        Some([texts([&title]), pairs.collect()].concat())
    };
    let lines = HEADLINE.into_iter().map(line).collect::<Option<_>>();
    let header = texts([&"parser", &"instructions per byte", &"flash", &"RAM"]);
    Ok(markdown(header, 1, lines.context("the record lacks a parser of the README")?))
}

fn cells(row: &Row) -> [String; 3] {
    [format!("{:.1}", row.instructions_per_byte), row.flash.to_string(), row.ram.to_string()]
}

/// A dagger marks a parser that had its whole input at once.
fn marked_cells(row: &Row) -> [String; 3] {
    let [speed, flash, ram] = cells(row);
    [if row.feed == Feed::Whole { format!("† {speed}") } else { speed }, flash, ram]
}
