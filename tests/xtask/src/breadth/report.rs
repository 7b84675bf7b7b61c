//! The tables of `docs/breadth.md`.

use super::figures::{Method, Row};
use super::{CHUNK_LENGTHS, name};
use crate::page::markdown;
use gramlet_measure::Core;

const WORST_GAPS: usize = 10;

/// Each table that has any rows, after its subject. `rows` are in the order of their rank.
pub fn tables(rows: &[Row]) -> Vec<(&'static str, String)> {
    let cores = [Core::M3, Core::M0, Core::Rv32].into_iter();
    let cores = cores.filter(|&core| rows.iter().any(|row| row.core == core));
    let mut tables = Vec::from_iter(cores.map(|core| (core.title(), on_core(rows, core))));
    if rows.iter().any(|row| row.target().is_some()) {
        tables.push(("the gaps", gaps(rows)));
    }
    tables
}

fn on_core(rows: &[Row], core: Core) -> String {
    let rows = Vec::from_iter(rows.iter().filter(|row| row.core == core));
    let parsers = rows.chunk_by(|one, other| labels(one) == labels(other));
    let lines = parsers.map(|rows| {
        // A cell has a figure for each of its methods that was measured.
        let cell = |methods: &[Method], chunk, figure: fn(&Row) -> String| {
            let rows = rows.iter().filter(|row| methods.contains(&row.figures.method));
            let rows = rows.filter(|row| row.figures.chunk == chunk);
            Vec::from_iter(rows.map(|row| figure(row))).join(" / ")
        };
        let speed = |row: &Row| format!("{:.1}", row.instructions_per_byte());
        let sizes = |method, chunk| {
            let flash = cell(&[method], chunk, |row| row.figures.flash.to_string());
            [flash, cell(&[method], chunk, |row| row.figures.ram.to_string())]
        };
        let mut line = labels(rows[0]);
        line.push(cell(&[Method::Push], 1, speed));
        line.extend(sizes(Method::Push, 1));
        line.extend(CHUNK_LENGTHS.map(|it| cell(&[Method::FeedWith, Method::Feed], it, speed)));
        line.extend(sizes(Method::FeedWith, 64));
        line
    });
    let mut header = ["grammar", "form", "`push`", "flash", "RAM"].map(String::from).to_vec();
    header.extend(CHUNK_LENGTHS.map(|length| length.to_string()));
    header.extend(["flash", "RAM"].map(String::from));
    markdown(header, 2, lines.collect())
}

fn gaps(rows: &[Row]) -> String {
    let gaps = rows.iter().filter_map(|row| {
        row.target().map(|target| (row, target, row.instructions_per_byte() / target))
    });
    let mut gaps = Vec::from_iter(gaps);
    gaps.sort_by(|one, other| other.2.total_cmp(&one.2));
    let lines = gaps.into_iter().take(WORST_GAPS).map(|(row, target, ratio)| {
        let figures = [row.instructions_per_byte(), target, ratio].map(|it| format!("{it:.1}"));
        [labels(row), vec![format!("`{}`", name(row.figures.method))], figures.into()].concat()
    });
    let header = ["grammar", "form", "method", "instructions", "target", "times"];
    markdown(header, 3, lines.collect())
}

fn labels(row: &Row) -> Vec<String> {
    vec![name(row.grammar), name(row.figures.form)]
}
