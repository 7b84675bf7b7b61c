//! What stands between brackets.

use super::{Parsed, Parser};
use crate::diagnostic::{Diagnostic, Span};
use crate::notation::errors::beyond_limit;
use crate::notation::limits;
use crate::notation::syntax::{Expression, ExpressionKind};

impl Parser<'_> {
    pub(super) fn group(&mut self) -> Parsed<Expression> {
        let open = self.open("(")?;
        let mut group = self.branches(open)?;
        if self.peek().text == "&" && group.span.start != open.start {
            let mut members = vec![group];
            while self.eat("&") {
                members.push(self.member()?);
            }
            group = Expression { kind: ExpressionKind::AnyOrder(members, None), span: open };
        }
        self.refuse_in_group("within parentheses")?;
        self.close(")", open)?;
        if group.span.start == open.start {
            group.span = self.since(open);
        }
        Ok(group)
    }

    fn member(&mut self) -> Parsed<Expression> {
        if !self.at_item() {
            return Err(self.expected("an item after `&`"));
        }
        let member = self.sequence()?;
        match self.peek().text {
            "|" => Err(self.lone_ampersand()),
            _ => Ok(member),
        }
    }

    pub(super) fn lone_ampersand(&self) -> Diagnostic {
        Diagnostic::at(self.peek().span, "a group in any order needs parentheses of its own")
            .help("for example, `(a & b? & (c | d)*)`")
    }

    /// What follows `within`.
    pub(super) fn region(&mut self) -> Parsed<ExpressionKind> {
        let open = self.open("(")?;
        let count = self.argument()?;
        self.expect(",")?;
        let contents = self.choice(self.peek().span, "within parentheses")?;
        self.close(")", open)?;
        Ok(ExpressionKind::Within(count, Box::new(contents)))
    }

    pub(super) fn template_arguments(&mut self) -> Parsed<Vec<Expression>> {
        let open = self.open("<")?;
        let mut arguments = Vec::new();
        while arguments.is_empty() || self.eat(",") {
            if !self.at_item() {
                return Err(self.expected("an item"));
            }
            arguments.push(self.choice(self.peek().span, "between `<` and `>`")?);
        }
        self.close(">", open)?;
        Ok(arguments)
    }

    /// Branches that are not a rule's own alternatives, but stand in this `place`.
    pub(super) fn choice(&mut self, start: Span, place: &str) -> Parsed<Expression> {
        let choice = self.branches(start)?;
        self.refuse_in_group(place).map(|()| choice)
    }

    fn branches(&mut self, start: Span) -> Parsed<Expression> {
        let mut branches = vec![self.sequence()?];
        while self.eat("|") {
            branches.push(self.sequence()?);
        }
        Ok(match branches.len() {
            1 => branches.remove(0),
            _ => Expression { kind: ExpressionKind::Choice(branches), span: self.since(start) },
        })
    }

    fn refuse_in_group(&self, place: &str) -> Parsed<()> {
        let next = self.peek();
        let what = match next.text {
            "&" => return Err(self.lone_ampersand()),
            "->" => "a label".into(),
            word if self.reserved().is_some() => format!("`{word}`"),
            _ => return Ok(()),
        };
        Err(Diagnostic::at(next.span, format!("{what} cannot stand {place}"))
            .help("make the choice a rule of its own, with no parameters"))
    }

    fn open(&mut self, bracket: &str) -> Parsed<Span> {
        let span = self.peek().span;
        self.expect(bracket)?;
        self.nesting += 1;
        if self.nesting > limits::NESTING {
            return Err(beyond_limit(span, "parentheses nest too deeply", limits::NESTING));
        }
        Ok(span)
    }

    fn close(&mut self, bracket: &str, open: Span) -> Parsed<()> {
        self.nesting -= 1;
        self.expect(bracket).map_err(|error| error.label(open, "to close this"))
    }
}
