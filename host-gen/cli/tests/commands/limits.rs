//! Hostile grammars and long input, under caps on memory and CPU time.

use crate::Folder;
use std::io::Write;
use std::process::{Command, Stdio};

/// The command, which dies when its heap passes so many MiB, or after a minute of CPU time.
fn capped(folder: &Folder, mebibytes: usize, arguments: &str) -> Command {
    let script = format!(r#"ulimit -d {} && ulimit -t 60 && exec "$0" "$@""#, mebibytes << 10);
    let mut command = Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_gramlet")]).args(arguments.split(' '));
    command.current_dir(folder.path("")).env("NO_COLOR", "1");
    command
}

/// The status and the diagnostics of a command that must end by itself.
#[track_caller]
fn call(folder: &Folder, arguments: &str) -> (i32, String) {
    let output = capped(folder, 2048, arguments).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    match output.status.code() {
        Some(status @ 0..=2) => (status, errors),
        _ => panic!("{arguments}: {}\n{errors}", output.status),
    }
}

fn hostile(rules: &str) -> Folder {
    let folder = Folder::new();
    folder.write("hostile.gram", format!("start top;\n{rules}"));
    folder
}

#[track_caller]
fn assert_refused(folder: &Folder, arguments: &str, words: &[&str]) {
    let (status, errors) = call(folder, arguments);
    assert!(status == 2 && words.iter().all(|it| errors.contains(it)), "{arguments}: {errors}");
}

/// `check` refuses the rules in these words. No other command or algorithm comes to harm on them.
#[track_caller]
fn assert_contained(rules: &str, words: &[&str]) {
    let folder = hostile(rules);
    assert_refused(&folder, "check hostile.gram", words);
    assert_refused(&folder, "build hostile.gram -o out --fold", words);
    for command in ["report", "sample", "forest"] {
        call(&folder, &format!("{command} hostile.gram"));
    }
    for algorithm in gramlet_gen::grammar::Algorithm::ALL {
        call(&folder, &format!("check hostile.gram --algorithm {algorithm}"));
    }
}

fn each(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

/// Sixty rules, of which each is the next twice over.
fn doubling(last: &str) -> String {
    let rules = each(60, |it| format!("r{it} = r{next} r{next};\n", next = it + 1));
    format!("top = r0 \"z\";\n{rules}r60 = {last};")
}

#[test]
fn a_scanner_with_exponentially_many_states() {
    assert_contained("top = /[ab]*a[ab]{30}/;", &["10000 scanner states", "top ="]);
    let rivals = ('a'..='x').map(|it| format!("/[a-z]*{it}[a-z]*{}/", it.to_ascii_uppercase()));
    let folder = hostile(&format!("top = {};", Vec::from_iter(rivals).join("\n| ")));
    assert_refused(&folder, "check hostile.gram", &["10000 scanner states", "top ="]);
}

#[test]
fn a_rule_whose_automaton_has_exponentially_many_states() {
    let folder = hostile(r#"top = ("a" | "b")* "a" ("a" | "b"){30};"#);
    for algorithm in ["ll1", "gll"] {
        let arguments = format!("check hostile.gram --algorithm {algorithm}");
        assert_refused(&folder, &arguments, &["the rule `top` needs too many states"]);
    }
}

/// Ukkonen's family: a state must know which letters have not come yet.
#[test]
fn exponentially_many_lr_states() {
    let rule = |own: usize| {
        let others =
            each(20, |it| if it == own { String::new() } else { format!("\"a{it}\" r{own} | ") });
        format!("r{own} = {others}\"b{own}\";\n")
    };
    let folder =
        hostile(&format!("top = {}\"z\";\n{}", each(20, |it| format!("r{it} | ")), each(20, rule)));
    assert_refused(
        &folder,
        "check hostile.gram",
        &["the grammar needs more than", "reached in `r"],
    );
    assert_eq!(call(&folder, "check hostile.gram --algorithm gll").0, 0);
}

/// Only canonical LR(1) keeps a copy of `long` for each token that can follow it.
#[test]
fn lookaheads_that_multiply_the_states() {
    let uses = each(300, |it| format!("\"a{it}\" long \"b{it}\" | "));
    let folder = hostile(&format!("top = {uses}\"z\";\nlong = {};", "\"x\" ".repeat(300)));
    let words = ["more than 50000 states", "reached in `long`"];
    assert_refused(&folder, "check hostile.gram --tokens --algorithm lr1", &words);
    assert_eq!(call(&folder, "check hostile.gram --tokens").0, 0);
}

#[test]
fn nested_repetitions() {
    assert_contained(r#"top = (("a"{4096} "b"){4096} "c"){4096};"#, &["too large", "top ="]);
    let captures = r#"top = x:(y:(z:u8{0,4096} % "," "b"){0,4096} "c"){0,4096};"#;
    assert_contained(captures, &["more than 60000 bytes", "top ="]);
}

#[test]
fn rules_that_double_each_other() {
    assert_contained(&doubling(""), &["`r47` takes more than 10000 rules to match nothing"]);
    let words = ["too large to flatten", "at `r"];
    assert_refused(&hostile(&doubling("\"a\"")), "check hostile.gram", &words);
}

#[test]
fn a_very_long_sequence() {
    let folder = hostile(&format!("top = {};", "\"a\" ".repeat(20_000)));
    assert_refused(&folder, "check hostile.gram", &["too large to flatten", "at `top`"]);
}

#[test]
fn parameters_that_multiply() {
    let rules = each(20, |it| format!("t{it}<x> = t{}<x x x x>;\n", it + 1));
    assert_contained(
        &format!("top = t0<\"a\">;\n{rules}t20<x> = x;"),
        &["expand too far", "<x> ="],
    );
}

#[test]
fn deep_nesting() {
    assert_contained(&format!("top = {};", "(".repeat(100_000)), &["nest too deeply", "gram:2:"]);
    let chain = each(1000, |it| format!("r{it} = \"a\" r{} | \"b\";\n", (it + 1) % 1000));
    assert_contained(&format!("top = r0;\n{chain}"), &["too deep", "r127 ="]);
}

#[test]
fn imports_without_end() {
    let folder = hostile("import \"0.gram\"; top = \"a\";");
    for number in 0..100 {
        folder.write(&format!("{number}.gram"), format!("import \"{}.gram\";", number + 1));
    }
    assert_refused(&folder, "check hostile.gram", &["too many files"]);
    assert_contained("import \"/dev/zero\"; top = \"a\";", &["too large for a grammar"]);
}

/// Each byte of such a keyword is kept, in case the line turns out to be another.
#[test]
fn folded_code_grows_as_keywords_do_that_a_text_can_start_with() {
    let [short, long] = [6, 24].map(|length| {
        let keywords = each(4, |it| format!("\"{it}{}\" -> Word{it} | ", "k".repeat(length - 1)));
        let rule = format!("line = {keywords}else text(/.+/, max = 64) -> Other;");
        let folder = Folder::new();
        folder.write("modem.gram", format!("messages line until EOL; {rule}"));
        assert_eq!(call(&folder, "build modem.gram -o . --fold"), (0, String::new()));
        folder.read("modem.rs").matches("step::Keep").count()
    });
    assert!(short > 0 && long <= 5 * short, "{short}, {long}");
}

/// Most of the input is data that is passed over, which an unoptimised build does quickly too.
#[test]
fn a_gigabyte_runs_in_16_mebibytes() {
    const PAIRS: usize = 20_000;
    let folder = Folder::new();
    folder.write("data.gram", r#"messages line until EOL; line = n:u16 ":" bytes(n) last:u8;"#);
    let pair = [&b"50000:"[..], &[b'x'; 50_000], b"7\n0:256\n"].concat();
    let mut child = capped(&folder, 16, "run data.gram --json")
        .stdin(Stdio::piped())
        .stdout(std::fs::File::create(folder.path("results")).unwrap())
        .spawn()
        .unwrap();
    let mut input = child.stdin.take().unwrap();
    (0..PAIRS).for_each(|_| input.write_all(&pair).unwrap());
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
    let results = folder.read("results");
    assert_eq!(results.matches(r#"{"ok":{"n":50000,"last":7}}"#).count(), PAIRS);
    let last: serde_json::Value = results.lines().last().unwrap().parse().unwrap();
    assert_eq!(last["error"]["offset"], PAIRS * pair.len() - "256\n".len());
}
