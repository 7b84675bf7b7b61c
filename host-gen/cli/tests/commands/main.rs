//! The `gramlet` command as its users call it.

mod build;
mod c;
mod captures;
mod check;
mod codes;
mod compatible;
mod completions;
mod coverage;
mod crcs;
mod excerpts;
mod flash;
mod frames;
mod general;
#[cfg(target_os = "linux")]
mod limits;
mod measure;
mod mistakes;
mod nested;
mod new;
mod precedence;
mod repeatable;
mod report;
mod run;
mod safety;
mod sample;
mod stored;
mod tokens;
mod trace;
mod warnings;

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;
use walkdir::WalkDir;

const CONSOLE: &str = r#"messages command until EOL;
skip /[ \t]+/;
command = "help" -> Help | "led" index:u8(0..=7) state:("on" | "off") -> Led;
"#;

/// A working directory that holds `console.gram`.
struct Folder(TempDir);

struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("console.gram", CONSOLE);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gramlet"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    fn call(&self, arguments: &str) -> Outcome {
        let output = self.command(arguments).stdin(Stdio::null()).output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code(), stdout, stderr }
    }

    /// The output of a call that must succeed quietly.
    #[track_caller]
    fn succeed(&self, arguments: &str) -> String {
        let outcome = self.call(arguments);
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""));
        outcome.stdout
    }

    #[track_caller]
    fn assert_fails(&self, arguments: &str, words: &str) {
        let outcome = self.call(arguments);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(2), ""), "{arguments}");
        assert!(outcome.stderr.contains(words), "{}", outcome.stderr);
    }
}

/// The names in a directory, in order.
fn names(directory: impl AsRef<Path>) -> Vec<String> {
    let entries = fs::read_dir(directory).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

/// The value on each line.
fn json_lines(printed: &str) -> Vec<Value> {
    printed.lines().map(|line| line.parse().expect(line)).collect()
}

/// Every grammar file of the repository.
fn grammar_paths() -> Vec<PathBuf> {
    let entries = WalkDir::new(gramlet_tests::repository("")).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|it| it.file_name() != "target" && it.file_name() != ".git");
    let paths = entries.map(|entry| entry.unwrap().into_path());
    paths
        .filter(|path| {
            path.extension().is_some_and(|own| ["gram", "y", "pgen"].iter().any(|it| own == *it))
        })
        .collect()
}

#[test]
fn wrong_calls_end_with_status_2() {
    let folder = Folder::new();
    folder.write("wrong.gram", "start top;\ntop = tip;");
    for (arguments, words) in [
        ("chek", "similar subcommand"),
        ("check missing.gram", "cannot read `missing.gram`"),
        ("check std:none", "no ready-made grammar"),
        ("check parser.y", "cannot read `parser.y`"),
        ("check --json wrong.gram", "wrong.gram:2:7"),
        ("build console.gram", "--output"),
        ("run wrong.gram", "did you mean `top`?"),
        ("run console.gram missing.txt", "cannot read `missing.txt`"),
        ("run console.gram --chunk 0", "--chunk"),
    ] {
        folder.assert_fails(arguments, words);
    }
}
