use crate::Folder;
use serde_json::{Value, json};

const GRAMMAR: &str = r#"
messages item until EOL;
skip / +/;
item = "[" items:item* % "," "]" -> List | "<" pair ">" -> Hidden | pair:pair -> Pair
     | word:stream(/[a-z]+(\.[a-z]+)?/) -> Word | item:item "!" -> Loud;
pair = key:u8 sign:("+" | "-") half:"half"? ("=" value:quoted(max = 4))?;
"#;

/// Runs the grammar on a line, and gives what is printed.
fn printed(options: &str, line: &str) -> String {
    let folder = Folder::new();
    folder.write("items.gram", GRAMMAR);
    folder.write("input", line);
    folder.succeed(&format!("run items.gram input {options}"))
}

#[test]
fn nested_values_print_as_bounded_ones_do() {
    let pair = |sign, half, value| json!({"Pair": {"pair": {"key": 7, "sign": sign, "half": half, "value": value}}});
    let items = json!([
        {"Word": {"word": "a.b"}},
        {"List": {"items": []}},
        "Hidden",
        pair("Plus", true, json!("x")),
        pair("Minus", false, Value::Null),
    ]);
    for options in ["--chunk 1", "--chunk 100", "--algorithm lr1"] {
        let value: Value = printed(options, r#"[a.b, [], <1+>, 7+half="x", 7-]"#).parse().unwrap();
        assert_eq!(value, json!({"List": {"items": items}}));
    }
}

#[test]
fn the_tree_has_each_rule_and_the_text_of_each_token() {
    let tree = json!(["item", "[", ["item", "a.bc"], ",", ["item", ["pair", "007", "-"]], "]"]);
    for chunk in [1, 100] {
        let printed = printed(&format!("--tree --chunk {chunk}"), "[ a.bc, 007- ]\r\n");
        assert_eq!(printed.parse::<Value>().unwrap(), tree);
    }
}

#[test]
fn the_tree_has_all_of_a_token_that_could_have_ended_sooner() {
    let folder = Folder::new();
    let rules = r#"N = /[0-9]+(\.[0-9]+)?/; s = mnemonic("VOLTage") N N;"#;
    folder.write("set.gram", format!("start s; skip / +/; {rules}"));
    folder.write("input", "voltage 12.5 7");
    for chunk in [1, 100] {
        let printed = folder.succeed(&format!("run set.gram input --tree --chunk {chunk}"));
        assert_eq!(printed.parse::<Value>().unwrap(), json!(["s", "voltage", "12.5", "7"]));
    }
}

#[test]
fn a_value_may_be_deeper_than_any_stack() {
    let printed = printed("--json", &format!("a{}", "!".repeat(100_000)));
    assert_eq!(printed.matches("Loud").count(), 100_000);
}

#[test]
fn actions_never_pass_over_a_checksum() {
    let folder = Folder::new();
    let rule = r#"line = sum:xor8(values:u8* % ",") "*" u8(hex, digits = 2, equals = sum);"#;
    folder.write("sum.gram", format!("messages line until EOL; {rule}"));
    assert!(folder.call("check sum.gram").stderr.contains("a checksum cannot go with `Actions`"));
}

#[test]
fn a_stream_is_a_token_like_any_other() {
    let word = json!({"Word": {"word": "ab"}});
    for (rules, input, expected) in [
        // It can be what ends a nested rule.
        (r#"s = n word:stream(W) -> Word; n = "1" | "1" n;"#, "11ab", &word),
        // It can stand in a rule that is passed on beside labels.
        (r#"s = w | "1" -> One; w = word:stream(W) -> Word;"#, "ab", &word),
        // It has the precedence of its pattern.
        (
            r#"nonassoc R; nonassoc W; s = p | s stream(W) p; p = "/" prec R | "/" stream(W);"#,
            "/ab",
            &Value::Null,
        ),
    ] {
        let folder = Folder::new();
        folder.write("word.gram", format!("start s; W = /[a-z]+/; {rules}"));
        folder.write("input", input);
        for chunk in [1, 100] {
            let printed = folder.succeed(&format!("run word.gram input --chunk {chunk}"));
            assert_eq!(&printed.parse::<Value>().unwrap(), expected, "{rules}");
        }
    }
}

/// Its tables fit only with the stack cut at the statements, and with shared events hoisted.
#[test]
fn a_language_of_statements_and_fifteen_operators_fits_and_keeps_their_ranks() {
    let folder = Folder::new();
    folder.write("script.gram", include_str!("../../../../tests/bench/breadth/script.gram"));
    folder.write("input", "while 1 || 2 < 3 - 4 * -5 - 6 { return (7 + 8) % 9; }");
    let number = |value: u32| json!({"Number": {"value": value}});
    let join = |label: &str, left, right| json!({label: {"left": left, "right": right}});
    let product = join("Multiply", number(4), json!({"Negate": {"operand": number(5)}}));
    let difference = join("Subtract", join("Subtract", number(3), product), number(6));
    let test = join("Or", number(1), join("Less", number(2), difference));
    let value = join("Remainder", join("Add", number(7), number(8)), number(9));
    let body = json!({"Block": {"statements": [{"Return": {"value": value}}]}});
    let printed: Value = serde_json::from_str(&folder.succeed("run script.gram input")).unwrap();
    assert_eq!(printed, json!({"While": {"test": test, "body": body}}));
}
