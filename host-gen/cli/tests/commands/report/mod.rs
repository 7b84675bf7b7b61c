//! `gramlet report`. `cargo xtask report` opens its pages in a browser.

use crate::Folder;
use serde_json::Value;
use std::collections::BTreeSet;

const NOTATION: &str = include_str!("notation.gram");
const BRANCH: &str = r#"start s; skip / +/; s = "if" s | "if" s "else" s | "go";"#;
const NEST: &str = "nest: '(' [nest (',' nest)*] ')' | NAME\n";
/// LALR merges the states after `'a'`, and precedence then acts in both.
const MERGED: &str = "%left 'a'\n%%\ns: 'a' x 'a' | 'b' { } x 'b';\nx: 'a' | 'a' 'a';";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("notation.gram", NOTATION);
    folder.write("branch.gram", BRANCH);
    folder.write("nest.pgen", NEST);
    folder.write("merged.y", MERGED);
    folder.write("calc.gram", include_str!("../../../../../examples/grammars/calc.gram"));
    folder
}

/// The lines of a section, with each run of blanks as one.
fn section(report: &str, title: &str) -> Vec<String> {
    let mut sections = report.split("\n\n\n").skip(1);
    let text = sections.find(|it| it.starts_with(title)).unwrap_or_else(|| panic!("{report}"));
    text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect()
}

#[track_caller]
fn assert_has(report: &str, title: &str, parts: &[&str]) {
    let text = section(report, title).join(" ");
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in\n{text}");
    }
}

/// The numbers under a heading of the table of costs, by the names of their rows.
fn costs(report: &str, heading: &str) -> Vec<(String, u64)> {
    let mut lines = report.lines().skip_while(|line| !line.starts_with("Rule  "));
    let Some(start) = lines.next().unwrap().find(heading) else { return Vec::new() };
    let rows = lines.take_while(|line| !line.is_empty()).filter_map(|line| {
        let cell = line.get(..start + heading.len())?.rsplit(' ').next()?;
        Some((line.split("  ").next()?.to_owned(), cell.parse().ok()?))
    });
    rows.collect()
}

/// Each kind of parser.
const CALLS: [&str; 9] = [
    "console.gram",
    "notation.gram",
    "calc.gram",
    "std:json",
    "std:modbus",
    "merged.y",
    "nest.pgen",
    "branch.gram --algorithm gll",
    "console.gram --tokens",
];

#[test]
fn costs_add_up_to_what_check_prints() {
    let folder = folder();
    for call in CALLS {
        let report = folder.call(&format!("report {call}")).stdout;
        let check = folder.call(&format!("check --json {call}")).stdout;
        let check: Value = serde_json::from_str(&check).unwrap();
        for (heading, key) in [("Flash", "table_bytes"), ("RAM", "ram_bytes")] {
            let mut rows = costs(&report, heading);
            assert_eq!(rows.pop().map(|total| total.1), check[key].as_u64(), "{call}");
            let sum: u64 = rows.iter().map(|row| row.1).sum();
            assert_eq!(sum, check[key].as_u64().unwrap_or(0), "{call}");
        }
        let states = section(&report, "States");
        assert_eq!(states.iter().filter(|it| it.starts_with("State ")).count(), check["states"]);
    }
}

#[test]
fn the_alternative_that_grows_pays() {
    let folder = Folder::new();
    let paid = |word: &str, max: u32| {
        let rule = format!(r#"top = "a" n:u8 -> A | "b" "{word}" name:quoted(max = {max}) -> B;"#);
        folder.write("top.gram", format!("messages top until EOL; skip / +/; {rule}"));
        let report = folder.succeed("report top.gram");
        [("Flash", "A"), ("Flash", "B"), ("RAM", "B")].map(|(heading, label)| {
            let rows = costs(&report, heading);
            rows.iter().find(|row| row.0 == format!("top -> {label}")).unwrap().1
        })
    };
    let (small, large) = (paid("xyz", 10), paid(&"xyz".repeat(21), 110));
    // Rounding moves a byte at most.
    assert!(small[0].abs_diff(large[0]) <= 1, "{small:?} {large:?}");
    assert!((small[1] + 60).abs_diff(large[1]) <= 1, "{small:?} {large:?}");
    assert_eq!(small[2] + 100, large[2]);
}

#[test]
fn rules_read_as_a_reference() {
    let parts = [
        "Uart Set up the port.",
        "stop a number in 1..=2; 1 by default",
        "rounded to 0.001; units none, min ×60, ms ×0.001, s",
        r#"= "OUTPut<channel>[:STATe]?""#,
        r#"items:i16{n, max = 8} % ",""#,
        "within length * 2 + 2 bytes",
        "the checksum sum",
        "The next message is a payload.",
        "It is tried only when nothing else matches.",
        "_spare (not used)",
    ];
    let report = folder().call("report notation.gram").stdout;
    assert_has(&report, "Rules", &parts);
    assert_has(&report, "Tokens", &["WORD `/[a-z]+/`"]);
}

#[test]
fn a_conflict_has_its_input_and_both_trees() {
    let folder = folder();
    let outcome = folder.call("report branch.gram -o branch.txt");
    assert_eq!(outcome.status, Some(0));
    assert!(outcome.stderr.contains("the grammar is refused"), "{}", outcome.stderr);
    let report = folder.read("branch.txt");
    let parts = [
        "input if if go • else go",
        r#"s ├── "if" ├── s │ ├── "if" │ ├── s │ └── • ├── "else" └── s"#,
        r#"s ├── "if" └── s ├── "if" ├── s ├── • ├── "else" └── s"#,
    ];
    assert_has(&report, "Conflicts", &parts);
    assert_has(
        &report,
        "States",
        &[r#"lookaheads <end> "else""#, r#"or reduce s = "if" s on "else""#],
    );
    let top_down = folder.call("report branch.gram --algorithm ll1").stdout;
    assert_has(&top_down, "Errors", &["first/follow conflict"]);
}

#[test]
fn precedence_shows_what_it_settled() {
    let folder = Folder::new();
    let rules = r#"e = e "<" e | e "+" e | "1";"#;
    folder.write("sum.gram", format!(r#"start e; nonassoc "<"; left "+"; {rules}"#));
    let parts = [
        "(4 in all)",
        r#"e = e "<" e "<" refuses nonassoc"#,
        r#"e = e "<" e "+" shifts tighter"#,
        r#"e = e "+" e "<" reduces looser"#,
        r#"e = e "+" e "+" reduces left"#,
    ];
    assert_has(&folder.succeed("report sum.gram"), "Settled by precedence", &parts);
}

#[test]
fn algorithms_agree_with_check() {
    let folder = folder();
    let report = folder.call("report merged.y").stdout;
    for algorithm in ["lalr", "pgm", "ielr", "lr1", "gll", "earley"] {
        let check = folder.call(&format!("check --json merged.y --algorithm {algorithm}")).stdout;
        let check: Value = serde_json::from_str(&check).unwrap();
        let keys = ["states", "shift_reduce", "reduce_reduce", "table_bytes"];
        let name = if algorithm == "lalr" { "lalr (in use)" } else { algorithm };
        let row = format!("{name} {}", keys.map(|key| check[key].to_string()).join(" "));
        assert_has(&report, "Algorithms", &[&row]);
    }
    assert_has(&report, "Algorithms", &["lalr changes the language: it refuses", "may be larger"]);
}

#[test]
fn an_algorithm_past_the_limit_is_too_large() {
    // LR(1) copies the states of `tail` for each token that can follow it.
    let ways = Vec::from_iter((0..230).map(|it| format!("\"a{it}\" tail \"b{it}\"")));
    let folder = Folder::new();
    folder
        .write("wide.y", format!("%%\ntop: {};\ntail: {};", ways.join(" | "), "'x' ".repeat(230)));
    assert_has(&folder.succeed("report wide.y"), "Algorithms", &["lr1 – – – – – too large"]);
}

#[test]
fn every_link_of_a_page_has_a_target() {
    let folder = folder();
    for call in CALLS.into_iter().chain(["branch.gram", "branch.gram --algorithm ll1"]) {
        assert_eq!(folder.call(&format!("report {call} -o page.HTML")).status, Some(0));
        let page = folder.read("page.HTML");
        let values = |start| {
            BTreeSet::from_iter(page.split(start).skip(1).flat_map(|it| it.split('"').next()))
        };
        let (links, targets) = (values("href=\"#"), values(" id=\""));
        assert!(links.contains("state-1"), "{call}");
        assert_eq!(links.difference(&targets).next(), None, "{call}");
    }
}

#[test]
fn markup_in_a_grammar_stays_text() {
    let folder = Folder::new();
    folder.write("<b>.gram", include_str!("markup.gram"));
    folder.call("report <b>.gram -o page.html");
    let page = folder.read("page.html");
    assert!(page.contains("&lt;/script&gt;"));
    for markup in ["script>", "<img", "<iframe", "<!--", "<b>.gram", "<b>comment"] {
        assert!(!page.contains(markup), "{markup}");
    }
}

#[test]
fn a_report_never_replaces_its_grammar() {
    let folder = Folder::new();
    folder.assert_fails("report console.gram -o ./console.gram", "this command reads");
    folder.assert_fails("report console.gram -o missing/page.html", "cannot write");
    assert_eq!(folder.read("console.gram"), crate::CONSOLE);
}
