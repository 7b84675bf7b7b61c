use crate::Folder;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

const INPUT: &str = "led 3 on\nled 9 on\r\nhelp";

const JSON: &str = r#"{"ok":{"Led":{"index":3,"state":"On"}}}
{"error":{"kind":"range","offset":13,"line":2,"column":5,"expected":["a number in 0..=7"]}}
{"ok":"Help"}
"#;

const TEXT: &str = r#"{"Led":{"index":3,"state":"On"}}
error: line 2, column 5: expected a number in 0..=7
  | led 9 on
  |     ^
"Help"
"#;

#[test]
fn each_result_is_a_line_however_the_input_is_cut() {
    let folder = Folder::new();
    folder.write("input", INPUT);
    for (options, expected) in
        [("", TEXT), (" --json", JSON), (" --json --chunk 1", JSON), (" --chunk 7", TEXT)]
    {
        let outcome = folder.call(&format!("run console.gram input{options}"));
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), expected));
    }
}

#[test]
fn empty_input_is_fine() {
    assert_eq!(Folder::new().succeed("run console.gram"), "");
}

#[test]
fn a_blob_runs_under_any_name_unless_it_is_damaged() {
    let folder = Folder::new();
    folder.write("input", INPUT);
    folder.succeed("build console.gram -o .");
    let blob = fs::read(folder.path("console.tables")).unwrap();
    folder.write("update.bin", &blob);
    assert_eq!(folder.call("run update.bin input --json").stdout, JSON);
    folder.assert_fails("check update.bin", "is a blob");
    for damaged in [&blob[1..], &blob[..blob.len() - 1], &[]] {
        folder.write("console.tables", damaged);
        folder.assert_fails("run console.tables input", "cannot load `console.tables`");
    }
}

#[test]
fn results_stream_and_a_closed_pipe_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("run console.gram");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());

    input.write_all(b"help\n").unwrap();
    let mut line = String::new();
    output.read_line(&mut line).unwrap();
    assert_eq!(line, "\"Help\"\n");

    drop(output);
    while input.write_all(b"help\n").is_ok() {}
    let outcome = child.wait_with_output().unwrap();
    assert_eq!((outcome.status.code(), outcome.stderr), (Some(0), Vec::new()));
}
