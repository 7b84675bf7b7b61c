use crate::{Folder, grammar_paths};
use serde_json::{Value, json};
use std::env;
use std::process::Command;

const IDLE: &str = "start top;\nleft \"é\";\ntop = \"é\"; spare = top;\n";

#[test]
fn check_and_build_show_them_and_succeed() {
    let folder = Folder::new();
    folder.write("idle.gram", IDLE);
    let shown = folder.call("check idle.gram").stderr;
    assert_eq!(shown.matches("warning: ").count(), 2, "{shown}");
    for call in ["check idle.gram", "build idle.gram -o out", "build idle.gram -o out --tokens"] {
        let outcome = folder.call(call);
        assert_eq!((outcome.status, &outcome.stderr), (Some(0), &shown), "{call}");
    }
    assert!(folder.path("out/idle.tables").exists());
}

#[test]
fn json_lists_them_with_their_places() {
    let folder = Folder::new();
    folder.write("idle.gram", IDLE);
    let warnings =
        |call| serde_json::from_str::<Value>(&folder.succeed(call)).unwrap()["warnings"].take();
    let unused = json!({
        "message": "the rule `spare` is never used",
        "file": "idle.gram", "line": 3, "column": 12,
        "help": "use `spare` in another rule, remove it, or keep it as `_spare`",
    });
    assert_eq!(warnings("check --json idle.gram")[1], unused);
    assert_eq!(warnings("check --json idle.gram --algorithm earley"), json!([unused]));
    assert_eq!(warnings("check --json console.gram"), json!([]));
}

#[test]
fn a_build_script_passes_them_to_cargo() {
    // The test runs itself as the script, whose output goes straight to the process's own.
    const GRAMMAR: &str = "GRAMLET_SCRIPT_FOR";
    if let Some(grammar) = env::var_os(GRAMMAR) {
        return gramlet_gen::build(grammar);
    }
    let folder = Folder::new();
    folder.write("idle.gram", IDLE);
    let output = Command::new(env::current_exe().unwrap())
        .args(["a_build_script_passes_them_to_cargo", "--nocapture"])
        .envs([(GRAMMAR, "idle.gram"), ("OUT_DIR", "out")])
        .current_dir(folder.path(""))
        .output()
        .unwrap();
    assert!(output.status.success() && folder.path("out/idle.rs").exists());
    let printed = String::from_utf8(output.stdout).unwrap();
    let passed = printed.lines().filter_map(|line| line.strip_prefix("cargo::warning="));
    let shown = folder.call("check idle.gram").stderr.replace("warning: ", "");
    assert_eq!(Vec::from_iter(passed), Vec::from_iter(shown.lines()));
}

/// The runtime is the judge: no short input may get through an alternative with such a token.
#[test]
fn a_token_that_can_never_win_takes_part_in_no_message() {
    const TOKENS: [&str; 12] = [
        r#""a""#,
        r#""b""#,
        r#""ab""#,
        r#""1""#,
        "/[ab]/",
        "/a+/",
        "/[ab]+/",
        "/[ab1]+/",
        "/a[b1 ]*/",
        "/[ab]1?/",
        "u8",
        "u8?",
    ];
    let mut lines = vec![String::new()];
    for shorter in 0..(4_usize.pow(6) - 1) / 3 {
        lines.extend(['a', 'b', '1', ' '].map(|last| format!("{}{last}", lines[shorter])));
    }
    let folder = Folder::new();
    folder.write("input", lines.join("\n"));
    let (mut random, mut losers) = (fastrand::Rng::with_seed(8), 0);
    for _ in 0..200 {
        let mut text =
            format!("messages top until EOL; {} top =\n", ["", "skip / +/;"][random.usize(..2)]);
        for (label, end) in [("A", "|"), ("B", "|"), ("C", ";")] {
            let items: Vec<_> =
                (0..random.usize(1..=2)).map(|_| random.choice(TOKENS).unwrap()).collect();
            text += &format!("{} -> {label} {end}\n", items.join(" "));
        }
        folder.write("random.gram", &text);
        let outcome = folder.call("check --json random.gram");
        if outcome.status != Some(0) {
            continue;
        }
        let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
        for warning in report["warnings"].as_array().unwrap() {
            let line = text.lines().nth(warning["line"].as_u64().unwrap() as usize - 1).unwrap();
            let token = &line[warning["column"].as_u64().unwrap() as usize - 1..];
            if !token.starts_with("u8?") {
                let label = line.rsplit(' ').nth(1).unwrap();
                let results = folder.call("run random.gram input").stdout;
                assert!(!results.contains(&format!("\"{label}\"")), "{text}{warning}");
                losers += 1;
            }
        }
    }
    assert!(losers >= 20, "only {losers} tokens lost");
}

#[test]
fn no_grammar_of_the_repository_has_any() {
    let folder = Folder::new();
    let mut accepted = 0;
    for path in grammar_paths() {
        let name = match path.parent().unwrap().ends_with("host-gen/std") {
            true => format!("std:{}", path.file_stem().unwrap().display()).into(),
            false => path,
        };
        let output = folder.command("check --json").arg(&name).output().unwrap();
        // Some files are only there to be imported, and others only for their types.
        if output.status.success() {
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(report["warnings"], json!([]), "{}", name.display());
            accepted += 1;
        }
    }
    assert!(accepted > 40, "only {accepted} grammars were checked");
}
