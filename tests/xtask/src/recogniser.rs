//! Asks the `gramlet` command what a ready-made grammar makes of an input.

use crate::process::capture;
use crate::{gramlet, paths};
use anyhow::{Result, ensure};
use duct::cmd;
use serde_json::{Deserializer, Value};
use std::path::PathBuf;
use std::process::Output;

/// The most bytes of an input that a failure quotes.
const LONGEST_SHOWN: usize = 2000;

pub struct Recogniser {
    gramlet: PathBuf,
    blob: PathBuf,
}

impl Recogniser {
    /// Builds the tables of `std:NAME`.
    pub fn ready_made(name: &str) -> Result<Self> {
        let (gramlet, folder) = (gramlet::optimised()?, paths::output("ready-made")?);
        capture(&cmd!(&gramlet, "build", format!("std:{name}"), "--output", &folder))?;
        Ok(Self { gramlet, blob: folder.join(format!("{name}.tables")) })
    }

    pub fn blob(&self) -> Result<Vec<u8>> {
        Ok(fs_err::read(&self.blob)?)
    }

    /// Whether the input has no error.
    pub fn accepts(&self, input: &[u8]) -> Result<bool> {
        Ok(self.run(input, &[1])?.status.success())
    }

    /// Each message and each error, as JSON.
    pub fn results(&self, input: &[u8]) -> Result<Vec<Value>> {
        let output = self.run(input, &[1, 2, 3, 7, 16, 64, 1000])?;
        Ok(Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<_, _>>()?)
    }

    /// The output for the whole input, which must be the same for chunks of each of these lengths.
    fn run(&self, input: &[u8], chunk_lengths: &[usize]) -> Result<Output> {
        let run = |chunk: usize| {
            let chunk = chunk.to_string();
            let command = cmd!(&self.gramlet, "run", "--json", "--chunk", chunk, &self.blob);
            command.stdin_bytes(input).stdout_capture().unchecked().run()
        };
        let whole = run(input.len().max(1))?;
        let shown = input[..input.len().min(LONGEST_SHOWN)].escape_ascii();
        ensure!(matches!(whole.status.code(), Some(0 | 1)), "`{shown}`: {}", whole.status);
        for &length in chunk_lengths {
            ensure!(run(length)? == whole, "`{shown}` gives other results in chunks of {length}");
        }
        Ok(whole)
    }
}
