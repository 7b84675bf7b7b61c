//! The recorded figures, which guard against regressions and fill the tables in the docs.

use super::source_path;
use anyhow::{Context, Result, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

const TOLERANCE_PERCENT: u64 = 3;

/// A file with one row a line, so that a change reads well as a diff.
pub struct Record {
    /// Its path under `tests/bench`.
    pub file: &'static str,
    /// The arguments of `cargo xtask` that write it.
    pub command: &'static str,
}

/// A row of a [`Record`].
pub trait Recorded: Serialize + DeserializeOwned {
    /// Identifies it.
    fn title(&self) -> String;
    /// Its place in the file.
    fn rank(&self) -> impl Ord + use<Self>;
    /// The figures that must not grow, by name. A peer has none.
    fn guarded(&self) -> Vec<(&'static str, u64)>;
}

pub const WORKLOADS: Record = Record { file: "recorded.jsonl", command: "bench --record" };
pub const CORPUS: Record =
    Record { file: "ready-made/recorded.jsonl", command: "bench --corpus DIR --record" };

impl Record {
    /// Fails if one of Gramlet's `rows` is worse than its record allows.
    pub fn check(&self, rows: &[impl Recorded]) -> Result<()> {
        ensure!(rows.iter().any(is_guarded), "--check needs at least one of Gramlet's rows");
        let complaints = regressions(rows, &self.load()?);
        ensure!(
            complaints.is_empty(),
            "over {TOLERANCE_PERCENT}% worse than the record:\n{}\n\
             If that is intended, run `cargo xtask {}`.",
            complaints.join("\n"),
            self.command,
        );
        Ok(())
    }

    /// Records `rows`, and gives all that is then recorded. If they are only a part of the survey,
    /// the other recorded rows stay.
    pub fn update<Row: Recorded>(&self, rows: Vec<Row>, is_partial: bool) -> Result<Vec<Row>> {
        let mut recorded: Vec<Row> = if is_partial { self.load()? } else { Vec::new() };
        for row in rows {
            match recorded.iter_mut().find(|old| old.title() == row.title()) {
                Some(old) => *old = row,
                None => recorded.push(row),
            }
        }
        recorded.sort_by_key(Row::rank);
        let lines = recorded.iter().map(|row| Ok(serde_json::to_string(row)? + "\n"));
        fs_err::write(source_path(self.file), lines.collect::<Result<String>>()?)?;
        Ok(recorded)
    }

    fn load<Row: Recorded>(&self) -> Result<Vec<Row>> {
        let text = fs_err::read_to_string(source_path(self.file))?;
        let rows = text.lines().map(serde_json::from_str).collect::<Result<_, _>>();
        rows.with_context(|| format!("cannot read {}", self.file))
    }
}

fn is_guarded(row: &impl Recorded) -> bool {
    !row.guarded().is_empty()
}

fn regressions<Row: Recorded>(rows: &[Row], recorded: &[Row]) -> Vec<String> {
    let mut complaints = Vec::new();
    for row in rows.iter().filter(|&row| is_guarded(row)) {
        let title = row.title();
        let Some(old) = recorded.iter().find(|old| old.title() == title) else {
            complaints.push(format!("{title}: not recorded"));
            continue;
        };
        for ((name, now), (_, before)) in row.guarded().into_iter().zip(old.guarded()) {
            if now * 100 > before * (100 + TOLERANCE_PERCENT) {
                complaints.push(format!("{title}: {name} went from {before} to {now}"));
            }
        }
    }
    complaints
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::feed::Feed;
    use crate::bench::figures::Row;

    fn complaints(row: Row) -> Vec<String> {
        regressions(&[row], &[Row::example()])
    }

    #[test]
    fn three_percent_worse_passes_and_more_does_not() {
        assert!(complaints(Row { flash: 1030, stack: 50, ..Row::example() }).is_empty());
        assert_eq!(
            complaints(Row { flash: 1031, ..Row::example() }),
            ["gramlet (console, byte, size, m3): flash went from 1000 to 1031"]
        );
    }

    #[test]
    fn every_count_is_guarded() {
        let row = Row { instructions: 104_000, ram: 208, state: 104, stack: 104, ..Row::example() };
        assert_eq!(complaints(row).len(), 4);
    }

    #[test]
    fn only_our_rows_need_a_record() {
        assert_eq!(complaints(Row { feed: Feed::Whole, ..Row::example() }).len(), 1);
        assert!(complaints(Row { parser: "winnow".into(), ..Row::example() }).is_empty());
    }
}
