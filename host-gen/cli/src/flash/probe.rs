//! Finds the chip's description, and a debug probe.

use super::cannot;
use crate::failure::Failure;
use gramlet_gen::diagnostic::Diagnostic;
use probe_rs::config::Registry;
use probe_rs::probe::{DebugProbeSelector, list::Lister};
use probe_rs::{Permissions, Session, Target};
use std::time::Duration;

const HALT_TIMEOUT: Duration = Duration::from_secs(1);

pub fn target(chip: &str) -> Result<Target, Failure> {
    Registry::from_builtin_families()
        .get_target_by_name(chip)
        .map_err(cannot(format!("use the chip `{chip}`")))
}

/// Connects, and halts the chip, so that its firmware cannot change the slots meanwhile.
pub fn attach(selector: Option<&DebugProbeSelector>, target: Target) -> Result<Session, Failure> {
    let mut session = connect(selector, target)?;
    let halted = session.core(0).and_then(|mut core| core.reset_and_halt(HALT_TIMEOUT));
    halted.map_err(cannot("halt the chip"))?;
    Ok(session)
}

/// Uses the one probe that fits. It may not unlock a chip, which would erase it.
fn connect(selector: Option<&DebugProbeSelector>, target: Target) -> Result<Session, Failure> {
    match Lister::new().list(selector).as_slice() {
        [] => {
            let which = selector.map_or(String::new(), |selector| format!(" `{selector}`"));
            Err(Diagnostic::error(format!("no debug probe{which} is attached"))
                .note("on Linux, you may need the udev rules of probe-rs to reach one")
                .note("with no probe, `--port PORT --tables GRAMMAR` sends tables to the firmware")
                .help("plug in the board's debug USB port, or a probe that is wired to it")
                .into())
        }
        [probe] => probe
            .open()
            .map_err(cannot(format!("open the probe {probe}")))?
            .attach(target, Permissions::new())
            .map_err(cannot("connect to the chip")),
        probes => {
            let error = Diagnostic::error("several debug probes are attached");
            let error = probes.iter().fold(error, |error, probe| error.note(probe.to_string()));
            Err(error.help("choose one with `--probe VID:PID:SERIAL`").into())
        }
    }
}
