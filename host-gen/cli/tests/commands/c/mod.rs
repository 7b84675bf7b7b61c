//! `gramlet build --lang c`, with programs that the host's C compiler builds.

use crate::{Folder, json_lines};
use serde_json::Value;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/commands/c");
const STRICT: [&str; 5] = ["-Wall", "-Wextra", "-Wconversion", "-pedantic", "-Werror"];

#[track_caller]
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{command:?}\n{complaints}");
    String::from_utf8(output.stdout).unwrap()
}

/// All tests share one compiled runtime.
fn with_shared_target(command: &mut Command) -> &mut Command {
    command.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("c"))
}

impl Folder {
    fn build_library(&self, name: &str, grammar: &str, options: &str) {
        self.write(&format!("{name}.gram"), grammar);
        let mut build = self.command(&format!("build {name}.gram -o . --lang c{options}"));
        output_of(with_shared_target(&mut build));
        let mut as_cpp = Command::new("c++");
        as_cpp.args(STRICT).args(["-fsyntax-only", "-xc++"]);
        output_of(as_cpp.arg(self.path(&format!("{name}.h"))));
    }

    /// This links only if the libraries have no path to a panic.
    fn link(&self, program: &str, libraries: &[&str]) -> PathBuf {
        let mut compiler = Command::new("cc");
        compiler.current_dir(self.path("")).args(STRICT).args(["-std=c99", "-I.", "-o", program]);
        compiler.arg(format!("{SOURCES}/{program}.c"));
        output_of(compiler.args(libraries.iter().map(|name| format!("lib{name}.a"))));
        self.path(program)
    }
}

/// Holds `NAME.c` to `gramlet run`, and gives their results.
fn compare(folder: &Folder, name: &str, grammar: &str, options: &str, input: &str) -> Vec<Value> {
    folder.write("input", input);
    folder.build_library(name, grammar, options);
    let program = folder.link(name, &[name]);
    let expected = json_lines(&folder.call(&format!("run {name}.gram input --json")).stdout);
    for chunk in ["0", "1", "7", "4096"] {
        let input = File::open(folder.path("input")).unwrap();
        let printed = output_of(Command::new(&program).arg(chunk).stdin(input));
        assert_eq!(json_lines(&printed), expected, "in chunks of {chunk}");
    }
    expected
}

fn messages(results: &[Value]) -> usize {
    results.iter().filter(|result| result.get("ok").is_some()).count()
}

#[test]
fn c_sees_every_kind_of_value_as_run_does_in_both_forms() {
    let input = format!("say \"{}\"\n{}", "x".repeat(300), include_str!("kinds.txt").trim_end());
    for options in ["", " --fold"] {
        let results = compare(&Folder::new(), "kinds", include_str!("kinds.gram"), options, &input);
        assert_eq!(messages(&results), 18);
        let kinds = results.iter().filter_map(|result| result["error"]["kind"].as_str());
        assert_eq!(Vec::from_iter(kinds), ["range", "length", "checksum", "syntax"]);
    }
}

#[test]
fn names_and_comments_stay_text() {
    let (folder, input) = (Folder::new(), "a 1 2 3 4 5 6 \"hi\"\nb AB\nc 7\nd 8\n");
    let results = compare(&folder, "9-awkward", include_str!("9-awkward.gram"), "", input);
    assert_eq!(messages(&results), 4);
    let header = folder.read("9-awkward.h");
    assert!(header.contains(" * This * / ends / * nothing ?? /\n * @prefix@ #error"), "{header}");
}

#[test]
fn a_tag_can_take_two_bytes() {
    let variants = String::from_iter((0..300).map(|it| format!("\"v{it}\" -> V{it} | ")));
    let grammar = format!("messages command until EOL; command = {variants} value:u8 -> Last;");
    let results = compare(&Folder::new(), "wide", &grammar, "", "v0\nv256\nv299\n77\n");
    assert_eq!(messages(&results), 4);
}

#[test]
fn a_grammar_may_nest_and_have_no_value() {
    let grammar = r#"messages pair until EOL; depth 3; pair = "(" pair* ")";"#;
    let results = compare(&Folder::new(), "brackets", grammar, "", "(()())\n((((((()))))))\n");
    assert_eq!((messages(&results), &results[1]["error"]["kind"]), (1, &"depth".into()));
}

#[test]
fn two_parsers_share_a_program_and_obey_their_controls() {
    let first = r#"messages number, ping until EOL; error range -7 "Too much";
        number = u8(0..=20); ping = "ping";"#;
    let folder = Folder::new();
    folder.build_library("first", first, "");
    folder.build_library("second", "start number; number = i64;", "");
    output_of(&mut Command::new(folder.link("controls", &["first", "second"])));
}

#[test]
fn what_c_cannot_use_is_refused_and_leaves_no_file() {
    let folder = Folder::new();
    folder.write("list.gram", r#"start list; list = (items:u8 ",")* -> List;"#);
    folder.write("upload.gram", "messages upload; upload = size:u8(le) data:stream(size);");
    for (arguments, words) in [
        ("list.gram --lang c", "only `Actions` can build"),
        ("upload.gram --lang c", "has a stream"),
        ("console.gram --lang c --tokens", "takes tokens"),
        ("console.gram --lang c --serde", "none of the options for Rust"),
        ("console.gram --lang c --source elsewhere", "no crate `gramlet` in `elsewhere"),
        ("console.gram --lang c --target armv7r-none-eabihf", "rustup target add armv7r"),
        ("console.gram --target thumbv6m-none-eabi", "need `--lang c`"),
    ] {
        folder.assert_fails(&format!("build {arguments} -o out"), words);
        assert!(!folder.path("out").exists());
    }
}
