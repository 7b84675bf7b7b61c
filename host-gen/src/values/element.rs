//! The type that all the captures of one name have in common.

use super::infer::Inference;
use super::outline::has_captures;
use super::record::{Context, Site};
use super::words::variant_name;
use super::{Body, Contents, Part, PartKind, Type, Usage, Variant, faults};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Expression, ExpressionKind, Lexeme, Numeral, Reading, Scalar, Token};

impl<'g> Inference<'g> {
    /// The type of one captured value, and how each site writes it. It is [`Type::Unit`] only for
    /// an optional literal.
    pub(super) fn element(
        &mut self,
        context: &Context,
        sites: &[Site<'g>],
        is_optional: bool,
    ) -> Result<(Type, Vec<Part>), Diagnostic> {
        let expressions: Vec<_> = sites.iter().map(|site| site.expression).collect();
        let form = |it: &'g Expression| (has_captures(it), self.outline.spelling(it).is_some());
        if let Some(other) = expressions.iter().find(|it| form(it) != form(expressions[0])) {
            return Err(faults::unlike_values(other.span, expressions[0].span));
        }
        if has_captures(expressions[0]) {
            return self.structure(context, &expressions);
        }
        let spellings = expressions.iter().map(|expression| self.outline.spelling(expression));
        if let Some(spellings) = spellings.collect::<Option<Vec<_>>>() {
            return self.words(context, &expressions, &spellings, is_optional);
        }
        let (mut union, first) = self.leaf(sites[0], true)?;
        let mut parts = vec![first];
        for &site in &sites[1..] {
            let (value, part) = self.leaf(site, true)?;
            let unlike = || faults::unlike_values(part.span, parts[0].span);
            union = union.union(&value).ok_or_else(unlike)?;
            parts.push(part);
        }
        Ok((union, parts))
    }

    /// An enum with a variant for each spelling.
    fn words(
        &mut self,
        context: &Context,
        expressions: &[&'g Expression],
        spellings: &[Vec<&[u8]>],
        is_optional: bool,
    ) -> Result<(Type, Vec<Part>), Diagnostic> {
        let parts = self.matched(context.rule, expressions)?;
        if is_optional && spellings.iter().all(|spelling| *spelling == spellings[0]) {
            return Ok((Type::Unit, parts));
        }
        let alternatives = &self.grammar.rules[context.rule].alternatives;
        let mut variants = Vec::new();
        let mut tags: Vec<usize> = Vec::new();
        for (position, (spelling, &expression)) in spellings.iter().zip(expressions).enumerate() {
            if let Some(earlier) = spellings[..position].iter().position(|it| it == spelling) {
                tags.push(tags[earlier]);
                continue;
            }
            let written = alternatives.iter().find(|it| std::ptr::eq(&it.expression, expression));
            let comment = written.map(|it| it.documentation.clone()).filter(|it| !it.is_empty());
            tags.push(variants.len());
            variants.push(Variant {
                name: Variant::unused_name(variant_name(spelling), &variants),
                documentation: comment
                    .unwrap_or_else(|| format!("\"{}\"", spelling.join(&b' ').escape_ascii())),
                contents: Contents::Nothing,
            });
        }
        let tagged = parts.into_iter().zip(tags).map(|(it, tag)| it.tagged(tag, variants.len()));
        let parts = tagged.collect();
        Ok((self.define(context.definition(Body::Enum(variants)), expressions[0].span)?, parts))
    }

    /// The value of a reader or a rule.
    pub(super) fn leaf(&mut self, site: Site<'g>, kept: bool) -> Result<(Type, Part), Diagnostic> {
        let span = site.expression.span;
        let usage = |value: &Type| {
            let count = match (site.count, value) {
                (None, _) => None,
                (Some(name), Type::Read(Reading::Integer(scalar, _))) => {
                    Some((name.to_owned(), scalar.width()))
                }
                (Some(name), _) => return Err(faults::not_a_count(name, span)),
            };
            Ok(Usage { kept, count })
        };
        let (kind, value) = match &site.expression.kind {
            ExpressionKind::Token(token) => {
                if matches!(token.lexeme, Lexeme::Stream(_)) {
                    return Err(self.unbounded(faults::stream(span)));
                }
                let value = Type::Read(token_value(token)?);
                (PartKind::Token(token.clone().into(), usage(&value)?), value)
            }
            ExpressionKind::Rule(rule) => match self.rule_value(*rule)? {
                Type::Unit => return Err(faults::no_value(span)),
                value => (PartKind::Rule(*rule, usage(&value)?), value),
            },
            _ => return Err(faults::no_value(span)),
        };
        Ok((value, Part { kind, span }))
    }
}

/// How a captured token is read.
pub(crate) fn token_value(token: &Token) -> Result<Reading, Diagnostic> {
    match (&token.reading, token.lexeme.numeral()) {
        (None, _) => Err(faults::token_without_value(token.span)),
        (Some(Reading::Text(None) | Reading::Bytes(None)), _) => {
            Err(faults::unbounded_text(token.span))
        }
        // Decimal text is always finite. Said as a range, that binds a loaded blob too.
        (Some(Reading::Float(scalar, None)), Some(Numeral::Float(_))) => {
            let largest = if *scalar == Scalar::F32 { f32::MAX.into() } else { f64::MAX };
            Ok(Reading::Float(*scalar, Some(-largest..=largest)))
        }
        (Some(reading), _) => Ok(reading.clone()),
    }
}
