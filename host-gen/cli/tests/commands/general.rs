use crate::{Folder, json_lines};
use num_bigint::BigUint;
use serde_json::{Value, json};

const ENGINES: [&str; 2] = ["gll", "earley"];

fn folder(grammar: &str, input: &str) -> Folder {
    let folder = Folder::new();
    folder.write("any.gram", grammar);
    folder.write("input", input);
    folder
}

fn forest(rules: &str, input: &str, options: &str) -> Value {
    let folder = folder(&format!("start s; {rules}"), input);
    folder.succeed(&format!("forest any.gram input --json --algorithm {options}")).parse().unwrap()
}

fn without_excerpts(printed: &str) -> String {
    printed.split_inclusive('\n').filter(|line| !line.starts_with("  | ")).collect()
}

#[test]
fn trees_are_counted_and_listed() {
    for engine in ENGINES {
        let report = forest(r#"s = "a"+ s "b"? | "c";"#, "aacb", &format!("{engine} --trees 9"));
        assert_eq!(report["trees"], "3");
        let trees = report["first_trees"].as_array().unwrap();
        let expected = [
            json!(["s", "a", "a", ["s", "c"], "b"]),
            json!(["s", "a", ["s", "a", ["s", "c"]], "b"]),
            json!(["s", "a", ["s", "a", ["s", "c"], "b"]]),
        ];
        assert!(trees.len() == 3 && expected.iter().all(|it| trees.contains(it)), "{report}");
        assert_eq!(report["ambiguities"][0], json!({"rule": "s", "offset": 0, "length": 3}));
        assert_eq!(forest(r#"s = "a"* s "b"? | "c";"#, "aacb", engine)["trees"], "infinite");
    }
}

#[test]
fn a_highly_ambiguous_grammar_has_the_trees_of_its_recurrence() {
    const LENGTH: usize = 40;
    type Series = Vec<BigUint>;
    let times = |one: &Series, other: &Series| -> Series {
        (0..=LENGTH)
            .map(|all| (0..=all).map(|part| &one[part] * &other[all - part]).sum())
            .collect()
    };
    let plus =
        |one: Series, other: Series| Vec::from_iter(one.into_iter().zip(other).map(|(a, b)| a + b));
    let a = Vec::from_iter((0..=LENGTH).map(|length| BigUint::from(length == 1)));
    let (mut s, mut k) = (vec![BigUint::ZERO; LENGTH + 1], a.clone());
    for _ in 0..=LENGTH {
        let fifth = (1..5).fold(k.clone(), |power, _| times(&power, &k));
        s = times(&fifth, &plus(k.clone(), a.clone()));
        k = plus(times(&plus(s.clone(), a.clone()), &k), a.clone());
    }

    let rules = r#"s = k k k k k k | k "a" k k k k; k = s k | "a" k | "a";"#;
    for options in ["gll", "earley", "gll --bnf"] {
        assert_eq!(forest(rules, &"a".repeat(LENGTH), options)["trees"], s[LENGTH].to_string());
    }
    let report = forest(rules, &"a".repeat(LENGTH), "gll");
    for (key, most) in [("descriptors", 5_872), ("stack_edges", 4_462), ("forest_nodes", 99_999)] {
        assert!(report[key].as_u64().unwrap() <= most, "{key} is {}", report[key]);
    }
}

#[test]
fn run_settles_no_ambiguity_and_goes_on_after_an_error() {
    let grammar = r#"
        messages e until EOL; algorithm earley; skip / +/; ignore_case;
        NAME = /[a-z]+/; e = e "-" e | "not" NAME | NAME;
    "#;
    let folder = folder(grammar, "\u{feff}a - b\r\n\r\na - b - c\r\na b\r\nnot not\r\nnota\r\na -");
    let outcome = folder.call("run any.gram input --tree");
    let expected = r#"["e",["e","a"],"-",["e","b"]]
error: line 3, column 1: `e` matches here in several ways, which `gramlet forest` shows
error: line 4, column 3: expected "-" or end of line
["e","not","not"]
["e","nota"]
error: line 7, column 4: expected "not" or NAME
"#;
    assert_eq!((outcome.status, without_excerpts(&outcome.stdout)), (Some(1), expected.into()));
    folder.write("input", "not NAME EOL - EOL NAME");
    let printed = folder.call("run any.gram input --tree --tokens").stdout;
    let expected = "[\"e\",\"not\",\"NAME\"]\nerror: line 1, column 14: expected \"not\" or NAME\n[\"e\",\"NAME\"]\n";
    assert_eq!(without_excerpts(&printed), expected);
}

#[test]
fn what_the_scanner_cannot_honour_is_refused() {
    for (grammar, words) in [
        (r#"start s; s = text(/.+/, until = "x") "x";"#, "cannot read this"),
        (r#"start s; units t = "s"; s = u8(units = t);"#, "cannot read this"),
        (r#"start s; skip / /; s = "a" ~ "b";"#, "cannot join items"),
        (r#"start s; s = ("a" & "b");"#, "`&` cannot go with"),
        (r#"messages s; s = "a";"#, "with no terminator"),
        (r#"messages s until ";"; s = "a" ";" "b";"#, "can hold its terminator"),
    ] {
        folder(grammar, "").assert_fails("forest any.gram input", words);
    }
    let printed =
        folder(r#"start s; skip / /; s = "a" "b";"#, "ab").call("forest any.gram input").stdout;
    assert_eq!(printed, "error: line 1, column 2: expected a space, then \"b\"\n  | ab\n  |  ^\n");
}

#[test]
fn values_errors_and_coverage_are_those_of_an_lr_parser() {
    let grammar = r#"
        messages command until EOL; skip / +/; ignore_case;
        left "+"; left "*"; right NEGATE;
        command =
            "led" index:u8(0..=7) state:("on" | "off") u8(0..=1)?    -> Led
          | "dim" u8(0..=100) level:fixed(1) quiet:"quietly"?        -> Dim
          | "say" words:quoted(max = 4)* name:text(/[a-z]+/, max = 3) -> Say
          | "sum" terms:sum{1,3} % "," ("not" sum)*                  -> Sum
          | "dump" data:stream(/[a-f]+/)                             -> Dump;
        sum = a:sum "+" b:sum -> Add | a:sum "*" sum -> Times | "-" a:sum prec NEGATE -> Negate
          | "(" sum ")" | n:u16 -> Number;
    "#;
    let input = r#"LED 3 on
        led 9 on
        led 7 off 2
        dim 100 2.25 quietly
        dim 101 1
        dim 1-2
        say "a\n" "" me
        say "longer" me
        say mine
        sum 1 + -2 * 3 + 4, (5) not 6 + 7 not 8
        sum 70000
        dump cafe"#;
    let folder = folder(grammar, input);
    let results = |options: &str| {
        let printed = folder.call(&format!("run any.gram input --json --coverage{options}")).stdout;
        let mut lines = json_lines(&printed);
        for error in lines.iter_mut().filter_map(|line| line.get_mut("error")) {
            error["expected"].take();
        }
        lines
    };
    for tree in ["", " --tree"] {
        let expected = results(tree);
        assert_eq!(expected.iter().filter(|line| line.get("ok").is_some()).count(), 5);
        for engine in ENGINES {
            assert_eq!(results(&format!(" --algorithm {engine}{tree}")), expected);
        }
    }
}

#[test]
fn the_ends_of_the_input_are_read_as_by_an_lr_parser() {
    for (grammar, input, options) in [
        ("start s; s = x:u8(le){0,8};", "\u{feff}\x01", ""),
        ("start s; s = x:text(/[^,]+/, max = 9);", "\u{feff}a", ""),
        ("start s; s = lines:line{0,4}; line = a:u8 EOL;", "1\r\n2\r\n3", ""),
        ("start s; s = lines:line{0,4}; line = a:u8 EOL;", "1\n", ""),
        (r#"messages s until "END"; skip / /; s = x:u8;"#, "2END 3", ""),
        (r#"start s; s = "a";"#, "\u{feff}a", " --tokens"),
    ] {
        let (folder, call) = (folder(grammar, input), format!("run any.gram input{options}"));
        assert_eq!(folder.succeed(&format!("{call} --algorithm gll")), folder.succeed(&call));
    }
}

#[test]
fn precedence_and_values_tell_trees_apart_only_when_asked() {
    let sums = r#"left "+"; s = s "+" s | "n";"#;
    assert_eq!(forest(sums, "n+n+n", "gll")["trees"], "2");
    let report = forest(sums, "n+n+n", "gll --precedence --trees 9");
    let leaf = json!(["s", "n"]);
    assert_eq!(report["first_trees"], json!([["s", ["s", leaf, "+", leaf], "+", leaf]]));

    let lists = r#"algorithm gll; s = first:"a"* rest:"a"* -> Both;"#;
    assert_eq!(forest(lists, "aa", "gll")["trees"], "1");
    assert_eq!(forest(lists, "aa", "gll --values")["trees"], "3");
    let printed = folder(&format!("start s; {lists}"), "aa").call("run any.gram input").stdout;
    assert!(printed.contains("which `gramlet forest --values` shows"), "{printed}");
}

#[test]
fn text_stays_text_in_dot() {
    let folder = folder("start s; s = s s | /[^ ]+/; skip / /;", r#""];\N &lt; c"#);
    folder.succeed("forest any.gram input --dot forest.dot");
    let dot = folder.read("forest.dot");
    assert!(
        dot.contains(r#"t0 [label="\"];\\N","#) && dot.contains(r#"t1 [label="&amp;lt;","#),
        "{dot}"
    );
    assert_eq!(dot.matches("shape=point").count(), 2);
}

#[test]
fn a_forest_never_replaces_its_grammar_or_its_input() {
    let grammar = r#"start s; s = "a";"#;
    let folder = folder(grammar, "a");
    folder.assert_fails("forest any.gram input --dot ./any.gram", "this command reads");
    folder.assert_fails("forest any.gram input --dot input", "this command reads");
    assert_eq!([folder.read("any.gram"), folder.read("input")], [grammar, "a"]);
}

#[test]
fn paths_come_with_witnesses() {
    let graph = "\u{feff}x a x\r\n\r\nx a y\ry b z\r\nz b y\r\nz other x";
    let folder = folder(r#"start s; s = "a" s? "b";"#, graph);
    assert_eq!(folder.succeed("paths any.gram input --json"), "[\"x\",\"y\"]\n[\"x\",\"z\"]\n");
    let printed = folder.succeed("paths any.gram input --from x --witness");
    assert_eq!(printed, "x y: x a x a y b z b y\nx z: x a y b z\n");
    folder.assert_fails("paths any.gram input --from w", "has no node \"w\"");
    folder.write("input", "x a y\nx b");
    folder.assert_fails("paths any.gram input", "on line 2");
}
