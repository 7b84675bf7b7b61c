use super::{assert_refused, rule, try_read};

#[test]
fn diagnostics_show_the_place_the_cause_and_the_fix() {
    let text = "messages command until EOL;\ncommand = \"get\" pim;\npin = u8;\npin = u16;\n";
    let expected = r#"error: there is no rule `pim`
 --> test.gram:2:17
  |
2 | command = "get" pim;
  |                 ^^^
  |
  = help: did you mean `pin`?

error: the rule `pin` is defined twice
 --> test.gram:4:1
  |
3 | pin = u8;
  | --- first here
4 | pin = u16;
  | ^^^ again here
  |
  = help: rename one, or join their alternatives with `|`
"#;
    assert_eq!(try_read(text).unwrap_err(), expected);
}

#[test]
fn parsing_goes_on_after_an_error() {
    let errors = try_read("start a;\na = \"a\"\nb = (\"b\";\nc = ?;").unwrap_err();
    let titles: Vec<_> = errors.lines().filter_map(|line| line.strip_prefix("error: ")).collect();
    assert_eq!(titles, ["expected `;`", "expected `)`, found `;`", "expected `;`, found `?`"]);
    assert!(errors.contains("test.gram:2:8"), "{errors}");
}

#[test]
fn wrong_declarations_are_explained() {
    for (text, place, words) in [
        ("", "", "where to begin"),
        ("line = /a/;", "", "messages line until EOL;"),
        ("start a; messages a; a = /a/;", "messages a", "first here"),
        ("messages a, a; a = /a/;", "a", "listed twice"),
        ("message a; a = /a/;", "message", "did you mean `messages`?"),
        ("messages a until u8; a = /a/;", "u8", "a literal, a pattern or `EOL`"),
        ("messages a until eol; a = /a/;", "eol", "a literal, a pattern or `EOL`"),
        ("start a; a = REXT; REST = /a/;", "REXT", "did you mean `REST`?"),
        ("start a; a = A; A = /a/; A = /b/;", "A", "defined twice"),
        ("start a; a = A; A = /a*/;", "/a*/", "can match nothing"),
        (r#"State = "on" | "off";"#, "State", "`state`"),
        ("messages a; a = /a/ then b; b = /b/;", "/a/", "`then` picks one of these"),
        ("messages a; a = /a/ then c;", "c", "there is no rule `c`"),
        ("messages a, b until EOL; a = /a/ then b; b = /b/;", "/a/", "never takes effect"),
        ("EOL = /;/;", "EOL", "built in"),
        ("text = /a/;", "text", "cannot name a rule"),
        ("start a; a = /a/; skip EOL;", "EOL", "cannot stand for a pattern"),
        (r#"import "std:morse";"#, r#""std:morse""#, "no ready-made grammar"),
    ] {
        assert_refused(text, place, words);
    }
}

#[test]
fn wrong_items_are_explained() {
    for (body, place, words) in [
        ("help", "help", r#"write `"help"`"#),
        ("'a'", "'a'", "double quotes"),
        ("é", "é", "unexpected character"),
        ("\"a\n\"", "\"", "no closing quote"),
        ("/[a/", "/", "no closing slash"),
        (r#""""#, r#""""#, "matches nothing"),
        (r#""a\é""#, r"\é", "unknown escape"),
        (r#""\x4""#, r"\x", "unknown escape"),
        ("/a(b/", "(", "unclosed group"),
        ("/a(?=b)/", "(?=", "look-around"),
        ("/[é]/", "é", "(?u)"),
        ("/^a/", "/^a/", "anchors"),
        (r"/a\b/", r"/a\b/", "anchors"),
        ("/a+?/", "/a+?/", "lazy"),
        ("/a|/", "/a|/", "can match nothing"),
        ("/[a&&b]/", "/[a&&b]/", "no members"),
        ("/a/{3,2}", "{3,2}", "lower bound"),
        ("/a/{0}", "{0}", "at least one"),
        ("/a/+?", "?", "parentheses"),
        ("/a/? % /b/", "%", "separator"),
        ("~ /a/", "~", "between two items"),
        ("/a/ ~", ";", "expected an item"),
        ("/a/ -> led", "led", "capital"),
        ("(/a/ -> A)", "->", "rule of its own"),
        ("/a/ else /b/", "else", "before all items"),
        ("/a/ | else", ";", "an item after `else`"),
        ("(else /a/)", "else", "rule of its own"),
        ("/a/ -> A end", "end", "straight after all items"),
        ("/a/ -> _", "/a/", "`-> _` cannot go with `start`"),
        ("/a/ end", "/a/", "`end` cannot go with `start`"),
        ("X:u8", "X", "lower-case"),
        ("xor8(/a/)", "xor8", "needs a name"),
    ] {
        assert_refused(&rule(body), place, words);
    }
}

#[test]
fn no_damage_to_a_grammar_causes_a_panic() {
    let text = r#"messages a until EOL; skip /[ \t]+/; T = "é\x41";
        /// Doc.
        a = T s:xor8(n:u8(le, 0..=7) ~ bytes(n)) u8(hex, equals = s) -> A | x:fixed(1, -.5..2){1,2} % /,/ -> B;"#;
    assert_eq!(try_read(text).err(), None);
    for (index, character) in text.char_indices() {
        let (before, after) = (&text[..index], &text[index + character.len_utf8()..]);
        let damaged = ["", "é", "\\", ";", "\n"].map(|other| format!("{before}{other}{after}"));
        for text in damaged.iter().map(String::as_str).chain([before]) {
            assert!(
                try_read(text).err().is_none_or(|errors| errors.contains("test.gram:")),
                "{text}"
            );
        }
    }
}
