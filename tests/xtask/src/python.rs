//! Parses the standard library of Python 3.11 with `lib2to3/Grammar.txt` as a pgen file.
//!
//! Python's own tokenizer is the scanner. A file that Gramlet refuses must be one that lib2to3
//! refuses too. Neither the grammar nor the files are part of this repository.

use crate::process::capture;
use crate::{gramlet, paths};
use anyhow::{Context, Result, ensure};
use duct::cmd;
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

const PYTHON: &str = "python3.11";

const LOCATE: &str = "import lib2to3; print(lib2to3.__path__[0])";

/// Ends with status 3 if lib2to3 refuses the file.
const JUDGE: &str = "\
import sys
from lib2to3 import pygram, pytree
from lib2to3.pgen2 import driver, parse
grammar = pygram.python_grammar_no_print_and_exec_statement
try: driver.Driver(grammar, pytree.convert).parse_file(sys.argv[1], 'utf-8')
except parse.ParseError: sys.exit(3)";

/// Keywords of Python 2 only. lib2to3 makes them names for Python 3.
const OLD_KEYWORDS: [&str; 2] = ["print", "exec"];

pub fn run() -> Result<()> {
    let Ok(package) = capture(&cmd!(PYTHON, "-Wignore", "-c", LOCATE)) else {
        eprintln!("Skipped: there is no {PYTHON} with lib2to3.");
        return Ok(());
    };
    let package = PathBuf::from(package.trim());
    let (gramlet, folder) = (gramlet::optimised()?, paths::output("python")?);
    let (grammar, blob) = (folder.join("python.pgen"), folder.join("python.tables"));
    let text = fs_err::read_to_string(package.join("Grammar.txt"))?;
    fs_err::write(&grammar, &text)?;
    capture(&cmd!(&gramlet, "build", &grammar, "--output", &folder))?;
    let rules = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    let literals = rules.flat_map(|line| line.split('\'').skip(1).step_by(2));
    let keywords: HashSet<_> = literals.filter(|word| !OLD_KEYWORDS.contains(word)).collect();

    let mut files = paths::list(package.parent().context("lib2to3 is in the standard library")?)?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "py"));
    let is_accepted = |file: &PathBuf| {
        let run = cmd!(&gramlet, "run", "--tokens", &blob).stdin_bytes(words(file, &keywords)?);
        let output = run.stdout_capture().unchecked().run()?;
        let error = String::from_utf8_lossy(&output.stdout);
        ensure!(output.status.success() || lib2to3_refuses(file)?, "{}: {error}", file.display());
        Ok(output.status.success())
    };
    let verdicts = files.par_iter().map(is_accepted).collect::<Result<Vec<_>>>()?;
    let accepted = verdicts.iter().filter(|&&is_accepted| is_accepted).count();
    ensure!(accepted > 0, "no file was accepted");
    println!("Accepted {accepted} of {} files. lib2to3 refuses the others too.", files.len());
    Ok(())
}

/// The tokens of a file, one to a line, as the grammar calls them.
fn words(file: &Path, keywords: &HashSet<&str>) -> Result<String> {
    let listing = capture(&cmd!(PYTHON, "-Xutf8", "-m", "tokenize", file))?;
    // Each line is like `1,0-1,3: NAME 'def'`.
    let words = listing.lines().filter_map(|line| {
        let mut columns = line.split_once(':')?.1.split_whitespace();
        Some(match (columns.next()?, columns.next()?.trim_matches('\'')) {
            ("ENCODING" | "COMMENT" | "NL", _) => return None,
            ("NAME", "async") => "ASYNC",
            ("NAME", "await") => "AWAIT",
            ("NAME", text) if keywords.contains(text) => text,
            ("OP", "...") => ". . .",
            ("OP", text) => text,
            (kind, _) => kind,
        })
    });
    Ok(words.flat_map(|word| [word, "\n"]).collect())
}

fn lib2to3_refuses(file: &Path) -> Result<bool> {
    let judge = cmd!(PYTHON, "-Wignore", "-c", JUDGE, file);
    Ok(judge.stdin_null().unchecked().run()?.status.code() == Some(3))
}
