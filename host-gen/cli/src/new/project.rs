//! The files of a new project.

use super::board::Board;
use crate::failure::Failure;
use crate::origin::{GENERATOR, Origin, RUNTIME};
use std::env;
use std::path::PathBuf;
use toml_edit::{Array, DocumentMut, InlineTable, Value};

pub fn files(
    name: &str,
    board: &Board,
    origin: &Origin,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Failure> {
    // Under its own name it would clash with a project that is named after it.
    let board_package = format!("{name}-board");
    let own = [
        ("Cargo.toml", &*manifest(name, [&board_package, &board.folder()], origin)?),
        (".cargo/config.toml", &configuration(board)?),
        (".gitignore", "/target\n"),
        ("build.rs", include_str!("../../template/build.rs")),
        ("console.gram", include_str!("../../template/console.gram")),
        ("src/main.rs", include_str!("../../template/src/main.rs")),
    ]
    .map(|(path, text)| (path.into(), text.into()));
    Ok(own.into_iter().chain(board.files(&board_package)).collect())
}

fn manifest(name: &str, [package, path]: [&str; 2], origin: &Origin) -> Result<String, Failure> {
    let mut manifest: DocumentMut =
        include_str!("../../template/manifest.toml").parse().expect("the template is TOML");
    manifest["package"]["name"] = name.into();
    let board = InlineTable::from_iter([("package", package), ("path", path)]);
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
    let mut runner = Array::from_iter([&*command, "emulate"]);
    runner.extend(board.wrapper().map(|script| format!("--wrapper={script}")));
    runner.extend(board.runner());
    let target = board.target();
    Ok(format!(
        "[build]\ntarget = \"{target}\"\n\n\
         # `cargo run` starts QEMU, and `gramlet emulate` ends it when piped input does.\n\
         [target.{target}]\nrunner = {runner}\n"
    ))
}
