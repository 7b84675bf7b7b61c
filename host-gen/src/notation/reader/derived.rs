//! What is worked out from an earlier capture: a count, or a bit field.

use super::bounds::{integer_range, whole_number};
use super::options::{Options, number};
use super::token;
use crate::diagnostic::Diagnostic;
use crate::grammar::{BitField, Count, Lexeme, Reading, RuleId, Scalar, Scale, Token};
use crate::notation::syntax::{Argument, Formula, Range, Value};

const HIGHEST_BIT: u8 = u32::BITS as u8 - 1;

/// The count that an option gives: a number, an earlier capture, or `..` for the rest of a region.
pub fn count(argument: &Argument, rule: RuleId) -> Result<Count, Diagnostic> {
    Ok(match &argument.value {
        Value::Word(name) => Count::Capture(rule, name.clone(), Scale::IDENTITY),
        Value::Formula(formula) => Count::Capture(rule, formula.name.clone(), scale(formula)?),
        Value::Range(Range { low: None, high: None, .. }) => Count::Rest,
        _ => Count::Constant(number(argument, "a count", 0..=u32::MAX)?),
    })
}

fn scale(formula: &Formula) -> Result<Scale, Diagnostic> {
    let mut scale = Scale::IDENTITY;
    if let Some(factor) = &formula.factor {
        scale.factor = whole_number(&factor.text, factor.span, "a factor", 1..=u16::MAX)?;
    }
    if let Some(addend) = &formula.addend {
        let allowed = -i32::MAX..=i32::MAX;
        scale.addend = whole_number(&addend.text, addend.span, "this term", allowed)?;
    }
    Ok(scale)
}

pub fn bits(options: &mut Options<'_>, rule: RuleId) -> Result<Token, Diagnostic> {
    const EXAMPLE: &str = "bits(flags, 4..=7)";
    let source = options.first("the name of a capture", EXAMPLE)?;
    let (Value::Word(name), Some(place)) = (&source.value, options.next()) else {
        return Err(Diagnostic::at(options.span, "`bits` takes a capture, and a bit or a range")
            .help(format!("for example, `{EXAMPLE}`")));
    };
    let (low, high) = match &place.value {
        Value::Range(range) => {
            let bits = integer_range(Some((range, place.span)), Scalar::U8, 0)?;
            if *bits.end() > HIGHEST_BIT.into() {
                let message = format!("a range of bits must end, at bit {HIGHEST_BIT} or below");
                return Err(Diagnostic::at(place.span, message));
            }
            (*bits.start() as u8, *bits.end() as u8)
        }
        _ => number(place, "a bit", 0..=HIGHEST_BIT).map(|bit| (bit, bit))?,
    };
    let field = BitField { low, high };
    let scalar = match high - low {
        ..8 => Scalar::U8,
        8..16 => Scalar::U16,
        _ => Scalar::U32,
    };
    let reading = Reading::Integer(scalar, 0..=field.largest().into());
    Ok(token(
        Lexeme::Bits(rule, name.clone(), field),
        reading,
        format!("bits of `{name}`"),
        options,
    ))
}
