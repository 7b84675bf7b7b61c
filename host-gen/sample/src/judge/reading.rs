//! The tree that a parser has made of a draft, which need not be the one that was meant.

use crate::draft::Draft;
use crate::goal::Goal;
use crate::plan::Plan;
use gramlet::tokens::Event;
use gramlet_gen::grammar::{Lexeme, RuleId, Token};
use std::ops::Range;

#[derive(Default)]
pub struct Reading<'t> {
    /// The tokens, less those that only work on counts and bits.
    tokens: Vec<&'t Lexeme>,
    /// The tokens of each use of a rule, inner ones first.
    rules: Vec<(RuleId, Range<usize>)>,
    /// The first token of each symbol that has no parent yet.
    starts: Vec<usize>,
    /// Whether the parser keeps every tree of these tokens.
    is_forest: bool,
}

impl<'t> Reading<'t> {
    pub fn of_forest(tokens: impl Iterator<Item = &'t Lexeme>) -> Self {
        Self { tokens: tokens.collect(), is_forest: true, ..Self::default() }
    }

    pub fn shift(&mut self, lexeme: &'t Lexeme) {
        self.starts.push(self.tokens.len());
        self.tokens.extend(Some(lexeme).filter(is_compared));
    }

    /// Makes one symbol of the latest. A hidden rule has no name.
    pub fn reduce(&mut self, rule: Option<RuleId>, symbols: usize) {
        let first = self.starts.len().saturating_sub(symbols);
        let start = self.starts.drain(first..).next().unwrap_or(self.tokens.len());
        self.starts.push(start);
        self.rules.extend(rule.map(|rule| (rule, start..self.tokens.len())));
    }

    /// Takes a node from tables that number these tokens from 1, and these rules from 0.
    pub fn add(&mut self, event: Event, tokens: &'t [Token], rules: &[RuleId]) {
        match event {
            Event::Token(token) => self.shift(&tokens[usize::from(token.0) - 1].lexeme),
            Event::Rule { rule, children } => {
                self.reduce(Some(rules[usize::from(rule.0)]), children as usize)
            }
        }
    }

    /// The claims of a draft that hold: each token is the one that was meant, and so is the whole
    /// tree of the rule that the claim lies in.
    pub fn confirm(&self, plan: &Plan<'_>, draft: &Draft) -> Vec<Goal> {
        let (mut tokens, mut tokens_before) = (Vec::new(), vec![0]);
        for piece in &draft.pieces {
            tokens.extend(plan.token(piece.node).map(|it| &it.lexeme).filter(is_compared));
            tokens_before.push(tokens.len());
        }
        // A terminator may follow.
        if !self.tokens.starts_with(&tokens) {
            return Vec::new();
        }
        let rules = draft
            .rules
            .iter()
            .map(|(rule, pieces)| (*rule, tokens_before[pieces.start]..tokens_before[pieces.end]));
        let rules = Vec::from_iter(rules);
        let is_read = |tree: &Range<usize>| {
            self.is_forest || self.rules.windows(tree.len()).any(|it| *it == rules[tree.clone()])
        };
        draft
            .claims
            .iter()
            .filter(|it| it.tree.as_ref().is_some_and(is_read))
            .map(|it| it.goal)
            .collect()
    }
}

fn is_compared(lexeme: &&Lexeme) -> bool {
    !matches!(lexeme, Lexeme::Guard(..) | Lexeme::Bits(..))
}
