//! What images are built for.

use serde::{Deserialize, Serialize};

/// A processor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Core {
    /// Cortex-M3
    #[value(alias = "cortex-m3")]
    M3,
    /// Cortex-M0, which has fewer instructions and no unaligned access
    #[value(alias = "cortex-m0")]
    M0,
    /// RISC-V, as RV32IMAC
    #[value(alias = "riscv32")]
    Rv32,
}

impl Core {
    /// Those of Arm.
    pub const CORTEX: [Self; 2] = [Self::M3, Self::M0];

    /// As an option spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::M3 => "m3",
            Self::M0 => "m0",
            Self::Rv32 => "rv32",
        }
    }

    /// As its maker spells it.
    pub fn title(self) -> &'static str {
        match self {
            Self::M3 => "Cortex-M3",
            Self::M0 => "Cortex-M0",
            Self::Rv32 => "RV32IMAC",
        }
    }

    /// The target that Rust builds for.
    pub const fn rust_target(self) -> &'static str {
        match self {
            Self::M3 => "thumbv7m-none-eabi",
            Self::M0 => "thumbv6m-none-eabi",
            Self::Rv32 => "riscv32imac-unknown-none-elf",
        }
    }

    /// The program of QEMU that runs it.
    pub fn emulator(self) -> &'static str {
        match self {
            Self::M3 | Self::M0 => "qemu-system-arm",
            Self::Rv32 => "qemu-system-riscv32",
        }
    }

    /// `rig_input` in its linker script.
    pub(crate) fn input_address(self) -> u32 {
        match self {
            Self::M3 | Self::M0 => 0x2100_0000,
            Self::Rv32 => 0x8100_0000,
        }
    }

    /// The instructions in 2³² ticks of its timer, after which the rig's exact count starts again.
    pub(crate) fn counter_period(self) -> u64 {
        match self {
            Self::M3 | Self::M0 => (1 << 32) * 5 / 128,
            Self::Rv32 => (1 << 32) * 25 / 256,
        }
    }

    /// The arguments that make its emulator this processor.
    pub(crate) fn machine(self) -> &'static [&'static str] {
        match self {
            Self::M3 => &["-M", "mps2-an385"],
            // A Cortex-M3 runs code for a Cortex-M0 as it is. With `UNALIGN_TRP` set in its
            // Configuration and Control Register, it also faults on unaligned access as an M0 does.
            Self::M0 => {
                &["-M", "mps2-an385", "-device", "loader,addr=0xe000ed14,data=0x208,data-len=4"]
            }
            Self::Rv32 => &["-M", "virt", "-bios", "none"],
        }
    }
}

/// What the compiler optimises for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Build {
    /// Opt-level s, or -Os
    Size,
    /// Opt-level 3, or -O2
    Speed,
}

impl Build {
    /// Size, then speed.
    pub const BOTH: [Self; 2] = [Self::Size, Self::Speed];

    /// As an option spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "size",
            Self::Speed => "speed",
        }
    }

    /// As Cargo's profile spells it.
    pub fn opt_level(self) -> &'static str {
        match self {
            Self::Size => "s",
            Self::Speed => "3",
        }
    }
}
