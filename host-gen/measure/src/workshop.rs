//! Has Cargo build programs, in a copy of the rig's package that is kept between calls.

use crate::{Build, Core, Footprint, Image, Program};
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::path::{Path, PathBuf};
use std::{env, io};
use tempfile::NamedTempFile;

macro_rules! rig_files {
    ($($path:literal),+) => {
        [$(($path, include_str!(concat!("../rig/", $path)))),+]
    };
}

const RIG: [(&str, &str); 14] = rig_files!(
    "build.rs",
    "rig.ld",
    "rv32.ld",
    "sections.ld",
    "src/bin/empty.rs",
    "src/chip/arm.rs",
    "src/chip/riscv.rs",
    "src/feeding.rs",
    "src/host.rs",
    "src/lib.rs",
    "src/meter.rs",
    "src/start.rs",
    "src/survey.rs",
    "src/totals.rs"
);

/// Where and how images are built.
pub struct Workshop {
    /// The folder that keeps the builds. Deleting it loses only time.
    pub cache: PathBuf,
    /// The dependency on the runtime, as a manifest writes it: `{ path = "…" }`.
    pub runtime: String,
    /// The processor.
    pub core: Core,
    /// The optimisation.
    pub build: Build,
    /// Whether Cargo shows its progress.
    pub shows_progress: bool,
}

impl Workshop {
    /// Builds the programs side by side, and gives their images in the same order.
    pub fn build(&self, programs: &[Program<'_>]) -> Result<Vec<Image>> {
        let manifest =
            format!("{}gramlet = {}\n", include_str!("../rig/manifest.toml"), self.runtime);
        let package = std::path::absolute(&self.cache)?.join(hash((RIG, &manifest)));
        fs_err::create_dir_all(&package)?;
        // Calls that run at once take turns, until each has its own copy of its images.
        let lock = fs_err::File::create(package.join("lock"))?;
        lock.file().lock().context("cannot lock the cache")?;

        for (path, text) in RIG.into_iter().chain([("Cargo.toml", &*manifest)]) {
            update(&package.join(path), text.as_bytes())?;
        }
        let mut binaries = Vec::new();
        for program in programs {
            let files = program.files()?;
            let name = format!("image-{}", hash(&files));
            for (file, content) in &files {
                update(&package.join("src/bin").join(&name).join(file), content)?;
            }
            binaries.push(name);
        }
        let folder = self.compile(&package, &binaries)?;

        let empty = Footprint::of(&folder.join("empty"))?;
        let images = programs.iter().zip(binaries).map(|(program, name)| {
            let path = NamedTempFile::new()?.into_temp_path();
            fs_err::copy(folder.join(name), &path)?;
            let footprint = Footprint::of(&path)?.beyond(empty);
            Ok(Image { path, core: self.core, feed: program.feed, footprint })
        });
        images.collect()
    }

    /// Gives the folder of the images.
    fn compile(&self, package: &Path, binaries: &[String]) -> Result<PathBuf> {
        let (target, output) = (self.core.rust_target(), package.join("target"));
        let mut cargo = std::process::Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args(["build", "--release", "--target", target, "--bin=empty"]);
        // Programs that differ only in the length of their chunks share a binary.
        cargo.args(BTreeSet::from_iter(binaries).iter().map(|name| format!("--bin={name}")));
        cargo.args((!self.shows_progress).then_some("--quiet"));
        cargo.arg("--manifest-path").arg(package.join("Cargo.toml"));
        cargo.arg("--target-dir").arg(&output);
        // The caller may stand in a project with settings of its own, which these outrank.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "").env("CARGO_INCREMENTAL", "0").envs(
            [
                ("OPT_LEVEL", self.build.opt_level()),
                ("LTO", "true"),
                ("CODEGEN_UNITS", "1"),
                ("PANIC", "abort"),
                ("DEBUG_ASSERTIONS", "false"),
                ("OVERFLOW_CHECKS", "false"),
            ]
            .map(|(key, value)| (format!("CARGO_PROFILE_RELEASE_{key}"), value)),
        );
        let status = cargo.stdout(io::stderr()).status().context("cannot start Cargo")?;
        ensure!(status.success(), "Cargo could not build the images in `{}`", package.display());
        Ok(output.join(target).join("release"))
    }
}

fn hash(value: impl Hash) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(value))
}

/// Leaves a file alone if it is right, as Cargo would build again for its new date.
fn update(path: &Path, content: &[u8]) -> Result<()> {
    if !fs_err::read(path).is_ok_and(|old| old == content) {
        path.parent().map_or(Ok(()), fs_err::create_dir_all)?;
        fs_err::write(path, content)?;
    }
    Ok(())
}
