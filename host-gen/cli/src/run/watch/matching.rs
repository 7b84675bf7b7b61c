//! Finds the way through a rule that its children took.
//!
//! A parser cannot tell: groups that are written alike share one hidden rule, and LL(1) merges a
//! rule's alternatives. So the children are matched against the rule as it is written, along all
//! ways at once. Where several fit, the first counts.

use super::alternatives::{AlternativeId, Alternatives};
use gramlet_gen::diagnostic::Span;
use gramlet_gen::grammar::{
    Expression, ExpressionKind, Grammar, Lexeme, Limit, Name, Repeat, Rule, RuleId, Token,
};
use index_vec::IndexVec;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// Ways are remembered for up to this many children, and this many times for each rule.
const MOST_REMEMBERED_CHILDREN: usize = 64;
const MOST_REMEMBERED_WAYS: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Child {
    Token(u32),
    Rule(RuleId),
}

index_vec::define_index_type! {
    struct PartId = u32;
}

struct Part {
    shape: Shape,
    alternative: Option<AlternativeId>,
}

enum Shape {
    Child(Option<Child>),
    Sequence(Vec<PartId>),
    Choice(Vec<PartId>),
    Repeat { item: PartId, separator: Option<PartId>, least: u32, most: Option<u32> },
}

/// The alternatives on a way, the rule's own first.
type Way = Rc<[AlternativeId]>;

pub struct Matcher {
    /// For each token, the one that stands for all uses of its lexeme.
    alike: Vec<u32>,
    parts: IndexVec<PartId, Part>,
    rules: IndexVec<RuleId, Option<PartId>>,
    known: IndexVec<RuleId, HashMap<Box<[Child]>, Way>>,
}

/// A way that is being tried.
#[derive(Clone)]
struct Thread {
    /// The parts to come, the next last, each with the turns that it has had.
    ahead: Vec<(PartId, u32)>,
    taken: Vec<AlternativeId>,
}

impl Matcher {
    /// Lists the alternatives of the reachable rules on the way.
    pub fn new<'g>(
        grammar: &'g Grammar,
        tokens: &[Token],
        alternatives: &mut Alternatives<'g>,
    ) -> Self {
        let lexemes = tokens.iter().map(|token| &token.lexeme);
        let tokens: HashMap<_, _> = lexemes.clone().zip(0..).collect();
        let alike = lexemes.map(|lexeme| tokens[lexeme]).collect();
        let mut parts = IndexVec::new();
        let mut rules: IndexVec<_, _> = grammar.rules.iter().map(|_| None).collect();
        for id in grammar.reachable() {
            let (rule, tokens, parts) = (&grammar.rules[id], &tokens, &mut parts);
            let mut reader = Reader { rule, tokens, parts, alternatives, count: 0 };
            let written = rule.alternatives.iter();
            let branches =
                written.map(|it| reader.alternative(&it.expression, it.span, it.label.as_ref()));
            let shape = Shape::Choice(branches.collect());
            rules[id] = Some(parts.push(Part { shape, alternative: None }));
        }
        Self { alike, parts, known: rules.iter().map(|_| HashMap::new()).collect(), rules }
    }

    pub fn way(&mut self, rule: RuleId, children: &[Child]) -> Way {
        let is_short = children.len() <= MOST_REMEMBERED_CHILDREN;
        if is_short && let Some(way) = self.known[rule].get(children) {
            return way.clone();
        }
        let ahead = self.rules[rule].into_iter().map(|part| (part, 0)).collect();
        let nexts = children.iter().map(|&child| match child {
            Child::Token(token) => Child::Token(self.alike[token as usize]),
            rule => rule,
        });
        let nexts = nexts.map(Some).chain([None]);
        let start = vec![Thread { ahead, taken: Vec::new() }];
        let threads = nexts.fold(start, |threads, next| self.advance(threads, next));
        let way: Way = threads.into_iter().next().map(|it| it.taken).unwrap_or_default().into();
        if is_short && self.known[rule].len() < MOST_REMEMBERED_WAYS {
            self.known[rule].insert(children.into(), way.clone());
        }
        way
    }

    /// The threads that take the next child, or with none, those that can end.
    fn advance(&self, mut pending: Vec<Thread>, next: Option<Child>) -> Vec<Thread> {
        let (mut seen, mut advanced) = (HashSet::new(), Vec::new());
        pending.reverse();
        while let Some(mut thread) = pending.pop() {
            if !seen.insert(thread.ahead.clone()) {
                continue;
            }
            let Some((id, turns)) = thread.ahead.pop() else {
                advanced.extend(next.is_none().then_some(thread));
                continue;
            };
            let Part { shape, alternative } = &self.parts[id];
            thread.taken.extend(alternative.filter(|it| !thread.taken.contains(it)));
            match *shape {
                Shape::Child(child) => {
                    advanced.extend(next.filter(|_| child == next).map(|_| thread))
                }
                Shape::Sequence(ref items) => {
                    thread.ahead.extend(items.iter().rev().map(|&item| (item, 0)));
                    pending.push(thread);
                }
                Shape::Choice(ref branches) => {
                    pending.extend(branches.iter().rev().map(|&branch| {
                        let mut thread = thread.clone();
                        thread.ahead.push((branch, 0));
                        thread
                    }))
                }
                Shape::Repeat { item, separator, least, most } => {
                    pending.extend((turns >= least).then(|| thread.clone()));
                    if most.is_none_or(|most| turns < most) {
                        // Turns are counted only as far as they matter, so that threads meet.
                        let after = (turns + 1).min(most.unwrap_or(least.max(1)));
                        thread.ahead.extend([(id, after), (item, 0)]);
                        thread.ahead.extend(separator.filter(|_| turns > 0).map(|it| (it, 0)));
                        pending.push(thread);
                    }
                }
            }
        }
        advanced
    }
}

/// Turns the expressions of one rule into parts.
struct Reader<'a, 'g> {
    rule: &'g Rule,
    tokens: &'a HashMap<&'a Lexeme, u32>,
    parts: &'a mut IndexVec<PartId, Part>,
    alternatives: &'a mut Alternatives<'g>,
    /// The alternatives so far.
    count: usize,
}

impl<'g> Reader<'_, 'g> {
    fn alternative(
        &mut self,
        expression: &Expression,
        span: Span,
        label: Option<&'g Name>,
    ) -> PartId {
        self.count += 1;
        let id = self.alternatives.add(self.rule, self.count, span, label);
        let shape = Shape::Sequence(vec![self.part(expression)]);
        self.parts.push(Part { shape, alternative: Some(id) })
    }

    fn part_or_alternative(&mut self, expression: &Expression, counts: bool) -> PartId {
        if counts {
            self.alternative(expression, expression.span, None)
        } else {
            self.part(expression)
        }
    }

    fn part(&mut self, expression: &Expression) -> PartId {
        let shape = match &expression.kind {
            ExpressionKind::Token(token) => {
                Shape::Child(self.tokens.get(&token.lexeme).copied().map(Child::Token))
            }
            ExpressionKind::Rule(rule) => Shape::Child(Some(Child::Rule(*rule))),
            ExpressionKind::Choice(branches) => {
                let counts = !is_header(expression);
                Shape::Choice(
                    branches.iter().map(|it| self.part_or_alternative(it, counts)).collect(),
                )
            }
            ExpressionKind::Repeat(repeat) => Shape::Repeat {
                item: self.part_or_alternative(&repeat.item, has_optional_item(expression, repeat)),
                separator: repeat.separator.as_ref().map(|it| self.part(it)),
                least: repeat.least,
                most: repeat.most,
            },
            _ => Shape::Sequence(expression.children().map(|it| self.part(it)).collect()),
        };
        self.parts.push(Part { shape, alternative: None })
    }
}

/// Whether a choice is that among the spellings of one `header`, which all have its place.
fn is_header(choice: &Expression) -> bool {
    let is_part =
        |it: &Expression| matches!(&it.kind, ExpressionKind::Token(it) if it.header.is_some());
    let place = choice.children().next().map(|first| first.span);
    choice.children().all(|it| Some(it.span) == place && it.descendants().any(is_part))
}

/// Whether the author wrote an item that can be left out, and has no branches that count for it.
fn has_optional_item(whole: &Expression, repeat: &Repeat) -> bool {
    let mut item = &repeat.item;
    while let ExpressionKind::Capture(_, inner, _) = &item.kind {
        item = inner;
    }
    let has_branches = matches!(item.kind, ExpressionKind::Choice(_)) && !is_header(item);
    // The options that headers and counts are written out with have the place of the whole.
    let is_optional = repeat.least == 0 && repeat.item.span != whole.span;
    (is_optional || matches!(repeat.limit, Limit::Guarded(_))) && !has_branches
}
