//! Puts marks into a grammar, which tell a tree's readers what its automata would forget.
//!
//! An automaton merges the alternatives of its rule. A mark is an empty rule of its own, so those
//! that differ in a mark stay apart, and only from there on.

use crate::actions::{Plan, Reduction};
use crate::diagnostic::Span;
use crate::grammar::{
    Alternative, AlternativeId, Expression, ExpressionKind, Grammar, Lexeme, Name, Rule, RuleId,
    SequenceItem, Token,
};
use crate::source::Input;
use index_vec::IndexVec;

index_vec::define_index_type! {
    /// A mark, by its number in the tables.
    pub struct MarkId = u32;
}

/// What is to be done where a tree has a mark.
#[derive(Clone, Debug)]
pub enum Mark {
    /// Nothing: it only bears a `prec`.
    Idle,
    /// Replace some values.
    Reduce(Reduction),
    /// Hold the text of the token before it to this use's limits.
    Read {
        /// That use.
        token: Box<Token>,
        /// Whether its value goes on the stack.
        is_kept: bool,
    },
}

impl PartialEq for Mark {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Idle, Self::Idle) => true,
            (Self::Reduce(one), Self::Reduce(other)) => one == other,
            (
                Self::Read { token, is_kept },
                Self::Read { token: other, is_kept: other_is_kept },
            ) => {
                (&token.lexeme, &token.reading, is_kept)
                    == (&other.lexeme, &other.reading, other_is_kept)
            }
            _ => false,
        }
    }
}

/// Each mark, with any `prec` that it bears.
pub(super) type Marks = IndexVec<MarkId, (Mark, Option<Lexeme>)>;

/// Adds the marks' rules after all others. `grammar` must be that of the plan, if there is one.
pub(super) fn add(grammar: &mut Grammar, plan: Option<&Plan>, input: Input) -> Marks {
    let first = grammar.rules.next_idx();
    let mut marker = Marker { plan, input, first, marks: Marks::new() };
    for rule in grammar.reachable() {
        for (position, alternative) in grammar.rules[rule].alternatives.iter_mut().enumerate() {
            let id = AlternativeId { rule, position };
            marker.within(id, &mut alternative.expression);
            let reduction = plan.and_then(|plan| plan.reduction_after_drops(id));
            if reduction.is_some() || alternative.prec.is_some() {
                let mark = (reduction.map_or(Mark::Idle, Mark::Reduce), alternative.prec.clone());
                marker.append(&mut alternative.expression, mark);
            }
        }
    }
    let span = grammar.entry_span;
    let empty = Rule {
        name: Name { text: "mark".into(), span },
        documentation: String::new(),
        alternatives: vec![Alternative::bare(sequence([], span))],
    };
    grammar.rules.resize(first.index() + marker.marks.len(), empty);
    marker.marks
}

struct Marker<'p> {
    plan: Option<&'p Plan>,
    input: Input,
    /// The rule of the first mark.
    first: RuleId,
    marks: Marks,
}

impl Marker<'_> {
    /// Marks each reader of text, and each symbol whose value nothing wants.
    fn within(&mut self, alternative: AlternativeId, expression: &mut Expression) {
        let drop = self.plan.and_then(|plan| plan.drop_of(alternative, expression));
        let mark = match &expression.kind {
            ExpressionKind::Token(token) if self.input == Input::Bytes => {
                let has_value = self.plan.is_some_and(|it| it.tokens.contains_key(&token.lexeme));
                let is_kept = has_value && drop.is_none();
                (is_kept || token.reading.is_some())
                    .then(|| Mark::Read { token: token.clone().into(), is_kept })
            }
            _ => drop.map(Mark::Reduce),
        };
        expression.children_mut().for_each(|child| self.within(alternative, child));
        if let Some(mark) = mark {
            self.append(expression, (mark, None));
        }
    }

    fn append(&mut self, expression: &mut Expression, mark: (Mark, Option<Lexeme>)) {
        let id = self.marks.position(|it| *it == mark).unwrap_or_else(|| self.marks.push(mark));
        let span = expression.span;
        let rule = Expression { kind: ExpressionKind::Rule(self.first + id.index()), span };
        let before = std::mem::replace(expression, sequence([], span));
        *expression = sequence([before, rule], span);
    }
}

fn sequence<const N: usize>(items: [Expression; N], span: Span) -> Expression {
    let items = items.map(|expression| SequenceItem { glued: false, expression });
    Expression { kind: ExpressionKind::Sequence(items.into()), span }
}
