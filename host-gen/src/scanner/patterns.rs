//! What each kind of token matches, as a pattern.

use crate::grammar::{Count, Escapes, Lexeme, Numeral, Radix};
use regex_syntax::ParserBuilder;
use regex_syntax::hir::Hir;

/// The longest `bytes` of constant length that can compete with other tokens.
pub const LONGEST_SCANNED_DATA: u32 = 32;

/// What a lexeme matches, unless it is counted.
pub fn pattern(lexeme: &Lexeme, ignore_case: bool) -> Option<Hir> {
    let source = match lexeme {
        Lexeme::Pattern(pattern) | Lexeme::Text(pattern, _) | Lexeme::Stream(pattern) => {
            return Some(pattern.0.clone());
        }
        Lexeme::Literal(bytes) => {
            let flags = if ignore_case { "(?i)" } else { "" };
            bytes.iter().fold(flags.to_owned(), |source, byte| source + &format!(r"\x{byte:02x}"))
        }
        Lexeme::EndOfLine => r"\r\n?|\n".to_owned(),
        Lexeme::Number(numeral) | Lexeme::Quantity(numeral, _) => numeral_source(*numeral),
        Lexeme::Binary { width, .. } => format!(".{{{width}}}"),
        Lexeme::Bytes(Count::Constant(count @ 1..=LONGEST_SCANNED_DATA)) => format!(".{{{count}}}"),
        Lexeme::Bytes(_)
        | Lexeme::Block(_)
        | Lexeme::Digits(..)
        | Lexeme::Bits(..)
        | Lexeme::Ahead(_)
        | Lexeme::Guard(..)
        | Lexeme::External(_) => return None,
        Lexeme::Quoted { quote, escapes } => {
            let inside = match escapes {
                Escapes::Json => r#"[^Q\\\r\n]|\\[Q"\\/bfnrt]|\\u[[:xdigit:]]{4}"#,
                Escapes::Doubled => r"[^Q\r\n]|QQ",
                Escapes::None => r"[^Q\r\n]",
            };
            format!("Q({inside})*Q").replace('Q', &format!(r"\x{quote:02x}"))
        }
    };
    Some(parse(&source))
}

fn numeral_source(numeral: Numeral) -> String {
    const DECIMAL: &str = r"[+-]?(\d+\.?\d*|\.\d+)";
    match numeral {
        Numeral::Fixed { exponent: false, .. } => DECIMAL.to_owned(),
        Numeral::Fixed { .. } | Numeral::Float(_) => format!(r"{DECIMAL}([eE][+-]?\d+)?"),
        Numeral::Varint { .. } => r"[\x80-\xff]*[\x00-\x7f]".to_owned(),
        Numeral::Integer { radix, signed, digits } => {
            let sign = if signed { "[+-]?" } else { "" };
            let times = digits.map_or("+".to_owned(), |digits| format!("{{{digits}}}"));
            match radix {
                Radix::Decimal => format!(r"{sign}\d{times}"),
                Radix::Hexadecimal => format!("{sign}[[:xdigit:]]{times}"),
                Radix::Prefixed => format!(r"{sign}(\d+|0[xX][[:xdigit:]]+|0[bB][01]+)"),
            }
        }
    }
}

pub(super) fn parse(source: &str) -> Hir {
    let mut parser =
        ParserBuilder::new().unicode(false).utf8(false).dot_matches_new_line(true).build();
    parser.parse(source).expect("the generator's own patterns are valid")
}
