//! The pages of flash that `memory.x` sets aside for tables.

use core::slice;
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use nrf51_pac::nvmc::config::WEN_A as Mode;
use nrf51_pac::{NVMC, nvmc::RegisterBlock};

unsafe extern "C" {
    static mut __gramlet_slots_start: [u32; 0];
    static mut __gramlet_slots_end: [u32; 0];
}

/// Both slots, with offsets from the start of the first. The core stops while they change.
pub struct Flash(&'static RegisterBlock);

impl Flash {
    /// Gives the slots, only once.
    pub fn take() -> Option<Self> {
        cortex_m::singleton!(: () = ())?;
        // SAFETY: The registers are always there, and nothing else in this crate uses them.
        Some(Self(unsafe { &*NVMC::ptr() }))
    }

    /// The address of a byte. The compiler knows no object there, only the linker does.
    fn address(offset: usize) -> usize {
        (&raw const __gramlet_slots_start).addr() + offset
    }

    /// Makes one change, and leaves the flash read-only again.
    fn change(&mut self, mode: Mode, start: impl FnOnce(&RegisterBlock)) {
        self.set_mode(mode);
        start(self.0);
        self.set_mode(Mode::REN);
    }

    fn set_mode(&mut self, mode: Mode) {
        while self.0.ready.read().ready().is_busy() {}
        self.0.config.write(|register| register.wen().variant(mode));
        // Also keeps the compiler from moving a read of the slots across a change.
        cortex_m::asm::dsb();
    }
}

impl AsRef<[u8]> for Flash {
    fn as_ref(&self) -> &[u8] {
        let start = core::ptr::with_exposed_provenance(Self::address(0));
        // SAFETY: The slots are mapped, and change only through `&mut self`.
        unsafe { slice::from_raw_parts(start, self.capacity()) }
    }
}

impl ErrorType for Flash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Flash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.as_ref()[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        (&raw const __gramlet_slots_end).addr() - Self::address(0)
    }
}

impl NorFlash for Flash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        for page in (from..to).step_by(Self::ERASE_SIZE) {
            let address = Self::address(page as usize) as u32;
            self.change(Mode::EEN, |controller| {
                // SAFETY: The page is within the slots, and nothing borrows them.
                controller.erasepage().write(|register| unsafe { register.bits(address) });
            });
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        let addresses = (Self::address(offset as usize)..).step_by(Self::WRITE_SIZE);
        for (address, word) in addresses.zip(bytes.as_chunks().0) {
            let place = core::ptr::with_exposed_provenance_mut::<u32>(address);
            // SAFETY: The word is aligned and within the slots, and nothing borrows them.
            self.change(Mode::WEN, |_| unsafe { place.write_volatile(u32::from_le_bytes(*word)) });
        }
        Ok(())
    }
}
