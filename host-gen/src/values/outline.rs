//! What can be told of a grammar's values before any has a type: which rules are reachable, and
//! which items carry a value.

use super::faults;
use crate::cycles;
use crate::diagnostic::Diagnostic;
use crate::grammar::{
    Alternative, Expression, ExpressionKind, Grammar, Lexeme, Reading, Rule, RuleId, Token,
};
use std::collections::{BTreeMap, BTreeSet};

/// The most parts of a word. Rules that double each other spell more than can be written down.
const MOST_SPELLED: usize = 1024;

/// How strong an item's claim is to be the value that its alternative passes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    None,
    /// A choice of literals, which yields to a reader: `u8 ("," | ";")` gives the number.
    Word,
    Value,
}

pub(super) struct Outline<'g> {
    grammar: &'g Grammar,
    /// Every reachable rule.
    claims: BTreeMap<RuleId, Claim>,
    /// The captures that a later count or bit field works from.
    counts: BTreeSet<(RuleId, &'g str)>,
    recursive: BTreeSet<RuleId>,
    has_streams: bool,
}

impl<'g> Outline<'g> {
    pub fn of(grammar: &'g Grammar) -> Self {
        let uses = grammar.rules.iter().map(|rule| rule.uses().map(RuleId::index).collect());
        let uses: Vec<Vec<usize>> = uses.collect();
        let components = cycles::components(&uses);
        let shares = |rule: RuleId, other: usize| components[rule.index()] == components[other];
        let recurses = |&rule: &RuleId| uses[rule.index()].iter().any(|&used| shares(rule, used));
        let recursive: BTreeSet<_> = grammar.reachable().into_iter().filter(recurses).collect();
        let valued = recursive.iter().filter(|&&rule| asks_for_value(&grammar.rules[rule]));
        let valued: BTreeSet<_> = valued.map(|rule| components[rule.index()]).collect();

        let mut outline = Self {
            grammar,
            claims: BTreeMap::new(),
            counts: grammar.tokens().filter_map(|token| token.lexeme.source()).collect(),
            recursive,
            has_streams: grammar.tokens().any(is_stream),
        };
        // Recursion has a value only if it asks for one, with a label or a capture.
        for &rule in &outline.recursive {
            let claim =
                if valued.contains(&components[rule.index()]) { Claim::Value } else { Claim::None };
            outline.claims.insert(rule, claim);
        }
        grammar.reachable().into_iter().for_each(|rule| outline.visit(rule));
        outline
    }

    /// Whether the rule uses itself, at any remove.
    pub fn recurses(&self, rule: RuleId) -> bool {
        self.recursive.contains(&rule)
    }

    pub fn reachable(&self) -> impl Iterator<Item = RuleId> {
        self.claims.keys().copied()
    }

    pub fn is_count(&self, rule: RuleId, name: &str) -> bool {
        self.counts.contains(&(rule, name))
    }

    pub fn rule_claim(&self, rule: RuleId) -> Claim {
        self.claims[&rule]
    }

    fn visit(&mut self, id: RuleId) {
        if self.claims.contains_key(&id) {
            return;
        }
        let rule = &self.grammar.rules[id];
        rule.uses().for_each(|used| self.visit(used));
        let branches: Vec<_> = kept(rule).map(|alternative| &alternative.expression).collect();
        let claim = match branches[..] {
            _ if asks_for_value(rule) => Claim::Value,
            [only] if self.is_optional_word(only) => Claim::Word,
            _ => self.choice_claim(&branches),
        };
        self.claims.insert(id, claim);
    }

    pub fn claim(&self, expression: &'g Expression) -> Claim {
        match &expression.kind {
            // A checksum's test and bytes with no bound are only passed over.
            ExpressionKind::Token(token) => match (&token.reading, &token.equals) {
                (None | Some(Reading::Bytes(None)), _) | (_, Some(_)) => Claim::None,
                _ => Claim::Value,
            },
            ExpressionKind::Rule(rule) => self.rule_claim(*rule),
            ExpressionKind::Sequence(_) => {
                self.strongest(&children(expression)).map_or(Claim::None, |(_, claim)| claim)
            }
            ExpressionKind::Choice(_) => self.choice_claim(&children(expression)),
            ExpressionKind::Repeat(repeat) => self.claim(&repeat.item),
            ExpressionKind::Capture(_, inner, _) | ExpressionKind::Checksum(_, _, inner) => {
                self.claim(inner)
            }
        }
    }

    fn choice_claim(&self, branches: &[&'g Expression]) -> Claim {
        if self.words(branches).is_some_and(|words| words.len() > 1) {
            return Claim::Word;
        }
        let claims: Vec<Claim> = branches.iter().map(|branch| self.claim(branch)).collect();
        if claims.contains(&Claim::Value) {
            Claim::Value
        } else {
            claims.into_iter().min().unwrap_or(Claim::None)
        }
    }

    /// The item whose claim no other equals.
    fn strongest(&self, items: &[&'g Expression]) -> Option<(&'g Expression, Claim)> {
        let claims: Vec<_> = items.iter().map(|&item| (item, self.claim(item))).collect();
        let best = claims.iter().map(|&(_, claim)| claim).max()?;
        let mut rivals = claims.into_iter().filter(|&(_, claim)| claim == best);
        rivals.next().filter(|_| rivals.next().is_none())
    }

    /// The items that each give one value to a capture of this expression.
    pub fn carriers(&self, expression: &'g Expression) -> Result<Vec<&'g Expression>, Diagnostic> {
        if let Some(items) = expression.guarded() {
            return self.carriers(items);
        }
        if let ExpressionKind::Repeat(repeat) = &expression.kind {
            // A group in any order is one value, as a sequence is.
            let is_whole = has_captures(expression) || self.claim(expression) == Claim::None;
            if is_whole && repeat.members().is_some() {
                return Ok(vec![expression]);
            }
            return self.carriers(&repeat.item);
        }
        if has_captures(expression) || self.claim(expression) == Claim::None {
            return Ok(vec![expression]);
        }
        let children = children(expression);
        match (&expression.kind, self.strongest(&children)) {
            (ExpressionKind::Choice(_), _) => self.choice_carriers(&children),
            (_, Some((child, _))) => self.carriers(child),
            (_, None) => Ok(vec![expression]),
        }
    }

    pub fn choice_carriers(
        &self,
        branches: &[&'g Expression],
    ) -> Result<Vec<&'g Expression>, Diagnostic> {
        if let Some(words) = self.words(branches) {
            return Ok(words);
        }
        let mut carriers = Vec::new();
        // One branch of mere literals can be told apart, as `None`.
        let mut absent = None;
        for &branch in branches {
            if branches.len() == 1 || self.claim(branch) != Claim::None {
                carriers.extend(self.carriers(branch)?);
            } else if self.spelling(branch).is_none() || absent.replace(branch).is_some() {
                return Err(faults::branch_without_value(branch.span));
            }
        }
        Ok(carriers)
    }

    /// The branches of a choice and of the choices in it, if each has a spelling.
    fn words(&self, branches: &[&'g Expression]) -> Option<Vec<&'g Expression>> {
        let words = branches.iter().map(|&branch| match branch.kind {
            ExpressionKind::Choice(_) => self.words(&children(branch)),
            _ => self.spelling(branch).map(|_| vec![branch]),
        });
        Some(words.collect::<Option<Vec<_>>>()?.concat())
    }

    fn is_optional_word(&self, expression: &'g Expression) -> bool {
        matches!(&expression.kind, ExpressionKind::Repeat(repeat)
            if (repeat.least, repeat.most) == (0, Some(1)) && self.spelling(&repeat.item).is_some())
    }

    /// Whether a counted stream is a part of it, or of a rule that it leads to.
    pub fn holds_stream(&self, expression: &'g Expression) -> bool {
        if !self.has_streams {
            return false;
        }
        let rules = self.grammar.reachable_from(expression.uses()).into_iter();
        let bodies = rules.flat_map(|rule| branches(&self.grammar.rules[rule]));
        [expression].into_iter().chain(bodies).flat_map(Expression::tokens).any(is_stream)
    }

    /// The literals that it consists of, if that is all that it is.
    pub fn spelling(&self, expression: &'g Expression) -> Option<Vec<&'g [u8]>> {
        let (mut pending, mut literals) = (vec![expression], Vec::new());
        for _ in 0..=MOST_SPELLED {
            let Some(part) = pending.pop() else { return Some(literals) };
            match &part.kind {
                ExpressionKind::Token(token) => literals.push(token.spelling()?),
                ExpressionKind::Rule(rule) => match &self.grammar.rules[*rule].alternatives[..] {
                    [only] if only.label.is_none() && !only.sequel.is_dropped => {
                        pending.push(&only.expression);
                    }
                    _ => return None,
                },
                ExpressionKind::Sequence(items) => {
                    pending.extend(items.iter().rev().map(|item| &item.expression));
                }
                _ => return None,
            }
        }
        None
    }
}

pub(super) fn branches(rule: &Rule) -> Vec<&Expression> {
    rule.alternatives.iter().map(|alternative| &alternative.expression).collect()
}

/// The alternatives that have a say in the rule's value, as they do not drop the message.
pub(super) fn kept(rule: &Rule) -> impl Iterator<Item = &Alternative> {
    rule.alternatives.iter().filter(|alternative| !alternative.sequel.is_dropped)
}

/// Whether the rule has a label or a capture.
pub(super) fn asks_for_value(rule: &Rule) -> bool {
    kept(rule).any(Alternative::asks_for_value)
}

pub(super) fn has_captures(expression: &Expression) -> bool {
    expression.captures().next().is_some()
}

fn children(expression: &Expression) -> Vec<&Expression> {
    expression.children().collect()
}

fn is_stream(token: &Token) -> bool {
    matches!(token.lexeme, Lexeme::Block(_))
}
