//! What a grammar's `error` declarations call its errors.

use crate::{console, instrument};
use gramlet::Code;
use gramlet_tests::tracer::Tracer;

#[test]
fn errors_have_the_codes_of_scpi() {
    let too_long = format!("DISP:TEXT '{}'", "a".repeat(65));
    let mut parser = instrument::Parser::new(Tracer::default());
    for (lines, number, text) in [
        (
            &["FOO", "SYST", "SYST:ERRO?", "INIT?", "*IDN", "SOUR:VOLT3", "INIT;ERR?"][..],
            -113,
            "Undefined header",
        ),
        (
            &["SOUR:VOLT", "SOUR:VOLT ", "SOUR:VOLT;*CLS", "SOUR:VOLT ;", "*ESE"],
            -109,
            "Missing parameter",
        ),
        (&["INIT 1", "SOUR:VOLT 1,2", "*IDN? x"], -108, "Parameter not allowed"),
        (&["SOUR:VOLT 1 A", "SOUR:VOLT 1X", "SOUR:VOLT 1K"], -131, "Invalid suffix"),
        (&["SOUR:VOLT 1MAV", "*ESE -1"], -222, "Data out of range"),
        (&["SOUR:VOLT 'a'", "OUTP maybe", "SOUR:VOLT MAXI", "OUTP OF"], -102, "Syntax error"),
        (&[&too_long], -223, "Too much data"),
    ] {
        for line in lines {
            let mut errors = Vec::new();
            parser.feed_with(format!("{line}\n").as_bytes(), |result| errors.extend(result.err()));
            let codes: Vec<_> = errors.iter().map(instrument::Error::code).collect();
            assert_eq!(codes, [Some(Code { number, text })], "{line}");
        }
    }
}

#[test]
fn a_grammar_that_declares_none_has_no_codes() {
    let error = console::Parser::new().feed(&mut &b"led 9\n"[..]).unwrap().unwrap_err();
    assert_eq!(error.code(), None);
}
