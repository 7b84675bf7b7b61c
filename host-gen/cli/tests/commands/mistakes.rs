//! The mistakes that newcomers make, each in a file of `tests/mistakes`.
//!
//! `NAME.gram.txt` holds the grammar `NAME.gram`. After `=== fix` come pairs of lines, `- old` and
//! `+ new`, and after `=== message` comes what `gramlet check` says. `UPDATE_EXPECT=1` rewrites that.

use crate::Folder;
use std::fs;
use std::path::{Path, PathBuf};

const MESSAGE: &str = "=== message\n";

struct Mistake {
    path: PathBuf,
    /// The file, up to its message.
    head: String,
}

impl Mistake {
    fn all() -> Vec<Self> {
        let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/mistakes"));
        let read = |path: PathBuf| {
            let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            Self { head: text.split(MESSAGE).next().unwrap().to_owned(), path }
        };
        let all: Vec<_> = entries.unwrap().map(|entry| read(entry.unwrap().path())).collect();
        assert!(all.len() >= 10);
        all
    }

    fn name(&self) -> &str {
        self.path.file_stem().unwrap().to_str().unwrap()
    }

    /// The grammar, and each old text with its replacement.
    fn parts(&self) -> (&str, Vec<[&str; 2]>) {
        let (grammar, fix) = self.head.split_once("=== fix\n").expect("the file has a fix");
        let lines: Vec<_> = fix.lines().map(|line| line.get(2..).unwrap_or_default()).collect();
        (grammar, lines.as_chunks().0.to_vec())
    }

    fn check(&self, grammar: &str) -> crate::Outcome {
        let folder = Folder::new();
        folder.write(self.name(), grammar);
        folder.call(&format!("check {}", self.name()))
    }
}

#[test]
fn each_gives_its_message_with_a_place_and_a_fix() {
    for mistake in Mistake::all() {
        let outcome = mistake.check(mistake.parts().0);
        let message = &outcome.stderr;
        expect_test::expect_file![&mistake.path]
            .assert_eq(&format!("{}{MESSAGE}{message}", mistake.head));
        let count = |text: &str| message.matches(text).count();
        let causes = count("error: ") + count("warning: ");
        assert!(causes > 0, "{} has no message", mistake.name());
        assert_eq!([count("--> "), count("= help: ")], [causes; 2], "{message}");
        assert_eq!(outcome.status, Some(if count("error: ") == 0 { 0 } else { 2 }), "{message}");
    }
}

#[test]
fn the_fix_that_each_message_names_leaves_no_error_and_no_warning() {
    for mistake in Mistake::all() {
        let (grammar, edits) = mistake.parts();
        let message = mistake.check(grammar).stderr;
        let help: String = message.lines().filter(|line| line.contains("= help: ")).collect();
        assert!(!edits.is_empty(), "{} has no fix", mistake.name());
        let mut mended = grammar.to_owned();
        for [old, new] in edits {
            assert!(is_named(old, new, &help), "{}: `{new}` is not in{help}", mistake.name());
            mended = mended.replace(old, new);
        }
        let outcome = mistake.check(&mended);
        assert_eq!((outcome.status, outcome.stderr.as_str()), (Some(0), ""), "{mended}");
    }
}

/// Whether the help asks for an edit: it says to remove something, or quotes each word and mark that
/// the edit adds.
fn is_named(old: &str, new: &str, help: &str) -> bool {
    let code: String = help.split('`').skip(1).step_by(2).collect();
    let words = |text: &str| {
        let runs = text
            .as_bytes()
            .chunk_by(|one, next| [one, next].iter().all(|it| it.is_ascii_alphanumeric()));
        runs.map(|run| String::from_utf8_lossy(run).into_owned())
            .filter(|it| it != " " && it != ",")
            .collect::<Vec<_>>()
    };
    let added: Vec<_> = words(new).into_iter().filter(|word| !words(old).contains(word)).collect();
    if added.is_empty() && new.len() < old.len() && help.contains("remove") {
        return true;
    }
    let is_quoted = |word: &String| code.contains(word);
    (!added.is_empty() || code.contains(new)) && added.iter().all(is_quoted)
}
