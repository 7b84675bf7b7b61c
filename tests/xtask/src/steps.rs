//! Runs a list of checks to its end, so that one run shows every failure.

use anyhow::{Result, ensure};
use std::time::Instant;

#[derive(Default)]
pub struct Steps {
    failed: Vec<String>,
}

impl Steps {
    pub fn run(&mut self, name: &str, step: impl FnOnce() -> Result<()>) {
        eprintln!("==> {name}");
        let start = Instant::now();
        if let Err(error) = step() {
            eprintln!("error: {error:#}");
            self.failed.push(name.to_owned());
        }
        eprintln!("<== {:.1} s for {name}", start.elapsed().as_secs_f64());
    }

    pub fn finish(self) -> Result<()> {
        ensure!(self.failed.is_empty(), "these steps failed:\n  {}", self.failed.join("\n  "));
        eprintln!("All steps passed.");
        Ok(())
    }
}
