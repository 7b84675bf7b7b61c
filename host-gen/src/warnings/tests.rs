//! Where each warning stands, and where it must keep quiet. The command's tests hold their words.

use crate::compile::compile;
use crate::diagnostic::Sources;
use crate::source::{self, Input};
use crate::tokens;

/// The text that each warning points at.
#[track_caller]
fn places_in(name: &str, text: &str) -> Vec<String> {
    let mut sources = Sources::new();
    let file = sources.add(name, text);
    let (grammar, input) = source::read(&mut sources, file).unwrap();
    let of_tables = match input {
        Input::Bytes => compile(&grammar).unwrap().warnings,
        _ => tokens::module(&grammar).unwrap().compiled.warnings,
    };
    let warnings = super::gather(&grammar, &of_tables);
    warnings
        .iter()
        .map(|it| it.span().map_or(it.message(), |it| sources.slice(it)).into())
        .collect()
}

#[track_caller]
fn assert_places(cases: &[(&str, &[&str])]) {
    for (text, places) in cases {
        let text = format!("messages top until EOL; {text}");
        assert_eq!(places_in("test.gram", &text), *places, "{text}");
    }
}

#[test]
fn names_count_as_used_wherever_they_can_stand() {
    assert_places(&[
        ("skip S; S = / /; top = text(W, until = E) E; W = /[a-z]+/; E = /;/;", &[]),
        ("top = list<item>; list<x> = x+ % comma; item = /a/; comma = /,/;", &[]),
        (r#"top = u8(units = v); units v = k "V"; units k = "k" 1e3 | 1;"#, &[]),
        ("top = tight(a); a = /a/; _kept = b; b = /b/;", &[]),
        (r#"top = v; v = /a/; units v = "V";"#, &["v"]),
        ("top = f</a/>; f<x> = x; x = /x/;", &["x"]),
        ("top = /a/; f<x> = x T; T = /t/;", &["f"]),
        ("top = /a/; a = b; b = /b/ a?; c = /c/ c?;", &["a", "b", "c"]),
        ("top = A; token A B;", &["B"]),
    ]);
}

#[test]
fn an_import_may_offer_more_than_is_used_and_demand_more_than_is_needed() {
    assert_places(&[(r#"import "std:at"; top = at_basic;"#, &[])]);
    let folder = tempfile::tempdir().unwrap();
    let parts = r#"left "+"; sum = sum "+" sum | hook; one = "1" prec ONE; UNUSED = /u/;"#;
    std::fs::write(folder.path().join("parts.gram"), parts).unwrap();
    let text = r#"import "parts.gram"; start one; right ONE; hook = "h"; spare = "s";"#;
    assert_eq!(places_in(folder.path().join("top.gram").to_str().unwrap(), text), ["spare"]);
}

#[test]
fn a_token_must_win_with_what_follows_it() {
    assert_places(&[
        (r#"top = "A" u8 | /[^\r\n]+/;"#, &[r#""A""#]),
        (r#"top = "A" u8? | /[^\r\n]+/;"#, &[]),
        (r#"top = "A" u8 | /[A-Z]+/;"#, &[]),
        (r#"top = "A" u8 | /A[0-9];/;"#, &[]),
        (r#"top = "A" u8 | else /[^\r\n]+/;"#, &[]),
        (r#"skip / +/; top = "if" /[a-z]+/ | /[a-z]+/;"#, &[]),
        (r##"skip /#.*/; top = "#" u8;"##, &[r##""#""##]),
        (r#"top = "A" | else /A+/;"#, &["/A+/"]),
        (r#"top = "(" top ")" | "A" | "B" | /[AB]/;"#, &["/[AB]/"]),
        (r#"top = text(/.+/, until = ";") ";";"#, &[]),
        (r#"top = u8(digits = 2) u8;"#, &[]),
    ]);
}

#[test]
fn a_pattern_must_stop_at_a_terminator_that_can_follow_it() {
    assert_places(&[
        (r"top = /[^,]+/;", &["/[^,]+/"]),
        (r"top = /[^\n]+/;", &[r"/[^\n]+/"]),
        (r"top = /.+/;", &[]),
        (r#"top = /[^\x1a]+/ "\x1a";"#, &[]),
    ]);
    assert_eq!(places_in("test.gram", r"messages a until /[;\r\n]/; a = /a.*/;"), [""; 0]);
    assert_eq!(places_in("test.gram", r#"messages a until ";"; a = /a.*/;"#), ["/a.*/"]);
}

#[test]
fn a_reader_must_not_refuse_what_it_takes_from_a_rival() {
    assert_places(&[
        (r#"top = u8 "." | i32;"#, &["u8"]),
        (r#"top = i8 ":" | fixed(2);"#, &["i8"]),
        (r#"top = u32(1..) ":" | f32;"#, &["u32(1..)"]),
        (r#"top = u8(digits = 2, 0..=23) ":" | u16;"#, &["u8(digits = 2, 0..=23)"]),
        (r#"top = u8(digits = 2) ":" | u16;"#, &[]),
        (r#"top = u8 "." | i8;"#, &[]),
        (r#"top = u8 "." | u32;"#, &[]),
        (r#"top = i32 ":" | f64;"#, &[]),
        (r#"top = i32 "." | f64;"#, &["i32"]),
        (r#"top = u8 ":" | fixed(1, 0.0..=255.9);"#, &[]),
    ]);
}

#[test]
fn precedence_counts_on_either_side_of_a_conflict() {
    assert_places(&[
        (r#"left "+" "-"; top = top ("+" | "-") top | /a/;"#, &[]),
        (r#"left "+"; right "-"; top = top "+" top | "-" top | /a/;"#, &[]),
        (r#"left "+"; right N "-"; top = top "+" top | "-" top prec N | /a/;"#, &[r#""-""#]),
        (r#"left /[a-c]/; top = top text(/[a-c]/) top | /x/;"#, &[]),
        (
            r#"left "+"; right N; top = l:top "+" r:top -> A | "-" v:top prec N -> N | v:u8 -> V;"#,
            &[],
        ),
        (r#"right N; top = "-" top prec N | /a/;"#, &["N", r#""-" top"#]),
    ]);
}

#[test]
fn words_may_touch_where_the_grammar_shows_that_it_means_so() {
    assert_places(&[
        (r#"top = "led" pin; pin = u8;"#, &[r#""led" pin"#]),
        (r#"top = "led" ~ u8;"#, &[]),
        (r#"top = "LED" u8;"#, &[]),
        (r#"top = "led" u8 " " u8;"#, &[]),
        (r#"top = "key" u16(le);"#, &[]),
        (r#"top = "GET" EOL (/[a-z]+/ EOL)*;"#, &[]),
    ]);
}

#[test]
fn yacc_has_useless_rules_and_tokens_too() {
    let text = "%token END 0 A B\n%%\ntop: A | endless;\nendless: endless A;\nspare: { } A;";
    assert_eq!(places_in("test.y", text), ["B", "endless", "spare"]);
}

#[test]
fn a_flood_is_cut_short() {
    let rules: String = (0..super::LIMIT + 7).map(|number| format!("r{number} = /a/;")).collect();
    let places = places_in("test.gram", &format!("start top; top = /a/; {rules}"));
    assert_eq!(places[super::LIMIT - 1..], ["r99", "7 more not shown"]);
}
