//! The states, conflicts and idle precedence of random grammars, beside Bison's.

use super::*;
use crate::warnings::precedence::Needed;
use std::collections::BTreeSet;
use std::process::Command;

const GRAMMARS: usize = 150;

/// Bison's report and its warnings about precedence.
fn run_bison(text: &str, kind: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("test.y"), text).unwrap();
    let output = Command::new("bison")
        .args(["--report=state", "-Wnone", "-Wprecedence", &format!("-Dlr.type={kind}"), "test.y"])
        .env("LC_ALL", "C")
        .current_dir(&folder)
        .output()
        .expect("Bison is installed");
    assert!(output.status.success(), "{}\n{text}", String::from_utf8_lossy(&output.stderr));
    let report = std::fs::read_to_string(folder.path().join("test.output")).unwrap();
    (report, String::from_utf8(output.stderr).unwrap())
}

/// The states, less the one after the end of input, and the conflicts of each kind.
fn bison(text: &str, kind: &str) -> [usize; 3] {
    let (report, _) = run_bison(text, kind);
    // Either `State 4` or `State 4 conflicts: 1 shift/reduce, 2 reduce/reduce`.
    let lines = report.lines().filter_map(|line| line.strip_prefix("State "));
    let (conflicts, states): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains(':'));
    let count = |kind| {
        let parts = conflicts.iter().flat_map(|line| line.split([':', ',']));
        parts.filter_map(|part| part.strip_suffix(kind)?.trim().parse::<usize>().ok()).sum()
    };
    [states.len() - 1, count("shift/reduce"), count("reduce/reduce")]
}

#[test]
#[ignore = "needs Bison, which `cargo xtask test` installs"]
fn counts_agree_with_bison() {
    // Bison 3.8 miscounts or aborts under IELR and canonical LR when some rule is unused.
    let uses_all = |text: &String| {
        let grammar = read(text).1;
        grammar.reachable().len() == grammar.rules.len()
    };
    for text in (0..).map(random::grammar).filter(uses_all).take(GRAMMARS) {
        let ours = |algorithm| {
            let grammar = read_as(&text, algorithm);
            let parser = Parser::plain(&grammar).unwrap();
            [parser.automaton.states.len(), parser.shift_reduce(), parser.reduce_reduce()]
        };
        assert_eq!(ours(Algorithm::Lalr), bison(&text, "lalr"), "{text}");
        assert_eq!(ours(Algorithm::Lr1), bison(&text, "canonical-lr"), "{text}");
        let (ours, theirs) = (ours(Algorithm::Ielr), bison(&text, "ielr"));
        // Under `%precedence`, Bison splits some states that parse alike.
        if text.contains("%precedence") {
            assert!(ours.iter().zip(&theirs).all(|(ours, theirs)| ours <= theirs), "{text}");
        } else {
            assert_eq!(ours, theirs, "{text}");
        }
    }
}

#[test]
#[ignore = "needs Bison, which `cargo xtask test` installs"]
fn idle_precedence_agrees_with_bison() {
    let mut idle = 0;
    for text in (0..).map(random::grammar).take(GRAMMARS) {
        let grammar = read_as(&text, Algorithm::Lalr);
        let warnings = Needed::by(&Parser::plain(&grammar).unwrap()).warnings(&grammar);
        let ours = warnings.iter().filter_map(|warning| {
            warning.message().strip_prefix("the precedence of ")?.strip_suffix(" settles nothing")
        });
        let ours: BTreeSet<_> = ours.flat_map(|tokens| tokens.split(", ")).collect();
        let (_, warnings) = run_bison(&text, "lalr");
        let theirs = warnings.lines().filter(|line| line.contains("warning: useless precedence"));
        let theirs = theirs.filter_map(|line| line.rsplit(' ').nth(1));
        assert_eq!(ours, BTreeSet::from_iter(theirs), "{text}");
        idle += ours.len();
    }
    assert!(idle > GRAMMARS / 2, "only {idle} tokens were idle");
}
