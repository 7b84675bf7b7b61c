//! The files of a new project.

use super::board::Board;
use crate::failure::Failure;
use crate::origin::{GENERATOR, Origin, RUNTIME};
use std::env;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, InlineTable, Value};

const BOARD_FOLDER: &str = "board";

pub fn files(
    name: &str,
    board: &Board,
    origin: &Origin,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
    // Under its own name it would clash with a project that is named after it.
    let board_package = format!("{name}-board");
    let own = [
        ("Cargo.toml", &*manifest(name, &board_package, origin)?),
        (".cargo/config.toml", &configuration(board)?),
        (".gitignore", "/target\n"),
        ("build.rs", include_str!("../../template/build.rs")),
        ("console.gram", include_str!("../../template/console.gram")),
        ("src/main.rs", include_str!("../../template/src/main.rs")),
    ]
    .map(|(path, text)| (path.into(), text.into()));
    let support = board.files(&board_package).into_iter();
    let support = support.map(|(path, content)| (Path::new(BOARD_FOLDER).join(path), content));
    Ok(own.into_iter().chain(support).collect())
}

fn manifest(name: &str, board_package: &str, origin: &Origin) -> Result<String, Failure> {
    let mut manifest: DocumentMut =
        include_str!("../../template/manifest.toml").parse().expect("the template is TOML");
    manifest["package"]["name"] = name.into();
    let board = InlineTable::from_iter([("package", board_package), ("path", BOARD_FOLDER)]);
    manifest["dependencies"]["board"] = Value::from(board).into();
    for library in [RUNTIME, GENERATOR] {
        manifest["workspace"]["dependencies"][library.name] = origin.dependency(&library)?.into();
    }
    manifest["patch"]["crates-io"][RUNTIME.name] = origin.dependency(&RUNTIME)?.into();
    Ok(manifest.to_string())
}

fn configuration(board: &Board) -> Result<String, Failure> {
    // By its whole path, as the folder that it was installed in need not be on `PATH`.
    let command = env::current_exe().ok().and_then(|path| path.into_os_string().into_string().ok());
    let command =
        command.ok_or_else(|| Failure::new("this command has no path in UTF-8".into()))?;
    let runner = Array::from_iter([&*command, "emulate"].into_iter().chain(board.runner()));
    let target = board.target();
    Ok(format!(
        "[build]\ntarget = \"{target}\"\n\n\
         # `cargo run` starts QEMU, and `gramlet emulate` ends it when piped input does.\n\
         [target.{target}]\nrunner = {runner}\n"
    ))
}
