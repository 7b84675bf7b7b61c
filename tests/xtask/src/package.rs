//! Installs the command as its users do, and runs a new project outside the checkout.

use crate::board::{self, Board};
use crate::install::{self, Tool};
use crate::paths;
use crate::process::{capture, cargo_in, show};
use crate::steps::Steps;
use anyhow::{Context, Result, ensure};
use duct::{Expression, cmd};
use std::ffi::OsString;
use std::path::Path;

const LIBRARIES: [&str; 4] = ["gramlet", "gramlet-gen", "gramlet-measure", "gramlet-sample"];
const COMMAND: &str = "gramlet-cli";

/// It lacks its last line end, and nothing but its end stops the emulator.
const INPUT: &str = "led 9 on\nled 3 on";

pub fn run() -> Result<()> {
    install::tools([Tool::Qemu, Tool::QemuRiscv])?;
    let (boards, scratch) = (Board::all()?, tempfile::tempdir()?);
    let mut steps = Steps::default();
    forget_own_crates(&boards)?;
    steps.run("a new project for each board, from the packages", || {
        let folder = scratch.path().join("packages");
        install_from_packages(&folder)?;
        boards.iter().try_for_each(|board| run_project(&folder, board, &folder.to_string_lossy()))
    });
    steps.run("gramlet measure, from the packages", || measure(&scratch.path().join("packages")));
    steps.run("a new project, from a Git URL", || {
        let folder = scratch.path().join("git");
        install_from_git(&folder)?;
        run_project(&folder, &Board::named("microbit")?, "checkouts")
    });
    steps.finish()
}

/// Cargo, in `folder`. All builds share their compiled dependencies, which are most of the work.
fn cargo(folder: &Path, arguments: impl IntoIterator<Item: Into<OsString>>) -> Result<Expression> {
    Ok(cargo_in(folder, arguments)
        .env("CARGO_TARGET_DIR", paths::output("packaging")?)
        .env("CARGO_INCREMENTAL", "0")
        .env("CARGO_PROFILE_DEV_DEBUG", "false"))
}

/// Each run builds them from new paths, so the last run's builds would only pile up.
fn forget_own_crates(boards: &[Board]) -> Result<()> {
    let packages = LIBRARIES.iter().chain([&COMMAND]).map(|name| format!("--package={name}"));
    let clean = Vec::from_iter(["clean", "--quiet"].map(String::from).into_iter().chain(packages));
    show(&cargo(&paths::root(), &clean)?)?;
    let targets = boards.iter().map(|board| format!("--target={}", board.target));
    show(&cargo(&paths::root(), clean.into_iter().chain(targets))?)
}

fn install_from_packages(folder: &Path) -> Result<()> {
    fs_err::create_dir_all(folder)?;
    // Cargo verifies against the siblings that it first unpacked for a target folder's path, however
    // old they are. So each run gives the folder a new path.
    let alias = folder.join("target");
    fs_err::os::unix::fs::symlink(paths::output("packaging")?, &alias)?;
    let package = ["package", "--quiet", "--workspace", "--allow-dirty", "--target-dir"];
    show(&cargo(&paths::root(), package.map(Path::new).into_iter().chain([&*alias]))?)?;

    let metadata =
        cargo_metadata::MetadataCommand::new().current_dir(paths::root()).no_deps().exec()?;
    let unpack = |name: &str| -> Result<String> {
        let package = metadata.packages.iter().find(|it| it.name == name).context("no package")?;
        let stem = format!("{name}-{}", package.version);
        let archive = paths::output("packaging/package")?.join(format!("{stem}.crate"));
        capture(&cmd!("tar", "-xzf", archive).dir(folder))?;
        for file in ["LICENSE-MIT", "LICENSE-APACHE", "README.md"] {
            let [copy, original] = [folder.join(&stem), paths::root()].map(|it| it.join(file));
            ensure!(fs_err::read(copy)? == fs_err::read(original)?, "{name} has another {file}");
        }
        Ok(folder.join(stem).to_string_lossy().into_owned())
    };
    let mut source = vec![format!("--path={}", unpack(COMMAND)?)];
    for name in LIBRARIES {
        source.push(format!("--config=patch.crates-io.{name}.path={:?}", unpack(name)?));
    }
    install_command(folder, &source)
}

/// The repository holds the working tree as it is, committed or not.
fn install_from_git(folder: &Path) -> Result<()> {
    let repository = paths::output("packaging/repository")?;
    let git = |arguments: &str| {
        let identity = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"];
        let git = cmd("git", identity.into_iter().chain(arguments.split(' '))).dir(paths::root());
        capture(&git.env("GIT_DIR", repository.join(".git")).env("GIT_WORK_TREE", paths::root()))
    };
    git("init --quiet")?;
    git("add --all")?;
    git("commit --quiet --no-verify --allow-empty --message=snapshot")?;
    fs_err::create_dir_all(folder)?;
    install_command(folder, &[format!("--git=file://{}", repository.display()), COMMAND.into()])
}

fn install_command(folder: &Path, source: &[String]) -> Result<()> {
    let install = ["install", "--quiet", "--debug", "--locked", "--root=."].map(String::from);
    show(&cargo(folder, install.iter().chain(source))?)
}

/// `origin` is a part of the path at which the project must find Gramlet.
fn run_project(folder: &Path, board: &Board, origin: &str) -> Result<()> {
    install::target(&board.target)?;
    capture(
        &cmd!(folder.join("bin/gramlet"), "new", &board.name, "--board", &board.name).dir(folder),
    )?;
    let project = folder.join(&board.name);
    let manifest = fs_err::read_to_string(project.join("Cargo.toml"))?;
    ensure!(manifest.contains(origin), "the project does not depend on {origin}:\n{manifest}");

    show(&cargo(&project, ["build", "--quiet"])?)?;
    // From a folder within, as Cargo starts the runner wherever it was called.
    let run = cargo(&project.join("src"), ["run", "--quiet"])?;
    let lines = board::exchange(&run, INPUT.into(), None)?;
    ensure!(lines == transcript()?, "the {} printed:\n{}", board.name, lines.join("\n"));
    Ok(())
}

/// The command builds the rig from its own copy, and fails unless the chip gives the host's results.
fn measure(folder: &Path) -> Result<()> {
    let call = "measure microbit/console.gram - --cpu=m0 --form=tables";
    let command = cmd(folder.join("bin/gramlet"), call.split(' ')).dir(folder);
    let report = command.env("XDG_CACHE_HOME", folder).stdin_bytes("led 3 on\n").read()?;
    ensure!(report.contains("messages: 1, errors: 0"), "the command printed:\n{report}");
    Ok(())
}

/// What the manual shows a new project to print.
fn transcript() -> Result<Vec<String>> {
    let page = fs_err::read_to_string(paths::root().join("docs/tutorial.md"))?;
    let call = format!("$ printf '{}' | cargo run --quiet\n", INPUT.escape_default());
    let (_, rest) = page.split_once(&call).context("the manual shows no such call")?;
    Ok(rest.lines().take_while(|&line| line != "```").map(String::from).collect())
}
