//! `units`: the spellings that may follow a number, and what each multiplies it by.

use super::errors::{beyond_limit, repeated};
use super::{limits, syntax};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Name, Unit};
use std::collections::BTreeMap;

/// Every `units` of a grammar.
pub struct Units<'a> {
    declared: BTreeMap<&'a str, (Span, &'a [syntax::Unit])>,
    ignore_case: bool,
}

impl<'a> Units<'a> {
    pub fn new(document: &'a syntax::Document) -> Result<Self, Diagnostic> {
        let mut declared = BTreeMap::new();
        for (Name { text, span }, units) in &document.units {
            if let Some((first, _)) = declared.insert(text.as_str(), (*span, &units[..])) {
                return Err(repeated(
                    format!("the units `{text}` are defined twice"),
                    first,
                    *span,
                ));
            }
        }
        Ok(Self { declared, ignore_case: document.ignore_case })
    }

    /// The units of this name, in the order of their spellings.
    pub fn named(&self, name: &str, span: Span) -> Result<Vec<Unit>, Diagnostic> {
        self.write_out(name, span, true)
    }

    fn write_out(
        &self,
        name: &str,
        span: Span,
        has_prefixes: bool,
    ) -> Result<Vec<Unit>, Diagnostic> {
        let Some(&(declared, written)) = self.declared.get(name) else {
            let error = Diagnostic::at(span, format!("there are no units `{name}`"))
                .help(format!(r#"declare them, as in `units {name} = "ms" 0.001 | "s";`"#));
            return Err(error.suggest(name, self.declared.keys().copied()));
        };
        // With each goes whether it has a prefix. One that is written whole overrides such a one.
        let mut units = BTreeMap::<Vec<u8>, (Unit, bool)>::new();
        for unit in written {
            let prefixes = match &unit.prefixes {
                None => vec![Unit { spelling: Vec::new(), factor: 1, power: 0 }],
                Some(inner) if has_prefixes => self.write_out(&inner.text, inner.span, false)?,
                Some(inner) => {
                    return Err(Diagnostic::at(inner.span, "prefixes cannot have prefixes"));
                }
            };
            let has_prefix = unit.prefixes.is_some();
            for prefix in prefixes {
                let unit = self.join(&prefix, unit, declared)?;
                match units.get(&unit.spelling) {
                    Some((_, false)) if has_prefix => {}
                    Some((other, its)) if *its == has_prefix && *other != unit => {
                        let spelling = unit.spelling.escape_ascii();
                        let message = format!(r#"the unit "{spelling}" has two multipliers"#);
                        return Err(Diagnostic::at(declared, message)
                            .note("under `ignore_case`, capitals do not tell units apart"));
                    }
                    _ => drop(units.insert(unit.spelling.clone(), (unit, has_prefix))),
                }
            }
            if units.len() > limits::UNITS {
                return Err(beyond_limit(declared, "there are too many units", limits::UNITS));
            }
        }
        Ok(units.into_values().map(|(unit, _)| unit).collect())
    }

    fn join(&self, prefix: &Unit, unit: &syntax::Unit, span: Span) -> Result<Unit, Diagnostic> {
        let mut spelling = [&prefix.spelling[..], &unit.spelling].concat();
        if self.ignore_case {
            spelling.make_ascii_lowercase();
        }
        let is_blank = |byte: &u8| byte.is_ascii_whitespace();
        let starts_as_number = matches!(spelling[..], [b'0'..=b'9' | b'.', ..]);
        if starts_as_number || spelling.iter().any(is_blank) || spelling.len() > limits::UNIT_BYTES
        {
            let most = limits::UNIT_BYTES;
            return Err(Diagnostic::at(span, format!(r#""{}" cannot be a unit"#, spelling.escape_ascii()))
                .note(format!("a unit has at most {most} bytes and no white space, and starts with no digit or point")));
        }
        let (text, span) = unit.multiplier.as_ref().map_or(("1", span), |it| (&it.text, it.span));
        let product = multiplier(text).and_then(|(factor, power)| {
            Some((factor.checked_mul(prefix.factor)?, power.checked_add(prefix.power)?))
        });
        let (factor, power) = product.ok_or_else(|| {
            Diagnostic::at(
                span,
                "a multiplier is a positive decimal number of at most 9 significant digits",
            )
        })?;
        Ok(Unit { spelling, factor, power })
    }
}

/// `25.4` gives 254 and -1, and `1e3` gives 1 and 3.
fn multiplier(text: &str) -> Option<(u32, i8)> {
    let text = text.replace('_', "");
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let digits = [whole, fraction].concat();
    let significant = digits.trim_end_matches('0');
    let zeros = (digits.len() - significant.len()) as i64;
    let power = i64::from(exponent.parse::<i32>().ok()?) + zeros - fraction.len() as i64;
    Some((significant.parse().ok()?, power.try_into().ok()?))
}
