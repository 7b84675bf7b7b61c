//! What an item gives to its capture, as far as it decides whether that can be a count.

use crate::grammar::{
    Expression, ExpressionKind, Grammar, Numeral, Reading, Rule, RuleId, Scalar, Token,
};
use index_vec::{IndexVec, index_vec};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    None,
    /// An unsigned integer of this many bytes, which is at most four.
    Count(u8),
    Other,
}

/// The value of each rule that is in use.
pub struct Values(IndexVec<RuleId, Value>);

impl Values {
    /// `order` has each rule after those that it uses. A use that recurses is never a count.
    pub fn new(grammar: &Grammar, order: &[RuleId]) -> Self {
        let mut values = Self(index_vec![Value::Other; grammar.rules.len()]);
        for &rule in order {
            values.0[rule] = values.of_rule(&grammar.rules[rule]);
        }
        values
    }

    pub fn of(&self, expression: &Expression) -> Value {
        let children = expression.children().map(|child| self.of(child));
        match &expression.kind {
            ExpressionKind::Token(token) => of_token(token),
            ExpressionKind::Rule(rule) => self.0[*rule],
            ExpressionKind::Capture(..) => Value::Other,
            ExpressionKind::Choice(_) => either(children),
            ExpressionKind::Repeat(repeat) => match self.of(&repeat.item) {
                Value::Count(_) => Value::Other,
                value => value,
            },
            ExpressionKind::Sequence(_) | ExpressionKind::Checksum(..) => {
                let valued = children.filter(|&value| value != Value::None);
                valued.reduce(|_, _| Value::Other).unwrap_or(Value::None)
            }
        }
    }

    fn of_rule(&self, rule: &Rule) -> Value {
        if rule.alternatives.iter().any(|alternative| alternative.label.is_some()) {
            return Value::Other;
        }
        let kept = rule.alternatives.iter().filter(|alternative| !alternative.sequel.is_dropped);
        either(kept.map(|alternative| self.of(&alternative.expression)))
    }
}

fn of_token(token: &Token) -> Value {
    let is_scaled = matches!(token.lexeme.numeral(), Some(Numeral::Fixed { .. }));
    match token.reading {
        None => Value::None,
        Some(Reading::Integer(scalar @ (Scalar::U8 | Scalar::U16 | Scalar::U32), _))
            if !is_scaled =>
        {
            Value::Count(scalar.width())
        }
        Some(_) => Value::Other,
    }
}

fn either(branches: impl Iterator<Item = Value>) -> Value {
    let merge = |first, second| match (first, second) {
        (Value::Count(one), Value::Count(other)) => Value::Count(one.max(other)),
        _ if first == second => first,
        _ => Value::Other,
    };
    branches.reduce(merge).unwrap_or(Value::None)
}
