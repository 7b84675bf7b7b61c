//! The grammars that are measured, with their input and their targets.

use super::inputs::{self, cbor, csv, http, modbus, mqtt, script};
use super::large;
use crate::bench::Workload;
use crate::paths;
use anyhow::Result;
use clap::ValueEnum;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// As in the benchmark.
const INPUT_BYTES: usize = 16_000;

/// The messages in sampled input. Those of the large console take about as many bytes.
const SAMPLES: u32 = 800;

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
    Modbus,
}

/// The files of one subject.
pub struct Files {
    pub grammar: PathBuf,
    pub input: PathBuf,
    /// How many messages were written to the input.
    pub messages: u32,
}

impl Files {
    /// The same grammar, with sampled words for its tokens.
    pub fn as_tokens(&self, gramlet: &Path) -> Result<Self> {
        let input = self.input.with_extension("words");
        fs_err::write(&input, sample(gramlet, &self.grammar, Some("--tokens"))?)?;
        Ok(Self { grammar: self.grammar.clone(), input, messages: SAMPLES })
    }
}

fn sample(gramlet: &Path, grammar: &Path, option: Option<&str>) -> Result<Vec<u8>> {
    let count = format!("-n{SAMPLES}");
    let words = ["sample", &count].into_iter().chain(option).map(Path::new);
    Ok(duct::cmd(gramlet, words.chain([grammar])).stdout_capture().run()?.stdout)
}

impl Subject {
    /// Whether it has nothing that only a parser of bytes obeys, such as a checksum or a count.
    pub fn can_take_tokens(self) -> bool {
        !matches!(
            self,
            Self::Nmea | Self::Gcode | Self::Http | Self::Mqtt | Self::Cbor | Self::Modbus
        )
    }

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
                let bytes = sample(gramlet, &grammar, None)?;
                (grammar, (bytes, SAMPLES))
            }
            Self::Script => untuned(script::write),
            Self::Csv => untuned(csv::write),
            Self::Http => untuned(http::write),
            Self::Mqtt => untuned(mqtt::write),
            Self::Cbor => untuned(cbor::write),
            Self::Modbus => untuned(modbus::write),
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
            Self::Nmea | Self::Csv | Self::Mqtt | Self::Modbus => [[25.0, 45.0], [9.5, 21.0]],
            Self::Scpi => [[20.0, 36.0], [8.0, 19.0]],
            Self::Gcode => [[25.0, 43.0], [12.5, 23.0]],
        }
    }
}
