//! The benchmark's results.

use super::feed::Feed;
use super::record::Recorded;
use super::source::Kind;
use super::workloads::Workload;
use gramlet_measure::{Build, Core};
use serde::{Deserialize, Serialize};

/// The figures of one image. Sizes are in bytes.
#[derive(Clone, Serialize, Deserialize)]
pub struct Row {
    pub workload: Workload,
    pub parser: String,
    pub kind: Kind,
    pub feed: Feed,
    pub build: Build,
    pub core: Core,
    pub digest: u32,
    pub instructions: u64,
    pub instructions_per_byte: f64,
    /// An estimate, for an image that was traced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cycles_per_byte: Option<f64>,
    pub flash: u64,
    /// Static data, `state` and `stack` together.
    pub ram: u64,
    /// The size of Gramlet's `Parser`. A peer's state is in its static data or on its stack.
    pub state: u64,
    pub stack: u64,
}

impl Recorded for Row {
    fn title(&self) -> String {
        self.title()
    }

    fn rank(&self) -> impl Ord + use<> {
        (self.workload, !self.is_ours())
    }

    fn guarded(&self) -> Vec<(&'static str, u64)> {
        let figures = [
            ("instructions", self.instructions),
            ("flash", self.flash),
            ("RAM", self.ram),
            ("parser size", self.state),
            ("stack", self.stack),
        ];
        if self.is_ours() { figures.into() } else { Vec::new() }
    }
}

impl Row {
    /// Names the image, and so identifies the row.
    pub fn title(&self) -> String {
        let Self { parser, workload, feed, build, core, .. } = self;
        format!("{parser} ({workload}, {feed}, {}, {})", build.name(), core.name())
    }

    pub fn is_ours(&self) -> bool {
        self.parser.starts_with("gramlet")
    }

    #[cfg(test)]
    pub fn example() -> Self {
        Self {
            workload: Workload::Console,
            parser: "gramlet".to_owned(),
            kind: Kind::Tables,
            feed: Feed::Byte,
            build: Build::Size,
            core: Core::M3,
            digest: 0,
            instructions: 100_000,
            instructions_per_byte: 10.0,
            cycles_per_byte: None,
            flash: 1000,
            ram: 200,
            state: 100,
            stack: 100,
        }
    }
}
