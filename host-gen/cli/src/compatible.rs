//! `gramlet check --compatible`

use crate::failure::Failure;
use crate::load::Source;
use crate::output::{check_output, write_json};
use crate::{Status, refusal};
use gramlet::Tables;
use gramlet::step::Opcode;
use gramlet::update::{BLOCK_BYTES, Firmware};
use gramlet_gen::diagnostic::Sources;
use std::io::{self, Write};

#[derive(serde::Serialize)]
struct Verdict {
    compatible: bool,
    reasons: Vec<String>,
    slot_bytes: usize,
}

/// Says whether firmware that was built with `old` and this much spare RAM would take `new`.
pub fn check(
    [old, new]: [&Source; 2],
    spare_ram: u16,
    is_json: bool,
    sources: &mut Sources,
) -> Result<Status, Failure> {
    let built_in = old.blob(sources)?;
    let unusable = |error| old.refuse(format_args!("cannot be used: {error}"));
    let tables = Tables::load(&built_in).map_err(unusable)?;
    if tables.uses(Opcode::Event) || tables.uses(Opcode::OpenStream) {
        return Err(old.refuse("has `Actions` or streams, so its tables cannot be replaced"));
    }
    let memory_bytes = tables.memory_bytes() + usize::from(spare_ram);
    let firmware = Firmware::new(&built_in, memory_bytes).map_err(unusable)?;

    let blob = new.blob(sources)?;
    let reasons = refusal::reasons(&firmware, &blob);
    let slot_bytes = BLOCK_BYTES + blob.len();
    let verdict = Verdict { compatible: reasons.is_empty(), reasons, slot_bytes };
    check_output(verdict.write(io::stdout().lock(), is_json))?;
    Ok(if verdict.compatible { Status::Fine } else { Status::WrongInput })
}

impl Verdict {
    fn write(&self, mut output: impl Write, is_json: bool) -> io::Result<()> {
        if is_json {
            write_json(output, self)
        } else if self.compatible {
            writeln!(output, "compatible, and takes {} bytes of a slot", self.slot_bytes)
        } else {
            writeln!(output, "not compatible:")?;
            self.reasons.iter().try_for_each(|reason| writeln!(output, "  {reason}"))
        }
    }
}
