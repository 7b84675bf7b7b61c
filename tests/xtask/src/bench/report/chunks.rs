//! What `feed_with` and `feed` cost at each length of chunk, as a multiple of `push`.

use super::{Parser, texts};
use crate::bench::feed::Feed;
use crate::bench::figures::Row;
use crate::bench::survey::CHUNK_LENGTHS;
use crate::page::markdown;
use gramlet_measure::{Build, Core};

/// A line for each parser that was measured at every length.
pub fn table(rows: &[Row], core: Core) -> String {
    let mut header = texts([&"workload", &"parser", &"inlined `push`"]);
    header.extend(CHUNK_LENGTHS.map(|length| length.to_string()));
    markdown(header, 2, Parser::all(rows).iter().filter_map(|it| line(it, core)).collect())
}

fn line(parser: &Parser, core: Core) -> Option<Vec<String>> {
    let instructions = |feed| {
        let is_wanted = |row: &&&Row| (row.core, row.build, row.feed) == (core, Build::Size, feed);
        parser.rows.iter().find(is_wanted).map(|row| row.instructions as f64)
    };
    let push = instructions(Feed::Interrupt)?;
    let ratio = |feed| Some(format!("{:.2}", instructions(feed)? / push));
    let mut line = texts([&parser.workload, &parser.name, &ratio(Feed::Byte)?]);
    for length in CHUNK_LENGTHS {
        line.push(format!("{} / {}", ratio(Feed::Chunks(length))?, ratio(Feed::Pulled(length))?));
    }
    Some(line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cell_is_feed_with_and_feed_over_a_real_call_of_push() {
        let row = |feed, instructions| Row { feed, instructions, ..Row::example() };
        let mut rows = vec![row(Feed::Interrupt, 200), row(Feed::Byte, 100)];
        assert_eq!(line(&Parser::all(&rows)[0], Core::M3), None);
        for length in CHUNK_LENGTHS {
            rows.extend([row(Feed::Chunks(length), 50), row(Feed::Pulled(length), 300)]);
        }
        assert_eq!(line(&Parser::all(&rows)[0], Core::M3).unwrap()[2..4], ["0.50", "0.25 / 1.50"]);
    }
}
