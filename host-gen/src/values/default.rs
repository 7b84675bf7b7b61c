//! `name:item = default`: the bytes that a field holds where nothing captures it.

use super::infer::Inference;
use super::plan::{self, Times};
use super::record::Site;
use super::{Body, Contents, Part, PartKind, Type, Variant};
use crate::diagnostic::Diagnostic;
use crate::grammar::{DefaultKind, Numeral, Reading, Scalar, scale};
use gramlet::value::length_width;
use std::collections::BTreeSet;

const MISFIT: &str = "is not a value of its field";
const UNLIKE_PLACES: &str = "is ambiguous, as its field's readers keep different decimal places";

impl<'g> Inference<'g> {
    /// The default of the field that these sites capture so many times, or nothing if it has none.
    pub(super) fn default(
        &self,
        sites: &[Site<'g>],
        parts: &[Part],
        value: &Type,
        times: Times,
    ) -> Result<Vec<u8>, Diagnostic> {
        let (own, defaults): (Vec<_>, Vec<_>) =
            sites.iter().zip(parts).filter_map(|(site, part)| Some((part, site.default?))).unzip();
        let Some(default) = defaults.first() else { return Ok(Vec::new()) };
        if let Some(other) = defaults.iter().find(|other| other.kind != default.kind) {
            return Err(Diagnostic::at(other.span, "this field has two defaults")
                .label(default.span, "the other"));
        }
        let bytes = match (&default.kind, value) {
            _ if times.most > 1 => Err("belongs to a list, which is simply empty"),
            _ if times.least > 0 => Err("is never used, as its field is always captured"),
            (DefaultKind::Number(text), Type::Read(reading)) => {
                let places = self.places(&own);
                let mut scaled = places.into_iter().map(|places| number(text, reading, places));
                let first = scaled.next().unwrap_or_else(|| number(text, reading, 0));
                if scaled.all(|other| other == first) { first } else { Err(UNLIKE_PLACES) }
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

    /// The decimal places of each number that the parts may give. Others may be only matched.
    fn places<'p>(&'p self, parts: &[&'p Part]) -> BTreeSet<u8> {
        let (mut places, mut seen) = (BTreeSet::new(), BTreeSet::new());
        let mut pending = parts.to_vec();
        while let Some(part) = pending.pop() {
            match &part.kind {
                PartKind::Token(token, usage) if usage.kept => {
                    places.insert(match token.lexeme.numeral() {
                        Some(Numeral::Fixed { places, .. }) => places,
                        _ => 0,
                    });
                }
                PartKind::Rule(rule, usage) if usage.kept => {
                    pending.extend(&self.values.rules[rule].alternatives);
                }
                PartKind::Record(record, _) if seen.insert(*record) => {
                    let field = self.values.records[*record].fields.first();
                    pending.extend(field.into_iter().flat_map(|field| &field.sites));
                }
                _ => {}
            }
        }
        places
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
