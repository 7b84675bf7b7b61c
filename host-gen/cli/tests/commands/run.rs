use crate::Folder;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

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

#[test]
fn every_mode_answers_a_line_before_the_next_arrives() {
    let folder = Folder::new();
    for (options, line, last) in [
        ("--json", "help\n", r#"{"ok":"Help"}"#),
        ("--tree", "help\n", r#"["command","help"]"#),
        ("--coverage", "help\n", r#""Help""#),
        ("--trace", "help\n", r#""Help""#),
        ("--trace", "led 9\n", "drop"),
        ("--chunk 2", "led 9\n", "^"),
        ("--tokens --trace", "help EOL\n", "null"),
    ] {
        let mut command = folder.command(&format!("run console.gram {options}"));
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || output.lines().try_for_each(|line| sender.send(line.unwrap())));
        for _ in 0..2 {
            input.write_all(line.as_bytes()).unwrap();
            while !lines.recv_timeout(Duration::from_secs(60)).expect(options).contains(last) {}
        }
        drop(input);
        child.wait().unwrap();
    }
}

#[test]
fn a_tree_takes_all_of_the_notation() {
    let folder = Folder::new();
    for (grammar, input, expected) in [
        (
            r#"messages m until EOL; m = s:xor8(("a" & "b"?)) "*" u8(hex, digits = 2, equals = s) | "-" -> _;"#,
            &b"-\nba*03\n"[..],
            r#"["m","b","a","*","03"]"#,
        ),
        (
            r#"messages m in slip; m = n:u8(le) within(n, b:u8(le) bits(b, 0..=3) bytes(..)) x:u8(le){n, max = 4};"#,
            b"\x03abcd\xDB\xDC\xDB\xDD\xC0",
            r#"["m","\u0003","a","bc","d","�","�"]"#,
        ),
        (
            r#"messages m until /[;\n]/; m = header("A:B") | header("A:C");"#,
            b"A:B;C\n",
            "[\"m\",\"A\",\":\",\"B\"]\n[\"m\",\"A\",\":\",\"C\"]",
        ),
    ] {
        folder.write("any.gram", grammar);
        folder.write("input", input);
        for chunk in [1, 100] {
            let printed = folder.succeed(&format!("run any.gram input --tree --chunk {chunk}"));
            assert_eq!(printed.trim_end(), expected);
        }
    }
}

#[test]
fn any_entry_rule_can_be_picked() {
    let folder = Folder::new();
    folder.write("two.gram", r#"messages a, b until EOL; a = "x" -> X; b = "y" -> Y;"#);
    folder.write("input", "y\nx\ny\n");
    let printed = folder.call("run two.gram input --entry b").stdout;
    assert_eq!(printed.matches(r#"{"B":"Y"}"#).count(), 2, "{printed}");
    assert!(printed.contains("error: line 2, column 1: expected \"y\""), "{printed}");
    folder.assert_fails("run two.gram --entry c", "has no entry rule `c`, only `a`, `b`");
    folder.succeed("build two.gram -o .");
    for option in ["--entry b", "--trace", "--coverage"] {
        folder.assert_fails(&format!("run two.tables {option}"), "needs its grammar");
    }
}
