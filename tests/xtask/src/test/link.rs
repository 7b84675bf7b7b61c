//! Links the images of `tests/link`, and searches them for panic and allocator code.

use crate::elf;
use crate::firmware::Firmware;
use crate::steps::Steps;
use anyhow::{Context, Result, ensure};
use gramlet_measure::Build;
use std::path::Path;

const TARGETS: [&str; 3] =
    ["thumbv6m-none-eabi", "thumbv7m-none-eabi", "riscv32imac-unknown-none-elf"];

/// Parts of the names of functions that panic or allocate. Every panic ends in the image's handler,
/// which matches too.
const FORBIDDEN: [&str; 3] = ["panic", "alloc::", "__rust_alloc"];

/// The images whose parsers can be folded, and the rest.
const FOLDABLE: [&str; 8] =
    ["actions", "console", "kit", "receiver", "serial", "device", "packets", "upload"];
const ONLY_TABLES: [&str; 4] = ["general", "tokens", "untyped", "update"];

pub fn run() -> Result<()> {
    let mut steps = Steps::default();
    add_steps(&mut steps);
    steps.finish()
}

pub(super) fn add_steps(steps: &mut Steps) {
    for target in TARGETS {
        for build in Build::BOTH {
            let name = format!("no panic or allocator on {target}, built for {}", build.name());
            steps.run(&name, || check(target, build));
        }
    }
}

fn check(target: &str, build: Build) -> Result<()> {
    check_images(target, build, "", &[&FOLDABLE[..], &ONLY_TABLES].concat())?;
    check_images(target, build, "folded", &FOLDABLE).context("in the folded form")
}

fn check_images(target: &str, build: Build, features: &str, names: &[&str]) -> Result<()> {
    let images = names.iter().chain(&["control"]).map(|name| format!("--bin={name}"));
    let arguments = &Vec::from_iter(images.chain([format!("--features={features}")]));
    let firmware = Firmware { package: "link-test", target, build, arguments };
    let folder = firmware.compile()?;
    let control = forbidden_functions(&folder.join("control"))?;
    ensure!(!control.is_empty(), "the search misses the panic in the control image");

    for name in names {
        let image = folder.join(name);
        let found = forbidden_functions(&image)?;
        ensure!(found.is_empty(), "{} links:\n  {}", image.display(), found.join("\n  "));
    }
    Ok(())
}

fn forbidden_functions(image: &Path) -> Result<Vec<String>> {
    let names = elf::functions(image)?.into_iter().map(|function| function.name);
    Ok(names.filter(|name| FORBIDDEN.iter().any(|part| name.contains(part))).collect())
}
