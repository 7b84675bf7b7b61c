//! Productions that only match: for parsers that take tokens, and for trees.

use super::builder::{Builder, Source};
use super::names::written_text;
use super::way::Way;
use super::{NonterminalId, Occurrence, Productions, Role, Symbol, Target, Unfolded, precedence};
use crate::diagnostic::Diagnostic;
use crate::grammar::{AlternativeId, Expression, ExpressionKind, Grammar, Repeat, RuleId};
use std::collections::BTreeMap;
use std::iter::repeat_n;

/// Expands a grammar, which may recurse, with no regard to its values.
///
/// Each reachable rule is a [`Role::Rule`] of its own name, and so is each root. All else is
/// [`Role::Hidden`]: captures and checksums leave no trace, and bounded repetitions are written out.
pub fn plain(grammar: &Grammar) -> Result<Productions, Diagnostic> {
    plain_with(grammar, &Unfolded::default())
}

/// Like [`plain`], less the hidden rules that are `unfolded`.
pub fn plain_with(grammar: &Grammar, unfolded: &Unfolded) -> Result<Productions, Diagnostic> {
    let mut builder = Builder::new(unfolded, grammar);
    let declare = |owner: RuleId| {
        let source = Source::of_rule(grammar, owner);
        (owner, builder.nonterminal(source, Role::Rule { size: 0 }, Vec::new()))
    };
    let rules: BTreeMap<_, _> = grammar.reachable().into_iter().map(declare).collect();
    for (&owner, &left) in &rules {
        let mut expansion = Expansion { grammar, builder: &mut builder, rules: &rules, owner };
        let written = grammar.rules[owner].alternatives.iter();
        let alternatives = written.map(|alternative| expansion.whole(&alternative.expression));
        let alternatives: Vec<_> = alternatives.collect::<Result<_, _>>()?;
        for (position, ways) in alternatives.into_iter().enumerate() {
            builder.define(left, Some(AlternativeId { rule: owner, position }), ways);
        }
    }
    for &owner in &grammar.entries {
        let symbol = Symbol::Nonterminal(rules[&owner]);
        let way = Way::of(Occurrence::new(symbol, Target::Discard, grammar.entry_span));
        builder.root(grammar, owner, way, 0);
    }
    precedence::assign(grammar, &mut builder.productions);
    Ok(builder.productions)
}

/// The expansion of one rule.
struct Expansion<'a, 'u> {
    grammar: &'a Grammar,
    builder: &'a mut Builder<'u>,
    rules: &'a BTreeMap<RuleId, NonterminalId>,
    owner: RuleId,
}

impl Expansion<'_, '_> {
    /// The ways through an expression that is all of a production.
    fn whole(&mut self, expression: &Expression) -> Result<Vec<Way>, Diagnostic> {
        let span = expression.span;
        match &expression.kind {
            ExpressionKind::Token(token) => Ok(vec![Way::of(self.builder.discarded(token))]),
            ExpressionKind::Rule(rule) => {
                let symbol = Symbol::Nonterminal(self.rules[rule]);
                Ok(vec![Way::of(Occurrence::new(symbol, Target::Discard, span))])
            }
            ExpressionKind::Sequence(items) => {
                let pieces = items.iter().map(|item| self.item(&item.expression));
                let pieces: Vec<_> = pieces.collect::<Result<_, _>>()?;
                let pieces = items.iter().zip(&pieces).map(|(item, ways)| (item.glued, &ways[..]));
                self.builder.budget.join(pieces, span)
            }
            ExpressionKind::Choice(branches) => {
                let branches = branches.iter().map(|branch| self.whole(branch));
                Ok(branches.collect::<Result<Vec<_>, _>>()?.concat())
            }
            ExpressionKind::Repeat(repeat) => {
                let mut ways = Vec::from_iter((repeat.least == 0).then(|| Way::empty(span)));
                ways.extend(self.copies(expression, repeat)?);
                Ok(ways)
            }
            ExpressionKind::Capture(_, item, _) | ExpressionKind::Checksum(_, _, item) => {
                self.whole(item)
            }
        }
    }

    /// The ways through an expression that stands among others.
    fn item(&mut self, expression: &Expression) -> Result<Vec<Way>, Diagnostic> {
        let ways = self.whole(expression)?;
        if ways.len() == 1 {
            return Ok(ways);
        }
        let source = self.source(expression);
        Ok(self.builder.hide(source, Role::Hidden, ways))
    }

    /// The ways through at least one copy.
    fn copies(&mut self, expression: &Expression, repeat: &Repeat) -> Result<Vec<Way>, Diagnostic> {
        if repeat.most == Some(1) {
            return self.whole(&repeat.item);
        }
        let span = expression.span;
        let item = self.item(&repeat.item)?;
        let separator = repeat.separator.as_ref().map(|it| self.item(it)).transpose()?;
        let pieces = separator.iter().chain([&item]).map(|ways| (repeat.is_tight, &ways[..]));
        let body = self.builder.budget.join(pieces, repeat.item.span)?;
        let mandatory = repeat.least.max(1);
        let pieces = [&item].into_iter().chain(repeat_n(&body, mandatory as usize - 1));
        let start =
            self.builder.budget.join(pieces.map(|ways| (repeat.is_tight, &ways[..])), span)?;
        let source = self.source(expression);
        if let Some(most) = repeat.most {
            return self.builder.chain(&source, start, &body, mandatory..most, repeat.is_tight);
        }
        Ok(Vec::from_iter(self.builder.hide_loop(source, &start, &body, None, repeat.is_tight)?))
    }

    fn source(&self, expression: &Expression) -> Source {
        let name = written_text(expression, self.grammar);
        Source { owner: self.owner, name, span: expression.span }
    }
}
