//! The numbers and ranges that a grammar writes.

use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Name, Scalar, scale, unscale};
use crate::notation::syntax::Range;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Reads a count, a length or the like.
pub fn whole_number<T>(
    text: &str,
    span: Span,
    what: &str,
    allowed: RangeInclusive<T>,
) -> Result<T, Diagnostic>
where
    T: TryFrom<i128> + PartialOrd + Display,
{
    let number = scale(text, 0).ok().and_then(|number| T::try_from(number).ok());
    number.filter(|number| allowed.contains(number)).ok_or_else(|| {
        Diagnostic::at(
            span,
            format!("{what} must be a whole number in {}..={}", allowed.start(), allowed.end()),
        )
    })
}

/// The values, scaled by ten to the power of `places`, that an integer or `fixed` reader admits.
pub fn integer_range(
    written: Option<(&Range, Span)>,
    scalar: Scalar,
    places: u8,
) -> Result<RangeInclusive<i128>, Diagnostic> {
    let (least, most) = scalar.integer_range().into_inner();
    let Some((range, span)) = written else { return Ok(least..=most) };
    let bound = |number: &Option<Name>, default, excess| {
        let Some(Name { text, span }) = number else { return Ok(default) };
        let error = |fault: &str| Diagnostic::at(*span, format!("`{text}` {fault}"));
        let value = scale(text, places).map_err(error)?.saturating_sub(excess);
        if (least..=most).contains(&value) {
            return Ok(value);
        }
        Err(error("does not fit the reader's type")
            .note(format!("it holds {}..={}", unscale(least, places), unscale(most, places)))
            .help("change the bound, or choose a type that holds it, such as `i32` or `i64`"))
    };
    let low = bound(&range.low, least, 0)?;
    let high = bound(&range.high, most, i128::from(!range.inclusive))?;
    not_empty(low..=high, span)
}

/// The values that a float reader admits. The bounds are rounded as its input is, so that
/// `f32(0.0..=0.1)` admits `0.1`.
pub fn float_range(
    range: &Range,
    span: Span,
    scalar: Scalar,
) -> Result<RangeInclusive<f64>, Diagnostic> {
    let is_single = scalar == Scalar::F32;
    let bound = |number: &Option<Name>, default, exclusive: bool| {
        let Some(Name { text, span }) = number else { return Ok(default) };
        let digits = text.replace('_', "");
        let value = if is_single {
            digits
                .parse::<f32>()
                .map(|value| if exclusive { value.next_down() } else { value }.into())
        } else {
            digits.parse::<f64>().map(|value| if exclusive { value.next_down() } else { value })
        };
        value.ok().filter(|value| value.is_finite()).ok_or_else(|| {
            Diagnostic::at(
                *span,
                format!("`{text}` is not a finite decimal number of the reader's type"),
            )
        })
    };
    let most = if is_single { f32::MAX.into() } else { f64::MAX };
    not_empty(bound(&range.low, -most, false)?..=bound(&range.high, most, !range.inclusive)?, span)
}

fn not_empty<T: PartialOrd>(
    range: RangeInclusive<T>,
    span: Span,
) -> Result<RangeInclusive<T>, Diagnostic> {
    if range.is_empty() { Err(Diagnostic::at(span, "this range is empty")) } else { Ok(range) }
}
