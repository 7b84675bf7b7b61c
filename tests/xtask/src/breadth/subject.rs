//! The grammars that are measured, with their input and their targets.

use super::inputs::{self, cbor, csv, http, mqtt, script};
use super::large;
use crate::bench::Workload;
use crate::paths;
use anyhow::Result;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// As in the benchmark.
const INPUT_BYTES: usize = 16_000;

/// Messages of the large console, which take about as many bytes.
const LARGE_MESSAGES: u32 = 800;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Console,
    Calc,
    Json,
    Nmea,
    Scpi,
    Gcode,
    Large,
    Script,
    Csv,
    Http,
    Mqtt,
    Cbor,
}

/// The files of one subject.
pub struct Files {
    pub grammar: PathBuf,
    pub input: PathBuf,
    /// How many messages were written to the input.
    pub messages: u32,
}

impl Subject {
    /// Writes what is generated under the build folder. `gramlet` is the command.
    pub fn files(self, gramlet: &Path) -> Result<Files> {
        let (name, folder) = (super::name(self), paths::output("breadth")?);
        let workload = |workload: Workload| {
            let bytes = workload.generate(1, INPUT_BYTES).bytes;
            let lines = bytes.iter().filter(|&&byte| byte == b'\n').count() as u32;
            (workload.grammar(), (bytes, lines))
        };
        let untuned = |write| {
            let grammar = paths::root().join(format!("tests/bench/breadth/{name}.gram"));
            (grammar, inputs::generate(write, INPUT_BYTES))
        };
        let (grammar, (bytes, messages)) = match self {
            Self::Console => workload(Workload::Console),
            Self::Calc => workload(Workload::Calc),
            Self::Json => workload(Workload::Json),
            Self::Nmea => workload(Workload::Nmea),
            Self::Scpi => workload(Workload::Scpi),
            Self::Gcode => workload(Workload::Gcode),
            Self::Large => {
                let grammar = folder.join("large.gram");
                fs_err::write(&grammar, large::text())?;
                let sample = duct::cmd!(gramlet, "sample", &grammar, format!("-n{LARGE_MESSAGES}"));
                (grammar, (sample.stdout_capture().run()?.stdout, LARGE_MESSAGES))
            }
            Self::Script => untuned(script::write),
            Self::Csv => untuned(csv::write),
            Self::Http => untuned(http::write),
            Self::Mqtt => untuned(mqtt::write),
            Self::Cbor => untuned(cbor::write),
        };
        let input = folder.join(name).with_extension("input");
        fs_err::write(&input, bytes)?;
        Ok(Files { grammar, input, messages })
    }

    /// The instructions per byte that it should take at most on a Cortex-M3: on tables and folded,
    /// each through `feed_with` on 64 bytes and through `push`. A grammar that has no peers takes
    /// those of the workload that it is most like.
    pub fn targets(self) -> [[f64; 2]; 2] {
        match self {
            Self::Console | Self::Large | Self::Http => [[20.0, 40.0], [7.5, 19.0]],
            Self::Calc | Self::Script => [[34.0, 80.0], [22.0, 50.0]],
            Self::Json | Self::Cbor => [[23.0, 44.0], [12.0, 24.0]],
            Self::Nmea | Self::Csv | Self::Mqtt => [[25.0, 45.0], [9.5, 21.0]],
            Self::Scpi => [[20.0, 36.0], [8.0, 19.0]],
            Self::Gcode => [[25.0, 43.0], [12.5, 23.0]],
        }
    }
}
