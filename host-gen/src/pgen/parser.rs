//! From the pieces of a pgen file to rules.

use super::lexer::{Kind, Piece};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{
    Alternative, Expression, ExpressionKind, Lexeme, Name, Repeat, Rule, RuleId, Token,
};
use index_vec::IndexVec;
use std::collections::BTreeMap;

/// At least one rule.
pub(super) fn parse(pieces: &[Piece<'_>]) -> Result<IndexVec<RuleId, Rule>, Diagnostic> {
    let lines: IndexVec<RuleId, _> =
        pieces.split_inclusive(|it| it.kind == Kind::RuleEnd).collect();
    let mut rules = BTreeMap::new();
    for (id, line) in lines.iter_enumerated() {
        if let Kind::Name(name) = line[0].kind
            && let Some(first) = rules.insert(name, id)
        {
            return Err(Diagnostic::at(
                line[0].span,
                format!("the rule `{name}` is defined twice"),
            )
            .label(lines[first][0].span, "it is first defined here"));
        }
    }
    lines.iter().map(|&rest| Parser { rest, rules: &rules }.rule()).collect()
}

/// Parses one rule.
struct Parser<'p, 't> {
    /// Never empty: its last piece ends the rule, and is not taken.
    rest: &'p [Piece<'t>],
    rules: &'p BTreeMap<&'t str, RuleId>,
}

impl Parser<'_, '_> {
    fn rule(&mut self) -> Result<Rule, Diagnostic> {
        let Piece { kind: Kind::Name(name), span } = self.rest[0] else {
            return Err(self.expected("the name of a rule"));
        };
        self.rest = &self.rest[1..];
        self.take(':').ok_or_else(|| self.expected("`:`"))?;
        let alternatives = self.branches()?.into_iter().map(Alternative::bare);
        if self.rest[0].kind != Kind::RuleEnd {
            return Err(self.expected("the end of the rule"));
        }
        let name = Name { text: name.into(), span };
        Ok(Rule { name, documentation: String::new(), alternatives: alternatives.collect() })
    }

    fn branches(&mut self) -> Result<Vec<Expression>, Diagnostic> {
        let mut branches = vec![self.sequence()?];
        while self.take('|').is_some() {
            branches.push(self.sequence()?);
        }
        Ok(branches)
    }

    fn sequence(&mut self) -> Result<Expression, Diagnostic> {
        let mut items = vec![self.item()?];
        while matches!(self.rest[0].kind, Kind::Name(_) | Kind::Literal(_) | Kind::Mark('(' | '['))
        {
            items.push(self.item()?);
        }
        let span = extent(&items);
        Ok(Expression::sequence(items, false, span))
    }

    fn item(&mut self) -> Result<Expression, Diagnostic> {
        let start = self.rest[0].span;
        if self.take('[').is_some() {
            let (item, end) = self.group(']')?;
            return Ok(Repeat::plain(item, 0, Some(1)).at(start.to(end)));
        }
        let item = if self.take('(').is_some() { self.group(')')?.0 } else { self.symbol()? };
        Ok(if let Some(end) = self.take('*') {
            Repeat::plain(item, 0, None).at(start.to(end))
        } else if let Some(end) = self.take('+') {
            Repeat::plain(item, 1, None).at(start.to(end))
        } else {
            item
        })
    }

    /// What stands before a closing bracket, and the bracket's place.
    fn group(&mut self, closer: char) -> Result<(Expression, Span), Diagnostic> {
        let branches = self.branches()?;
        let span = extent(&branches);
        let choice = Expression::choice(branches, span);
        Ok((choice, self.take(closer).ok_or_else(|| self.expected(&format!("`{closer}`")))?))
    }

    fn symbol(&mut self) -> Result<Expression, Diagnostic> {
        let Piece { kind, span } = self.rest[0];
        let token =
            |lexeme, description| ExpressionKind::Token(Token::plain(lexeme, description, span));
        let kind = match kind {
            Kind::Literal(text) => token(Lexeme::Literal(text.into()), format!("{text:?}")),
            Kind::Name(name) => match self.rules.get(name) {
                Some(&rule) => ExpressionKind::Rule(rule),
                None if name.contains(char::is_lowercase) => {
                    return Err(Diagnostic::at(span, format!("there is no rule `{name}`"))
                        .help("define it, or write a token's name in capitals")
                        .suggest(name, self.rules.keys().copied()));
                }
                None => token(Lexeme::External(name.into()), name.into()),
            },
            Kind::Mark(_) | Kind::RuleEnd => {
                return Err(self.expected("a name, a literal, `(` or `[`"));
            }
        };
        self.rest = &self.rest[1..];
        Ok(Expression { kind, span })
    }

    fn take(&mut self, mark: char) -> Option<Span> {
        let (first, rest) =
            self.rest.split_first().filter(|(it, _)| it.kind == Kind::Mark(mark))?;
        self.rest = rest;
        Some(first.span)
    }

    fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::at(self.rest[0].span, format!("expected {what}"))
    }
}

/// From the first part to the last.
fn extent(parts: &[Expression]) -> Span {
    parts[0].span.to(parts[parts.len() - 1].span)
}
