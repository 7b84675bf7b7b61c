//! Has Cargo build the static library behind a C header.

use crate::cargo;
use crate::failure::Failure;
use crate::origin::{Origin, RUNTIME};
use cargo_metadata::Message;
use gramlet_gen::c::Library;
use gramlet_gen::diagnostic::Diagnostic;
use gramlet_gen::replace;
use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::Path;
use std::process::Stdio;

/// With `lto`, only the header's functions stay visible, so one program can link several parsers.
const SETTINGS: &str = r#"[lib]
crate-type = ["staticlib"]

[profile.release]
opt-level = "s"
lto = true
codegen-units = 1
panic = "abort"

[workspace]
"#;

/// Writes `NAME.h` and `libNAME.a` to `directory`. The crate stays beside them, so that the next
/// build is quick.
pub fn write(
    library: &Library,
    name: &str,
    directory: &Path,
    target: Option<&str>,
    origin: &Origin,
) -> Result<(), Failure> {
    if let Some(help) = target.and_then(cargo::missing_target) {
        return Err(Diagnostic::error("Rust cannot build for this target yet").help(help).into());
    }
    let folder = directory.join(format!("{name}-crate"));
    replace(&folder, &[("Cargo.toml", manifest(&folder, origin)?.into())])?;
    replace(&folder.join("src"), &library.sources)?;
    let archive = compile(&folder, target.unwrap_or("host-tuple"))?;
    let header = library.header.clone().into();
    Ok(replace(directory, &[(format!("lib{name}.a"), archive), (format!("{name}.h"), header)])?)
}

fn manifest(folder: &Path, origin: &Origin) -> Result<String, Failure> {
    // Builds that share a target folder, and run at once, must not take each other's archive.
    let place = std::path::absolute(folder).unwrap_or_default();
    let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one(place);
    Ok(format!(
        "[package]\nname = \"gramlet-{hash:x}\"\nedition = \"2024\"\n\n\
         [dependencies]\ngramlet = {}\n\n{SETTINGS}",
        origin.dependency(&RUNTIME)?
    ))
}

fn compile(folder: &Path, target: &str) -> Result<Vec<u8>, Failure> {
    let output = cargo::run(|cargo| {
        cargo
            .args(["build", "--quiet", "--release", "--message-format=json-render-diagnostics"])
            .args(["--target", target, "--manifest-path"])
            .arg(folder.join("Cargo.toml"))
            .stderr(Stdio::inherit())
    })?;
    let archive = Message::parse_stream(&output.stdout[..]).find_map(|message| match message {
        Ok(Message::CompilerArtifact(artifact)) if artifact.target.is_staticlib() => {
            artifact.filenames.into_iter().next()
        }
        _ => None,
    });
    let archive = archive.filter(|_| output.status.success()).ok_or_else(|| {
        Failure::new(format!("Cargo could not build the library in `{}`", folder.display()))
    })?;
    fs::read(&archive).map_err(|error| Failure::reading(&archive, &error))
}
