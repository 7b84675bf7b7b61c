//! `gramlet measure`. `cargo xtask measure` runs the tests that need QEMU, and holds the figures
//! to the benchmark's.

use crate::{CONSOLE, Folder};
use serde_json::Value;

/// The status, and the report on the tables of the grammar.
fn measure(grammar: &str, input: impl AsRef<[u8]>, options: &str) -> (i32, Value) {
    // No part of a name may reach Rust, Cargo or QEMU as anything but text.
    let names = ["1 \"fn\", é.gram", "in, file=$x.txt"];
    let folder = Folder::new();
    folder.write(names[0], grammar);
    folder.write(names[1], input);
    let output = (folder.command(&format!("measure --json {options}")).args(names))
        .env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"))
        .env("TMPDIR", odd_folder(&folder))
        // A project's own settings must not reach the images.
        .envs([("RUSTFLAGS", "-Clink-arg=-Tnone.x"), ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

fn odd_folder(folder: &Folder) -> impl AsRef<std::ffi::OsStr> {
    let path = folder.path("it's a, b=c");
    std::fs::create_dir(&path).unwrap();
    path
}

fn grammar(name: &str) -> String {
    std::fs::read_to_string(gramlet_tests::repository("tests/grammars").join(name)).unwrap()
}

fn figure(report: &Value, row: usize, key: &str) -> f64 {
    report["rows"][row][key].as_f64().unwrap()
}

fn has_note(report: &Value, words: &str) -> bool {
    report["notes"].as_array().unwrap().iter().any(|it| it.as_str().unwrap().contains(words))
}

#[test]
fn wrong_calls_are_refused_before_anything_is_built() {
    let folder = Folder::new();
    folder.write("empty", "");
    folder.write("huge", vec![b'\n'; 16_000_001]);
    folder.write("input", "help\n");
    folder.write("stranger", "help EOL\nfly EOL\n");
    folder.write("blank", " \n");
    let words = Vec::from_iter((0..256).map(|number| format!("\"w{number}\"")));
    folder.write("many.gram", format!("start word; word = {};", words.join(" | ")));
    for (arguments, words) in [
        ("console.gram missing", "cannot read `missing`"),
        ("console.gram empty", "`empty` is empty"),
        ("console.gram huge", "more than 16000000 bytes"),
        ("console.gram input --tokens --form folded", "cannot be folded"),
        ("console.gram stranger --tokens", "line 2 has a word that is no token"),
        ("console.gram blank --tokens", "no message"),
        ("many.gram input --tokens", "more than 255 tokens"),
        ("console.gram input --algorithm gll", "LL or LR tables"),
        ("console.gram input --chunk 0", "--chunk"),
        ("console.gram input --cpu z80", "m3, m0, rv32"),
    ] {
        folder.assert_fails(&format!("measure {arguments}"), words);
    }
    let output = folder.command("measure console.gram input").env("PATH", "").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("install QEMU"));
}

#[test]
#[ignore = "needs QEMU"]
fn errors_are_counted_and_a_missing_last_line_end_links_finish() {
    let (status, ended) = measure(CONSOLE, "led 3 on\nled 9 on\nhelp\n", "--form=tables");
    let (_, unended) = measure(CONSOLE, "led 3 on\nled 9 on\nhelp", "--form=tables");
    assert_eq!(status, 1);
    for (report, row) in [(&ended, 0), (&ended, 1), (&unended, 0), (&unended, 1)] {
        assert_eq!(["messages", "errors"].map(|key| figure(report, row, key)), [2.0, 1.0]);
    }
    assert_eq!([&ended, &unended].map(|it| has_note(it, "`finish`")), [false, true]);
}

#[test]
#[ignore = "needs QEMU"]
fn the_slowest_call_is_found_and_timed_as_the_whole_is() {
    let grammar = r#"messages command until EOL; command = "help" -> Help | "gain " f32 -> Gain;"#;
    let (usual, dear) = ("help\n".repeat(16), "gain 1e-9\n");
    let (_, plain) = measure(grammar, &usual, "--form=tables --chunk=10");
    let (_, report) = measure(grammar, [&usual, dear, &usual].concat(), "--form=tables --chunk=10");
    assert!((80.0..90.0).contains(&figure(&report, 0, "worst_offset")), "{report}");
    assert_eq!(figure(&report, 1, "worst_offset"), 80.0);
    assert!(figure(&report, 0, "worst") > figure(&plain, 0, "worst"));
    assert!(figure(&report, 0, "worst") > figure(&report, 0, "mean"));

    // A lone call takes all but the few instructions of the loop.
    let (_, report) = measure(CONSOLE, "help\n".repeat(100), "--form=tables --chunk=1000");
    let rest = figure(&report, 1, "instructions") - figure(&report, 1, "worst_call");
    assert!((0.0..40.0).contains(&rest), "{report}");
}

#[test]
#[ignore = "needs QEMU"]
fn input_may_outgrow_the_flash_and_the_counter() {
    let [short, long] = [1000, 500_000]
        .map(|lines| measure(CONSOLE, "led 3 on\n".repeat(lines), "--form=tables").1);
    assert!(figure(&long, 0, "instructions") > 2f64.powi(32) * 5.0 / 128.0);
    for row in [0, 1] {
        assert!((figure(&short, row, "mean") - figure(&long, row, "mean")).abs() < 0.1);
        assert_eq!(figure(&short, row, "flash"), figure(&long, row, "flash"));
    }
}

#[test]
#[ignore = "needs QEMU"]
fn actions_and_sinks_have_stand_ins_in_both_forms() {
    let notes = "say <hi>\nall [set 1 2, \"ab\"; mode fast loud by -3]\n";
    for (file, input, words) in
        [("notes.gram", notes, "actions"), ("upload.gram", "Pab#cy", "sink")]
    {
        let (status, report) = measure(&grammar(file), input, "--build=size");
        assert_eq!((status, report["rows"].as_array().unwrap().len()), (0, 4));
        assert!(figure(&report, 3, "messages") > 0.0 && has_note(&report, words), "{report}");
    }
}

#[test]
#[ignore = "needs QEMU"]
fn rv32_counts_each_method_and_length_past_its_counter() {
    let options = "--cpu=rv32 --form=tables --method=push,feed --chunk=1,1000";
    let [short, long] =
        [100, 600_000].map(|lines| measure(CONSOLE, "led 3 on\n".repeat(lines), options).1);
    let rows = short["rows"].as_array().unwrap().iter();
    let rows = Vec::from_iter(rows.map(|it| format!("{} {}", it["method"], it["chunk"])));
    assert_eq!(rows, [r#""push" 1"#, r#""feed" 1"#, r#""feed" 1000"#]);
    assert!(figure(&long, 1, "instructions") > 2f64.powi(32) * 25.0 / 256.0);
    for row in [0, 1] {
        // The start weighs a little on the short input. A lost period would make this 77.
        assert!((figure(&short, row, "mean") - figure(&long, row, "mean")).abs() < 0.5);
    }
    // A lone call takes all but the few instructions of the loop.
    let rest = figure(&short, 2, "instructions") - figure(&short, 2, "worst_call");
    assert!((0.0..60.0).contains(&rest), "{short}");
}

#[test]
#[ignore = "needs QEMU"]
fn tokens_are_measured_with_actions_and_with_a_tree() {
    for rule in ["a:sum \"+\" b:u8 -> Add | a:u16 -> One", "sum \"+\" u8 | u16"] {
        let grammar = format!("messages sum until EOL; sum = {rule};");
        let (status, report) = measure(&grammar, "u16 + u8 EOL + EOL u16", "--tokens");
        assert_eq!((status, report["tokens"].as_u64()), (1, Some(9)), "{report}");
        assert_eq!(["messages", "errors"].map(|key| figure(&report, 0, key)), [2.0, 1.0]);
        assert_eq!(has_note(&report, "actions"), rule.contains("->"));
    }
}
