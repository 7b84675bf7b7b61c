//! Readers: the tokens that decode a value.

mod bounds;
mod derived;
mod numbers;
mod options;
mod strings;

use super::syntax::Argument;
use super::tokens::Tokens;
use super::units::Units;
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Checksum, Lexeme, Name, Reading, RuleId, Scalar, Token};
pub use bounds::{integer_range, whole_number};
pub use derived::count;
use options::Options;

const SCALARS: [(&str, Scalar); 10] = [
    ("u8", Scalar::U8),
    ("u16", Scalar::U16),
    ("u32", Scalar::U32),
    ("u64", Scalar::U64),
    ("i8", Scalar::I8),
    ("i16", Scalar::I16),
    ("i32", Scalar::I32),
    ("i64", Scalar::I64),
    ("f32", Scalar::F32),
    ("f64", Scalar::F64),
];

/// Tokens whose names mean them only before a parenthesis, and so are free to name a rule.
pub const CALLED: [&str; 2] = ["ahead", "mnemonic"];

/// The names of all readers and checksums.
pub fn built_in_names<'a>() -> impl Iterator<Item = &'a str> {
    let scalars = SCALARS.into_iter().map(|(name, _)| name);
    scalars
        .chain(["fixed", "text", "stream", "quoted", "bytes", "bits"])
        .chain(Checksum::all().map(|(name, _)| name))
}

/// Whether a reader or a checksum has this name.
pub fn is_built_in(name: &str) -> bool {
    built_in_names().any(|built_in| built_in == name)
}

/// The checksum of this name.
pub fn checksum(name: &str) -> Option<Checksum> {
    Checksum::all().find_map(|(known, checksum)| (known == name).then_some(checksum))
}

fn find<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(key, _)| *key == name).map(|&(_, value)| value)
}

/// The token of the reader `name(arguments)`, which stands at `span` in `rule`.
pub fn read(
    name: &Name,
    arguments: &[Argument],
    span: Span,
    rule: RuleId,
    tokens: &mut Tokens<'_>,
    units: &Units<'_>,
) -> Result<Token, Diagnostic> {
    let mut options = Options::new(&name.text, arguments, span);
    let token = match (find(&SCALARS, &name.text), name.text.as_str()) {
        (Some(scalar @ (Scalar::F32 | Scalar::F64)), _) => numbers::float(scalar, &mut options),
        (Some(scalar), _) => numbers::integer(scalar, &mut options, rule),
        (None, "fixed") => numbers::fixed(&mut options),
        (None, "text") => strings::text(&mut options, tokens),
        (None, "stream") => strings::stream(&mut options, tokens, rule),
        (None, "ahead") => strings::ahead(&mut options, tokens),
        (None, "mnemonic") => strings::mnemonic(&mut options, tokens),
        (None, "quoted") => strings::quoted(&mut options),
        (None, "bytes") => strings::bytes(&mut options, rule),
        (None, "bits") => derived::bits(&mut options, rule),
        (None, other) => unreachable!("the parser took `{other}` for a reader"),
    }?;
    let token = numbers::with_units(token, &mut options, units)?;
    options.finish().map(|()| token)
}

fn token(lexeme: Lexeme, reading: Reading, description: String, options: &Options<'_>) -> Token {
    Token { reading: Some(reading), ..Token::plain(lexeme, description, options.span) }
}

/// What to write in place of a type's name that is no reader.
pub fn for_type_name(name: &str) -> Option<&'static str> {
    match name {
        "bool" => Some(r#"("true" | "false")"#),
        "int" | "integer" | "isize" => Some("i32"),
        "uint" | "usize" => Some("u32"),
        "float" => Some("f32"),
        "double" => Some("f64"),
        "str" | "string" => Some("quoted(max = 32)"),
        _ => None,
    }
}
