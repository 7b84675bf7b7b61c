//! A misspelt name gets a suggestion, wherever it stands.

use crate::compile::compile;
use crate::diagnostic::Sources;
use crate::source;

/// The help of each error.
fn advice(name: &str, text: &str) -> Vec<String> {
    let mut sources = Sources::new();
    let file = sources.add(name, text);
    let errors = match source::read(&mut sources, file) {
        Ok((grammar, _)) => compile(&grammar).expect_err(text).diagnostics,
        Err(errors) => errors,
    };
    errors.iter().filter_map(|error| error.fix()).map(str::to_owned).collect()
}

#[track_caller]
fn assert_suggests(name: &str, text: &str, meant: &str) {
    let advice = advice(name, text);
    assert!(advice.contains(&format!("did you mean `{meant}`?")), "{text}: {advice:?}");
}

#[test]
fn in_declarations() {
    for (text, meant) in [
        ("mesages top;", "messages"),
        ("start tpo;", "top"),
        ("messages top untill EOL;", "until"),
        ("messages top until eol;", "EOL"),
        ("messages top in cbos;", "cobs"),
        ("start top; skip / / optinal;", "optional"),
        ("start top; skip SPAEC; SPACE = / /;", "SPACE"),
        ("start top; ignorecase;", "ignore_case"),
        ("start top; algorithm larl;", "lalr"),
        ("start top; algorithm LR1;", "lr1"),
        (r#"start top; import "std:jsno";"#, "std:json"),
        ("start top; error rnage 1;", "range"),
        ("start top; left PLSU; PLUS = /p/;", "PLUS"),
        (r#"start a; a = u8(units = v); units v = kilos "V"; units kilo = "k";"#, "kilo"),
    ] {
        assert_suggests("test.gram", &format!("{text} top = /a/;"), meant);
    }
}

#[test]
fn in_rules() {
    for (body, meant) in [
        ("itme; item = /a/", "item"),
        ("Item; item = /a/", "item"),
        ("WROD; WORD = /a/", "WORD"),
        ("word; WORD = /a/", "WORD"),
        ("U8", "u8"),
        ("qouted(max = 8)", "quoted"),
        ("tihgt(/a/)", "tight"),
        ("u8(hxe)", "hex"),
        ("quoted(mxa = 8)", "max"),
        ("quoted(escapes = double)", "doubled"),
        ("n:u8(le) /a/{n, mxa = 8}", "max"),
        ("s:xro8(/a/)", "xor8"),
        ("s:crc16_modbsu(/a/)", "crc16_modbus"),
        ("sum:xor8(/a/) u8(equals = smu)", "sum"),
        ("size:u8(le) bytes(szie)", "size"),
        ("size:u8(le) /a/{szie, max = 8}", "size"),
        ("size:u8(le) within(szie, /a/)", "size"),
        ("flags:u8(le) bits(flgas, 0)", "flags"),
        (r#"u8(units = tiem); units time = "s""#, "time"),
        (r#"header("OUTPut<channel>", chanel = 1..=4)"#, "channel"),
        ("piar</a/>; pair<x> = x x", "pair"),
        ("pair</a/>; pair<item> = item itme", "item"),
        ("/a/ | esle /b/", "else"),
        ("/a/ prec NEGAET | /b/ prec NEGATE; right NEGATE", "NEGATE"),
        ("/a/ prec NEGATE; right NEGAET", "NEGATE"),
        ("(speed:speed = Fsat)?; speed = /f/ -> Fast | /s/ -> Slow", "Fast"),
    ] {
        assert_suggests("test.gram", &format!("start top; top = {body};"), meant);
    }
}

#[test]
fn in_yacc_and_pgen() {
    assert_suggests("test.y", "%%\nlist: lsit 'a' | ;", "list");
    assert_suggests("test.y", "%start lsit\n%%\nlist: ;", "list");
    assert_suggests("test.y", "%tokne A\n%%\nlist: A;", "%token");
    assert_suggests("test.pgen", "list: itme+\nitem: NAME\n", "item");
}

#[test]
fn one_letter_is_no_slip_for_another() {
    assert_eq!(
        advice("test.gram", "start a; a = b;"),
        [r#"define it, or write `"b"` to match the word"#]
    );
}
