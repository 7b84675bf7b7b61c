//! Programs from the system's package manager.

use crate::process::{capture, show};
use anyhow::{Context, Result, ensure};
use duct::{Expression, cmd};
use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::Path;

/// Something that a Debian package provides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tool {
    Qemu,
    QemuRiscv,
    Binutils,
    Gcc,
    Newlib,
    Cmake,
    Make,
    CPlusPlus,
    Ragel,
    Re2c,
    Lemon,
    Flex,
    Bison,
    Libxml2,
    Python,
    Chromium,
}

impl Tool {
    /// The tool's name, which is its program's where it has one, and its package.
    fn name_and_package(self) -> (&'static str, &'static str) {
        match self {
            Self::Qemu => ("qemu-system-arm", "qemu-system-arm"),
            Self::QemuRiscv => ("qemu-system-riscv32", "qemu-system-misc"),
            Self::Binutils => ("arm-none-eabi-objdump", "binutils-arm-none-eabi"),
            Self::Gcc => ("arm-none-eabi-gcc", "gcc-arm-none-eabi"),
            Self::Newlib => ("newlib for arm-none-eabi", "libnewlib-arm-none-eabi"),
            Self::Cmake => ("cmake", "cmake"),
            Self::Make => ("make", "make"),
            Self::CPlusPlus => ("c++", "g++"),
            Self::Ragel => ("ragel", "ragel"),
            Self::Re2c => ("re2c", "re2c"),
            Self::Lemon => ("lemon", "lemon"),
            Self::Flex => ("flex", "flex"),
            Self::Bison => ("bison", "bison"),
            Self::Libxml2 => ("xml2-config", "libxml2-dev"),
            Self::Python => ("python3 with venv", "python3-venv"),
            Self::Chromium => ("chromium", "chromium"),
        }
    }

    fn is_present(self) -> bool {
        match self {
            // GCC gives the bare name back when it cannot find the file.
            Self::Newlib => capture(&cmd!("arm-none-eabi-gcc", "-print-file-name=nano.specs"))
                .is_ok_and(|path| Path::new(path.trim()).is_absolute()),
            Self::Python => capture(&cmd!("python3", "-c", "import ensurepip")).is_ok(),
            _ => which::which(self.name_and_package().0).is_ok(),
        }
    }
}

/// Makes sure that all of `wanted` are installed.
pub fn tools(wanted: impl IntoIterator<Item = Tool>) -> Result<()> {
    let mut missing = BTreeSet::from_iter(wanted);
    missing.retain(|tool| !tool.is_present());
    if missing.is_empty() {
        return Ok(());
    }
    let (names, packages): (Vec<_>, Vec<_>) =
        missing.iter().map(|tool| tool.name_and_package()).unzip();
    install_packages(&packages).with_context(|| {
        format!(
            "please install {}. On Debian or Ubuntu:\n\n    \
             sudo apt-get install --no-install-recommends {}\n\nInstalling from here failed",
            names.join(", "),
            packages.join(" "),
        )
    })
}

fn install_packages(packages: &[&str]) -> Result<()> {
    ensure!(which::which("apt-get").is_ok(), "this system has no apt-get");
    eprintln!("Installing {} with apt-get", packages.join(", "));
    // One unreachable source fails the update, yet the others may have all that is needed.
    show(&apt_get(&["update"])?.unchecked())?;
    // QEMU recommends packages that can clash with those already installed.
    show(&apt_get(&[&["install", "--yes", "--no-install-recommends"], packages].concat())?)
}

fn apt_get(arguments: &[&str]) -> Result<Expression> {
    let command = [&["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"], arguments].concat();
    if capture(&cmd!("id", "-u"))?.trim() == "0" {
        return Ok(cmd("env", command));
    }
    ensure!(which::which("sudo").is_ok(), "that takes root, and this system has no sudo");
    let someone_can_answer = std::io::stderr().is_terminal();
    let sudo: &[&str] = if someone_can_answer { &["env"] } else { &["--non-interactive", "env"] };
    Ok(cmd("sudo", [sudo, &command].concat()))
}
