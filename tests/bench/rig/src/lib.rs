//! Measures a parser on QEMU's `mps2-an385`, a Cortex-M3, or on its `virt`, an RV32. `c/rig.c` does
//! the same for C on the first.
//!
//! The emulator runs with `-icount shift=10`, so each instruction takes 1,024 ns of virtual time
//! and the board's timer counts instructions exactly. Stack use is found by painting the
//! stack first and looking for the deepest word that changed.
//!
//! An image links with `rig.ld` or `rv32.ld`, names its start with [`entry!`] and calls [`measure`].
//! `gramlet measure` carries a copy of this package, whose files `host-gen/measure` lists.
#![no_std]

#[cfg_attr(target_arch = "riscv32", path = "chip/riscv.rs")]
#[cfg_attr(not(target_arch = "riscv32"), path = "chip/arm.rs")]
mod chip;
mod feeding;
mod host;
mod meter;
mod start;
pub mod survey;
pub mod totals;

use core::hint::black_box;
pub use feeding::{Feed, add_to_digest, digest, in_chunks};

/// Makes `$body` the image's program.
#[macro_export]
macro_rules! entry {
    ($body:expr) => {
        #[unsafe(no_mangle)]
        fn rig_main() {
            $body
        }
    };
}

/// What the emulator has loaded for this run.
#[derive(Clone, Copy)]
pub struct Input {
    /// The bytes to parse.
    pub bytes: &'static [u8],
    /// How many of them a parser that takes chunks gets in one call.
    pub chunk_length: usize,
}

impl Input {
    #[inline(always)]
    fn load() -> Self {
        unsafe extern "C" {
            static rig_input: u32;
        }
        let header = black_box(&raw const rig_input);
        // SAFETY: The emulator has put two words here, the length and the chunk length, and then
        // that many bytes. Nothing writes to them.
        unsafe {
            let bytes = core::slice::from_raw_parts(header.add(2).cast(), *header as usize);
            Self { bytes, chunk_length: *header.add(1) as usize }
        }
    }
}

/// Runs `parse`, which returns the input's digest, and reports what it cost.
///
/// `state` is what the parser keeps between calls. It is static data, and its size is also
/// reported by itself.
/// Only the stack of the functions that `parse` calls is counted, so those must not be inlined.
#[inline(always)]
pub fn measure<State>(state: &mut State, parse: impl FnOnce(&mut State, Input) -> u32) {
    let (state, input) = (black_box(state), Input::load());
    meter::paint();
    meter::rig_start();
    let digest = black_box(parse(state, input));
    let (instructions, stack) = (meter::rig_stop(), meter::stack());
    host::report("digest", digest);
    host::report("instructions", instructions);
    host::report("stack", stack);
    host::report("state", size_of::<State>() as u32);
}
