//! `gramlet sample`, as `gramlet run` sees its output.

mod every_grammar;

use crate::{Folder, json_lines};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;

impl Folder {
    /// Writes what `gramlet sample` prints to the file `input`, and gives its warnings.
    #[track_caller]
    fn sample(&self, arguments: &str) -> String {
        let output = self.command(&format!("sample {arguments}")).output().unwrap();
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{warnings}");
        self.write("input", output.stdout);
        warnings
    }

    /// The lines of a call with `--json`.
    fn lines(&self, arguments: &str) -> Vec<Value> {
        let outcome = self.call(&format!("{arguments} --json"));
        assert_ne!(outcome.status, Some(2), "{arguments}: {}", outcome.stderr);
        json_lines(&outcome.stdout)
    }

    /// The values of the messages that cover a grammar.
    #[track_caller]
    fn covering_values(&self, grammar: &str) -> Vec<Value> {
        self.write("test.gram", grammar);
        self.sample("test.gram");
        self.lines("run test.gram input")
            .iter()
            .map(|it| it.get("ok").expect(grammar).clone())
            .collect()
    }
}

#[test]
fn both_ends_of_every_number_range_are_written() {
    let folder = Folder::new();
    for (reader, least, most) in [
        ("u8(3..=7)", json!(3), json!(7)),
        ("i64", json!(i64::MIN), json!(i64::MAX)),
        ("u64(hex)", json!(0), json!(u64::MAX)),
        ("i16(prefix, -300..300)", json!(-300), json!(299)),
        ("u16(digits = 3, 7..)", json!(7), json!(999)),
        ("fixed(2, -0.05..=359.99)", json!(-5), json!(35999)),
        ("fixed(3, units = length, 0.001..=77.777)", json!(1), json!(77777)),
        ("u32(units = time, 1..=5001)", json!(2), json!(5000)),
        ("f32(-0.1..=2.5)", json!(-0.1), json!(2.5)),
        ("f64", json!(f64::MIN), json!(f64::MAX)),
        ("f32(be, 1.0..=3.0)", json!(1.0), json!(3.0)),
        ("i16(be)", json!(i16::MIN), json!(i16::MAX)),
        ("u32(le, bytes = 3)", json!(0), json!(0xFF_FFFF)),
        ("u64(varint)", json!(0), json!(u64::MAX)),
        ("i32(zigzag)", json!(i32::MIN), json!(i32::MAX)),
    ] {
        let units = r#"units length = "in" 0.0254 | "ft" 0.3048; units time = "t" 2 | "s" 1000;"#;
        let values =
            folder.covering_values(&format!("messages m until EOL; {units} m = \"=\" n:{reader};"));
        for end in [least, most] {
            assert!(values.contains(&json!({"n": end})), "{reader} lacks {end}: {values:?}");
        }
    }
}

#[test]
fn both_ends_of_every_length_are_written() {
    let folder = Folder::new();
    for (items, least, most) in [
        ("x:text(/[a-z]{2,}/, max = 40)", 2, 40),
        ("x:text(/(ab)+/, max = 7)", 2, 6),
        ("x:text(/(?u)[α-ω]+/, max = 9)", 2, 8),
        ("x:quoted(max = 33)", 0, 33),
        ("x:u8{2,19} % \",\"", 2, 19),
        ("(\"a\" & (\"p\" x:u8){0,5})", 0, 5),
        ("n:u8(le, 3..) x:bytes(n * 2 - 1, max = 100)", 5, 99),
        ("n:u16(be) x:i16(le){n, max = 21}", 0, 21),
        ("h:u16(le) n:bits(h, 4..=8) x:bytes(n, max = 64)", 0, 31),
        ("n:u32(varint) within(n, u8(le) x:bytes(.., max = 200))", 0, 200),
        ("n:u8(le, 4..=30) within(n, x:text(/[a-z]+/, max = 50))", 4, 30),
    ] {
        let values = folder.covering_values(&format!("messages m; m = \"<\" {items} \">\";"));
        let length =
            |it: &Value| it["x"].as_str().map(str::len).or(it["x"].as_array().map(Vec::len));
        let lengths = BTreeSet::from_iter(values.iter().filter_map(length));
        assert_eq!((lengths.first(), lengths.last()), (Some(&least), Some(&most)), "{items}");
    }
}

#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let folder = Folder::new();
    let messages = folder.succeed("sample std:nmea -n 1000 --seed 7");
    assert_eq!(messages.lines().last(), Some("$SRGLL,,N*08"));
    let [one, other] = [1, 2].map(|seed| folder.succeed(&format!("sample std:nmea --seed {seed}")));
    assert_ne!(one, other);
    assert!(one.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\r' | b'\n')), "{one}");
}

#[test]
fn each_near_miss_has_the_flaw_that_it_names() {
    let folder = Folder::new();
    let grammar = r#"messages m until EOL;
        m = "$" sum:xor8("n" u8(5..=9) "t" quoted(max = 2) "!"{2,3}) "*" u8(hex, digits = 2, equals = sum)
          | "d" n:u8 ":" bytes(n) ".";"#;
    folder.write("test.gram", grammar);
    let mut flaws = BTreeSet::new();
    for line in folder.lines("sample test.gram --invalid") {
        let (text, flaw) =
            (line["text"].as_str().unwrap(), line["wrong"]["flaw"].as_str().unwrap());
        folder.write("input", text);
        let results = folder.lines("run test.gram input");
        assert_eq!(
            Vec::from_iter(results.iter().map(|it| &it["error"]["kind"])),
            [&line["wrong"]["error"]]
        );
        let is_near = match flaw {
            "below_range" => text.starts_with("$n4t") || text.starts_with("d-1:"),
            "above_range" => text.starts_with("$n10t") || text.starts_with("d256:"),
            "too_few" => text.contains("\"!*"),
            "too_many" => text.contains("\"!!!!*"),
            _ => true,
        };
        assert!(is_near, "{line}");
        flaws.insert(flaw.to_owned());
    }
    let all = "above_range below_range cut doubled missing misspelt swapped too_few too_long too_many \
               wrong_checksum wrong_count";
    assert_eq!(Vec::from_iter(flaws).join(" "), all);
}

#[test]
fn nesting_goes_to_the_depth_and_one_past_it() {
    let folder = Folder::new();
    folder.write("test.gram", r#"messages list until EOL; depth 500; list = "(" list? ")";"#);
    for (arguments, levels) in [("", 500), (" --invalid", 501)] {
        let messages = folder.succeed(&format!("sample test.gram{arguments}"));
        assert_eq!(messages.lines().map(|it| it.matches('(').count()).max(), Some(levels));
    }
}

#[test]
fn a_header_may_go_on_from_the_one_before() {
    let folder = Folder::new();
    let grammar = r#"import "std:scpi"; messages m until EOL;
        m = scpi_message<command>; command = header("A:B") -> B | header("A:C") -> C | header("D") -> D;"#;
    folder.write("test.gram", grammar);
    let messages = folder.succeed("sample test.gram -n 200").to_uppercase();
    assert!(messages.contains(";C") && messages.contains(";:D"), "{messages}");
    folder.write("input", &messages);
    assert_eq!(
        folder.succeed("run test.gram input").matches("\"D\"").count(),
        messages.matches('D').count()
    );
}

#[test]
fn a_long_stream_has_a_result_for_each_message() {
    let folder = Folder::new();
    let rules = r#"messages a, b until /[;\n]/; a = "x" u8 -> X then b | "y" -> Y; b = "z" -> Z then b | "." -> Back;"#;
    folder.write("then.gram", rules);
    folder.write("open.gram", r#"messages m; m = "a" u8? | "1" | "b" "a"?;"#);
    folder.write("words.gram", r#"messages m; token A B; m = A B? | B;"#);
    for source in ["then.gram", "open.gram", "words.gram --tokens", "std:scpi"] {
        assert_eq!(folder.sample(&format!("{source} -n 500")), "");
        let results = folder.lines(&format!("run {source} input"));
        assert_eq!(results.iter().filter(|it| it.get("ok").is_some()).count(), 500, "{source}");
        assert_eq!(results.len(), 500, "{source}");
    }
}

#[test]
fn what_is_not_covered_is_named() {
    let folder = Folder::new();
    let needed = folder.succeed("sample console.gram").lines().count();
    assert!(folder.sample("console.gram -n 1").contains(&format!("it takes {needed} messages")));

    // A literal wins the tie, and so the pattern never does.
    folder.write(
        "test.gram",
        "messages m, other until EOL;\nm = \"a\" | \"b\"\n | /[ab]/ \"!\";\nother = \"c\";",
    );
    let warnings = folder.sample("test.gram");
    for words in
        ["no input was found for this alternative of `m`", "test.gram:3:4", "--entry other"]
    {
        assert!(warnings.contains(words), "{warnings}");
    }
    assert_eq!(folder.succeed("sample test.gram --entry other"), "c\n");
}

#[test]
fn documents_get_a_file_each() {
    let folder = Folder::new();
    folder.assert_fails("sample std:json -n 2", "add `-o DIR`");
    assert!(folder.sample("std:json").contains("add `-o DIR`"));
    folder.succeed("run std:json input");

    let lines = folder.lines("sample std:modbus -n 100 -o frames");
    assert_eq!(fs::read_dir(folder.path("frames")).unwrap().count(), 100);
    assert_eq!(lines[0]["file"], "frames/000001-request");
    for line in lines {
        let bytes = fs::read(folder.path(line["file"].as_str().unwrap())).unwrap();
        assert_eq!(line["hex"], hex::encode(bytes));
    }
    folder.assert_fails("sample std:modbus -o frames", "`frames` is not empty");
}

#[test]
fn a_grammar_with_no_end_of_messages_is_refused_quickly() {
    let folder = Folder::new();
    let rules = String::from_iter((0..40).map(|it| format!("r{it} = r{0} r{0};", it + 1)));
    folder.write("huge.gram", format!("start r0; token A; {rules} r40 = A;"));
    folder.assert_fails("sample huge.gram", "too long to sample");

    folder.write("merging.gram", r#"messages m; m = "a"+;"#);
    let outcome = folder.call("sample merging.gram -n 5");
    assert_eq!(outcome.status, Some(2));
    assert!(outcome.stderr.contains("gave 1 of 5 messages"), "{}", outcome.stderr);
}
