//! Reads sizes from a linked image.

use anyhow::Result;
use object::{Object, ObjectSection};
use std::path::Path;

/// The memory that an image takes before it runs, in bytes.
#[derive(Clone, Copy)]
pub struct Footprint {
    /// Code, constants, and the first values of static data.
    pub flash: u64,
    /// Static data.
    pub static_ram: u64,
}

impl Footprint {
    /// That of an image which is linked for the rig.
    pub fn of(image: &Path) -> Result<Self> {
        let bytes = fs_err::read(image)?;
        let file = object::File::parse(&*bytes)?;
        let size = |name| file.section_by_name(name).map_or(0, |section| section.size());
        Ok(Self {
            flash: size(".text") + size(".ARM.exidx") + size(".data"),
            static_ram: size(".data") + size(".bss"),
        })
    }

    /// What it has more than the image that parses nothing.
    pub fn beyond(self, empty: Self) -> Self {
        Self {
            flash: self.flash.saturating_sub(empty.flash),
            static_ram: self.static_ram.saturating_sub(empty.static_ram),
        }
    }
}
