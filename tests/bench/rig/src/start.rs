//! What runs before and after the image's program.

use crate::host::{Outcome, exit, report};

// Addresses from `sections.ld`.
unsafe extern "C" {
    static mut data_start: u32;
    static mut data_end: u32;
    static data_source: u32;
    static mut bss_start: u32;
    static mut bss_end: u32;
    pub fn stack_start() -> !;
}

unsafe extern "Rust" {
    safe fn rig_main();
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn reset() -> ! {
    // SAFETY: The linker script lays out these ranges, and nothing has used them yet. The accesses
    // are volatile so that the empty image links no `memcpy`, which a parser must pay for itself.
    unsafe {
        let (mut to, mut from) = (&raw mut data_start, &raw const data_source);
        while to < &raw mut data_end {
            to.write_volatile(from.read_volatile());
            (to, from) = (to.add(1), from.add(1));
        }
        to = &raw mut bss_start;
        while to < &raw mut bss_end {
            to.write_volatile(0);
            to = to.add(1);
        }
    }
    rig_main();
    exit(Outcome::Finished)
}

pub extern "C" fn fault() -> ! {
    report("fault", 1);
    exit(Outcome::Failed)
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    fault()
}
