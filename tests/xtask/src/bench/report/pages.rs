//! Writes the recorded figures into the documentation, so that it cannot go stale.

use super::{chart, chunks, overview, ranking};
use crate::bench::figures::Row;
use crate::paths;
use anyhow::{Context, Result};
use gramlet_measure::Core;

pub fn write(rows: &[Row]) -> Result<()> {
    let page = "docs/benchmark.md";
    replace_table(page, "every parser", &overview::table(rows))?;
    replace_table(page, "the ranking", &ranking::table(rows))?;
    replace_table(page, "chunk lengths", &chunks::table(rows, Core::M3))?;
    replace_table("README.md", "the console", &overview::headline(rows)?)?;
    Ok(fs_err::write(paths::root().join("docs/benchmark.svg"), chart::svg(rows)?)?)
}

/// Replaces the table that follows the comment which names its `subject`.
pub fn replace_table(page: &str, subject: &str, table: &str) -> Result<()> {
    let mark = format!("--record` writes this table of {subject}. -->\n\n");
    let path = paths::root().join(page);
    let text = fs_err::read_to_string(&path)?;
    let (before, rest) = text.split_once(&mark).with_context(|| format!("{page} lacks {mark}"))?;
    let after = String::from_iter(rest.split_inclusive('\n').skip_while(|it| it.starts_with('|')));
    Ok(fs_err::write(path, format!("{before}{mark}{table}\n{after}"))?)
}
