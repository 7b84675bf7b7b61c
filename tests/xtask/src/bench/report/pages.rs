//! Writes the recorded figures into the documentation, so that it cannot go stale.

use super::{chart, chunks, overview, ranking};
use crate::bench::figures::Row;
use crate::page::replace_table;
use crate::paths;
use anyhow::Result;
use gramlet_measure::Core;

pub fn write(rows: &[Row]) -> Result<()> {
    let page = "docs/benchmark.md";
    replace_table(page, "every parser", &overview::table(rows))?;
    replace_table(page, "the ranking", &ranking::table(rows))?;
    replace_table(page, "chunk lengths", &chunks::table(rows, Core::M3))?;
    replace_table("README.md", "the console", &overview::headline(rows)?)?;
    Ok(fs_err::write(paths::root().join("docs/benchmark.svg"), chart::svg(rows)?)?)
}
