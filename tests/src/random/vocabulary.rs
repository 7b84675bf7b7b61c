//! The tokens of random grammars. They overlap on purpose.

use crate::arithmetic;
use bstr::ByteVec;
use gramlet::ErrorKind;
use num_bigint::BigInt;
use regex_automata::meta::Regex;
use regex_automata::util::syntax;
use regex_automata::{Anchored, Input, MatchKind};
use serde_json::{Value, json};
use std::mem::discriminant;
use std::sync::LazyLock;

/// A token, with all that the reference and the sampler need of it.
pub struct Token {
    pub written: String,
    pub reading: Reading,
    /// On a tie the lowest wins. Tokens that match alike have the same.
    pub breadth: u8,
    /// Inputs that it matches, some of them past its limits.
    pub samples: Vec<Vec<u8>>,
    /// A literal has none.
    pattern: Option<Regex>,
    /// The text of its pattern or literal.
    source: String,
}

/// The units of time, each with the power of ten that it stands for.
pub const UNITS: [(&str, i8); 3] = [("ms", 0), ("s", 3), ("us", -3)];

/// What a token's bytes mean. Numbers have their least and greatest value, and text its `max`.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Nothing,
    Integer(u32, i128, i128),
    Prefixed(i128, i128),
    Fixed(u32, i128, i128),
    /// As `Fixed`, with one of the [`UNITS`] after the match.
    Quantity(u32, i128, i128),
    Varint(i128, i128),
    Zigzag(i128, i128),
    LittleEndian(i128, i128),
    SignedBigEndian,
    Text(usize),
    Quoted(usize),
}

/// Tokens by the part that they play.
pub struct Vocabulary {
    pub literals: Vec<Token>,
    /// Patterns, and the readers that may follow a `skip`.
    pub textual: Vec<Token>,
    pub binary: Vec<Token>,
    pub aheads: Vec<Token>,
    pub skips: Vec<Token>,
    pub line_end: Token,
    pub terminators: Vec<Token>,
    /// A string that is not closed, as far as it could still be.
    pub open_string: Token,
    pub count: Token,
    pub size: Token,
    pub textual_sum: Token,
    pub binary_sum: Token,
}

#[rustfmt::skip]
pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    use Reading::*;
    const POINTED: &str = r"[+-]?(\d+\.?\d*|\.\d+)";
    const INSIDE: &str = r#""([^"\\\r\n]|\\["\\/bfnrt]|\\u[[:xdigit:]]{4})*"#;
    const VARINT: &str = r"[\x80-\xff]*[\x00-\x7f]";
    let (string, open_string) = (&format!("{INSIDE}\""), &format!(r"{INSIDE}(\\(u[[:xdigit:]]{{0,3}})?)?"));
    let literals = ["a", "b", "ab", "abba", "x", "go", "0", "12", "-", ".", "...", ",", "=", "=>", "(", ":"];
    Vocabulary {
        literals: literals.map(literal).into(),
        textual: vec![
            token("u8(digits = 1, 1..=8)", r"\d", 2, Integer(10, 1, 8), "1|8|9"),
            token("u8(digits = 2, 0..=59)", r"\d\d", 2, Integer(10, 0, 59), "00|12|59|60"),
            token("u8", r"\d+", 3, Integer(10, 0, 255), "0|12|007|255|256"),
            token("u8(1..=12)", r"\d+", 3, Integer(10, 1, 12), "1|5|12|13"),
            token("u16(10..=300)", r"\d+", 3, Integer(10, 10, 300), "10|12|300|9"),
            token("u64", r"\d+", 3, Integer(10, 0, u64::MAX.into()), "3|99999999999"),
            token("i16(-300..=300)", r"[+-]?\d+", 4, Integer(10, -300, 300), "-300|+7|12|-301"),
            token("u16(hex)", "[[:xdigit:]]+", 4, Integer(16, 0, 0xffff), "ab|0|FFFF|1b|10000"),
            token("u8(prefix)", r"\d+|0[xX][[:xdigit:]]+|0[bB][01]+", 4, Prefixed(0, 255), "0|0xab|0b1|12"),
            token("fixed(1, -20.0..=20.0)", POINTED, 5, Fixed(1, -200, 200), "1.|.25|-3|12.04|20.05"),
            token("fixed(1, u8)", POINTED, 5, Fixed(1, 0, 255), "0|1.|25.5|-.04|-1"),
            token("u16(units = time)", r"\d+", 3, Quantity(0, 0, 0xffff), "7ms|65s|1500 us|66s"),
            token("fixed(1, i8, units = time)", POINTED, 5, Quantity(1, -128, 127), "-12.8ms|.01s|50us|1. s"),
            token("/ab(ab)?x/", "ab(ab)?x", 2, Nothing, "abx|ababx"),
            token("/[ab]+/", "[ab]+", 3, Nothing, "a|ab|bba"),
            token("text(/[a-z]+/, max = 3)", "[a-z]+", 6, Text(3), "a|go|xyz|abba"),
            token("text(/[a-z]+/, max = 5)", "[a-z]+", 6, Text(5), "b|abba|zzzzz"),
            token(r"text(/[^,;\r\n]+/, max = 6)", r"[^,;\r\n]+", 8, Text(6), r"q|a 1|é=|\xff"),
            token("quoted(max = 3)", string, 7, Quoted(3), r#"""|"a,"|"\\n\\""|"abcd""#),
            token("quoted(max = 5)", string, 7, Quoted(5), r#""go"|"\\u00e9 ;"|"a b"|"abcdef\\udc00""#),
        ],
        binary: vec![
            token("u8(le)", ".", 9, LittleEndian(0, 255), r"a|\n|\xff"),
            token("u8(le, 1..=97)", ".", 9, LittleEndian(1, 97), r"a|\r|\x01|b"),
            token("u16(le, 0..=30000)", "..", 9, LittleEndian(0, 30_000), r"ab|\r\n|\0\0|xx"),
            token("i32(be)", "....", 9, SignedBigEndian, r"abba|\xff\xff\xff\xfe"),
            token("u16(varint, 0..=300)", VARINT, 9, Varint(0, 300), r"a|\x80\0|\xac\x02|\xad\x02"),
            token("i8(zigzag)", VARINT, 9, Zigzag(-128, 127), r"\n|\xff\x01|\xfe\x01|\x80\x02"),
        ],
        aheads: [r"\d", r"\d\d", r"\d{1,2}[^0-9]", "[a-g]", "a[^b]", "[a-z][a-z]", r#"[-.,=(:"]"#].map(|ahead| {
            token(&format!("ahead(/{ahead}/)"), ahead, 0, Nothing, "")
        }).into(),
        skips: [r"[ \t]+", " ", r"[ \t]+|#[^;=\r\n]*"].map(|skip| {
            token(&format!("/{skip}/"), skip, 7, Nothing, " | |  ")
        }).into(),
        line_end: token("EOL", r"\r\n?|\n", 1, Nothing, r"\n|\r|\r\n"),
        terminators: [";", "=;", ",,;"].map(literal).into(),
        open_string: token("", open_string, 7, Nothing, ""),
        count: token("u8(digits = 1)", r"\d", 2, Integer(10, 0, 9), "0|1|2|2|3"),
        size: token("u8(le, 0..=20)", ".", 9, LittleEndian(0, 20), r"\0"),
        textual_sum: token("u16(equals = sum)", r"\d+", 3, Integer(10, 0, 0xffff), ""),
        binary_sum: token("u16(le, equals = sum)", "..", 9, LittleEndian(0, 0xffff), ""),
    }
});

fn literal(text: &str) -> Token {
    let (written, samples) = (format!("{text:?}"), vec![text.into()]);
    Token {
        written,
        reading: Reading::Nothing,
        breadth: 0,
        samples,
        pattern: None,
        source: text.into(),
    }
}

fn token(written: &str, pattern: &str, breadth: u8, reading: Reading, samples: &str) -> Token {
    let source = pattern.to_owned();
    let pattern = Regex::builder()
        .configure(Regex::config().match_kind(MatchKind::All).utf8_empty(false))
        .syntax(syntax::Config::new().unicode(false).utf8(false).dot_matches_new_line(true))
        .build(pattern)
        .unwrap();
    let samples = samples.split('|').map(Vec::unescape_bytes).collect();
    Token { written: written.to_owned(), reading, breadth, samples, pattern: Some(pattern), source }
}

impl Token {
    pub fn is_reader(&self) -> bool {
        self.reading != Reading::Nothing
    }

    /// Whether the two match and decode alike, and so are one token to the scanner.
    pub fn is_like(&self, other: &Self) -> bool {
        self.source == other.source && discriminant(&self.reading) == discriminant(&other.reading)
    }

    /// A default that suits it, as written and as a value.
    pub fn default(&self) -> Option<(String, Value)> {
        match self.reading {
            Reading::Integer(_, least, _) | Reading::LittleEndian(least, _) => {
                Some(((least + 1).to_string(), json!(least + 1)))
            }
            Reading::Fixed(1, ..) => Some(("1.5".into(), json!(15))),
            Reading::Text(_) | Reading::Quoted(_) => Some((r#""zz""#.into(), json!("zz"))),
            _ => None,
        }
    }

    /// The length of its longest match at the start of the input.
    pub fn longest(&self, input: &[u8], ignores_case: bool) -> Option<usize> {
        if let Some(pattern) = &self.pattern {
            return pattern
                .search_half(&Input::new(input).anchored(Anchored::Yes))
                .map(|it| it.offset());
        }
        let literal = &self.samples[0];
        let start = input.get(..literal.len())?;
        (start == literal || ignores_case && start.eq_ignore_ascii_case(literal))
            .then_some(start.len())
    }

    /// Whether the input starts with a match, if its end stands for a line feed.
    pub fn lies_ahead(&self, input: &[u8]) -> bool {
        self.longest(&[input, b"\n"].concat(), false).is_some()
    }

    /// The value of a match, or each reason that could be given for refusing it.
    pub fn read(&self, bytes: &[u8]) -> Result<Value, Vec<ErrorKind>> {
        let numeral = String::from_utf8_lossy(bytes).to_lowercase();
        let within = |value: BigInt, least, most| match i128::try_from(value) {
            Ok(value) if (least..=most).contains(&value) => Ok(json!(value)),
            _ => Err(vec![ErrorKind::Range]),
        };
        let fitting = |text: Option<String>, max| match text {
            Some(text) if text.len() <= max => Ok(text.into()),
            Some(_) => Err(vec![ErrorKind::Length]),
            // Only bytes that are kept are tested for UTF-8.
            None if bytes.len() <= max || str::from_utf8(bytes).is_ok() => {
                Err(vec![ErrorKind::Syntax])
            }
            None => Err(vec![ErrorKind::Syntax, ErrorKind::Length]),
        };
        match self.reading {
            Reading::Nothing => Ok(Value::Null),
            Reading::Integer(radix, least, most) => {
                within(arithmetic::integer(&numeral, radix), least, most)
            }
            Reading::Prefixed(least, most) => within(arithmetic::prefixed(&numeral), least, most),
            Reading::Fixed(places, least, most) => {
                within(arithmetic::scaled(&numeral, places), least, most)
            }
            Reading::Quantity(places, least, most) => {
                let (number, unit) = numeral.split_at(self.longest(bytes, false).unwrap());
                let (_, power) = UNITS.iter().find(|it| it.0 == unit.trim_start()).unwrap();
                within(arithmetic::scaled(&format!("{number}e{power}"), places), least, most)
            }
            Reading::Varint(least, most) => within(arithmetic::varint(bytes), least, most),
            Reading::Zigzag(least, most) => within(arithmetic::zigzag(bytes), least, most),
            Reading::LittleEndian(least, most) => {
                within(BigInt::from_bytes_le(num_bigint::Sign::Plus, bytes), least, most)
            }
            Reading::SignedBigEndian => {
                within(BigInt::from_signed_bytes_be(bytes), i128::MIN, i128::MAX)
            }
            Reading::Text(max) => fitting(String::from_utf8(bytes.to_vec()).ok(), max),
            Reading::Quoted(max) => fitting(unquote(bytes), max),
        }
    }
}

/// JSON, but for control characters, which a string may hold as they are.
fn unquote(quoted: &[u8]) -> Option<String> {
    let escape = |character: char| match character {
        ..' ' => format!(r"\u{:04x}", u32::from(character)),
        _ => character.into(),
    };
    serde_json::from_str(&str::from_utf8(quoted).ok()?.chars().map(escape).collect::<String>()).ok()
}
