//! Generates, compiles and links the C peers.

use super::entry::Entry;
use super::feed::Feed;
use super::source::Source;
use super::source_path;
use crate::paths;
use crate::process::capture;
use anyhow::{Result, bail};
use duct::cmd;
use gramlet_measure::{Build, Core};
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Builds the image of a C entry.
pub fn build(entry: &Entry) -> Result<()> {
    let image = entry.image()?;
    let work = work_folder(&image)?;
    link(generate(entry, &work)?, entry.feed, entry.build, entry.core, &image)
}

/// Builds the image that parses nothing, and returns its path.
pub fn empty(build: Build, core: Core) -> Result<PathBuf> {
    let image =
        paths::output("bench")?.join(format!("empty-c-{}-{}.elf", build.name(), core.name()));
    link(vec![source_path("peers/c/empty.c").into()], Feed::Whole, build, core, &image)?;
    Ok(image)
}

/// Each image has a folder for its intermediate files, so that images can build at once.
fn work_folder(image: &Path) -> Result<PathBuf> {
    let folder = image.with_extension("");
    fs_err::create_dir_all(&folder)?;
    Ok(folder)
}

/// Runs the entry's generators, and returns the compiler's arguments for what they wrote.
fn generate(entry: &Entry, work: &Path) -> Result<Vec<OsString>> {
    let file = |folder: &Path, suffix| folder.join(format!("{}.{suffix}", entry.workload));
    let (lexer, parser) = (work.join("lexer.c"), work.join("parser.c"));
    let is_for_speed = entry.build == Build::Speed;
    Ok(match entry.source {
        Source::Ragel(style) => {
            let folder = source_path("peers/ragel");
            let text = folder.join(if entry.feed == Feed::Whole { "whole" } else { "pieces" });
            capture(&cmd!("ragel", style, "-I", text, "-o", &parser, file(&folder, "rl")))?;
            // Otherwise GCC loads and stores back, on every call, all that any action touches.
            vec!["-fno-move-loop-stores".into(), "-I".into(), folder.into(), parser.into()]
        }
        Source::Re2cLemon => {
            let folder = source_path("peers/re2c-lemon");
            let style = if is_for_speed { "-b" } else { "-s" };
            capture(&cmd!("lemon", "-q", format!("-d{}", work.display()), file(&folder, "lemon")))?;
            capture(&cmd!("re2c", style, "-o", &lexer, file(&folder, "re")))?;
            vec!["-I".into(), folder.into(), lexer.into()]
        }
        Source::FlexBison => {
            let folder = source_path("peers/flex-bison");
            let style = if is_for_speed { "-Cfe" } else { "-Cem" };
            capture(&cmd!("bison", "-d", "-o", &parser, file(&folder, "y")))?;
            capture(&cmd!("flex", style, "-o", &lexer, file(&folder, "l")))?;
            vec!["-I".into(), folder.into(), "-I.".into(), parser.into(), lexer.into()]
        }
        Source::HandC => vec![file(&source_path("peers/hand"), "c").into()],
        _ => bail!("{} is not in C", entry.source.name()),
    })
}

fn link(parser: Vec<OsString>, feed: Feed, build: Build, core: Core, image: &Path) -> Result<()> {
    let work = work_folder(image)?;
    let gcc = |flags: &str, files: Vec<OsString>| {
        let common = [
            if build == Build::Speed { "-O2" } else { "-Os" }.to_owned(),
            format!("-mcpu=cortex-{}", core.name()),
            format!("-DPIECE={}", feed.chunk_length().unwrap_or(0)),
            format!("-I{}", source_path("peers/c").display()),
            format!("-I{}", source_path("rig/c").display()),
        ];
        let machine = "-mthumb -DNDEBUG -ffunction-sections -fdata-sections";
        let flags = machine.split(' ').chain(flags.split(' ')).map(String::from).chain(common);
        capture(&cmd("arm-none-eabi-gcc", flags.map(OsString::from).chain(files)).dir(&work))
    };

    // The calling loop stays out of link-time optimisation, so that each call is a real one.
    gcc("-c", vec![source_path("peers/c/main.c").into(), source_path("rig/c/rig.c").into()])?;
    let script = source_path("rig/rig.ld");
    let rest = ["main.o".as_ref(), "rig.o".as_ref(), "-T".as_ref(), &*script, "-o".as_ref(), image];
    let files = parser.into_iter().chain(rest.map(OsString::from));
    let files = ["-L".into(), source_path("rig").into()].into_iter().chain(files);
    gcc("-flto -nostartfiles --specs=nano.specs -Wl,--gc-sections", files.collect())?;
    Ok(())
}
