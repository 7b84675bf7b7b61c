//! `name:item = default`: the bytes that a field holds where nothing captures it.

use super::infer::Inference;
use super::plan::{self, Times};
use super::record::Site;
use super::{Body, Contents, Part, PartKind, Type, Variant};
use crate::diagnostic::Diagnostic;
use crate::grammar::{DefaultKind, Numeral, Reading, Scalar, scale};
use gramlet::value::length_width;

const MISFIT: &str = "is not a value of its field";

impl<'g> Inference<'g> {
    /// The default of the field that these sites capture so many times, or nothing if it has none.
    pub(super) fn default(
        &self,
        sites: &[Site<'g>],
        parts: &[Part],
        value: &Type,
        times: Times,
    ) -> Result<Vec<u8>, Diagnostic> {
        let mut defaults =
            sites.iter().zip(parts).filter_map(|(site, part)| Some((part, site.default?)));
        let Some((part, default)) = defaults.next() else { return Ok(Vec::new()) };
        if let Some((_, other)) = defaults.find(|(_, other)| other.kind != default.kind) {
            return Err(Diagnostic::at(other.span, "this field has two defaults")
                .label(default.span, "the other"));
        }
        let bytes = match (&default.kind, value) {
            _ if times.most > 1 => Err("belongs to a list, which is simply empty"),
            _ if times.least > 0 => Err("is never used, as its field is always captured"),
            (DefaultKind::Number(text), Type::Read(reading)) => {
                number(text, reading, self.places(part).unwrap_or(0))
            }
            (DefaultKind::Literal(bytes), Type::Read(reading)) => {
                buffer(bytes, reading).ok_or(MISFIT)
            }
            (kind, Type::Defined(id, _))
                if let Body::Enum(variants) = &self.values.definitions[*id].body =>
            {
                self.tag(kind, parts, variants)
                    .ok_or("names no variant of its field that holds nothing")
            }
            _ => Err(MISFIT),
        };
        bytes.map_err(|fault| {
            let error = Diagnostic::at(default.span, format!("this default {fault}"));
            match (&default.kind, value) {
                (DefaultKind::Label(label), Type::Defined(id, _))
                    if let Body::Enum(variants) = &self.values.definitions[*id].body
                        && variants.iter().all(|it| it.name != *label) =>
                {
                    error.suggest(label, variants.iter().map(|it| it.name.as_str()))
                }
                _ => error,
            }
        })
    }

    fn tag(&self, default: &DefaultKind, parts: &[Part], variants: &[Variant]) -> Option<Vec<u8>> {
        let tag = |position: usize| plan::tag(position, variants.len());
        let mut bare =
            variants.iter().enumerate().filter(|(_, it)| matches!(it.contents, Contents::Nothing));
        let (position, _) = bare.find(|&(position, variant)| match default {
            DefaultKind::Label(label) => variant.name == *label,
            DefaultKind::Literal(word) => {
                parts.iter().any(|part| self.reads(part, word, Some(&tag(position))))
            }
            DefaultKind::Number(_) => false,
        })?;
        Some(tag(position))
    }

    /// Whether this word alone is a way through the part, and writes any `tag` that is wanted.
    fn reads(&self, part: &Part, word: &[u8], tag: Option<&[u8]>) -> bool {
        let any = |parts: &[Part]| parts.iter().any(|part| self.reads(part, word, tag));
        match &part.kind {
            PartKind::Token(token, _) if let (Some(spelling), None) = (token.spelling(), tag) => {
                let ignores_case = self.grammar.ignore_case || token.long_form.is_some();
                spelling == word || ignores_case && spelling.eq_ignore_ascii_case(word)
            }
            PartKind::Tag(own, inner) => tag == Some(own) && self.reads(inner, word, None),
            PartKind::Rule(rule, _) => {
                self.values.rules.get(rule).is_some_and(|plan| any(&plan.alternatives))
            }
            PartKind::Choice(branches) => any(branches),
            // A value that is passed on lies in a record's one field.
            PartKind::Record(record, inner) => {
                self.reads(inner, word, tag)
                    || self.values.records[*record].fields.iter().any(|it| any(&it.sites))
            }
            _ => false,
        }
    }

    /// The decimal places of the number that a part gives. Others in it may be only matched.
    fn places(&self, part: &Part) -> Option<u8> {
        let first = |parts: &[Part]| parts.iter().find_map(|part| self.places(part));
        match &part.kind {
            PartKind::Token(token, usage) if usage.kept => match token.lexeme.numeral() {
                Some(Numeral::Fixed { places, .. }) => Some(places),
                _ => Some(0),
            },
            PartKind::Rule(rule, usage) if usage.kept => {
                first(&self.values.rules[rule].alternatives)
            }
            PartKind::Record(record, _) => {
                first(&self.values.records[*record].fields.first()?.sites)
            }
            _ => None,
        }
    }
}

fn number(text: &str, reading: &Reading, places: u8) -> Result<Vec<u8>, &'static str> {
    let (bytes, is_within) = match reading {
        Reading::Integer(scalar, range) => {
            let value = scale(text, places)?;
            (value.to_le_bytes()[..scalar.width().into()].to_vec(), range.contains(&value))
        }
        Reading::Float(scalar, range) => {
            let digits = text.replace('_', "");
            let parsed = match scalar {
                Scalar::F32 => digits.parse().map(|it: f32| (it.to_le_bytes().to_vec(), it.into())),
                _ => digits.parse().map(|it: f64| (it.to_le_bytes().to_vec(), it)),
            };
            let (bytes, value) = parsed.map_err(|_| MISFIT)?;
            (bytes, range.as_ref().is_none_or(|range| range.contains(&value)))
        }
        Reading::Text(_) | Reading::Bytes(_) => return Err(MISFIT),
    };
    if is_within { Ok(bytes) } else { Err("is outside the range of its field") }
}

fn buffer(bytes: &[u8], reading: &Reading) -> Option<Vec<u8>> {
    let max = match *reading {
        Reading::Text(max) if str::from_utf8(bytes).is_ok() => max?,
        Reading::Bytes(max) => max?,
        _ => return None,
    };
    let length = bytes.len().to_le_bytes();
    (bytes.len() <= usize::from(max)).then(|| [&length[..length_width(max)], bytes].concat())
}
