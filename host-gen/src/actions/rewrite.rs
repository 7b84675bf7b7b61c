//! Writes each alternative out as plain sequences, so that each becomes exactly one production.

use super::infer::Shape;
use super::parts::{Part, Repetition};
use super::{FieldId, Plan, RecordId, Slot};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{
    Alternative, Expression, ExpressionKind, Name, Repeat, Rule, RuleId, SequenceItem,
};
use std::collections::{BTreeMap, BTreeSet};

/// Writing options out avoids conflicts, and doubles the ways. Beyond this many, a helper joins them.
const MOST_WAYS: usize = 32;

/// The rules of a grammar with its helpers. Nested bounds multiply them.
const RULE_LIMIT: usize = 20_000;

/// One way through an alternative, or through its start.
#[derive(Clone, Debug, Default)]
pub(super) struct Way {
    items: Vec<SequenceItem>,
    /// How many `~` wait for the next item.
    glue: u32,
    /// The record that it fills.
    pub record: Option<RecordId>,
    /// By the place of a symbol: its field, and the literals that are the value if any are.
    pub stores: BTreeMap<Span, (FieldId, Option<String>)>,
}

impl Way {
    fn push(&mut self, expression: Expression) {
        let glued = std::mem::take(&mut self.glue) > 0;
        self.items.push(SequenceItem { glued, expression });
    }

    /// A symbol is known by its place, which the copies from a rule with parameters share.
    fn check_stores(&self) -> Result<(), Diagnostic> {
        let parts = self.items.iter().flat_map(|item| item.expression.descendants());
        let mut stored = parts.map(|part| part.span).filter(|span| self.stores.contains_key(span));
        let mut seen = BTreeSet::new();
        stored.find(|&span| !seen.insert(span)).map_or(Ok(()), |span| {
            Err(Diagnostic::at(span, "`Actions` cannot tell two copies of this value apart")
                .note("a rule with parameters writes it out twice in one alternative")
                .help("give each use a rule of its own"))
        })
    }
}

/// Replaces the alternatives of a rule, and adds the helpers that they need.
pub(super) fn rule(plan: &mut Plan, rule: RuleId, shapes: &[Shape<'_>]) -> Result<(), Diagnostic> {
    let written = std::mem::take(&mut plan.grammar.rules[rule].alternatives);
    for (alternative, &Shape { ref part, record }) in written.iter().zip(shapes) {
        let mut writer = Writer { plan, rule, alternative, record };
        let ways = writer.extend(vec![Way { record, ..Way::default() }], part)?;
        writer.define(rule, ways)?;
    }
    Ok(())
}

/// Rewrites one alternative.
struct Writer<'a> {
    plan: &'a mut Plan,
    rule: RuleId,
    alternative: &'a Alternative,
    record: Option<RecordId>,
}

impl Writer<'_> {
    /// The ways that begin with one of these, and go on through a part.
    fn extend(&mut self, mut ways: Vec<Way>, part: &Part<'_>) -> Result<Vec<Way>, Diagnostic> {
        if ways.len() > MOST_WAYS && ways.iter().all(|way| way.glue == 0) {
            ways = self.join(ways)?.1;
        }
        match part {
            Part::Symbol(symbol, store) => {
                let store = store.as_ref().zip(self.record).and_then(|(store, record)| {
                    let field =
                        self.plan.records[record].fields.position(|it| it.name == store.field)?;
                    Some((symbol.span, (field, store.literal.clone())))
                });
                for way in &mut ways {
                    way.push((*symbol).clone());
                    way.stores.extend(store.clone());
                }
                Ok(ways)
            }
            Part::Sequence(parts) => {
                parts.iter().try_fold(ways, |ways, part| self.extend(ways, part))
            }
            Part::Glued(part) => self.extend_glued(ways, part, true),
            Part::Choice(parts) => {
                let branches = parts.iter().map(|part| self.extend(ways.clone(), part));
                Ok(branches.collect::<Result<Vec<_>, _>>()?.concat())
            }
            Part::Repeat(repetition) => {
                let mut result =
                    if repetition.repeat.least == 0 { ways.clone() } else { Vec::new() };
                result.extend(match repetition.repeat.most {
                    Some(1) => self.extend(ways, &repetition.item)?,
                    _ if part.stores().is_empty() => with_plain_copies(ways, repetition),
                    _ => self.with_stored_copies(ways, repetition)?,
                });
                Ok(result)
            }
        }
    }

    fn extend_glued(
        &mut self,
        mut ways: Vec<Way>,
        part: &Part<'_>,
        is_glued: bool,
    ) -> Result<Vec<Way>, Diagnostic> {
        ways.iter_mut().for_each(|way| way.glue += u32::from(is_glued));
        let mut ways = self.extend(ways, part)?;
        ways.iter_mut().for_each(|way| way.glue = way.glue.saturating_sub(is_glued.into()));
        Ok(ways)
    }

    /// The ways that go on through at least one copy of an item with captures.
    fn with_stored_copies(
        &mut self,
        ways: Vec<Way>,
        repetition: &Repetition<'_>,
    ) -> Result<Vec<Way>, Diagnostic> {
        let Repetition { repeat, item, separator, .. } = repetition;
        let again = |writer: &mut Self, ways| {
            let separated = writer.extend_glued(ways, separator, repeat.is_tight)?;
            writer.extend_glued(separated, item, repeat.is_tight)
        };
        let mut latest = self.extend(ways, item)?;
        let mut finished = Vec::new();
        for done in 1..repeat.most.unwrap_or(repeat.least) {
            let (_, joined) = self.join(latest)?;
            if done >= repeat.least {
                finished.extend_from_slice(&joined);
            }
            latest = again(self, joined)?;
        }
        if repeat.most.is_some() {
            return Ok([finished, latest].concat());
        }
        let (helper, joined) = self.join(latest)?;
        let turns = again(self, joined.clone())?;
        self.define(helper, turns)?;
        Ok(joined)
    }

    /// A helper with these ways, and the one way that uses it.
    fn join(&mut self, ways: Vec<Way>) -> Result<(RuleId, Vec<Way>), Diagnostic> {
        let whole = self.alternative.expression.span;
        let rules = &mut self.plan.grammar.rules;
        if rules.len() >= RULE_LIMIT {
            return Err(Diagnostic::at(whole, "this is too large to write out for `Actions`")
                .help("move what it repeats into a rule of its own, or lower the bounds"));
        }
        // No symbol and no other rule has an empty span.
        let span = Span { end: whole.start, ..whole };
        let name = Name { text: format!("start of {}", rules[self.rule].name.text), span };
        let helper =
            rules.push(Rule { name, documentation: String::new(), alternatives: Vec::new() });
        self.plan.slots.extend(self.record.map(|record| (helper, Slot::Record(record))));
        self.define(helper, ways)?;
        let mut way = Way { record: self.record, ..Way::default() };
        way.push(Expression { kind: ExpressionKind::Rule(helper), span });
        Ok((helper, vec![way]))
    }

    /// Adds ways to a rule.
    fn define(&mut self, rule: RuleId, ways: Vec<Way>) -> Result<(), Diagnostic> {
        for mut way in ways {
            way.check_stores()?;
            let kind = ExpressionKind::Sequence(std::mem::take(&mut way.items));
            self.plan.grammar.rules[rule].alternatives.push(Alternative {
                prec: self.alternative.prec.clone().filter(|_| rule == self.rule),
                is_fallback: self.alternative.is_fallback && rule == self.rule,
                ..Alternative::bare(Expression { kind, span: self.alternative.expression.span })
            });
            self.plan.ways.entry(rule).or_default().push(way);
        }
        Ok(())
    }
}

/// The ways that go on through at least one copy of an item with no captures. It stays a
/// repetition, so that alternatives can share its hidden rule.
fn with_plain_copies(mut ways: Vec<Way>, repetition: &Repetition<'_>) -> Vec<Way> {
    let repeat = Repeat { least: repetition.repeat.least.max(1), ..repetition.repeat.clone() };
    let copies = repeat.at(repetition.expression.span);
    ways.iter_mut().for_each(|way| way.push(copies.clone()));
    ways
}
