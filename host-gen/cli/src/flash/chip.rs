//! Writes to the flash of a chip that is attached and halted.

use super::cannot;
use super::image::{Image, Update};
use crate::failure::Failure;
use gramlet_gen::diagnostic::Diagnostic;
use probe_rs::config::{MemoryRange, MemoryRegion};
use probe_rs::flashing::{DownloadOptions, ElfLoader, ElfOptions, FlashLoader, FlashProgress};
use probe_rs::{MemoryInterface, Session, Target};
use std::io::Cursor;
use std::ops::Range;

/// Erases only the sectors that the firmware takes, so the slots stay as they are.
pub fn write_firmware(
    session: &mut Session,
    image: &Image,
    progress: FlashProgress<'_>,
) -> Result<(), Failure> {
    let program = program(session, image)?;
    commit(session, &program, progress)
}

/// Writes the slot that is not in use, and gives its number.
pub fn write_tables(
    session: &mut Session,
    image: &Image,
    update: &Update<'_>,
    progress: FlashProgress<'_>,
) -> Result<usize, Failure> {
    check_program(session, image, &update.slots)?;
    let contents = read(session, &update.slots)?;
    let (slot, loader) = stage(session.target(), update, &contents)?;
    commit(session, &loader, progress)?;
    Ok(slot)
}

/// The header and the blob, at their addresses, given what the slots hold now.
pub fn stage(
    target: &Target,
    Update { firmware, slots, blob }: &Update<'_>,
    contents: &[u8],
) -> Result<(usize, FlashLoader), Failure> {
    let vacancy = firmware.vacancy(contents, blob.len()).map_err(cannot("place the tables"))?;
    let mut loader = target.flash_loader();
    for (offset, bytes) in [(vacancy.start, &vacancy.header[..]), (vacancy.blob.start, blob)] {
        loader.add_data(slots.start + offset as u64, bytes).map_err(cannot("place the tables"))?;
    }
    Ok((vacancy.slot, loader))
}

pub fn commit(
    session: &mut Session,
    loader: &FlashLoader,
    progress: FlashProgress<'_>,
) -> Result<(), Failure> {
    let mut options = DownloadOptions::new();
    options.verify = true;
    options.progress = progress;
    loader.commit(session, options).map_err(cannot("write the flash"))
}

fn program(session: &mut Session, image: &Image) -> Result<FlashLoader, Failure> {
    let mut loader = session.target().flash_loader();
    let format = ElfLoader(ElfOptions::default());
    loader
        .load_image(session, &mut Cursor::new(&image.bytes), format, None)
        .map_err(cannot("fit the firmware to the chip"))?;
    Ok(loader)
}

/// Any other firmware may have its code where this one has its slots.
fn check_program(session: &mut Session, image: &Image, slots: &Range<u64>) -> Result<(), Failure> {
    for (&address, bytes) in &program(session, image)?.flash_builder().data {
        let addresses = address..address + bytes.len() as u64;
        if addresses.intersects_range(slots) {
            return Err(Diagnostic::error("the firmware reaches into its own slots")
                .help("end its flash before them, in memory.x")
                .into());
        }
        let region = session.target().memory_region_by_address(address);
        if region.is_some_and(MemoryRegion::is_nvm) && read(session, &addresses)? != *bytes {
            return Err(Diagnostic::error("the chip holds another firmware than this one")
                .help("name the ELF file that it runs, or first write this one without `--tables`")
                .into());
        }
    }
    Ok(())
}

fn read(session: &mut Session, addresses: &Range<u64>) -> Result<Vec<u8>, Failure> {
    let mut bytes = vec![0; (addresses.end - addresses.start) as usize];
    let outcome = session.core(0).and_then(|mut core| core.read(addresses.start, &mut bytes));
    outcome.map_err(cannot("read the flash"))?;
    Ok(bytes)
}
