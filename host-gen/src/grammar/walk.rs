//! Ways through an expression.

use super::{Expression, ExpressionKind, Guard, Lexeme, Name, RuleId, Token};

impl Expression {
    /// The expressions directly within this one, in the order in which they are written.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        let children = match &self.kind {
            ExpressionKind::Token(_) | ExpressionKind::Rule(_) => Vec::new(),
            ExpressionKind::Sequence(items) => items.iter().map(|item| &item.expression).collect(),
            ExpressionKind::Choice(branches) => branches.iter().collect(),
            ExpressionKind::Repeat(repeat) => {
                std::iter::once(&repeat.item).chain(&repeat.separator).collect()
            }
            ExpressionKind::Capture(_, item, _) | ExpressionKind::Checksum(_, _, item) => {
                vec![&**item]
            }
        };
        children.into_iter()
    }

    /// The same, to change them.
    pub fn children_mut(&mut self) -> impl Iterator<Item = &mut Self> {
        let children = match &mut self.kind {
            ExpressionKind::Token(_) | ExpressionKind::Rule(_) => Vec::new(),
            ExpressionKind::Sequence(items) => {
                items.iter_mut().map(|it| &mut it.expression).collect()
            }
            ExpressionKind::Choice(branches) => branches.iter_mut().collect(),
            ExpressionKind::Repeat(repeat) => {
                std::iter::once(&mut repeat.item).chain(&mut repeat.separator).collect()
            }
            ExpressionKind::Capture(_, item, _) | ExpressionKind::Checksum(_, _, item) => {
                vec![&mut **item]
            }
        };
        children.into_iter()
    }

    /// What the guards of a counted repetition stand around, if it is one of their sequences.
    pub fn guarded(&self) -> Option<&Self> {
        let mut children = self.children();
        match (&self.kind, &children.next()?.kind) {
            (ExpressionKind::Sequence(_), ExpressionKind::Token(first))
                if matches!(first.lexeme, Lexeme::Guard(_, Guard::Load(..) | Guard::More)) =>
            {
                children.next()
            }
            _ => None,
        }
    }

    /// This expression and all within it, in the order in which they begin. Other rules are not
    /// entered.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let expression = pending.pop()?;
            pending.extend(expression.children().rev());
            Some(expression)
        })
    }

    /// The rules that it names.
    pub fn uses(&self) -> impl Iterator<Item = RuleId> {
        self.descendants().filter_map(|expression| match expression.kind {
            ExpressionKind::Rule(rule) => Some(rule),
            _ => None,
        })
    }

    /// The tokens that it holds.
    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.descendants().filter_map(|expression| match &expression.kind {
            ExpressionKind::Token(token) => Some(token),
            _ => None,
        })
    }

    /// The names of the captures that it holds.
    pub fn captures(&self) -> impl Iterator<Item = &Name> {
        self.descendants().filter_map(|expression| match &expression.kind {
            ExpressionKind::Capture(name, ..) => Some(name),
            _ => None,
        })
    }
}
