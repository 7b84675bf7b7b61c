//! Quoted strings decode as `serde_json` decodes them.

use crate::reading::read_lines;
use fastrand::Rng;
use gramlet::ErrorKind;

const RIGHT_PIECES: &[&str] = &[
    "a",
    "u",
    " ",
    "'",
    "/",
    "é",
    "€",
    "😀",
    r"\\",
    r#"\""#,
    r"\/",
    r"\b",
    r"\f",
    r"\n",
    r"\r",
    r"\t",
    r"\u0000",
    r"\u007f",
    r"\u0080",
    r"\u07FF",
    r"\u0800",
    r"\ud7ff",
    r"\uE000",
    r"\uffff",
    r"\ud800\udc00",
    r"\uDBFF\uDFFF",
];
const WRONG_PIECES: &[&str] = &["\\", "\"", r"\x41", r"\u12", r"\U0041", r"\ud800", r"\udc00"];

#[test]
fn strings_agree_with_serde_json() {
    let random = &mut Rng::with_seed(1);
    for (max, most_pieces) in [(1, 2), (8, 6), (254, 200), (255, 200), (256, 200)] {
        let mut string = || {
            let mut pieces: Vec<_> = (0..random.usize(..most_pieces))
                .map(|_| *random.choice(RIGHT_PIECES).unwrap())
                .collect();
            if random.u8(..3) == 0 {
                pieces.insert(random.usize(..=pieces.len()), random.choice(WRONG_PIECES).unwrap());
            }
            format!("\"{}\"", pieces.concat())
        };
        let mut lines: Vec<_> = (0..8000 / (most_pieces + 10) + 100).map(|_| string()).collect();
        lines.extend(
            [max, max + 1, max + 256, max + 65_536].map(|it| format!("\"{}\"", "a".repeat(it))),
        );
        read_lines(&format!("quoted(max = {max})"), &lines, |line, result| {
            match serde_json::from_str::<String>(line) {
                Ok(text) if text.len() <= max => assert_eq!(result, Ok(text.into()), "{line}"),
                Ok(_) => assert_eq!(result, Err(ErrorKind::Length), "{line}"),
                // A stray quote may close a string that is too long.
                Err(_) if line.len() > max && line.matches('"').count() > 2 => {
                    assert!(result.is_err(), "{line}")
                }
                Err(_) => assert_eq!(result, Err(ErrorKind::Syntax), "{line}"),
            }
        });
    }
}
