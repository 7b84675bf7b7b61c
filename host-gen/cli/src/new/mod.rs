//! `gramlet new`

mod board;
mod project;

use crate::failure::Failure;
use crate::origin::{GENERATOR, Origin, RUNTIME};
use crate::output::check_output;
use crate::{Status, cargo, emulate};
use board::Board;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use gramlet_gen::diagnostic::Diagnostic;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Write a small firmware project, which `cargo run` starts under QEMU
#[derive(clap::Args)]
#[command(after_help = "Example: gramlet new lamp --board microbit")]
pub struct New {
    /// A folder that does not exist yet, whose last part names the package
    #[arg(value_name = "NAME")]
    folder: PathBuf,
    /// The board that it runs on
    #[arg(long, value_parser = PossibleValuesParser::new(Board::names()).map(Board::named))]
    board: Board,
    #[command(flatten)]
    origin: Origin,
}

impl New {
    pub fn execute(&self) -> Result<Status, Failure> {
        let folder = self.folder.display();
        let name = self.folder.file_name().and_then(|name| name.to_str());
        let name = name.ok_or_else(|| Failure::new(format!("`{folder}` names no package")))?;
        check_name(name, &self.board)?;
        let files = project::files(name, &self.board, &self.origin)?;
        write(&self.folder, &files).map_err(|error| match error.kind() {
            io::ErrorKind::AlreadyExists => Failure::new(format!("`{folder}` already exists")),
            _ => Failure::writing(&self.folder, &error),
        })?;
        let emulator = self.board.runner().first().and_then(|it| emulate::missing_emulator(it));
        for advice in cargo::missing_target(self.board.target()).into_iter().chain(emulator) {
            anstream::eprintln!("warning: before it can run, {advice}");
        }
        check_output(writeln!(io::stdout(), "Wrote `{folder}`. Start it there with `cargo run`."))?;
        Ok(Status::Fine)
    }
}

/// Cargo itself judges the name, by making a package of it in a workspace of no consequence.
fn check_name(name: &str, board: &Board) -> Result<(), Failure> {
    let refusal = Diagnostic::error(format!("`{name}` cannot name a package"));
    if [RUNTIME.name, GENERATOR.name].contains(&name) || board.shared().any(|(it, _)| it == name) {
        return Err(refusal.note("the project depends on a crate of that name").into());
    }
    let scratch = tempfile::tempdir()
        .and_then(|it| fs::write(it.path().join("Cargo.toml"), "[workspace]\n").map(|()| it))
        .map_err(|error| Failure::new(format!("cannot make a temporary folder: {error}")))?;
    let output = cargo::run(|cargo| {
        cargo
            .args(["new", "--quiet", "--color=never", "--vcs=none", &format!("--name={name}")])
            .arg(scratch.path().join("trial"))
    })?;
    if output.status.success() {
        return Ok(());
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    let reason = complaint.lines().find_map(|line| line.strip_prefix("error: "));
    Err(refusal.note(format!("Cargo says: {}", reason.unwrap_or(&complaint))).into())
}

/// Makes the folder with all of its files, or not at all.
fn write(folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> io::Result<()> {
    let make_parent = |path: &Path| path.parent().map_or(Ok(()), fs::create_dir_all);
    make_parent(folder)?;
    fs::create_dir(folder)?;
    let written = files.iter().try_for_each(|(path, content)| {
        let path = folder.join(path);
        make_parent(&path).and_then(|()| fs::write(path, content))
    });
    // The folder is our own, and the first error is the one to report.
    written.inspect_err(|_| drop(fs::remove_dir_all(folder)))
}
