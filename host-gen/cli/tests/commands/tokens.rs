use crate::{Folder, json_lines};
use serde_json::{Value, json};

const ALGORITHMS: [&str; 5] = ["ll1", "lalr", "pgm", "ielr", "lr1"];

/// Runs a grammar on some words, and gives the results.
fn results(folder: &Folder, arguments: &str, words: &str) -> Vec<Value> {
    folder.write("words", words);
    let outcome = folder.call(&format!("run {arguments} words --tokens --json"));
    assert_eq!(outcome.stderr, "");
    let results = json_lines(&outcome.stdout);
    assert_eq!(outcome.status, Some(results.iter().any(|it| it.get("error").is_some()).into()));
    results
}

#[test]
fn every_algorithm_gives_one_tree_and_one_error() {
    let folder = Folder::new();
    folder.write("call.pgen", "call: NAME '(' list ')'\nlist: [call (',' call)* [',']]\n");
    let tree =
        json!(["call", "NAME", "(", ["list", ["call", "NAME", "(", ["list"], ")"], ","], ")"]);
    let expected = ["NAME", "\")\""];
    let error =
        json!({"kind": "syntax", "offset": 9, "line": 2, "column": 2, "expected": expected});
    for algorithm in ALGORITHMS {
        let arguments = format!("call.pgen --tree --chunk 3 --algorithm {algorithm}");
        assert_eq!(results(&folder, &arguments, "NAME ( NAME ( ) , )"), [json!({"ok": tree})]);
        assert_eq!(results(&folder, &arguments, "NAME (\r\n what )"), [json!({"error": error})]);
    }
}

#[test]
fn check_says_when_the_algorithm_changes_the_language() {
    let folder = Folder::new();
    folder.write("merge.yy", "%left 'a'\n%%\ns: 'a' x 'a' | 'b' x 'b';\nx: 'a' | 'a' 'a';\n");
    for (algorithm, is_exact) in [("lalr", false), ("pgm", false), ("ielr", true), ("lr1", true)] {
        let arguments = format!("merge.yy --algorithm {algorithm}");
        assert_eq!(results(&folder, &arguments, "b a 'a' b")[0].get("ok").is_some(), is_exact);
        let report: Value = folder.succeed(&format!("check {arguments} --json")).parse().unwrap();
        assert_eq!(
            (&report["algorithm"], report["difference"].is_null()),
            (&json!(algorithm), is_exact)
        );
    }
    assert!(folder.succeed("check merge.yy").contains("lalr changes the language"));
}

#[test]
fn messages_are_framed_as_the_grammar_says() {
    let folder = Folder::new();
    folder.write("frames.gram", r#"messages top; top = "<" "x"* ">" | "y"+;"#);
    let verdicts = |grammar, words| {
        let results = results(&folder, grammar, words);
        results.iter().map(|it| if it.get("ok").is_some() { '+' } else { '-' }).collect::<String>()
    };
    assert_eq!(verdicts("console.gram", "EOL led u8 on EOL led EOL on help EOL help"), "+--+");
    assert_eq!(verdicts("frames.gram", "< x > y y < x < > x x y <"), "++-+-+-");
}

#[test]
fn readers_that_are_one_token_keep_their_names() {
    let folder = Folder::new();
    folder.write("pair.gram", r#"start pair; pair = u8 "," u16;"#);
    for arguments in ["pair.gram", "pair.gram --algorithm gll"] {
        assert_eq!(results(&folder, arguments, "u8 , u16"), [json!({"ok": null})]);
    }
}

#[test]
fn a_built_blob_runs_and_keeps_its_depth() {
    let folder = Folder::new();
    folder.write("nest.y", "%%\nnest: '(' nest ')' | %empty;\n");
    folder.succeed("build nest.y --depth 5 -o out");
    assert_eq!(results(&folder, "out/nest.tables", "( ( ) )"), [json!({"ok": null})]);
    assert_eq!(results(&folder, "out/nest.tables", &"( ".repeat(9))[0]["error"]["kind"], "depth");
    folder.assert_fails("run out/nest.tables", "do not parse bytes");
    folder.assert_fails("run out/nest.tables --tokens --algorithm lr1", "are fixed");
    folder.assert_fails("run nest.y", "needs `--tokens`");
    folder.assert_fails("check nest.y --algorithm slr", "choose one of");
}

#[test]
fn a_long_list_prints_as_a_deep_tree() {
    let folder = Folder::new();
    folder.write("list.y", "%%\nl: 'x' | l 'x';\n");
    folder.write("words", "x ".repeat(100_000));
    let tree = folder.succeed("run list.y words --tokens --tree");
    assert_eq!(tree.matches(r#"["l","#).count(), 100_000);
}

#[test]
fn what_works_on_bytes_is_refused_with_tokens() {
    let folder = Folder::new();
    for (items, refusal) in [
        ("sum:crc8_smbus(A)", "a checksum cannot go with a parser of tokens"),
        ("A flags:u8(le) low:bits(flags, 0)", "`bits` cannot go with a parser of tokens"),
        ("A n:u8(le) bytes(n - 1)", "a captured count cannot go with a parser of tokens"),
    ] {
        folder.write("frame.gram", format!("token A; start frame; frame = {items};"));
        let outcome = folder.call("check frame.gram");
        assert!(outcome.stderr.contains(refusal), "{items}: {}", outcome.stderr);
        assert_eq!(outcome.status, Some(2));
    }
}

#[test]
fn marks_are_refused_where_they_would_be_ignored() {
    let folder = Folder::new();
    folder.write("else.gram", r#"messages line until EOL; line = "a" | else /[a-z]+/;"#);
    folder.write("end.gram", r#"messages line until EOL; line = "a" | ">" end;"#);
    folder.assert_fails("run else.gram --tokens", "`else` cannot go with a parser of tokens");
    folder.assert_fails("run end.gram --tokens", "`end` cannot go with a parser of tokens");
    folder.write("lines", "ba\n");
    assert!(folder.succeed("run else.gram lines --tree").contains(r#"["line","ba"]"#));
    folder.write("lines", "ab\n");
    assert_eq!(folder.call("run else.gram lines --tree").status, Some(1));
}
