//! What a firmware's ELF file says about its slots and its tables.

use super::cannot;
use crate::failure::Failure;
use crate::refusal;
use gramlet::update::Firmware;
use gramlet_gen::diagnostic::Diagnostic;
use object::{Object, ObjectSymbol};
use probe_rs::Target;
use probe_rs::config::{FlashProperties, MemoryRange, MemoryRegion};
use std::ops::Range;
use std::path::Path;

pub const SLOT_SYMBOLS: [&str; 2] = ["__gramlet_slots_start", "__gramlet_slots_end"];

pub struct Image {
    pub bytes: Vec<u8>,
    /// The addresses of both slots.
    slots: Option<Range<u64>>,
}

/// Tables that the firmware would take, for slots that can be erased one at a time.
pub struct Update<'a> {
    pub firmware: Firmware<'a>,
    pub slots: Range<u64>,
    pub blob: &'a [u8],
}

impl Image {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let bytes =
            std::fs::read(path).map_err(|error| Failure::reading(path.display(), &error))?;
        Self::parse(bytes).map_err(cannot(format!("read `{}` as an ELF file", path.display())))
    }

    pub fn parse(bytes: Vec<u8>) -> object::Result<Self> {
        let file = object::File::parse(&*bytes)?;
        let [start, end] = SLOT_SYMBOLS.map(|name| Some(file.symbol_by_name(name)?.address()));
        Ok(Self { slots: start.zip(end).map(|(start, end)| start..end), bytes })
    }

    pub fn update<'a>(&'a self, target: &Target, blob: &'a [u8]) -> Result<Update<'a>, Failure> {
        let slots = self.slots.clone().ok_or_else(|| {
            let [start, end] = SLOT_SYMBOLS;
            Diagnostic::error("the firmware has no slots for tables")
                .help(format!("define `{start}` and `{end}` in memory.x, and do not strip them"))
        })?;
        if !are_two_slots(target, &slots) {
            let (Range { start, end }, chip) = (slots, &target.name);
            return Err(Failure::new(format!(
                "{start:#x}..{end:#x} is not two equal slots of whole sectors in the flash of the {chip}"
            )));
        }
        let firmware = match Vec::from_iter(Firmware::find(&self.bytes))[..] {
            [firmware] => Ok(firmware),
            [] => Err("the firmware does not use `gramlet::update::Slots`"),
            _ => Err("the firmware has `Slots` for several grammars"),
        };
        let firmware = firmware.map_err(Diagnostic::error)?;
        let reasons = refusal::reasons(&firmware, blob);
        if !reasons.is_empty() {
            let error = Diagnostic::error("the firmware would refuse these tables");
            return Err(reasons.into_iter().fold(error, Diagnostic::note).into());
        }
        let blank = vec![0xFF; (slots.end - slots.start) as usize];
        firmware.vacancy(&blank, blob.len()).map_err(cannot("place the tables"))?;
        Ok(Update { firmware, slots, blob })
    }
}

/// probe-rs erases every sector that shares a page with what it writes, by one of these algorithms.
fn are_two_slots(target: &Target, slots: &Range<u64>) -> bool {
    let mut regions = target.memory_map.iter().filter_map(MemoryRegion::as_nvm_region);
    let flashes = target.flash_algorithms.iter().map(|algorithm| &algorithm.flash_properties);
    let flashes = Vec::from_iter(flashes.filter(|it| it.address_range.contains_range(slots)));
    let bytes = slots.end.saturating_sub(slots.start);
    let borders = [slots.start, slots.start + bytes / 2, slots.end];
    bytes > 0
        && bytes.is_multiple_of(2)
        && regions.any(|region| region.range.contains_range(slots))
        && !flashes.is_empty()
        && flashes.iter().all(|flash| borders.iter().all(|&address| is_border(flash, address)))
}

/// Whether both a sector and a page start or end at this address.
fn is_border(flash: &FlashProperties, address: u64) -> bool {
    let offset = address - flash.address_range.start;
    let sectors = flash.sectors.iter().rfind(|sectors| sectors.address <= offset);
    offset.is_multiple_of(flash.page_size.into())
        && sectors.is_some_and(|sectors| (offset - sectors.address).is_multiple_of(sectors.size))
}
