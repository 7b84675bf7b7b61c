//! From planned rules to plain productions.

use super::builder::{Builder, Holds, Source};
use super::names::short_text;
use super::place::Place;
use super::way::{Way, set_on_each};
use super::{
    Append, NonterminalId, Occurrence, Productions, Role, Symbol, Target, Unfolded, precedence,
};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{AlternativeId, Grammar, RuleId};
use crate::values::{FieldId, Part, PartKind, Presence, Usage, Values};
use std::collections::HashMap;

/// Expands a grammar's EBNF into hidden rules, less those that are `unfolded`.
pub fn expand(
    grammar: &Grammar,
    values: &Values,
    unfolded: &Unfolded,
) -> Result<Productions, Diagnostic> {
    let builder = Builder::new(unfolded, grammar);
    let mut expansion = Expansion { grammar, values, builder, rules: HashMap::new() };
    for (&rule, entry) in grammar.entries.iter().zip(&values.entries) {
        // An entry is one use of its rule, so there is one way through it.
        let way = expansion.ways(entry, Place::whole_rule(rule))?.remove(0);
        expansion.builder.root(grammar, rule, way, values.message_size());
    }
    precedence::assign(grammar, &mut expansion.builder.productions);
    Ok(expansion.builder.productions)
}

pub(super) struct Expansion<'v> {
    grammar: &'v Grammar,
    values: &'v Values,
    pub builder: Builder<'v>,
    /// The rules that have been begun.
    rules: HashMap<RuleId, Option<NonterminalId>>,
}

impl<'v> Expansion<'v> {
    fn rule(&mut self, rule: RuleId) -> Result<NonterminalId, Diagnostic> {
        if self.rules.contains_key(&rule) {
            return Ok(self.declare(rule));
        }
        self.rules.insert(rule, None);
        let parts = self.values.rules[&rule].alternatives.iter();
        let alternatives = parts.map(|part| self.ways(part, Place::whole_rule(rule)));
        let alternatives: Vec<_> = alternatives.collect::<Result<_, _>>()?;
        let id = self.declare(rule);
        for (position, ways) in alternatives.into_iter().enumerate() {
            self.builder.define(id, Some(AlternativeId { rule, position }), ways);
        }
        Ok(id)
    }

    /// The rule's nonterminal. One that recurses needs this before it has productions.
    fn declare(&mut self, rule: RuleId) -> NonterminalId {
        let source = Source::of_rule(self.grammar, rule);
        let role = Role::Rule { size: self.values.rules[&rule].value.size() };
        let known = self.rules.entry(rule).or_default();
        *known.get_or_insert_with(|| self.builder.nonterminal(source, role, Vec::new()))
    }

    /// Every way through a part. There is at least one.
    pub fn ways(&mut self, part: &Part, mut place: Place<'v>) -> Result<Vec<Way>, Diagnostic> {
        let absent: Vec<_> = place.owed.extract_if(.., |field| !part.captures(*field)).collect();
        let mut ways = match &part.kind {
            PartKind::Token(token, usage) => {
                let symbol = Symbol::Terminal(self.builder.terminal(token));
                let mut occurrence = self.occurrence(symbol, usage, part.span, &place);
                let checksum = |name| self.builder.register(Holds::Checksum, place.owner, name);
                occurrence.equals = token.equals.as_deref().map(checksum);
                occurrence.token = Some((**token).clone());
                vec![Way::of(occurrence)]
            }
            PartKind::Rule(rule, usage) => {
                let symbol = Symbol::Nonterminal(self.rule(*rule)?);
                vec![Way::of(self.occurrence(symbol, usage, part.span, &place))]
            }
            PartKind::Sequence(items) => {
                let pieces = items.iter().map(|(_, item)| self.next_item(item, &mut place));
                let pieces: Vec<_> = pieces.collect::<Result<_, _>>()?;
                let pieces =
                    items.iter().zip(&pieces).map(|((glued, _), ways)| (*glued, &ways[..]));
                self.builder.budget.join(pieces, part.span)?
            }
            PartKind::Choice(branches) => {
                let mut ways = Vec::new();
                for branch in branches {
                    ways.extend(self.ways(branch, place.whole())?);
                }
                self.choice(part, &place, ways)
            }
            PartKind::Repeat(repetition) => self.repeat(part, repetition, &place)?,
            PartKind::AnyOrder(group) => self.any_order(part, group, &place)?,
            PartKind::Checksum(name, checksum, inner) => {
                let ways = self.ways(inner, place.whole())?;
                let register = self.builder.register(Holds::Checksum, place.owner, name);
                let source = self.source(part, &place);
                self.builder.hide(source, Role::Checksum(*checksum, register), ways)
            }
            PartKind::Tag(tag, inner) => {
                let contents = Place { offset: place.offset + tag.len(), ..place.clone() };
                let mut ways = self.ways(inner, contents)?;
                set_on_each(&mut ways, place.offset, tag);
                ways
            }
            PartKind::Record(record, inner) => {
                let record = &self.values.records[*record];
                let owed = record.fields.indices().collect();
                self.ways(inner, Place { record: Some(record), owed, ..place })?
            }
            PartKind::Store(field, site) => self.store(part, *field, *site, &place)?,
        };
        place.mark_absent(&absent, &mut ways);
        Ok(ways)
    }

    /// The ways through the next item of a sequence.
    fn next_item(&mut self, item: &Part, place: &mut Place<'v>) -> Result<Vec<Way>, Diagnostic> {
        let mut ways = self.ways(item, place.next_item(item))?;
        if place.has_stream(item) {
            let unread = place.absence(&place.owed);
            let symbols = ways.iter_mut().flat_map(|way| &mut way.symbols);
            symbols.for_each(|symbol| symbol.unread.extend(&unread));
        }
        Ok(ways)
    }

    /// What stands for a choice between these ways.
    pub fn choice(&mut self, part: &Part, place: &Place, ways: Vec<Way>) -> Vec<Way> {
        if place.is_whole {
            return ways;
        }
        let source = self.source(part, place);
        self.builder.hide(source, Role::Hidden, ways)
    }

    pub fn source(&self, part: &Part, place: &Place) -> Source {
        let name = short_text(part, place.record, self.grammar, self.values);
        Source { owner: place.owner, name, span: part.span }
    }

    fn occurrence(
        &mut self,
        symbol: Symbol,
        usage: &Usage,
        span: Span,
        place: &Place,
    ) -> Occurrence {
        let target = if usage.kept { Target::At(place.offset) } else { Target::Discard };
        let count = usage
            .count
            .as_ref()
            .map(|(name, width)| (self.builder.register(Holds::Count, place.owner, name), *width));
        Occurrence { count, ..Occurrence::new(symbol, target, span) }
    }

    fn store(
        &mut self,
        part: &Part,
        id: FieldId,
        site: usize,
        place: &Place<'v>,
    ) -> Result<Vec<Way>, Diagnostic> {
        let field = place.field(id);
        let (site, offset) = (&field.sites[site], place.offset + field.offset);
        let at = |offset| Place { offset, record: None, owed: Vec::new(), ..*place };
        match field.presence {
            Presence::Always => self.ways(site, at(offset)),
            Presence::Optional => {
                let mut ways = self.ways(site, at(offset + 1))?;
                set_on_each(&mut ways, offset, &[1]);
                Ok(ways)
            }
            Presence::Listed { capacity, stride } => {
                let mut ways = self.ways(site, Place::whole_rule(place.owner))?;
                let source = self.source(part, place);
                // Only one symbol's value can be appended, so a group needs a record of its own.
                if !matches!(site.kind, PartKind::Token(..) | PartKind::Rule(..)) {
                    let group =
                        self.builder.shared(source.clone(), Role::Rule { size: stride }, ways);
                    let symbol = Symbol::Nonterminal(group);
                    ways = vec![Way::of(Occurrence::new(symbol, Target::Discard, part.span))];
                }
                let first = place.owed.contains(&id);
                let append = Append { list: offset, capacity, stride, first };
                ways[0].symbols[0].target = Target::Append(append);
                Ok(self.builder.hide(source, Role::Hidden, ways))
            }
        }
    }
}
