//! `gramlet flash`

mod chip;
mod image;
mod port;
mod probe;
#[cfg(test)]
mod tests;

use crate::Status;
use crate::failure::Failure;
use crate::load::Source;
use crate::output::check_output;
use gramlet_gen::diagnostic::Sources;
use image::Image;
use probe_rs::flashing::FlashProgress;
use probe_rs::probe::DebugProbeSelector;
use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "\
Example: gramlet flash firmware.elf --chip nRF51822_xxAA
         gramlet flash firmware.elf --chip nRF51822_xxAA --tables console.gram
         gramlet flash --port /dev/ttyACM0 --tables console.gram";

/// Write firmware, or only its tables, to a board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Flash {
    /// The firmware's ELF file; with --tables, the one that the board already runs
    #[arg(required_unless_present = "port", requires = "chip")]
    firmware: Option<PathBuf>,
    /// The chip as probe-rs names it, such as nRF51822_xxAA, STM32F405RG or fe310-g002
    #[arg(long)]
    chip: Option<String>,
    /// Which debug probe, if several are attached
    #[arg(long, value_name = "VID:PID[:SERIAL]")]
    probe: Option<DebugProbeSelector>,
    /// Write only the tables of this grammar or blob
    #[arg(long, value_name = "GRAMMAR")]
    tables: Option<PathBuf>,
    /// Send the tables to the running firmware over this serial port, with no probe
    #[arg(long, requires = "tables", conflicts_with_all = ["firmware", "chip", "probe"])]
    port: Option<String>,
    /// The speed of the serial port
    #[arg(long, default_value_t = 115_200, conflicts_with = "firmware")]
    baud: u32,
}

impl Flash {
    pub fn execute(&self, sources: &mut Sources) -> Result<Status, Failure> {
        let blob = self.tables.as_ref().map(|path| Source::new(path).blob(sources)).transpose()?;
        let report = match (&self.port, &self.firmware, &self.chip, blob) {
            (Some(port), _, _, Some(blob)) => {
                port::send(port, self.baud, &blob)?;
                format!("The device has checked and installed {} bytes of tables.", blob.len())
            }
            (_, Some(firmware), Some(chip), blob) => self.use_probe(firmware, chip, blob)?,
            _ => unreachable!("clap requires a port and tables, or firmware and a chip"),
        };
        check_output(writeln!(io::stdout(), "{report}"))?;
        Ok(Status::Fine)
    }

    /// Makes every check that needs no board before it looks for one.
    fn use_probe(&self, path: &Path, chip: &str, blob: Option<Vec<u8>>) -> Result<String, Failure> {
        let (image, target) = (Image::read(path)?, probe::target(chip)?);
        let update = blob.as_deref().map(|blob| image.update(&target, blob)).transpose()?;
        let mut session = probe::attach(self.probe.as_ref(), target)?;
        let progress = FlashProgress::empty();
        let outcome = match update {
            Some(update) => chip::write_tables(&mut session, &image, &update, progress)
                .map(|slot| format!("Wrote and verified the tables in slot {slot}.")),
            None => chip::write_firmware(&mut session, &image, progress)
                .map(|()| "Wrote and verified the firmware.".to_owned()),
        };
        // Also after a failure, as the core is halted.
        let restarted = session.core(0).and_then(|mut core| core.reset());
        let report = outcome?;
        restarted.map_err(cannot("restart the chip, whose flash is written"))?;
        Ok(report)
    }
}

/// Turns a library's error into a failure, with all of its causes.
fn cannot<E: Error>(action: impl std::fmt::Display) -> impl FnOnce(E) -> Failure {
    move |error| {
        let causes = std::iter::successors(error.source(), |&cause| cause.source());
        let causes: String = causes.map(|cause| format!(": {cause}")).collect();
        Failure::new(format!("cannot {action}: {error}{causes}"))
    }
}
