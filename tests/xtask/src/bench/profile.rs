//! An exact profile of one benchmark image, from the emulator's log of every instruction.

use super::entry::Entry;
use super::feed::Feed;
use super::source::{Form, Source};
use super::trace::{self, hexadecimal};
use super::workloads::{Input, Workload};
use super::{corpus, entry, rig, rust_images};
use crate::elf;
use crate::install::{self, Tool};
use crate::process::capture;
use addr2line::Loader;
use anyhow::{Context, Result, anyhow, ensure};
use duct::cmd;
use gramlet_measure::{Build, Core};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// A list of totals leaves out what costs fewer instructions per byte than this.
const SMALLEST_SHOWN: f64 = 0.02;

#[derive(clap::Args)]
pub struct Options {
    workload: Workload,
    /// whole, byte, chunk64 (through feed_with) or feed64 (through feed), or another length
    feed: Feed,
    #[arg(long, default_value = "size")]
    build: Build,
    #[arg(long, default_value = "m3", value_parser = rig::core_parser())]
    core: Core,
    /// Profile Gramlet's folded form, not its tables
    #[arg(long, conflicts_with = "parser")]
    folded: bool,
    /// Profile the parser in Rust of this name, such as winnow or "gramlet std"
    #[arg(long, value_name = "NAME", alias = "peer")]
    parser: Option<String>,
    /// Parse this file, and check no digest
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "bytes"])]
    input: Option<PathBuf>,
    /// Chooses the generated input
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The generated input's size, rounded up to a whole line
    #[arg(long, value_name = "N", default_value_t = 4000, value_parser = rig::length_parser())]
    bytes: usize,
}

/// How often the instruction at each address ran, per byte of input.
type Profile = BTreeMap<u64, f64>;

pub fn run(options: &Options) -> Result<()> {
    let entry = options.entry()?;
    install::tools([Tool::Qemu, Tool::Binutils])?;
    rust_images::build(std::slice::from_ref(&entry))?;
    let image = entry.image()?;
    let input = match &options.input {
        Some(path) => Input { bytes: fs_err::read(path)?, digest: None },
        None => options.workload.generate(options.seed, options.bytes),
    };

    let (addresses, reading) = trace::addresses(&entry, &input.bytes)?;
    ensure!(input.digest.is_none_or(|it| it == reading.digest), "the image gave a wrong digest");
    let mut profile = Profile::new();
    for address in addresses {
        *profile.entry(address).or_default() += 1.0 / input.bytes.len() as f64;
    }

    let functions = elf::functions(&image)?;
    let debug_information = Loader::new(&image).map_err(|error| anyhow!("{error}"))?;
    let linked = totals("linked function", &profile, |address| {
        let function = functions.iter().find(|function| function.addresses.contains(&address))?;
        Some(format!("{} ({} bytes)", function.name, function.addresses.clone().count()))
    });
    let source = totals("source function, inlined or not", &profile, |address| {
        Some(origin(&debug_information, address)?.function)
    });

    let listing = image.with_extension("txt");
    fs_err::write(&listing, annotate(&image, &profile, &debug_information)?)?;
    let (total, listing) = (profile.values().sum::<f64>(), listing.display());
    // One write, so that piping the report into `head` breaks nothing.
    let report = format!(
        "{total:.2} instructions per byte\n\n{linked}\n{source}\nAnnotated disassembly: {listing}\n"
    );
    print!("{report}");
    Ok(())
}

impl Options {
    fn entry(&self) -> Result<Entry> {
        let form = if self.folded { Form::Folded } else { Form::Tables };
        let name = self.parser.clone().unwrap_or_else(|| Source::Gramlet(form).name());
        let mut sources = entry::sources(self.workload)?;
        sources.extend(corpus::sources(self.workload));
        let mut entries =
            entry::of(sources, self.workload, &[self.feed], &[self.build], self.core).into_iter();
        entries.find(|entry| entry.source.is_rust() && entry.source.name() == name).with_context(
            || format!("{name} has no {} entry in Rust for {}", self.feed, self.workload),
        )
    }
}

fn totals(heading: &str, profile: &Profile, name_at: impl Fn(u64) -> Option<String>) -> String {
    let mut totals = BTreeMap::<String, f64>::new();
    for (&address, cost) in profile {
        *totals.entry(name_at(address).unwrap_or_else(|| "unknown".into())).or_default() += cost;
    }
    let mut totals = Vec::from_iter(totals);
    totals.sort_by(|left, right| right.1.total_cmp(&left.1));
    totals.retain(|(_, cost)| *cost >= SMALLEST_SHOWN);
    let lines: String = totals.iter().map(|(name, cost)| format!("{cost:8.2}  {name}\n")).collect();
    format!("per byte  {heading}\n{lines}")
}

/// The source that an instruction came from.
struct Origin {
    function: String,
    place: String,
}

/// Finds the innermost function at `address` outside `core`, whose helpers say little.
fn origin(debug_information: &Loader, address: u64) -> Option<Origin> {
    let mut frames = debug_information.find_frames(address).ok()?;
    let mut origin = None;
    while let Some(frame) = frames.next().ok()? {
        let (Some(function), Some(location)) = (frame.function, frame.location) else { continue };
        let file = Path::new(location.file.unwrap_or_default());
        let place = format!("{}:{}", file.file_name()?.display(), location.line.unwrap_or(0));
        origin = Some(Origin { function: function.demangle().ok()?.into_owned(), place });
        if !file.to_string_lossy().contains("library/core/") {
            break;
        }
    }
    origin
}

/// The image's disassembly, with each instruction's runs per byte and its place in the source.
fn annotate(image: &Path, profile: &Profile, debug_information: &Loader) -> Result<String> {
    let disassembly = capture(&cmd!("arm-none-eabi-objdump", "-dC", "--no-show-raw-insn", image))?;
    let mut listing = String::new();
    for line in disassembly.lines() {
        let Some(address) = line.split_once(":\t").and_then(|(address, _)| hexadecimal(address))
        else {
            writeln!(listing, "{line}")?;
            continue;
        };
        let cost = profile.get(&address).map(|cost| format!("{cost:.4}")).unwrap_or_default();
        let place =
            origin(debug_information, address).map(|origin| origin.place).unwrap_or_default();
        writeln!(listing, "{cost:>7}  {place:<24}{line}")?;
    }
    Ok(listing)
}
