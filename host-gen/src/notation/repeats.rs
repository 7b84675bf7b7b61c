//! Groups in any order, counted repetitions and regions, each written out as a plainer expression.

use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{
    Count, CounterId, Expression, ExpressionKind, Guard, Lexeme, Limit, Quota, Repeat, Token,
};

/// A repetition of the choice among the members, each less the repetition that is its quota.
pub fn any_order(members: Vec<Expression>, span: Span) -> Result<Repeat, Diagnostic> {
    let members = members.into_iter().map(member);
    let (members, quotas): (_, Vec<_>) = members.collect::<Result<_, _>>()?;
    let least = quotas.iter().any(|quota| quota.is_required).into();
    let choice = Expression { kind: ExpressionKind::Choice(members), span };
    Ok(Repeat { limit: Limit::Quotas(quotas), ..Repeat::plain(choice, least, None) })
}

fn member(Expression { kind, span }: Expression) -> Result<(Expression, Quota), Diagnostic> {
    match kind {
        ExpressionKind::Capture(name, item, default) => {
            let (item, quota) = member(*item)?;
            Ok((
                Expression { kind: ExpressionKind::Capture(name, item.into(), default), span },
                quota,
            ))
        }
        ExpressionKind::Repeat(repeat)
            if repeat.separator.is_none() && repeat.limit == Limit::None =>
        {
            if repeat.least > 1 {
                return Err(Diagnostic::at(
                    span,
                    "a member of a group cannot be needed more than once",
                )
                .help("for copies that stand together, make them a rule"));
            }
            Ok((repeat.item, Quota { is_required: repeat.least == 1, most: repeat.most }))
        }
        kind => Ok((Expression { kind, span }, Quota { is_required: true, most: Some(1) })),
    }
}

/// The guards of one counter, which stand at `span`.
pub struct Guards {
    pub counter: CounterId,
    pub span: Span,
}

impl Guards {
    fn guard(&self, guard: Guard) -> Expression {
        let description = match guard {
            Guard::Load(_, most) => format!("a count of at most {most}"),
            Guard::More | Guard::Done => "as many items as were counted".to_owned(),
            Guard::Open(_) => "a length that fits".to_owned(),
            Guard::Close => "the end of the region".to_owned(),
        };
        let token = Token::plain(Lexeme::Guard(self.counter, guard), description, self.span);
        Expression { kind: ExpressionKind::Token(token), span: self.span }
    }

    /// `Load (More item+ % (More separator))? Done`. No guard marks the gap that it stands in, so
    /// that before the first item is joined if the whole `is_glued`.
    pub fn array(&self, count: Count, most: u32, mut repeat: Repeat, is_glued: bool) -> Expression {
        let (span, is_tight) = (self.span, repeat.is_tight);
        let further = [self.guard(Guard::More)].into_iter().chain(repeat.separator.take());
        repeat.separator = Some(Expression::sequence(further, is_tight, span));
        repeat.limit = Limit::Guarded(most);
        let some = Expression::sequence([self.guard(Guard::More), repeat.at(span)], is_glued, span);
        let items = Repeat::plain(some, 0, Some(1)).at(span);
        let (load, done) = (self.guard(Guard::Load(count, most)), self.guard(Guard::Done));
        Expression::sequence([load, items, done], is_tight, span)
    }

    pub fn region(&self, count: Count, contents: Expression) -> Expression {
        let (open, close) = (self.guard(Guard::Open(count)), self.guard(Guard::Close));
        Expression::sequence([open, contents, close], true, self.span)
    }
}
