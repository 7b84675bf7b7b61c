//! Expressions with each capture moved down to the tokens and rules that give its values.

use crate::diagnostic::Diagnostic;
use crate::grammar::{
    Alternative, Expression, ExpressionKind, Grammar, Repeat, RuleId, SequenceItem,
};
use std::collections::BTreeSet;

pub(super) enum Part<'g> {
    /// A token or a rule, and where its value goes.
    Symbol(&'g Expression, Option<Store<'g>>),
    Sequence(Vec<Self>),
    /// What `~` joins to the item before.
    Glued(Box<Self>),
    Choice(Vec<Self>),
    Repeat(Box<Repetition<'g>>),
}

pub(super) struct Repetition<'g> {
    pub expression: &'g Expression,
    pub repeat: &'g Repeat,
    pub item: Part<'g>,
    pub separator: Part<'g>,
}

pub(super) struct Store<'g> {
    pub field: &'g str,
    /// The literals that begin with this symbol, if they are themselves the value.
    pub literal: Option<String>,
}

impl<'g> Part<'g> {
    /// Every symbol that is stored, in order.
    pub fn stores(&self) -> Vec<(&'g Expression, &Store<'g>)> {
        match self {
            Self::Symbol(symbol, store) => store.iter().map(|store| (*symbol, store)).collect(),
            Self::Sequence(parts) | Self::Choice(parts) => {
                parts.iter().flat_map(Self::stores).collect()
            }
            Self::Glued(part) => part.stores(),
            Self::Repeat(it) => [it.item.stores(), it.separator.stores()].concat(),
        }
    }

    /// The fewest and the most times that a field is stored.
    pub fn bounds(&self, field: &str) -> [u32; 2] {
        let add = |[a, b]: [u32; 2], [c, d]: [u32; 2]| [a.saturating_add(c), b.saturating_add(d)];
        match self {
            Self::Symbol(_, store) => {
                [store.as_ref().is_some_and(|it| it.field == field).into(); 2]
            }
            Self::Sequence(parts) => parts.iter().map(|part| part.bounds(field)).fold([0; 2], add),
            Self::Glued(part) => part.bounds(field),
            Self::Choice(parts) => either(parts.iter().map(|part| part.bounds(field))),
            Self::Repeat(it) => {
                let copies = [it.repeat.least, it.repeat.most.unwrap_or(u32::MAX)];
                let times = |part: &Self, fewer| {
                    let bounds = part.bounds(field);
                    [0, 1].map(|end| bounds[end].saturating_mul(copies[end].saturating_sub(fewer)))
                };
                add(times(&it.item, 0), times(&it.separator, 1))
            }
        }
    }
}

/// The bounds of a choice between these.
pub(super) fn either(bounds: impl Iterator<Item = [u32; 2]>) -> [u32; 2] {
    bounds.fold([u32::MAX, 0], |[least, most], [low, high]| [least.min(low), most.max(high)])
}

/// Makes parts.
pub(super) struct Splitter {
    /// The rules that have a method, or lead to one that has.
    pub with_methods: BTreeSet<RuleId>,
}

impl Splitter {
    pub fn new(grammar: &Grammar) -> Self {
        let mut with_methods = BTreeSet::new();
        loop {
            let known = with_methods.len();
            for (id, rule) in grammar.rules.iter_enumerated().rev() {
                if rule.alternatives.iter().any(Alternative::asks_for_value)
                    || rule.uses().any(|it| with_methods.contains(&it))
                {
                    with_methods.insert(id);
                }
            }
            if with_methods.len() == known {
                return Self { with_methods };
            }
        }
    }

    /// The part for an expression, whose own value goes to `field` if there is one.
    pub fn split<'g>(
        &self,
        expression: &'g Expression,
        field: Option<&'g str>,
    ) -> Result<Part<'g>, Diagnostic> {
        Ok(match &expression.kind {
            ExpressionKind::Token(_) | ExpressionKind::Rule(_) => Part::Symbol(
                expression,
                field.map(|field| Store { field, literal: literal(expression) }),
            ),
            ExpressionKind::Capture(name, item, _) => {
                if let Some(inner) =
                    item.descendants().find(|it| matches!(it.kind, ExpressionKind::Capture(..)))
                {
                    let message = "`Actions` cannot take a capture within a capture";
                    return Err(Diagnostic::at(inner.span, message)
                        .help("move the inner one into a rule of its own"));
                }
                self.split(item, Some(&name.text))?
            }
            ExpressionKind::Checksum(_, _, item) => self.split(item, field)?,
            ExpressionKind::Sequence(items) => {
                let parts = self.sequence(expression, field)?.into_iter().zip(items);
                let glue = |(part, item): (_, &SequenceItem)| match item.glued {
                    true => Part::Glued(Box::new(part)),
                    false => part,
                };
                Part::Sequence(parts.map(glue).collect())
            }
            ExpressionKind::Choice(branches) => Part::Choice(
                branches.iter().map(|it| self.split(it, field)).collect::<Result<_, _>>()?,
            ),
            ExpressionKind::Repeat(repeat) => {
                let item = self.split(&repeat.item, field)?;
                let separator = repeat.separator.as_ref().map(|it| self.split(it, None));
                let separator = separator.unwrap_or(Ok(Part::Sequence(Vec::new())))?;
                Part::Repeat(Box::new(Repetition { expression, repeat, item, separator }))
            }
        })
    }

    /// The value of a sequence is its words if it is all literals, or else that of its main item.
    fn sequence<'g>(
        &self,
        sequence: &'g Expression,
        field: Option<&'g str>,
    ) -> Result<Vec<Part<'g>>, Diagnostic> {
        let items: Vec<_> = sequence.children().collect();
        let words: Option<Vec<_>> = items.iter().map(|item| literal(item)).collect();
        let main = if field.is_some() && words.is_none() { self.main_item(sequence)? } else { 0 };
        let parts = items.into_iter().enumerate();
        let parts = parts.map(|(index, item)| self.split(item, field.filter(|_| index == main)));
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        if let (Some(words), Some(Part::Symbol(_, Some(store)))) = (words, parts.first_mut()) {
            store.literal = Some(words.join(" "));
        }
        Ok(parts)
    }

    /// The only item that leads to a method, or else the only one that is more than literals.
    fn main_item(&self, sequence: &Expression) -> Result<usize, Diagnostic> {
        let rank = |expression: &Expression| match expression.kind {
            ExpressionKind::Rule(rule) if self.with_methods.contains(&rule) => 2,
            ExpressionKind::Rule(_) | ExpressionKind::Token(_) if literal(expression).is_none() => {
                1
            }
            _ => 0,
        };
        let ranks: Vec<_> =
            sequence.children().map(|it| it.descendants().map(rank).max()).collect();
        let mut best = (0..ranks.len()).filter(|&index| Some(&ranks[index]) == ranks.iter().max());
        match (best.next(), best.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(Diagnostic::at(sequence.span, "several of these items could give the value")
                .help(
                    "capture those that matter, as in `name:item`, in an alternative with a label",
                )),
        }
    }
}

fn literal(expression: &Expression) -> Option<String> {
    let ExpressionKind::Token(token) = &expression.kind else { return None };
    Some(String::from_utf8_lossy(token.spelling()?).into())
}
