//! The tables of `docs/breadth.md`.

use super::figures::{Figures, Method, Row};
use super::{CHUNK_LENGTHS, name};
use crate::page::markdown;
use gramlet_measure::Core;

const CORES: [Core; 3] = [Core::M3, Core::M0, Core::Rv32];
const WORST_GAPS: usize = 10;

/// Each table that has any rows, after its subject. `rows` are in the order of their rank.
pub fn tables(rows: &[Row]) -> Vec<(&'static str, String)> {
    let (of_tokens, rows): (Vec<_>, Vec<_>) =
        rows.iter().partition(|row| row.figures.method == Method::Tokens);
    let cores = CORES.into_iter().filter(|&core| rows.iter().any(|row| row.core == core));
    let mut tables = Vec::from_iter(cores.map(|core| (core.title(), on_core(&rows, core))));
    if rows.iter().any(|row| row.target().is_some()) {
        tables.push(("the gaps", gaps(&rows)));
    }
    if !of_tokens.is_empty() {
        tables.push(("tokens", tokens(&of_tokens)));
    }
    tables
}

fn on_core(rows: &[&Row], core: Core) -> String {
    let rows = Vec::from_iter(rows.iter().filter(|row| row.core == core));
    let parsers = rows.chunk_by(|one, other| labels(one) == labels(other));
    let lines = parsers.map(|rows| {
        // A cell has a figure for each of its methods that was measured.
        let cell = |methods: &[Method], chunk, figure: fn(&Row) -> String| {
            let rows = rows.iter().filter(|row| methods.contains(&row.figures.method));
            let rows = rows.filter(|row| row.figures.chunk == chunk);
            Vec::from_iter(rows.map(|row| figure(row))).join(" / ")
        };
        let speed = |row: &Row| format!("{:.1}", row.mean());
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

fn tokens(rows: &[&Row]) -> String {
    let lines = rows.chunk_by(|one, other| one.grammar == other.grammar).map(|rows| {
        let cells = CORES.into_iter().flat_map(|core| {
            let row = rows.iter().find(|row| row.core == core);
            row.map_or_else(Default::default, |row| {
                let Figures { flash, ram, .. } = row.figures;
                [format!("{:.0}", row.mean()), flash.to_string(), ram.to_string()]
            })
        });
        Vec::from_iter([name(rows[0].grammar)].into_iter().chain(cells))
    });
    let header = CORES.into_iter().flat_map(|core| [core.title(), "flash", "RAM"]);
    markdown(["grammar"].into_iter().chain(header), 1, lines.collect())
}

fn gaps(rows: &[&Row]) -> String {
    let gaps =
        rows.iter().filter_map(|row| row.target().map(|target| (row, target, row.mean() / target)));
    let mut gaps = Vec::from_iter(gaps);
    gaps.sort_by(|one, other| other.2.total_cmp(&one.2));
    let lines = gaps.into_iter().take(WORST_GAPS).map(|(row, target, ratio)| {
        let figures = [row.mean(), target, ratio].map(|it| format!("{it:.1}"));
        [labels(row), vec![format!("`{}`", name(row.figures.method))], figures.into()].concat()
    });
    let header = ["grammar", "form", "method", "instructions", "target", "times"];
    markdown(header, 3, lines.collect())
}

fn labels(row: &Row) -> Vec<String> {
    vec![name(row.grammar), name(row.figures.form)]
}
