//! From a file's pieces to its declarations and rules, before any name is looked up.

use super::lexer::{Piece, PieceKind};
use crate::diagnostic::{Diagnostic, Span, nearest};
use crate::grammar::{Associativity, ExpectedCount};

type Parsed<T> = Result<T, Diagnostic>;

/// Directives that shape the parser, and are unlike all of those that are passed over. A slip in one
/// would silently change the language.
const SHAPING: [&str; 9] = [
    "%token",
    "%left",
    "%right",
    "%nonassoc",
    "%precedence",
    "%start",
    "%expect",
    "%prec",
    "%empty",
];

/// What a file says about its parser.
#[derive(Default)]
pub struct Document<'a> {
    /// Each declared token, with its alias.
    pub tokens: Vec<(Piece<'a>, Option<Piece<'a>>)>,
    /// The token that has the number 0.
    pub end_of_input: Option<&'a str>,
    pub levels: Vec<(Associativity, Vec<Piece<'a>>)>,
    pub start: Option<Piece<'a>>,
    pub shift_reduce: Option<ExpectedCount>,
    pub reduce_reduce: Option<ExpectedCount>,
    /// `%no-default-prec`
    pub needs_prec: bool,
    /// At least one, in the order in which they are written.
    pub alternatives: Vec<Alternative<'a>>,
}

pub struct Alternative<'a> {
    pub rule: Piece<'a>,
    /// Its symbols and its mid-rule actions.
    pub items: Vec<Piece<'a>>,
    pub prec: Option<Piece<'a>>,
    pub span: Span,
}

pub fn parse<'a>(pieces: &[Piece<'a>]) -> Parsed<Document<'a>> {
    let mut parser = Parser { pieces, document: Document::default() };
    while !parser.eat("%%") {
        match parser.peek().kind {
            PieceKind::Directive => parser.declaration()?,
            PieceKind::Prologue => drop(parser.advance()),
            _ if parser.eat(";") => {}
            _ => return Err(parser.expected("a declaration or `%%`")),
        }
    }
    while parser.peek().kind != PieceKind::End || parser.document.alternatives.is_empty() {
        match parser.peek().kind {
            PieceKind::Directive => parser.declaration()?,
            _ if parser.eat(";") => {}
            _ => parser.rule()?,
        }
    }
    Ok(parser.document)
}

struct Parser<'p, 'a> {
    /// Those that are left. The end is never taken.
    pieces: &'p [Piece<'a>],
    document: Document<'a>,
}

impl<'a> Parser<'_, 'a> {
    fn peek(&self) -> Piece<'a> {
        self.pieces[0]
    }

    fn advance(&mut self) -> Piece<'a> {
        let piece = self.peek();
        self.pieces = &self.pieces[usize::from(piece.kind != PieceKind::End)..];
        piece
    }

    fn eat(&mut self, text: &str) -> bool {
        (self.peek().text == text).then(|| self.advance()).is_some()
    }

    fn take(&mut self, kind: PieceKind) -> Option<Piece<'a>> {
        (self.peek().kind == kind).then(|| self.advance())
    }

    fn expected(&self, what: &str) -> Diagnostic {
        Diagnostic::at(self.peek().span, format!("expected {what}"))
    }

    /// Whether `name:` or `name[reference]:` comes next. A rule needs no semicolon before it.
    fn at_rule(&self) -> bool {
        let mut rest = self.pieces[1..].iter().filter(|piece| piece.kind != PieceKind::Reference);
        self.peek().kind == PieceKind::Name && rest.next().is_some_and(|piece| piece.text == ":")
    }

    fn symbol(&mut self) -> Option<Piece<'a>> {
        let is_symbol = match self.peek().kind {
            PieceKind::Name => !self.at_rule(),
            kind => matches!(kind, PieceKind::Character(_) | PieceKind::String),
        };
        is_symbol.then(|| self.advance())
    }

    fn declaration(&mut self) -> Parsed<()> {
        let directive = self.advance();
        match directive.text.replace('_', "-").as_str() {
            "%token" | "%term" => self.tokens(),
            "%left" => self.level(Associativity::Left),
            "%right" => self.level(Associativity::Right),
            "%nonassoc" | "%binary" => self.level(Associativity::Nonassociative),
            "%precedence" => self.level(Associativity::Unspecified),
            "%start" => {
                let name = self.take(PieceKind::Name).ok_or_else(|| self.expected("a rule"))?;
                self.document.start = Some(name);
            }
            "%expect" => self.document.shift_reduce = Some(self.count(directive)?),
            "%expect-rr" => self.document.reduce_reduce = Some(self.count(directive)?),
            "%default-prec" => self.document.needs_prec = false,
            "%no-default-prec" => self.document.needs_prec = true,
            name if nearest(name, SHAPING).is_some() => {
                let error =
                    Diagnostic::at(directive.span, format!("there is no directive `{name}`"));
                return Err(error.suggest(name, SHAPING));
            }
            _ => drop(self.arguments()),
        }
        Ok(())
    }

    /// Takes all that belongs to a directive, and gives the symbols in it.
    fn arguments(&mut self) -> Vec<Piece<'a>> {
        let mut symbols = Vec::new();
        loop {
            let next = self.peek();
            if matches!(next.kind, PieceKind::Directive | PieceKind::Prologue | PieceKind::End)
                || matches!(next.text, "%%" | ";")
                || self.at_rule()
            {
                return symbols;
            }
            match self.symbol() {
                // `_("text")` marks an alias for translation.
                Some(symbol) if symbol.text == "_" && self.eat("(") => {}
                Some(symbol) => {
                    if symbol.kind == PieceKind::Name && self.peek().text == "0" {
                        self.document.end_of_input = Some(symbol.text);
                    }
                    symbols.push(symbol);
                }
                None => drop(self.advance()),
            }
        }
    }

    fn tokens(&mut self) {
        let mut symbols = self.arguments().into_iter().peekable();
        while let Some(token) = symbols.next() {
            let alias = symbols.next_if(|next| next.kind == PieceKind::String);
            self.document.tokens.push((token, alias));
        }
    }

    fn level(&mut self, associativity: Associativity) {
        let tokens = self.arguments();
        self.document.levels.push((associativity, tokens));
    }

    fn count(&mut self, directive: Piece<'a>) -> Parsed<ExpectedCount> {
        let count = self.peek().text.parse().map_err(|_| self.expected("a count"))?;
        Ok(ExpectedCount { count, span: directive.span.to(self.advance().span) })
    }

    fn rule(&mut self) -> Parsed<()> {
        if !self.at_rule() {
            return Err(self.expected("a rule, as in `name: …;`"));
        }
        let rule = self.advance();
        while self.take(PieceKind::Reference).is_some() {}
        loop {
            let opening = self.advance();
            let alternative = self.alternative(rule, opening.span)?;
            self.document.alternatives.push(alternative);
            while self.eat(";") {}
            if self.peek().text != "|" {
                return Ok(());
            }
        }
    }

    /// What follows a colon or a bar, which stands for it if it is empty.
    fn alternative(&mut self, rule: Piece<'a>, opening: Span) -> Parsed<Alternative<'a>> {
        let (mut items, mut prec, mut empty) = (Vec::new(), None, None);
        loop {
            if let Some(item) = self.symbol().or_else(|| self.take(PieceKind::Code)) {
                items.push(item);
                continue;
            }
            match (self.peek().kind, self.peek().text) {
                (PieceKind::Reference | PieceKind::Tag, _) | (_, "=") => drop(self.advance()),
                (_, "%empty") => empty = Some(self.advance().span),
                (_, "%prec") => {
                    self.advance();
                    prec = Some(self.symbol().ok_or_else(|| self.expected("a token"))?);
                }
                // These serve Bison's GLR parsers, and have one argument each.
                (_, "%dprec" | "%merge" | "%expect" | "%expect-rr") => {
                    self.advance();
                    self.advance();
                }
                _ => break,
            }
        }
        items.pop_if(|last| last.kind == PieceKind::Code);
        let span = match (items.first().zip(items.last()), empty) {
            (None, _) => empty.unwrap_or(opening),
            (Some((first, last)), None) => first.span.to(last.span),
            (Some(_), Some(empty)) => {
                return Err(Diagnostic::at(empty, "this alternative is not empty"));
            }
        };
        Ok(Alternative { rule, items, prec, span })
    }
}
