//! Tables of figures, for the terminal and for the documentation.

use crate::paths;
use anyhow::{Context, Result};
use comfy_table::{CellAlignment, Table, presets};

/// A Markdown table, whose first `labels` columns are text and the rest figures.
pub fn markdown(
    header: impl IntoIterator<Item: ToString>,
    labels: usize,
    lines: Vec<Vec<String>>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::ASCII_MARKDOWN).set_header(header).add_rows(lines);
    for column in table.column_iter_mut().skip(labels) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.to_string()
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
