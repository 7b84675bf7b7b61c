//! Builds the images of Gramlet and of the Rust peers.

use super::entry::Entry;
use super::feed::Feed;
use super::source::{Form, Source};
use super::workloads::Workload;
use crate::firmware;
use anyhow::Result;
use gramlet_measure::{Build, Core};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// What the entries of one cargo run have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Batch {
    package: &'static str,
    build: Build,
    core: Core,
    features: Vec<&'static str>,
}

/// Builds the images of the Rust entries among `entries`.
pub fn build(entries: &[Entry]) -> Result<()> {
    let mut batches: BTreeMap<Batch, Vec<(String, &Entry)>> = BTreeMap::new();
    for entry in entries {
        let workload = entry.workload;
        let ours = if workload == Workload::Xpath { "xpath-bench" } else { "gramlet-bench" };
        let (package, features, binary) = match &entry.source {
            Source::Gramlet(form) => (ours, features(*form, entry.feed), workload.to_string()),
            Source::ReadyMade(form) => {
                ("ready-made-bench", features(*form, entry.feed), format!("std-{workload}"))
            }
            Source::Unrestricted(name) => ("peers", Vec::new(), format!("corpus-{name}")),
            Source::Tokens(variant) => {
                (ours, Vec::new(), format!("{workload}-{}", variant.replace(' ', "-")))
            }
            Source::Crate(name) => ("peers", Vec::new(), format!("{workload}-{name}")),
            _ => continue,
        };
        let batch = Batch { package, build: entry.build, core: entry.core, features };
        batches.entry(batch).or_default().push((binary, entry));
    }
    for (batch, members) in batches {
        let folder = batch.compile(members.iter().map(|(binary, _)| binary.as_str()))?;
        for (binary, entry) in members {
            fs_err::copy(folder.join(binary), entry.image()?)?;
        }
    }
    Ok(())
}

/// Builds the image that parses nothing, and returns its path.
pub fn empty(build: Build, core: Core) -> Result<PathBuf> {
    let batch = Batch { package: "rig", build, core, features: Vec::new() };
    Ok(batch.compile(["empty"].into_iter())?.join("empty"))
}

/// Builds a workload's image that only counts its results, and returns its path.
pub fn counting(entry: &Entry, form: Form) -> Result<PathBuf> {
    let features = [features(form, entry.feed), vec!["counting"]].concat();
    let batch = Batch { package: "gramlet-bench", build: entry.build, core: entry.core, features };
    let binary = entry.workload.to_string();
    Ok(batch.compile([&*binary].into_iter())?.join(binary))
}

/// The length of a chunk is no feature: an image reads it with its input.
fn features(form: Form, feed: Feed) -> Vec<&'static str> {
    let feed = match feed {
        Feed::Whole | Feed::Chunks(_) => None,
        Feed::Pulled(_) => Some("feed/pulled"),
        Feed::Byte => Some("feed/byte"),
        Feed::Interrupt => Some("feed/interrupt"),
    };
    feed.into_iter().chain((form == Form::Folded).then_some("folded")).collect()
}

impl Batch {
    fn compile<'a>(&self, binaries: impl Iterator<Item = &'a str>) -> Result<PathBuf> {
        let binaries = binaries.map(|binary| format!("--bin={binary}"));
        let features = self.features.iter().map(|feature| format!("--features={feature}"));
        let arguments = &Vec::from_iter(binaries.chain(features));
        firmware::compile(self.package, self.core.rust_target(), self.build.opt_level(), arguments)
    }
}
