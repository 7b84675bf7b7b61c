//! The value of each rule, and of the message.

use super::outline::{Claim, Outline, asks_for_value, branches, has_captures, kept};
use super::plan::tag_width;
use super::record::Context;
use super::words::camel_case;
use super::{
    Body, Contents, Definition, MAX_MESSAGE_SIZE, Origin, Part, PartKind, Plan, Type, Usage,
    Values, Variant, faults,
};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Alternative, Expression, Grammar, Name, Rule, RuleId};
use std::collections::BTreeMap;

/// Why a grammar's values have no layout.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// A value has no bound, as this says. `Actions` can build it instead.
    Unbounded(Diagnostic),
    /// The grammar is wrong.
    Faults(Vec<Diagnostic>),
}

/// Works out the types and the layout of a grammar's values.
pub fn infer(grammar: &Grammar) -> Result<Values, Refusal> {
    let outline = Outline::of(grammar);
    let rules = || outline.reachable().map(|rule| &grammar.rules[rule]);
    let bounded = outline
        .reachable()
        .filter(|&rule| !outline.recurses(rule))
        .map(|rule| &grammar.rules[rule]);
    let mixed: Vec<Diagnostic> = bounded.filter_map(faults::mixed_labels).collect();
    let attempt = |keep_values| {
        let mut inference =
            Inference { grammar, outline: &outline, values: Values::none(), is_unbounded: false };
        match inference.run(keep_values) {
            Ok(()) => Ok(inference.values),
            Err(fault) if inference.is_unbounded => Err(Refusal::Unbounded(fault)),
            Err(fault) => Err(Refusal::Faults(vec![fault])),
        }
    };
    match attempt(true) {
        // `Actions` let an alternative without a label pass a value on.
        Ok(_) | Err(Refusal::Faults(_)) if !mixed.is_empty() => Err(Refusal::Faults(mixed)),
        // An author who wrote no capture and no label only wants the input recognised.
        Err(_) if !rules().any(asks_for_value) => attempt(false),
        result => result,
    }
}

/// The values found so far.
pub(super) struct Inference<'g> {
    pub grammar: &'g Grammar,
    pub outline: &'g Outline<'g>,
    pub values: Values,
    is_unbounded: bool,
}

impl<'g> Inference<'g> {
    /// Notes that this fault is one of a value with no bound.
    pub fn unbounded(&mut self, fault: Diagnostic) -> Diagnostic {
        self.is_unbounded = true;
        fault
    }

    fn run(&mut self, keep_values: bool) -> Result<(), Diagnostic> {
        let span = self.grammar.entry_span;
        let mut variants = Vec::new();
        for &entry in &self.grammar.entries {
            let value = if keep_values { self.rule_value(entry)? } else { Type::Unit };
            let usage = Usage { kept: value != Type::Unit, count: None };
            self.values.entries.push(Part { kind: PartKind::Rule(entry, usage), span });
            variants.push((&self.grammar.rules[entry], value));
        }
        self.values.message = match &variants[..] {
            [(_, only)] => only.clone(),
            _ => self.entries_enum(variants)?,
        };
        if !self.values.fits_shapes() {
            return Err(faults::too_intricate(span));
        }
        // Matching a rule may still ask for another's value as a count, and so replace its plan.
        for rule in self.outline.reachable() {
            if !self.values.rules.contains_key(&rule) {
                let parts = self.matched(rule, &branches(&self.grammar.rules[rule]))?;
                self.plan(rule, Type::Unit, parts);
            }
        }
        Ok(())
    }

    fn entries_enum(&mut self, entries: Vec<(&Rule, Type)>) -> Result<Type, Diagnostic> {
        let parts = self.values.entries.drain(..).enumerate();
        self.values.entries = parts.map(|(tag, part)| part.tagged(tag, entries.len())).collect();
        let mut variants = Vec::new();
        for (rule, value) in entries {
            let name = Variant::unused_name(camel_case(&rule.name.text), &variants);
            let contents =
                if value == Type::Unit { Contents::Nothing } else { Contents::Value(value) };
            variants.push(Variant { name, documentation: rule.documentation.clone(), contents });
        }
        let definition = Definition {
            name: "Message".into(),
            origin: Origin::Entries,
            documentation: String::new(),
            body: Body::Enum(variants),
        };
        self.define(definition, self.grammar.entry_span)
    }

    /// The type of a rule's value. Asking for it makes the rule write it.
    pub fn rule_value(&mut self, id: RuleId) -> Result<Type, Diagnostic> {
        if self.outline.rule_claim(id) == Claim::None {
            return Ok(Type::Unit);
        }
        if let Some(plan) = self.values.rules.get(&id).filter(|plan| plan.value != Type::Unit) {
            return Ok(plan.value.clone());
        }
        let rule = &self.grammar.rules[id];
        if self.outline.recurses(id) {
            return Err(self.unbounded(faults::recursion(rule)));
        }
        let branches: Vec<_> = kept(rule).map(|alternative| &alternative.expression).collect();
        let context = Context::of_rule(id, rule);
        let (value, mut parts) = if rule.alternatives.iter().any(|it| it.label.is_some()) {
            self.labelled(&context, rule)?
        } else if branches.iter().any(|branch| has_captures(branch)) {
            let is_passed_on =
                |it: &&&'g Expression| !has_captures(it) && self.outline.claim(it) == Claim::Value;
            if let Some(branch) = branches.iter().find(is_passed_on) {
                return Err(faults::struct_and_value(rule, branch.span));
            }
            self.structure(&context, &branches)?
        } else {
            self.passed_on(&context, &branches)?
        };
        for (position, alternative) in rule.alternatives.iter().enumerate() {
            if alternative.sequel.is_dropped {
                parts.splice(position..position, self.matched(id, &[&alternative.expression])?);
            }
        }
        self.plan(id, value.clone(), parts);
        Ok(value)
    }

    fn plan(&mut self, rule: RuleId, value: Type, alternatives: Vec<Part>) {
        self.values.rules.insert(rule, Plan { value, alternatives });
    }

    fn labelled(
        &mut self,
        context: &Context,
        rule: &'g Rule,
    ) -> Result<(Type, Vec<Part>), Diagnostic> {
        // An alternative with no label is a fault, unless what it passes on calls for `Actions`.
        for bare in kept(rule).filter(|it| it.label.is_none() && !has_captures(&it.expression)) {
            self.passed_on(context, &[&bare.expression])?;
        }
        let mut groups: Vec<(&str, Vec<(usize, &Alternative)>)> = Vec::new();
        for (position, alternative) in kept(rule).enumerate() {
            let label = alternative.label.as_ref().map_or("", |label| &label.text);
            match groups.iter_mut().find(|(known, _)| *known == label) {
                Some((_, aliases)) => aliases.push((position, alternative)),
                None => groups.push((label, vec![(position, alternative)])),
            }
        }
        let mut variants = Vec::new();
        let mut parts = BTreeMap::new();
        for (tag, (label, aliases)) in groups.iter().enumerate() {
            let branches: Vec<_> = aliases.iter().map(|(_, alias)| &alias.expression).collect();
            let (record, filled) = self.record(&context.of_variant(label), &branches)?;
            for ((position, _), part) in aliases.iter().zip(filled) {
                parts.insert(*position, part.tagged(tag, groups.len()));
            }
            let comments = aliases.iter().map(|(_, alias)| alias.documentation.as_str());
            let comments: Vec<&str> = comments.filter(|comment| !comment.is_empty()).collect();
            let contents = match &self.values.records[record].fields.raw[..] {
                [] => Contents::Nothing,
                [only] if only.name == Name::WHOLE_VALUE => Contents::Value(only.value.clone()),
                _ => Contents::Fields(record),
            };
            variants.push(Variant {
                name: (*label).into(),
                documentation: comments.join("\n\n"),
                contents,
            });
        }
        let value = self.define(context.definition(Body::Enum(variants)), rule.name.span)?;
        Ok((value, parts.into_values().collect()))
    }

    /// The struct of all that the branches capture.
    pub fn structure(
        &mut self,
        context: &Context,
        branches: &[&'g Expression],
    ) -> Result<(Type, Vec<Part>), Diagnostic> {
        let (record, parts) = self.record(context, branches)?;
        Ok((self.define(context.definition(Body::Struct(record)), branches[0].span)?, parts))
    }

    pub fn define(&mut self, definition: Definition, span: Span) -> Result<Type, Diagnostic> {
        let size = match &definition.body {
            Body::Struct(record) => self.values.records[*record].size,
            Body::Enum(variants) => {
                let sizes = variants.iter().map(|variant| self.values.variant_size(variant));
                tag_width(variants.len()) + sizes.max().unwrap_or(0)
            }
        };
        if size > MAX_MESSAGE_SIZE {
            return Err(faults::too_large(span));
        }
        Ok(Type::Defined(self.values.definitions.push(definition), size))
    }
}
