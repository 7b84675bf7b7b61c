//! Who takes part in the benchmark. Peers are found by their source files.

use super::feed::Feed;
use super::source::{Form, Source};
use super::source_path;
use super::workloads::Workload;
use crate::paths;
use anyhow::Result;
use gramlet_measure::{Build, Core};
use std::path::PathBuf;

/// One parser of one workload, fed in one way and optimised for one thing: an image to measure.
#[derive(Clone)]
pub struct Entry {
    pub workload: Workload,
    pub source: Source,
    pub feed: Feed,
    pub build: Build,
    pub core: Core,
    /// Whether its cycles are estimated too.
    pub is_traced: bool,
}

/// The entries for `workload` in each of `feeds` and `builds`, in that order.
pub fn all(workload: Workload, feeds: &[Feed], builds: &[Build], core: Core) -> Result<Vec<Entry>> {
    Ok(of(sources(workload)?, workload, feeds, builds, core))
}

/// The same, for these sources.
pub fn of(
    sources: Vec<Source>,
    workload: Workload,
    feeds: &[Feed],
    builds: &[Build],
    core: Core,
) -> Vec<Entry> {
    let mut entries = Vec::new();
    for source in sources {
        for &feed in feeds.iter().filter(|&&feed| source.takes(feed)) {
            let entry = |&build| Entry {
                workload,
                source: source.clone(),
                feed,
                build,
                core,
                is_traced: false,
            };
            entries.extend(builds.iter().map(entry));
        }
    }
    entries
}

/// The parsers of a workload's own language.
pub fn sources(workload: Workload) -> Result<Vec<Source>> {
    let mut sources = vec![Source::Gramlet(Form::Tables)];
    match workload {
        // Its grammar is too large to fold.
        Workload::Xpath => {
            sources.extend(["ll1", "ielr", "ielr actions", "gll", "earley"].map(Source::Tokens))
        }
        _ => sources.push(Source::Gramlet(Form::Folded)),
    }
    for (source, folder, suffix) in [
        (Source::Ragel("-T0"), "ragel", "rl"),
        (Source::Ragel("-F1"), "ragel", "rl"),
        (Source::Ragel("-G2"), "ragel", "rl"),
        (Source::Re2cLemon, "re2c-lemon", "re"),
        (Source::FlexBison, "flex-bison", "l"),
        (Source::HandC, "hand", "c"),
    ] {
        if source_path(&format!("peers/{folder}/{workload}.{suffix}")).exists() {
            sources.push(source);
        }
    }
    for path in paths::list(&source_path("peers/rust/src/bin"))? {
        let binary = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = binary.strip_prefix(&format!("{workload}-"));
        sources.extend(name.map(|name| Source::Crate(name.to_owned())));
    }
    Ok(sources)
}

impl Entry {
    /// Where the linked image is left, such as `bench/console/gramlet-byte-size.elf`.
    pub fn image(&self) -> Result<PathBuf> {
        let parser = self.source.name().replace(" -", "-").replace([' ', '+'], "-");
        let folder = paths::output(match self.core {
            Core::M3 => format!("bench/{}", self.workload),
            core => format!("bench/{}/{}", core.name(), self.workload),
        })?;
        Ok(folder.join(format!("{parser}-{}-{}.elf", self.feed, self.build.name())))
    }
}
