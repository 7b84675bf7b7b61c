//! Runs rustfmt and clippy over every workspace, with warnings denied, and checks the Python scripts.

use crate::board::Board;
use crate::process::{cargo, show};
use crate::steps::Steps;
use crate::{bench, firmware, forms, fuzz, host, install, paths};
use anyhow::Result;

const DENY_WARNINGS: [&str; 3] = ["--", "--deny", "warnings"];

pub fn run() -> Result<()> {
    install::component("fmt", "rustfmt")?;
    install::component("clippy", "clippy")?;
    let boards = Board::all()?;
    let mut steps = Steps::default();

    let apart =
        [("host", host::MANIFEST), ("general", host::general::MANIFEST), ("fuzz", fuzz::MANIFEST)];
    let manifests = ["Cargo.toml", firmware::MANIFEST, forms::MANIFEST];
    for manifest in manifests.into_iter().chain(apart.map(|it| it.1)) {
        steps.run(&format!("rustfmt on {manifest}"), || {
            show(&cargo(["fmt", "--all", "--check", "--manifest-path", manifest]))
        });
    }
    // Code behind `cfg(not(feature))` shows only with the features off.
    for features in ["--no-default-features", "--all-features"] {
        steps.run(&format!("clippy on the host, {features}"), || {
            let arguments = ["clippy", "--quiet", "--workspace", "--all-targets", features];
            show(&cargo(arguments.iter().chain(&DENY_WARNINGS)))
        });
    }
    steps.run("clippy on the tests of both forms", || {
        show(&forms::cargo(
            "clippy",
            &[&["--quiet", "--all-targets"][..], &DENY_WARNINGS].concat(),
        )?)
    });
    for (name, manifest) in apart {
        steps.run(&format!("clippy on {manifest}"), || {
            let arguments = ["clippy", "--quiet", "--workspace", "--manifest-path", manifest];
            let command = cargo(arguments.iter().chain(&DENY_WARNINGS));
            show(&command.env("CARGO_TARGET_DIR", paths::output(name)?))
        });
    }

    steps.run("clippy on the decoder", || {
        show(&firmware::cargo("clippy", &[&["-pdecoder"][..], &DENY_WARNINGS].concat())?)
    });

    // The boards' features exclude each other, so each board has a run of its own.
    let mut rest = vec!["--workspace", "--all-features"];
    rest.extend(["--exclude=examples", "--exclude=board-tests", "--exclude=decoder"]);
    for board in &boards {
        let name = board.name.as_str();
        rest.extend(["--exclude", name]);
        steps.run(&format!("clippy on the {name} and its examples"), || {
            let feature = format!("--features=examples/{name},board-tests/{name}");
            clippy(&board.target, &["-p", name, "-p", "examples", "-p", "board-tests", &feature])
        });
    }
    steps.run("clippy on the other firmware", || clippy(bench::TARGET, &rest));
    steps.run("ruff and mypy on the clients' scripts", scripts);
    steps.finish()
}

fn scripts() -> Result<()> {
    for check in [
        "ruff format --check --no-cache --line-length=100",
        "ruff check --no-cache --line-length=100 --extend-select=ANN,B,I,UP",
        "mypy --strict --cache-dir=/dev/null",
    ] {
        let arguments = ["-m"].into_iter().chain(check.split(' ')).chain([install::CLIENTS]);
        show(&install::python(arguments)?)?;
    }
    Ok(())
}

fn clippy(target: &str, arguments: &[&str]) -> Result<()> {
    show(&firmware::cross("clippy", target, &[arguments, &DENY_WARNINGS].concat())?)
}
