//! An expression as a railroad diagram shows it, with the notation that the grammar has written out
//! put back together.

use super::model::Anchor;
use gramlet_gen::diagnostic::Sources;
use gramlet_gen::grammar::{
    Count, Expression, ExpressionKind, Grammar, Guard, Lexeme, Repeat, Token,
};
use gramlet_gen::productions::times_text;
use std::fmt;

#[derive(Clone)]
pub enum Track {
    /// One box, and where its definition is.
    Stop(Kind, String, Option<Anchor>),
    /// Words on the line, which take no input.
    Remark(String),
    Sequence(Vec<Track>),
    Choice(Vec<Track>),
    Repeat(Box<Track>, Times, Option<Box<Track>>),
    /// Members in any order, and any separator.
    AnyOrder(Vec<Track>, Option<Box<Track>>),
    /// A capture with its name, and any default.
    Capture(String, Box<Track>, Option<String>),
    /// A checksum or a region, with its heading.
    Frame(String, Box<Track>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Literal,
    /// A pattern or a named token.
    Token,
    Reader,
    Rule,
}

#[derive(Clone)]
pub enum Times {
    Between(u32, Option<u32>),
    /// As often as a count says, up to a bound.
    Counted(String, u32),
}

/// Whether it is the empty rule that stands for C code within an alternative of a yacc file.
pub fn is_action(rule: &str) -> bool {
    rule.starts_with("$@")
}

/// Makes tracks.
#[derive(Clone, Copy)]
pub struct Tracer<'a> {
    pub grammar: &'a Grammar,
    pub sources: &'a Sources,
}

impl Tracer<'_> {
    pub fn track(self, expression: &Expression) -> Track {
        if let Some(track) = self.header(expression).or_else(|| self.counted(expression)) {
            return track;
        }
        let inner = |item| Box::new(self.track(item));
        match &expression.kind {
            ExpressionKind::Token(token) => self.token(token),
            ExpressionKind::Rule(id) => match self.grammar.rules[*id].name.text.clone() {
                name if is_action(&name) => Track::Remark(name),
                name => Track::Stop(Kind::Rule, name.clone(), Some(Anchor::Rule(name))),
            },
            ExpressionKind::Sequence(items) => {
                let tracks = items.iter().flat_map(|item| {
                    self.glue(item.glued).into_iter().chain([self.track(&item.expression)])
                });
                Track::Sequence(tracks.collect())
            }
            ExpressionKind::Choice(branches) => {
                Track::Choice(branches.iter().map(|it| self.track(it)).collect())
            }
            ExpressionKind::Repeat(repeat) => self.repeat(repeat),
            ExpressionKind::Capture(name, item, _) if name.is_whole_value() => self.track(item),
            ExpressionKind::Capture(name, item, default) => {
                let default = default.as_ref().map(|it| self.sources.slice(it.span).to_owned());
                Track::Capture(name.text.clone(), inner(item), default)
            }
            ExpressionKind::Checksum(name, checksum, item) => {
                Track::Frame(format!("{}:{checksum}", name.text), inner(item))
            }
        }
    }

    fn token(self, token: &Token) -> Track {
        let written = || {
            let lines = self.sources.slice(token.span).lines().map(str::trim);
            Vec::from_iter(lines).join(" ")
        };
        let mut names = self.grammar.named_tokens.iter();
        match &token.lexeme {
            _ if token.reading.is_some() => Track::Stop(Kind::Reader, written(), None),
            Lexeme::Stream(_) => Track::Stop(Kind::Reader, written(), None),
            Lexeme::Ahead(_) => Track::Remark(written()),
            Lexeme::EndOfLine => Track::Stop(Kind::Token, "EOL".into(), None),
            _ if let Some((name, _)) = names.find(|it| it.0.text == token.description) => {
                Track::Stop(Kind::Token, name.text.clone(), Some(Anchor::Token(name.text.clone())))
            }
            _ if token.spelling().is_some() => {
                Track::Stop(Kind::Literal, token.description.clone(), None)
            }
            _ => Track::Stop(Kind::Token, token.description.clone(), None),
        }
    }

    /// `~` says something only in a grammar that skips.
    fn glue(self, is_glued: bool) -> Option<Track> {
        (is_glued && !self.grammar.skips.is_empty()).then(|| Track::Remark("~".into()))
    }

    fn repeat(self, repeat: &Repeat) -> Track {
        let separator = repeat.separator.as_ref().map(|it| Box::new(self.track(it)));
        let track = match repeat.members() {
            Some(members) => {
                let members = members.map(|(member, it)| match (it.is_required, it.most) {
                    (true, Some(1)) => self.track(member),
                    (least, most) => Track::Repeat(
                        self.track(member).into(),
                        Times::Between(least.into(), most),
                        None,
                    ),
                });
                Track::AnyOrder(members.collect(), separator)
            }
            None => {
                let times = Times::Between(repeat.least, repeat.most);
                Track::Repeat(self.track(&repeat.item).into(), times, separator)
            }
        };
        match self.glue(repeat.is_tight && repeat.most != Some(1)) {
            Some(_) => Track::Frame("tight".into(), track.into()),
            None => track,
        }
    }

    /// A `header`, as the manual of an instrument writes it. All its words have one place.
    fn header(self, expression: &Expression) -> Option<Track> {
        use ExpressionKind::{Capture, Checksum, Repeat};
        if matches!(expression.kind, Repeat(_) | Capture(..) | Checksum(..)) {
            return None;
        }
        let mut place = None;
        for part in expression.descendants() {
            match &part.kind {
                ExpressionKind::Rule(_) => return None,
                ExpressionKind::Sequence(items) if items.is_empty() => return None,
                ExpressionKind::Token(token) if token.header.is_none() => return None,
                ExpressionKind::Token(token) if token.reading.is_none() => {
                    (*place.get_or_insert(token.span) == token.span).then_some(())?;
                }
                _ => {}
            }
        }
        Some(Track::Stop(Kind::Literal, self.sources.slice(place?).to_owned(), None))
    }

    /// `a{n, max = 8}` or `within(n, a)`, less its guards.
    fn counted(self, expression: &Expression) -> Option<Track> {
        let ExpressionKind::Sequence(items) = &expression.kind else { return None };
        let [first, body, _] = &items[..] else { return None };
        let ExpressionKind::Token(Token { lexeme: Lexeme::Guard(_, guard), .. }) =
            &first.expression.kind
        else {
            return None;
        };
        match guard {
            Guard::Open(count) => {
                let heading = format!("within {} bytes", count_text(count));
                Some(Track::Frame(heading, self.track(&body.expression).into()))
            }
            Guard::Load(count, most) => {
                let items = body.expression.children().next()?.guarded()?;
                let ExpressionKind::Repeat(repeat) = &items.kind else { return None };
                let separator = repeat.separator.as_ref().and_then(Expression::guarded);
                let separator = separator.map(|it| self.track(it).into());
                let times = Times::Counted(count_text(count), *most);
                Some(Track::Repeat(self.track(&repeat.item).into(), times, separator))
            }
            Guard::More | Guard::Done | Guard::Close => None,
        }
    }
}

fn count_text(count: &Count) -> String {
    match count {
        Count::Constant(count) => count.to_string(),
        Count::Rest => "..".into(),
        Count::Capture(_, name, scale) => {
            let factor = (scale.factor != 1).then(|| format!(" * {}", scale.factor));
            let sign = if scale.addend < 0 { '-' } else { '+' };
            let addend = (scale.addend != 0).then(|| format!(" {sign} {}", scale.addend.abs()));
            format!("{name}{}{}", factor.unwrap_or_default(), addend.unwrap_or_default())
        }
    }
}

/// The notation, in which a sequence or a choice that is not the whole has parentheses.
impl fmt::Display for Track {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |track: &Self| match track {
            Self::Sequence(_) | Self::Choice(_) => format!("({track})"),
            _ => track.to_string(),
        };
        let separated = |it: &Option<Box<Self>>| {
            it.as_ref().map(|it| format!(" % {}", item(it))).unwrap_or_default()
        };
        let join = |tracks: &[Self], text: &dyn Fn(&Self) -> String, between| {
            Vec::from_iter(tracks.iter().map(text)).join(between)
        };
        formatter.write_str(&match self {
            Self::Stop(_, text, _) | Self::Remark(text) => text.clone(),
            Self::Sequence(items) if items.is_empty() => "ε".into(),
            Self::Sequence(items) => join(items, &item, " "),
            Self::Choice(branches) => join(branches, &Self::to_string, " | "),
            Self::Repeat(inner, times, separator) => {
                let inner = match **inner {
                    Self::Capture(..) | Self::Repeat(..) => format!("({inner})"),
                    _ => item(inner),
                };
                let times = match times {
                    Times::Between(least, most) => times_text(*least, *most),
                    Times::Counted(count, most) => format!("{{{count}, max = {most}}}"),
                };
                format!("{inner}{times}{}", separated(separator))
            }
            Self::AnyOrder(members, separator) => {
                format!("({}){}", join(members, &item, " & "), separated(separator))
            }
            Self::Capture(name, inner, None) => format!("{name}:{}", item(inner)),
            Self::Capture(name, inner, Some(it)) => format!("{name}:{} = {it}", item(inner)),
            Self::Frame(heading, inner) => format!("{heading}({inner})"),
        })
    }
}
