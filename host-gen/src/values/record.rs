//! Gathering captures into fields, and laying those out.

use super::infer::Inference;
use super::plan::Times;
use super::words::camel_case;
use super::{
    AnyOrder, Body, Definition, Field, FieldId, MAX_MESSAGE_SIZE, Origin, Part, PartKind, Presence,
    Record, RecordId, Repetition, Type, Usage, faults,
};
use crate::diagnostic::Diagnostic;
use crate::grammar::{DefaultValue, Expression, ExpressionKind, Limit, Name, Rule, RuleId};
use index_vec::IndexVec;

/// Where inference is, and what a type that arises there is called.
#[derive(Clone)]
pub(super) struct Context {
    pub rule: RuleId,
    name: String,
    origin: Origin,
    documentation: String,
}

impl Context {
    pub fn of_rule(id: RuleId, rule: &Rule) -> Self {
        Self {
            rule: id,
            name: camel_case(&rule.name.text),
            origin: Origin::Rule(rule.name.text.clone()),
            documentation: rule.documentation.clone(),
        }
    }

    pub fn of_variant(&self, label: &str) -> Self {
        Self { name: label.into(), ..self.clone() }
    }

    /// `state` in `Led` gives `LedState`, but `level` in `LogLevel` does not stutter.
    fn of_field(&self, field: &str) -> Self {
        if field.is_empty() {
            return self.clone();
        }
        let field = if field == Name::WHOLE_VALUE { "value" } else { field };
        let suffix = camel_case(field);
        let name = format!("{}{suffix}", self.name.strip_suffix(&suffix).unwrap_or(&self.name));
        Self { name, origin: Origin::Capture(field.into()), documentation: String::new(), ..*self }
    }

    pub fn definition(&self, body: Body) -> Definition {
        let Self { name, origin, documentation, .. } = self.clone();
        Definition { name, origin, documentation, body }
    }
}

/// An item that gives a field one value.
#[derive(Clone, Copy)]
pub(super) struct Site<'g> {
    pub expression: &'g Expression,
    /// The name under which a later count or bit field uses the value.
    pub count: Option<&'g str>,
    pub default: Option<&'g DefaultValue>,
    /// Whether a counted stream may come before it, at whose start it is still absent.
    pub follows_stream: bool,
}

/// The fields that a walk has met.
struct Scope<'g> {
    rule: RuleId,
    /// Whether captures are kept at all.
    keeps: bool,
    fields: IndexVec<FieldId, (&'g str, Vec<Site<'g>>)>,
    follows_stream: bool,
}

impl Scope<'_> {
    fn new(rule: RuleId, keeps: bool) -> Self {
        Self { rule, keeps, fields: IndexVec::new(), follows_stream: false }
    }
}

/// The capture that a walk is within. That of a value which is passed on has an empty name.
#[derive(Default)]
struct Capture<'g> {
    name: &'g str,
    carriers: Vec<&'g Expression>,
    default: Option<&'g DefaultValue>,
}

impl<'g> Inference<'g> {
    /// The parts of branches whose captures nobody keeps.
    pub(super) fn matched(
        &mut self,
        rule: RuleId,
        branches: &[&'g Expression],
    ) -> Result<Vec<Part>, Diagnostic> {
        self.walk_each(branches.iter().copied(), &Capture::default(), &mut Scope::new(rule, false))
    }

    /// The record of all that the branches capture, and a part for each.
    pub(super) fn record(
        &mut self,
        context: &Context,
        branches: &[&'g Expression],
    ) -> Result<(RecordId, Vec<Part>), Diagnostic> {
        self.gather(context, branches, &Capture::default())
    }

    /// The value that branches without captures pass on. It is laid out as a lone field.
    pub(super) fn passed_on(
        &mut self,
        context: &Context,
        branches: &[&'g Expression],
    ) -> Result<(Type, Vec<Part>), Diagnostic> {
        let capture =
            Capture { carriers: self.outline.choice_carriers(branches)?, ..Capture::default() };
        let (record, parts) = self.gather(context, branches, &capture)?;
        let field = self.values.records[record].fields.first();
        Ok((field.map_or(Type::Unit, |field| field.value.clone()), parts))
    }

    fn gather(
        &mut self,
        context: &Context,
        branches: &[&'g Expression],
        capture: &Capture<'g>,
    ) -> Result<(RecordId, Vec<Part>), Diagnostic> {
        let mut scope = Scope::new(context.rule, true);
        let parts = self.walk_each(branches.iter().copied(), capture, &mut scope)?;
        let mut record = Record { fields: IndexVec::new(), size: 0 };
        for (id, (name, sites)) in scope.fields.iter_enumerated() {
            let times = parts.iter().map(|part| part.times(id)).reduce(Times::either);
            let field = self.field(context, name, sites, times.unwrap_or_default(), record.size)?;
            record.size += field.value.size();
            if record.size > MAX_MESSAGE_SIZE {
                return Err(faults::too_large(sites[0].expression.span));
            }
            record.fields.push(field);
        }
        let record = self.values.records.push(record);
        Ok((record, parts.into_iter().map(|part| part.filling(record)).collect()))
    }

    fn field(
        &mut self,
        context: &Context,
        name: &str,
        sites: &[Site<'g>],
        mut times: Times,
        offset: usize,
    ) -> Result<Field, Diagnostic> {
        let span = sites[0].expression.span;
        if sites.iter().any(|site| site.follows_stream) {
            times.least = 0;
        }
        let has_default = sites.iter().any(|site| site.default.is_some());
        let is_optional = times == Times { least: 0, most: 1 } && !has_default;
        let (element, parts) = self.element(&context.of_field(name), sites, is_optional)?;
        let default = self.default(sites, &parts, &element, times)?;
        let holds_stream = sites.iter().any(|site| self.outline.holds_stream(site.expression));
        let (value, presence) = match times.most {
            1 if !is_optional => (element, Presence::Always),
            1 if element == Type::Unit => (Type::Bool, Presence::Optional),
            1 => (Type::Option(element.into()), Presence::Optional),
            Times::UNBOUNDED => return Err(self.unbounded(faults::unbounded_list(span))),
            most => {
                let capacity = u16::try_from(most).map_err(|_| faults::too_large(span))?;
                let presence = Presence::Listed { capacity, stride: element.stride() };
                (Type::List(element.into(), capacity), presence)
            }
        };
        Ok(Field {
            name: name.into(),
            offset,
            value,
            presence,
            default,
            holds_stream,
            sites: parts,
        })
    }

    /// Walks through branches, of which the input takes one.
    fn walk_each(
        &mut self,
        branches: impl Iterator<Item = &'g Expression>,
        capture: &Capture<'g>,
        scope: &mut Scope<'g>,
    ) -> Result<Vec<Part>, Diagnostic> {
        let (before, mut parts) = (scope.follows_stream, Vec::new());
        for branch in branches {
            let others = std::mem::replace(&mut scope.follows_stream, before);
            parts.push(self.walk(branch, capture, scope)?);
            scope.follows_stream |= others;
        }
        Ok(parts)
    }

    fn walk(
        &mut self,
        expression: &'g Expression,
        capture: &Capture<'g>,
        scope: &mut Scope<'g>,
    ) -> Result<Part, Diagnostic> {
        if capture.carriers.iter().any(|carrier| std::ptr::eq(*carrier, expression)) {
            return self.store(expression, capture, scope);
        }
        let outline = self.outline;
        let mut walk = |inner| self.walk(inner, capture, scope);
        let kind = match &expression.kind {
            ExpressionKind::Token(token) => PartKind::Token(token.clone().into(), Usage::default()),
            ExpressionKind::Rule(rule) => PartKind::Rule(*rule, Usage::default()),
            ExpressionKind::Sequence(items) => {
                let items = items.iter().map(|item| Ok((item.glued, walk(&item.expression)?)));
                PartKind::Sequence(items.collect::<Result<_, Diagnostic>>()?)
            }
            ExpressionKind::Choice(branches) => {
                PartKind::Choice(self.walk_each(branches.iter(), capture, scope)?)
            }
            ExpressionKind::Repeat(repeat) if let Some(members) = repeat.members() => {
                if outline.holds_stream(expression) {
                    return Err(faults::stream_in_group(expression.span));
                }
                let members = members.map(|(member, quota)| Ok((walk(member)?, quota)));
                PartKind::AnyOrder(Box::new(AnyOrder {
                    members: members.collect::<Result<_, Diagnostic>>()?,
                    separator: repeat.separator.as_ref().map(walk).transpose()?,
                    is_tight: repeat.is_tight,
                }))
            }
            ExpressionKind::Repeat(repeat) => PartKind::Repeat(Box::new(Repetition {
                item: walk(&repeat.item)?,
                least: repeat.least,
                most: repeat.most,
                separator: repeat.separator.as_ref().map(walk).transpose()?,
                is_tight: repeat.is_tight,
                capacity: if let Limit::Guarded(most) = repeat.limit {
                    Some(most)
                } else {
                    repeat.most
                },
            })),
            ExpressionKind::Checksum(name, checksum, inner) => {
                PartKind::Checksum(name.text.clone(), *checksum, walk(inner)?.into())
            }
            ExpressionKind::Capture(name, inner, default) => {
                let is_needed = scope.keeps || outline.is_count(scope.rule, &name.text);
                let carriers = if is_needed { outline.carriers(inner)? } else { Vec::new() };
                return self.walk(
                    inner,
                    &Capture { name: &name.text, carriers, default: default.as_ref() },
                    scope,
                );
            }
        };
        Ok(Part { kind, span: expression.span })
    }

    fn store(
        &mut self,
        expression: &'g Expression,
        &Capture { name, default, .. }: &Capture<'g>,
        scope: &mut Scope<'g>,
    ) -> Result<Part, Diagnostic> {
        let count = self.outline.is_count(scope.rule, name).then_some(name);
        let site = Site { expression, count, default, follows_stream: scope.follows_stream };
        scope.follows_stream |= self.outline.holds_stream(expression);
        if !scope.keeps {
            return Ok(self.leaf(site, false)?.1);
        }
        let known = scope.fields.position(|(known, _)| *known == name);
        let field = known.unwrap_or_else(|| scope.fields.push((name, Vec::new())));
        let (_, sites) = &mut scope.fields[field];
        sites.push(site);
        Ok(Part { kind: PartKind::Store(field, sites.len() - 1), span: expression.span })
    }
}
