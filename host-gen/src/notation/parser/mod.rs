//! From a file's pieces to its syntax tree, by recursive descent.

mod arguments;
mod declaration;
mod expression;
mod group;
mod habits;
mod repetition;
mod rule;
mod settings;
mod tables;

use super::errors::Errors;
use super::lexer::{self, Piece, PieceKind};
use super::literal;
use super::syntax::{Document, Spelling, SpellingKind, is_upper_case};
use crate::diagnostic::{Diagnostic, FileId, Span};
use crate::grammar::Name;

pub use declaration::KEYWORDS;
pub use expression::RESERVED;

type Parsed<T> = Result<T, Diagnostic>;

/// The declarations of a file, less those with errors.
pub fn parse(file: FileId, source: &str, errors: &mut Errors) -> Document {
    let mut document = Document::default();
    let Some(pieces) = errors.attempt(|| lexer::cut(file, source)) else { return document };
    let mut parser = Parser { pieces, position: 0, nesting: 0 };
    while parser.peek().kind != PieceKind::End && !errors.is_full() {
        let start = parser.position;
        if errors.attempt(|| parser.declaration(&mut document)).is_none() {
            parser.recover(start);
        }
    }
    document
}

struct Parser<'a> {
    pieces: Vec<Piece<'a>>,
    position: usize,
    /// The parentheses and angle brackets that are open.
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Piece<'a> {
        self.look(0)
    }

    fn look(&self, distance: usize) -> Piece<'a> {
        self.pieces[(self.position + distance).min(self.pieces.len() - 1)]
    }

    fn previous(&self) -> Piece<'a> {
        self.pieces[self.position.saturating_sub(1)]
    }

    fn advance(&mut self) -> Piece<'a> {
        let piece = self.peek();
        self.position += usize::from(piece.kind != PieceKind::End);
        piece
    }

    /// From `start` to the end of the last piece that was taken.
    fn since(&self, start: Span) -> Span {
        start.to(self.previous().span)
    }

    /// Takes a mark or a word, if it comes next.
    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.position += usize::from(found);
        found
    }

    fn expect(&mut self, mark: &str) -> Parsed<()> {
        if self.eat(mark) {
            return Ok(());
        }
        let advice = format!("add `{mark}`");
        if self.peek().leading.contains('\n') {
            // The fault is on the line that lacks the mark, not on the next.
            let end = self.previous().span.end;
            let span = Span { start: end, end, ..self.previous().span };
            return Err(Diagnostic::at(span, format!("expected `{mark}`")).help(advice));
        }
        Err(self.expected(&format!("`{mark}`")).help(advice))
    }

    /// The next piece is none of these words, which `what` lists.
    fn expected_word<'w>(
        &self,
        what: &str,
        words: impl IntoIterator<Item = &'w str>,
    ) -> Diagnostic {
        self.expected(what).suggest(self.peek().text, words)
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let piece = self.peek();
        let found = match piece.kind {
            PieceKind::End => "the end of the file".to_owned(),
            _ => format!("`{}`", piece.text),
        };
        Diagnostic::at(piece.span, format!("expected {what}, found {found}"))
    }

    /// Takes a piece of the given kind, as it is written.
    fn take(&mut self, kind: PieceKind) -> Option<Name> {
        let piece = (self.peek().kind == kind).then(|| self.advance())?;
        Some(Name { text: piece.text.to_owned(), span: piece.span })
    }

    fn word(&mut self, what: &str) -> Parsed<Name> {
        self.take(PieceKind::Word).ok_or_else(|| self.expected(what))
    }

    fn number(&mut self, what: &str) -> Parsed<Name> {
        self.take(PieceKind::Number).ok_or_else(|| self.expected(what))
    }

    /// Takes a literal, if one comes next.
    fn literal(&mut self) -> Parsed<Option<Vec<u8>>> {
        (self.peek().kind == PieceKind::Literal)
            .then(|| literal::decode(self.advance()))
            .transpose()
    }

    /// Whether a word and this mark come next. No word is a keyword before `=` or `:`.
    fn at_word_before(&self, mark: &str) -> bool {
        self.peek().kind == PieceKind::Word && self.look(1).text == mark
    }

    /// Takes a literal, a pattern or a token's name, if one comes next.
    fn spelling(&mut self) -> Parsed<Option<Spelling>> {
        let piece = self.peek();
        let kind = match piece.kind {
            PieceKind::Literal => SpellingKind::Literal(literal::decode(piece)?),
            PieceKind::Pattern => SpellingKind::Pattern,
            PieceKind::Word if is_upper_case(piece.text) => SpellingKind::Named,
            _ => return Ok(None),
        };
        Ok(Some(Spelling { kind, span: self.advance().span }))
    }

    /// Moves on to the declaration after the wrong one that began at `start`.
    fn recover(&mut self, start: usize) {
        self.nesting = 0;
        if self.position == start {
            self.advance();
        }
        while self.previous().text != ";" && self.peek().kind != PieceKind::End {
            if self.at_word_before("=") && self.peek().leading.ends_with('\n') {
                return;
            }
            self.advance();
        }
    }
}
