//! Links the images of `tests/link`, and searches them for panics, allocation and recursion.

use crate::steps::Steps;
use crate::{elf, firmware};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::path::Path;

const TARGETS: [&str; 4] = [
    "thumbv6m-none-eabi",
    "thumbv7m-none-eabi",
    "thumbv7em-none-eabihf",
    "riscv32imac-unknown-none-elf",
];
const OPT_LEVELS: [&str; 3] = ["s", "z", "3"];

/// Parts of the names of functions that panic or allocate. Every panic ends in the image's handler,
/// which matches too.
const FORBIDDEN: [&str; 3] = ["panic", "alloc::", "__rust_alloc"];

/// The images whose parsers can be folded, and the rest.
const FOLDABLE: [&str; 8] =
    ["actions", "console", "kit", "receiver", "serial", "device", "packets", "upload"];
const ONLY_TABLES: [&str; 5] = ["general", "logging", "tokens", "untyped", "update"];

#[derive(Default, clap::Args)]
pub struct Options {
    /// Link only for the targets whose name contains this
    #[arg(long, value_name = "NAME", default_value = "")]
    target: String,
    /// Link only at this opt-level
    #[arg(long, value_parser = OPT_LEVELS)]
    opt_level: Option<String>,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(options.targets().next().is_some(), "the targets are {}", TARGETS.join(", "));
    let mut steps = Steps::default();
    add_steps(&mut steps, options);
    steps.finish()
}

impl Options {
    fn targets(&self) -> impl Iterator<Item = &str> {
        TARGETS.into_iter().filter(|target| target.contains(&self.target))
    }
}

pub(super) fn add_steps(steps: &mut Steps, options: &Options) {
    let is_chosen = |level: &&str| options.opt_level.as_ref().is_none_or(|it| it == level);
    for target in options.targets() {
        for level in OPT_LEVELS.into_iter().filter(is_chosen) {
            let name =
                format!("no panic, allocator or recursion on {target}, at opt-level {level}");
            steps.run(&name, || check(target, level));
        }
    }
}

fn check(target: &str, level: &str) -> Result<()> {
    check_images(target, level, "", &[&FOLDABLE[..], &ONLY_TABLES].concat())?;
    check_images(target, level, "folded", &FOLDABLE).context("in the folded form")?;
    check_images(target, level, "trace", &["logging"]).context("with a trace")
}

fn check_images(target: &str, level: &str, features: &str, names: &[&str]) -> Result<()> {
    let images = names.iter().chain(&["control"]).map(|name| format!("--bin={name}"));
    let arguments = Vec::from_iter(images.chain([format!("--features={features}")]));
    let folder = firmware::compile("link-test", target, level, &arguments)?;
    let searches: [(_, Search, &[_]); 2] = [
        ("links", forbidden_functions, &["link_test::panic_is_reachable"]),
        ("recurses in", recursive_functions, &["control::recurse", "control::ping"]),
    ];
    let mut faults = Vec::new();
    for (verb, search, planted) in searches {
        let control = search(&folder.join("control"))?;
        for name in planted {
            ensure!(control.iter().any(|it| it == name), "the search misses {name} in `control`");
        }
        for name in names {
            let image = folder.join(name);
            let found = search(&image)?;
            if !found.is_empty() {
                faults.push(format!("{} {verb}:\n  {}", image.display(), found.join("\n  ")));
            }
        }
    }
    ensure!(faults.is_empty(), faults.join("\n"));
    Ok(())
}

/// Gives the names of some functions of an image.
type Search = fn(&Path) -> Result<Vec<String>>;

fn forbidden_functions(image: &Path) -> Result<Vec<String>> {
    let names = elf::functions(image)?.into_iter().map(|function| function.name);
    Ok(names.filter(|name| FORBIDDEN.iter().any(|part| name.contains(part))).collect())
}

fn recursive_functions(image: &Path) -> Result<Vec<String>> {
    let calls = elf::calls(image)?;
    let callees = |function: u64| calls.get(&function).into_iter().flatten().copied();
    let reaches_itself = |start: u64| {
        let (mut pending, mut reached) = (vec![start], BTreeSet::new());
        while let Some(function) = pending.pop() {
            pending.extend(callees(function).filter(|&callee| reached.insert(callee)));
        }
        reached.contains(&start)
    };
    let functions = elf::functions(image)?.into_iter();
    Ok(functions.filter(|it| reaches_itself(it.addresses.start)).map(|it| it.name).collect())
}
