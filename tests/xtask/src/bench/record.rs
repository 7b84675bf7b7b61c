//! The recorded figures, which guard against regressions and fill the tables in the docs.

use super::figures::Row;
use super::source_path;
use anyhow::{Context, Result, ensure};

const TOLERANCE_PERCENT: u64 = 3;

/// A file with one row a line, so that a change reads well as a diff.
pub struct Record {
    file: &'static str,
    /// The options of `cargo xtask bench` that write it.
    options: &'static str,
}

pub const WORKLOADS: Record = Record { file: "recorded.jsonl", options: "--record" };
pub const CORPUS: Record =
    Record { file: "ready-made/recorded.jsonl", options: "--corpus DIR --record" };

impl Record {
    /// Fails if one of Gramlet's `rows` is worse than its record allows.
    pub fn check(&self, rows: &[Row]) -> Result<()> {
        ensure!(rows.iter().any(Row::is_ours), "--check needs at least one of Gramlet's rows");
        let complaints = regressions(rows, &self.load()?);
        ensure!(
            complaints.is_empty(),
            "over {TOLERANCE_PERCENT}% worse than the record:\n{}\n\
             If that is intended, run `cargo xtask bench {}`.",
            complaints.join("\n"),
            self.options,
        );
        Ok(())
    }

    /// Records `rows`, and gives all that is then recorded. If they are only a part of the survey,
    /// the other recorded rows stay.
    pub fn update(&self, rows: Vec<Row>, is_partial: bool) -> Result<Vec<Row>> {
        let mut recorded = if is_partial { self.load()? } else { Vec::new() };
        for row in rows {
            match recorded.iter_mut().find(|old| old.title() == row.title()) {
                Some(old) => *old = row,
                None => recorded.push(row),
            }
        }
        recorded.sort_by_key(|row| (row.workload, !row.is_ours()));
        let lines = recorded.iter().map(|row| Ok(serde_json::to_string(row)? + "\n"));
        fs_err::write(source_path(self.file), lines.collect::<Result<String>>()?)?;
        Ok(recorded)
    }

    fn load(&self) -> Result<Vec<Row>> {
        let text = fs_err::read_to_string(source_path(self.file))?;
        let rows = text.lines().map(serde_json::from_str).collect::<Result<_, _>>();
        rows.with_context(|| format!("cannot read {}", self.file))
    }
}

fn regressions(rows: &[Row], recorded: &[Row]) -> Vec<String> {
    let mut complaints = Vec::new();
    for row in rows.iter().filter(|row| row.is_ours()) {
        let title = row.title();
        let Some(old) = recorded.iter().find(|old| old.title() == title) else {
            complaints.push(format!("{title}: not recorded"));
            continue;
        };
        for (name, now, before) in [
            ("instructions", row.instructions, old.instructions),
            ("flash", row.flash, old.flash),
            ("RAM", row.ram, old.ram),
            ("parser size", row.state, old.state),
            ("stack", row.stack, old.stack),
        ] {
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
