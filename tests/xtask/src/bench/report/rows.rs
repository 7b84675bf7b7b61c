//! The figures of every image that was run.

use super::texts;
use crate::bench::figures::Row;
use crate::page::markdown;

/// A line for each parser and feed, with its builds side by side.
pub fn table(rows: &[Row]) -> String {
    let labels = texts([&"workload", &"parser", &"kind", &"feed"]);
    let names = |row: &Row| texts([&row.workload, &row.parser, &row.kind, &row.feed]);
    let (mut header, mut lines) = (Vec::new(), Vec::new());
    for builds in rows.chunk_by(|left, right| names(left) == names(right)) {
        let (headings, cells) = builds.iter().flat_map(columns).unzip();
        header = [labels.clone(), headings].concat();
        lines.push([names(&builds[0]), cells].concat());
    }
    markdown(header, labels.len(), lines)
}

/// Each heading and its cell.
fn columns(row: &Row) -> Vec<(String, String)> {
    let speed = format!("{:.1}", row.instructions_per_byte);
    let parts = row.is_ours().then(|| format!("{} + {}", row.state, row.stack));
    let mut columns = vec![(format!("{}: per byte", row.build.name()), speed)];
    columns.extend(row.cycles_per_byte.map(|cycles| ("cycles".into(), format!("{cycles:.1}"))));
    columns.extend([
        ("flash".into(), row.flash.to_string()),
        ("RAM".into(), row.ram.to_string()),
        ("parser + stack".into(), parts.unwrap_or_default()),
    ]);
    columns
}
