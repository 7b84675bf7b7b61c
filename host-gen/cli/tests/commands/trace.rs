//! `gramlet run --trace`

use crate::{Folder, json_lines};
use gramlet_tests::case::Case;
use serde_json::json;

/// The trace, with each run of spaces as one.
fn trace(grammar: &str, input: impl AsRef<[u8]>, options: &str) -> String {
    let folder = Folder::new();
    folder.write("any.gram", grammar);
    folder.write("input", input);
    let outcome = folder.call(&format!("run any.gram input --trace{options}"));
    assert_eq!(outcome.stderr, "");
    let lines = outcome.stdout.lines().filter(|line| !line.starts_with("  | "));
    lines.map(|line| Vec::from_iter(line.split_whitespace()).join(" ") + "\n").collect()
}

const SETTING: &str = r#"messages line until EOL; skip /[ ]+|#[^\r\n]*/;
line = "set" value:level -> Set;
level = u8(0..=9);"#;

#[test]
fn each_step_shows_with_the_stack_and_an_error_with_what_it_drops() {
    let expected = r##"1:1 shift "set" "set"
1:5 refuse range error "set"
error: line 1, column 5: expected a number in 0..=9
1:5 drop `10 more\r`
2:1 shift "set" "set"
2:5 shift u8 `7` "set" u8
reduce level = u8(0..=9) (any.gram:3) "set" level
reduce line -> Set (any.gram:2) line
2:6 skip `# seven` line
2:13 shift EOL, with no input line EOL
accept line EOL
{"Set":{"value":7}}
"##;
    for options in ["", " --chunk 1"] {
        assert_eq!(trace(SETTING, "set 10 more\r\nset 7# seven", options), expected);
    }
}

#[test]
fn tokens_are_traced_too() {
    let expected = r#"1:1 shift "set" "set"
1:5 refuse syntax error "set"
error: line 1, column 5: expected a number in 0..=9
1:5 drop `set`
1:9 drop `EOL`
"#;
    assert_eq!(trace(SETTING, "set set EOL", " --tokens"), expected);
}

#[test]
fn a_frame_shows_its_contents_at_their_offsets_on_the_wire() {
    let expected = r#"@0 shift u16(be) [01 C0] u16(be)
reduce m = id:u16(be) (any.gram:1) m
accept m
{"id":448}
@5 refuse syntax error
error: line 2, column 2: expected 0xDC or 0xDD after 0xDB
@5 drop [DB 00 C0]
"#;
    let printed =
        trace("messages m in slip; m = id:u16(be);", b"\x01\xDB\xDC\xC0\x01\xDB\0\xC0", "");
    assert_eq!(printed, expected);
}

#[test]
fn a_long_stretch_is_cut_and_the_places_after_it_stay_right() {
    let long = "x".repeat(1 << 20);
    let printed = trace(SETTING, format!("{long}\nset #{long}\nset 1\n"), "");
    let start = &long[..24];
    assert!(printed.contains(&format!("1:1 drop `{start}…` (1048577 bytes)\n")), "{printed}");
    assert!(printed.contains("2:1048582 drop `\\n`\n3:1 shift"), "{printed}");
    assert!(printed.len() < 1000);
}

/// Case files hold all of the notation. A trace must lead up to each of their results.
#[test]
fn every_case_is_traced_up_to_each_result_however_it_is_cut() {
    let folder = Folder::new();
    for case in Case::paths().iter().map(|path| Case::load(path).unwrap()) {
        let imports_files =
            case.grammar.split("import \"").skip(1).any(|it| !it.starts_with("std:"));
        if imports_files || case.examples.is_empty() {
            continue;
        }
        folder.write("case.gram", &case.grammar);
        folder.write("input", Vec::from_iter(case.examples.iter().flat_map(|it| it.input.clone())));
        let [whole, cut] = [4096, 1].map(|chunk| {
            folder.call(&format!("run case.gram input --json --trace --chunk {chunk}"))
        });
        let name = case.path.display();
        assert_eq!((&*whole.stderr, &whole.stdout), ("", &cut.stdout), "{name}");
        let lines = json_lines(&whole.stdout);
        let lines = Vec::from_iter([json!({})].into_iter().chain(lines).chain([json!({})]));
        for [before, line] in lines.array_windows() {
            let step = &before["step"];
            assert!(line.get("ok").is_none() || step["kind"] == "accept", "{name}: {line}");
            assert_eq!(line.get("error").is_some(), step["kind"] == "refuse", "{name}: {line}");
            assert_eq!(step.get("alternative").is_some(), step["kind"] == "reduce", "{name}");
        }
    }
}

#[test]
fn a_reader_has_the_name_of_its_use() {
    let grammar = r#"start pair; pair = small:u8 "," large:u32;"#;
    assert!(trace(grammar, "1,70000", "").contains("1:3 shift u32 `70000` u8 \",\" u32\n"));
}
