//! The readers of integers, fixed-point numbers and floats.

use super::bounds::{float_range, integer_range};
use super::derived::count;
use super::options::{Options, number};
use super::{SCALARS, token};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Count, Lexeme, Numeral, Radix, Reading, RuleId, Scalar, Token, unscale};
use crate::notation::syntax::Value;
use crate::notation::units::Units;

/// As many as the largest `u64` has.
const MOST_DIGITS: u8 = 20;
/// The most at which an `i64` still holds 1.
const MOST_PLACES: u8 = 18;

#[derive(Clone, Copy)]
enum Form {
    Text(Radix),
    Binary { big_endian: bool },
    Varint { zigzag: bool },
}

pub fn integer(
    scalar: Scalar,
    options: &mut Options<'_>,
    rule: RuleId,
) -> Result<Token, Diagnostic> {
    let form = options.one_of(&[
        ("hex", Form::Text(Radix::Hexadecimal)),
        ("prefix", Form::Text(Radix::Prefixed)),
        ("le", Form::Binary { big_endian: false }),
        ("be", Form::Binary { big_endian: true }),
        ("varint", Form::Varint { zigzag: false }),
        ("zigzag", Form::Varint { zigzag: true }),
    ])?;
    let form = form.unwrap_or(Form::Text(Radix::Decimal));
    let (digits, counted) = match options.keyed("digits")? {
        Some(argument) if matches!(argument.value, Value::Word(_) | Value::Formula(_)) => {
            (None, Some(count(argument, rule)?))
        }
        written => (written.map(|it| number(it, "`digits`", 1..=MOST_DIGITS)).transpose()?, None),
    };
    let mut range = integer_range(options.range()?, scalar, 0)?;
    let is_binary_u32 = scalar == Scalar::U32 && matches!(form, Form::Binary { .. });
    let width = if is_binary_u32 { options.number("bytes", 3..=4)? } else { None };
    if let Some(width) = width {
        range = *range.start()..=(*range.end()).min((1 << (8 * width)) - 1);
        if range.is_empty() {
            return Err(Diagnostic::at(options.span, "its bytes cannot hold any of this range"));
        }
    }
    let equals = options.keyed("equals")?.map(|argument| match &argument.value {
        Value::Word(name) => Ok(name.clone()),
        _ => Err(Diagnostic::at(argument.span, "`equals` takes the name of a checksum")),
    });
    let equals = equals.transpose()?;
    let lexeme = integer_lexeme(form, scalar, width.unwrap_or(scalar.width()), digits, counted)
        .map_err(|fault| Diagnostic::at(options.span, fault))?;
    let description = match equals {
        Some(_) => "the checksum".to_owned(),
        None => describe_integer(form, digits, *range.start(), *range.end()),
    };
    Ok(Token { equals, ..token(lexeme, Reading::Integer(scalar, range), description, options) })
}

fn integer_lexeme(
    form: Form,
    scalar: Scalar,
    width: u8,
    digits: Option<u8>,
    counted: Option<Count>,
) -> Result<Lexeme, &'static str> {
    let signed = scalar.is_signed();
    Ok(match (form, counted) {
        (Form::Text(radix @ (Radix::Decimal | Radix::Hexadecimal)), counted) => match counted {
            Some(_) if signed => return Err("a captured count of digits needs an unsigned type"),
            Some(count) => Lexeme::Digits(radix, count),
            None => Lexeme::Number(Numeral::Integer { radix, signed, digits }),
        },
        (_, counted) if digits.is_some() || counted.is_some() => {
            return Err("`digits` cannot go with `prefix`, `le`, `be` or a varint");
        }
        (Form::Text(radix), _) => Lexeme::Number(Numeral::Integer { radix, signed, digits }),
        (Form::Binary { big_endian }, _) => binary(width, big_endian),
        (Form::Varint { zigzag }, _) if zigzag == signed => {
            Lexeme::Number(Numeral::Varint { zigzag })
        }
        (Form::Varint { .. }, _) => {
            return Err("`varint` is for unsigned types, and `zigzag` for signed ones");
        }
    })
}

/// Gives a decimal number any units that it names.
pub fn with_units(
    token: Token,
    options: &mut Options<'_>,
    units: &Units<'_>,
) -> Result<Token, Diagnostic> {
    let Lexeme::Number(
        numeral @ (Numeral::Fixed { .. }
        | Numeral::Float(_)
        | Numeral::Integer { radix: Radix::Decimal, digits: None, .. }),
    ) = token.lexeme
    else {
        return Ok(token);
    };
    let Some(argument) = options.keyed("units")? else { return Ok(token) };
    let Value::Word(name) = &argument.value else {
        return Err(Diagnostic::at(
            argument.span,
            "`units` takes the name of a `units` declaration",
        ));
    };
    Ok(Token { lexeme: Lexeme::Quantity(numeral, units.named(name, argument.span)?), ..token })
}

fn describe_integer(form: Form, digits: Option<u8>, low: i128, high: i128) -> String {
    let length = match digits {
        None => String::new(),
        Some(1) => " of 1 digit".to_owned(),
        Some(digits) => format!(" of {digits} digits"),
    };
    match form {
        Form::Text(Radix::Hexadecimal) => {
            let [low, high] = [low, high].map(|bound| {
                format!("{}{:X}", if bound < 0 { "-" } else { "" }, bound.unsigned_abs())
            });
            format!("a hex number{length} in {low}..={high}")
        }
        Form::Text(_) => format!("a number{length} in {low}..={high}"),
        Form::Binary { .. } => format!("a binary number in {low}..={high}"),
        Form::Varint { .. } => format!("a varint in {low}..={high}"),
    }
}

pub fn fixed(options: &mut Options<'_>) -> Result<Token, Diagnostic> {
    let places = options.first("a number of decimal places", "fixed(3)")?;
    let places = number(places, "the number of decimal places", 0..=MOST_PLACES)?;
    let integers: Vec<_> = SCALARS
        .into_iter()
        .filter(|(_, scalar)| !matches!(scalar, Scalar::F32 | Scalar::F64))
        .collect();
    let scalar = options.one_of(&integers)?.unwrap_or(Scalar::I32);
    let exponent = options.one_of(&[("exp", ())])?.is_some();
    let range = integer_range(options.range()?, scalar, places)?;
    let [low, high] = [range.start(), range.end()].map(|&bound| unscale(bound, places));
    let lexeme = Lexeme::Number(Numeral::Fixed { places, exponent });
    Ok(token(
        lexeme,
        Reading::Integer(scalar, range),
        format!("a number in {low}..={high}"),
        options,
    ))
}

pub fn float(scalar: Scalar, options: &mut Options<'_>) -> Result<Token, Diagnostic> {
    let (lexeme, noun) = match options.one_of(&[("le", false), ("be", true)])? {
        Some(big_endian) => (binary(scalar.width(), big_endian), "a binary number"),
        None => (Lexeme::Number(Numeral::Float(scalar)), "a number"),
    };
    let Some((written, span)) = options.range()? else {
        // A decimal number can overflow, and its error must say what it has to fit.
        let description = match lexeme {
            Lexeme::Binary { .. } => noun.to_owned(),
            _ => format!("{noun} that fits an f{}", 8 * scalar.width()),
        };
        return Ok(token(lexeme, Reading::Float(scalar, None), description, options));
    };
    let range = float_range(written, span, scalar)?;
    let [low, high] =
        [&written.low, &written.high].map(|bound| bound.as_ref().map_or("", |number| &number.text));
    let description =
        format!("{noun} in {low}{}{high}", if written.inclusive { "..=" } else { ".." });
    Ok(token(lexeme, Reading::Float(scalar, Some(range)), description, options))
}

fn binary(width: u8, big_endian: bool) -> Lexeme {
    Lexeme::Binary { width, big_endian: big_endian && width > 1 }
}
