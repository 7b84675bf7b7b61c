//! Whether Gramlet's lead or lag is the same on both cores, in instructions and in cycles.

use super::{Parser, texts};
use crate::bench::feed::Delivery;
use crate::bench::figures::Row;
use crate::bench::source::Kind;
use crate::page::markdown;
use gramlet_measure::Core;

type Measure = (&'static str, Core, fn(&Row) -> Option<f64>);

/// The first is the one that the others are held against.
const MEASURES: [Measure; 4] = [
    ("M3 instructions", Core::M3, |row| Some(row.instructions_per_byte)),
    ("M3 cycles", Core::M3, |row| row.cycles_per_byte),
    ("M0 instructions", Core::M0, |row| Some(row.instructions_per_byte)),
    ("M0 cycles", Core::M0, |row| row.cycles_per_byte),
];

/// A line for each form of Gramlet and each delivery in which it has a rival.
pub fn table(rows: &[Row]) -> String {
    let mut header = texts([&"workload", &"parser", &"input", &"fastest rival", &"holds"]);
    let labels = header.len();
    header.extend(MEASURES.map(|(name, ..)| name.to_owned()));
    markdown(header, labels, lines(rows))
}

fn lines(rows: &[Row]) -> Vec<Vec<String>> {
    let parsers = Parser::all(rows);
    let mut lines = Vec::new();
    for ours in parsers.iter().filter(|parser| parser.rows[0].is_ours()) {
        let rivals = Vec::from_iter(parsers.iter().filter(|peer| is_rival(ours, peer)));
        lines.extend(Delivery::BOTH.into_iter().filter_map(|it| line(ours, &rivals, it)));
    }
    lines
}

/// Tables compete with tables, and code with both.
fn is_rival(ours: &Parser, peer: &Parser) -> bool {
    let (ours, peer) = (ours.rows[0], peer.rows[0]);
    peer.workload == ours.workload
        && !peer.is_ours()
        && [Kind::Tables, ours.kind].contains(&peer.kind)
}

fn line(ours: &Parser, rivals: &[&Parser], delivery: Delivery) -> Option<Vec<String>> {
    let (mut names, mut ratios) = (Vec::new(), Vec::new());
    for (_, core, figure) in MEASURES {
        let least = |parser: &Parser| {
            parser.builds(core, delivery).into_iter().filter_map(figure).reduce(f64::min)
        };
        let costs = rivals.iter().filter_map(|rival| Some((least(rival)?, rival.name)));
        let (cost, name) = costs.min_by(|left, right| left.0.total_cmp(&right.0))?;
        ratios.push(least(ours)? / cost);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let holds = ratios.iter().all(|&ratio| (ratio < 1.0) == (ratios[0] < 1.0));
    let verdict = if holds { "yes" } else { "**no**" };
    let mut line =
        texts([&ours.workload, &ours.name, &delivery.name(), &names.join(", "), &verdict]);
    line.extend(ratios.iter().map(|ratio| format!("{ratio:.2}")));
    Some(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A parser that takes these cycles on an M0, and `cost` by every other measure.
    fn parser(name: &str, kind: Kind, cost: f64, m0_cycles: f64) -> [Row; 2] {
        [(Core::M3, cost), (Core::M0, m0_cycles)].map(|(core, cycles)| Row {
            parser: name.to_owned(),
            kind,
            core,
            instructions_per_byte: cost,
            cycles_per_byte: Some(cycles),
            ..Row::example()
        })
    }

    #[test]
    fn a_lead_that_one_measure_loses_does_not_hold() {
        let rows = |m0_cycles| {
            let ours = parser("gramlet", Kind::Tables, 10.0, m0_cycles);
            let peers = [
                ("slow", Kind::Tables, 40.0),
                ("fast", Kind::Tables, 20.0),
                ("code", Kind::Code, 1.0),
            ];
            let peers = peers.map(|(name, kind, cost)| parser(name, kind, cost, cost));
            [&ours, peers.as_flattened()].concat()
        };
        assert_eq!(lines(&rows(15.0))[0][3..], ["fast", "yes", "0.50", "0.50", "0.50", "0.75"]);
        assert_eq!(lines(&rows(30.0))[0][3..], ["fast", "**no**", "0.50", "0.50", "0.50", "1.50"]);
    }
}
