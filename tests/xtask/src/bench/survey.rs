//! Everything that `--record` measures, which is what the documentation shows.

use super::entry::{self, Entry};
use super::feed::{Delivery, Feed};
use super::source::Source;
use super::workloads::Workload;
use anyhow::Result;
use gramlet_measure::{Build, Core};

/// The lengths at which `feed` and `feed_with` are set beside `push`.
pub const CHUNK_LENGTHS: [usize; 7] = [1, 2, 3, 4, 8, 16, 64];

pub fn entries(workload: Workload) -> Result<Vec<Entry>> {
    let mut entries = entry::all(workload, &Feed::USUAL, &Build::BOTH, Core::M3)?;
    let mut on_m0 = Vec::new();
    for entry in entries.iter_mut().filter(|entry| is_ranked(entry)) {
        entry.is_traced = true;
        on_m0.push(Entry { core: Core::M0, ..entry.clone() });
    }
    let further = by_chunk_length(workload, Core::M3)?.into_iter();
    entries.extend(further.filter(|entry| !Feed::USUAL.contains(&entry.feed)));
    entries.extend(on_m0);
    Ok(entries)
}

/// Both forms of Gramlet, built for size, through `push` and in chunks of each length.
pub fn by_chunk_length(workload: Workload, core: Core) -> Result<Vec<Entry>> {
    let chunked = CHUNK_LENGTHS.map(|length| [Feed::Chunks(length), Feed::Pulled(length)]);
    let feeds = [chunked.as_flattened(), &[Feed::Byte, Feed::Interrupt]].concat();
    let mut entries = entry::all(workload, &feeds, &[Build::Size], core)?;
    entries.retain(|entry| matches!(entry.source, Source::Gramlet(_)));
    Ok(entries)
}

/// Whether the entry is one of those that are compared on both cores, and in cycles.
fn is_ranked(entry: &Entry) -> bool {
    let source = &entry.source;
    source.kind().is_general()
        && !matches!(source, Source::Tokens(_))
        && Delivery::BOTH.map(|it| source.feed_for(it)).contains(&Some(entry.feed))
}
