//! Presents figures: on the terminal, and in the documentation.

mod chart;
pub mod chunks;
pub mod overview;
pub mod pages;
mod patch;
mod ranking;
pub mod rows;

use super::feed::Delivery;
use super::figures::Row;
use super::workloads::Workload;
use gramlet_measure::Core;

/// All the rows of one parser of one workload.
struct Parser<'a> {
    workload: Workload,
    name: &'a str,
    rows: Vec<&'a Row>,
}

impl<'a> Parser<'a> {
    /// In the order of their first rows.
    fn all(rows: &'a [Row]) -> Vec<Self> {
        let mut parsers = Vec::<Self>::new();
        for row in rows {
            let (workload, name) = (row.workload, row.parser.as_str());
            match parsers.iter_mut().find(|it| (it.workload, it.name) == (workload, name)) {
                Some(parser) => parser.rows.push(row),
                None => parsers.push(Self { workload, name, rows: vec![row] }),
            }
        }
        parsers
    }

    /// A row for each build, in the feed that stands for `delivery`.
    fn builds(&self, core: Core, delivery: Delivery) -> Vec<&'a Row> {
        let in_feed = |feed| {
            let rows = self.rows.iter().filter(|row| (row.core, row.feed) == (core, feed));
            Vec::from_iter(rows.copied())
        };
        delivery.feeds().into_iter().map(in_feed).find(|it| !it.is_empty()).unwrap_or_default()
    }

    /// The faster build on a Cortex-M3. Counts that print alike are a tie, which the smaller wins.
    fn faster_build(&self, delivery: Delivery) -> Option<&'a Row> {
        let rank = |row: &&Row| ((row.instructions_per_byte * 10.0).round() as u64, row.flash);
        self.builds(Core::M3, delivery).into_iter().min_by_key(rank)
    }
}

fn texts<const LENGTH: usize>(cells: [&dyn ToString; LENGTH]) -> Vec<String> {
    cells.iter().map(|cell| cell.to_string()).collect()
}
