//! Resolves the items of an alternative.

use super::Resolver;
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{
    CounterId, Expression, ExpressionKind, Name, Repeat, RuleId, SequenceItem, Token,
};
use crate::notation::repeats::{self, Guards};
use crate::notation::syntax::{self, Times};
use crate::notation::templates::Scope;
use crate::notation::{header, reader};

type Resolved = Result<Expression, Diagnostic>;
type Separator = Option<Box<syntax::Expression>>;

impl Resolver<'_> {
    /// Each form has a method of its own, which keeps the frames of this recursion small.
    pub(super) fn expression(
        &mut self,
        expression: &syntax::Expression,
        scope: Scope<'_>,
    ) -> Resolved {
        use syntax::ExpressionKind as Written;
        let span = expression.span;
        let scope = scope.enter(span, &mut self.written_out)?;
        match &expression.kind {
            Written::Sequence(items) => self.sequence(items, span, scope),
            Written::Choice(branches) => self
                .each(branches, scope)
                .map(|it| Expression { kind: ExpressionKind::Choice(it), span }),
            Written::Repeat(item, times, separator) => {
                self.repeat(item, times, separator, span, scope)
            }
            Written::AnyOrder(members, separator) => {
                self.any_order(members, separator, span, scope)
            }
            Written::Tight(item) => self.expression(item, scope.tight()),
            Written::Within(count, item) => self.region(count, item, span, scope),
            Written::Header(arguments) => header::read(arguments, span, &mut self.tokens),
            Written::Capture(name, item, default) => self.around(item, span, scope, |it| {
                ExpressionKind::Capture(name.clone(), it, default.clone())
            }),
            Written::Checksum(name, checksum, item) => self.around(item, span, scope, |it| {
                ExpressionKind::Checksum(name.clone(), *checksum, it)
            }),
            Written::Token(spelling) => self.token(span, |it| it.tokens.token(spelling)),
            Written::Reader(name, arguments) => self.token(span, |it| {
                reader::read(name, arguments, span, scope.rule, &mut it.tokens, &it.units)
            }),
            Written::Rule(name, arguments) => self.named(name, arguments, span, scope),
        }
    }

    fn token(
        &mut self,
        span: Span,
        read: impl FnOnce(&mut Self) -> Result<Token, Diagnostic>,
    ) -> Resolved {
        Ok(Expression { kind: ExpressionKind::Token(read(self)?), span })
    }

    fn around(
        &mut self,
        item: &syntax::Expression,
        span: Span,
        scope: Scope<'_>,
        wrap: impl FnOnce(Box<Expression>) -> ExpressionKind,
    ) -> Resolved {
        Ok(Expression { kind: wrap(Box::new(self.expression(item, scope)?)), span })
    }

    fn each(
        &mut self,
        items: &[syntax::Expression],
        scope: Scope<'_>,
    ) -> Result<Vec<Expression>, Diagnostic> {
        items.iter().map(|item| self.expression(item, scope)).collect()
    }

    fn sequence(
        &mut self,
        written: &[(bool, syntax::Expression)],
        span: Span,
        scope: Scope<'_>,
    ) -> Resolved {
        let mut items = Vec::new();
        for (glued, item) in written {
            let glued = !items.is_empty() && (*glued || scope.is_tight);
            let scope = if items.is_empty() { scope } else { scope.glued(glued) };
            items.push(SequenceItem { glued, expression: self.expression(item, scope)? });
        }
        Ok(Expression { kind: ExpressionKind::Sequence(items), span })
    }

    fn repeat(
        &mut self,
        item: &syntax::Expression,
        times: &Times,
        separator: &Separator,
        span: Span,
        scope: Scope<'_>,
    ) -> Resolved {
        let item = self.expression(item, scope)?;
        Ok(match *times {
            Times::Between(least, most) => {
                self.separated(Repeat::plain(item, least, most), separator, scope)?.at(span)
            }
            Times::Counted(ref count, most) => {
                let repeat = self.separated(Repeat::plain(item, 1, None), separator, scope)?;
                let is_glued = scope.is_glued || scope.is_tight;
                self.guards(span).array(reader::count(count, scope.rule)?, most, repeat, is_glued)
            }
        })
    }

    fn any_order(
        &mut self,
        members: &[syntax::Expression],
        separator: &Separator,
        span: Span,
        scope: Scope<'_>,
    ) -> Resolved {
        let repeat = repeats::any_order(self.each(members, scope)?, span)?;
        Ok(self.separated(repeat, separator, scope)?.at(span))
    }

    fn region(
        &mut self,
        count: &syntax::Argument,
        item: &syntax::Expression,
        span: Span,
        scope: Scope<'_>,
    ) -> Resolved {
        let contents = self.expression(item, scope.tight())?;
        Ok(self.guards(span).region(reader::count(count, scope.rule)?, contents))
    }

    fn separated(
        &mut self,
        repeat: Repeat,
        separator: &Separator,
        scope: Scope<'_>,
    ) -> Result<Repeat, Diagnostic> {
        let separator = separator.as_deref().map(|it| self.expression(it, scope)).transpose()?;
        Ok(Repeat { separator, is_tight: scope.is_tight, ..repeat })
    }

    fn guards(&mut self, span: Span) -> Guards {
        self.counters += 1;
        Guards { counter: CounterId::new(self.counters - 1), span }
    }

    /// The rule that a name means here. Within `tight`, that is a copy which is tight throughout.
    fn used_rule(&mut self, name: &Name, scope: Scope<'_>) -> Result<RuleId, Diagnostic> {
        let rule =
            self.look_up(name).map_err(|error| error.suggest(&name.text, scope.parameters()))?;
        if !scope.is_tight || !self.has_skips {
            return Ok(rule);
        }
        let copy = (self.bodies[rule].0, true);
        Ok(*self.tight_copies.entry(rule).or_insert_with(|| self.bodies.push(copy)))
    }

    /// What a name stands for: a parameter's argument, a template written out, or a rule.
    fn named(
        &mut self,
        name: &Name,
        arguments: &[syntax::Expression],
        span: Span,
        scope: Scope<'_>,
    ) -> Resolved {
        let named = match (scope.argument(name), self.templates.get(name.text.as_str())) {
            (Some((argument, outer)), _) => self.expression(argument, outer)?,
            (None, Some(&template)) => {
                let within = scope.apply(template, arguments, span)?;
                return self.expression(&template.body, scope.inside(&within));
            }
            (None, None) => {
                Expression { kind: ExpressionKind::Rule(self.used_rule(name, scope)?), span }
            }
        };
        if !arguments.is_empty() {
            return Err(Diagnostic::at(span, format!("`{}` has no parameters", name.text)));
        }
        Ok(named)
    }
}
