//! Holds `receiver.gram` to the known contents of eleven logs from real GNSS receivers.
//!
//! The logs come from the gpsd project's test suite, and are not part of this repository.

use crate::board::Board;
use crate::steps::Steps;
use crate::{gramlet, paths, receiver};
use anyhow::{Result, ensure};
use serde_json::Value;
use std::path::{Path, PathBuf};

const LOGS: usize = 11;
const EXPECTED: Counts =
    Counts { sentences: 3619, zda: 185, zda_with_year: 185, hdt: 215, packets: 440 };

#[derive(Debug, Default, PartialEq)]
struct Counts {
    sentences: usize,
    zda: usize,
    zda_with_year: usize,
    hdt: usize,
    packets: usize,
}

pub fn check(folder: &Path, steps: &mut Steps) -> Result<()> {
    let mut logs = paths::list(folder)?;
    logs.retain(|path| path.extension().is_some_and(|extension| extension == "log"));
    ensure!(logs.len() == LOGS, "{} holds {} logs, not {LOGS}", folder.display(), logs.len());

    steps.run("the logs on the host", || on_host(&logs)?.check());
    for board in Board::all()? {
        steps.run(&format!("the logs on the {}", board.name), || on_board(&board, &logs)?.check());
    }
    Ok(())
}

fn on_host(logs: &[PathBuf]) -> Result<Counts> {
    let (gramlet, mut results) = (gramlet::unoptimised()?, Vec::new());
    let grammar = paths::root().join("examples/grammars/receiver.gram");
    for log in logs {
        let call = duct::cmd!(&gramlet, "run", "--json", &grammar, log);
        let output = call.stdin_null().stdout_capture().unchecked().run()?;
        // Status 1 says that the input had errors, as real logs do.
        let status = output.status;
        ensure!(matches!(status.code(), Some(0 | 1)), "gramlet run on {}: {status}", log.display());
        for result in serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>() {
            results.push(result?);
        }
    }
    let count = |path| {
        results
            .iter()
            .filter_map(|result| result.pointer(path))
            .filter(|value| !value.is_null())
            .count()
    };
    Ok(Counts {
        sentences: count("/ok/Sentence"),
        zda: count("/ok/Sentence/body/Zda"),
        zda_with_year: count("/ok/Sentence/body/Zda/year"),
        hdt: count("/ok/Sentence/body/Hdt"),
        packets: count("/ok/Packet"),
    })
}

fn on_board(board: &Board, logs: &[PathBuf]) -> Result<Counts> {
    let emulator = board.emulator("receiver")?;
    let mut lines = Vec::new();
    for log in logs {
        lines.extend(receiver::play(&emulator, &fs_err::read(log)?)?);
    }
    let count = |prefix| lines.iter().filter(|line| line.starts_with(prefix)).count();
    Ok(Counts {
        sentences: count("NMEA"),
        zda: count("NMEA ZDA"),
        zda_with_year: count("NMEA ZDA year"),
        hdt: count("NMEA HDT"),
        packets: count("UBX"),
    })
}

impl Counts {
    fn check(&self) -> Result<()> {
        eprintln!("found {self:?}");
        ensure!(*self == EXPECTED, "expected {EXPECTED:?}");
        Ok(())
    }
}
