//! The items of an alternative, from the loosest binding to the tightest.

use super::{Parsed, Parser};
use crate::diagnostic::Diagnostic;
use crate::grammar::{Checksum, DefaultKind, DefaultValue, Name};
use crate::notation::lexer::PieceKind;
use crate::notation::syntax::{Expression, ExpressionKind, is_upper_case};
use crate::notation::{literal, reader};

/// Words that cannot name a rule, each with its place in an alternative.
pub const RESERVED: [(&str, &str); 4] = [
    ("else", "before all items of the alternative"),
    ("end", "straight after all items of the alternative"),
    ("prec", "after all items of the alternative, and before its label"),
    ("then", "last in the alternative, after any label"),
];

impl Parser<'_> {
    pub(super) fn sequence(&mut self) -> Parsed<Expression> {
        let start = self.peek().span;
        let mut items = Vec::new();
        loop {
            let glued = !items.is_empty() && self.eat("~");
            if !glued && !self.at_item() {
                break;
            }
            items.push((glued, self.capture()?));
        }
        match self.peek().text {
            "%" => Err(self.stray_percent()),
            "~" => Err(Diagnostic::at(self.peek().span, "`~` must stand between two items")),
            _ if items.len() == 1 => Ok(items.remove(0).1),
            _ => Ok(Expression { kind: ExpressionKind::Sequence(items), span: self.since(start) }),
        }
    }

    pub(super) fn at_item(&self) -> bool {
        match self.peek().kind {
            // `name =` begins the next rule, after a forgotten semicolon.
            PieceKind::Word if self.at_word_before("=") => false,
            PieceKind::Word => self.reserved().is_none() || self.at_word_before(":"),
            PieceKind::Literal | PieceKind::Pattern | PieceKind::Number => true,
            PieceKind::Mark => matches!(self.peek().text, "(" | Name::WHOLE_VALUE),
            PieceKind::End => false,
        }
    }

    fn capture(&mut self) -> Parsed<Expression> {
        self.refuse_range_of_literals()?;
        if self.eat(Name::WHOLE_VALUE) {
            let name = Name { text: Name::WHOLE_VALUE.to_owned(), span: self.previous().span };
            return self.captured(name);
        }
        if !self.at_word_before(":") {
            return self.repetition();
        }
        let name = self.word("a name")?;
        let start = name.span;
        if is_upper_case(&name.text) {
            return Err(Diagnostic::at(start, "a capture's name begins with a lower-case letter")
                .note("it names a field of a Rust type")
                .help(format!("write `{}`", name.text.to_lowercase())));
        }
        self.expect(":")?;
        if let Some(checksum) = reader::checksum(self.peek().text) {
            self.advance();
            return self.checksum(name, checksum);
        }
        self.captured(name)
    }

    fn captured(&mut self, name: Name) -> Parsed<Expression> {
        let start = name.span;
        let item = Box::new(self.repetition()?);
        let default = if self.eat("=") { Some(self.default_value()?) } else { None };
        Ok(Expression {
            kind: ExpressionKind::Capture(name, item, default),
            span: self.since(start),
        })
    }

    fn default_value(&mut self) -> Parsed<DefaultValue> {
        let piece = self.peek();
        let kind = match piece.kind {
            PieceKind::Number => DefaultKind::Number(piece.text.to_owned()),
            PieceKind::Literal => DefaultKind::Literal(literal::decode(piece)?),
            PieceKind::Word if is_upper_case(piece.text) => {
                DefaultKind::Label(piece.text.to_owned())
            }
            _ => return Err(self.expected("a default: a number, a literal or a label")),
        };
        Ok(DefaultValue { kind, span: self.advance().span })
    }

    fn checksum(&mut self, name: Name, checksum: Checksum) -> Parsed<Expression> {
        let start = name.span;
        let kind = ExpressionKind::Checksum(name, checksum, Box::new(self.group()?));
        self.refuse_repetition()?;
        Ok(Expression { kind, span: self.since(start) })
    }

    pub(super) fn atom(&mut self) -> Parsed<Expression> {
        let start = self.peek().span;
        if self.peek().text == "(" {
            return self.group();
        }
        if self.peek().kind == PieceKind::Number {
            return Err(self.expected("an item")
                .help("a literal stands in quotes, and no space stands before a reader's options: `u8(0..=7)`"));
        }
        self.refuse_reserved()?;
        let kind = match self.spelling()? {
            Some(spelling) => ExpressionKind::Token(spelling),
            None => self.named()?,
        };
        Ok(Expression { kind, span: self.since(start) })
    }

    /// A reader or a rule.
    fn named(&mut self) -> Parsed<ExpressionKind> {
        let name = self.word("an item")?;
        let text = name.text.as_str();
        // With a space before it, a parenthesis opens a group: `u8 ("," u8)?`.
        let is_called = self.peek().text == "(" && self.peek().leading.is_empty();
        if reader::checksum(text).is_some() {
            Err(Diagnostic::at(name.span, "a checksum needs a name")
                .help(format!("write `sum:{text}(…)`")))
        } else if is_called && text == "tight" {
            Ok(ExpressionKind::Tight(Box::new(self.group()?)))
        } else if is_called && text == "within" {
            self.region()
        } else if is_called && text == "header" {
            Ok(ExpressionKind::Header(self.arguments()?))
        } else if reader::is_built_in(text) || is_called && reader::CALLED.contains(&text) {
            let arguments = if is_called { self.arguments()? } else { Vec::new() };
            Ok(ExpressionKind::Reader(name, arguments))
        } else if self.peek().text == "<" {
            Ok(ExpressionKind::Rule(name, self.template_arguments()?))
        } else if is_called && text.starts_with("crc") {
            let error = Diagnostic::at(name.span, format!("there is no CRC `{text}`")).note(
                "CRCs of 8, 16, 24 and 32 bits have their catalogue's names: CRC-16/MODBUS is `crc16_modbus`",
            );
            Err(error.suggest(text, reader::built_in_names()))
        } else if is_called {
            let error =
                Diagnostic::at(name.span, format!("`{text}` is not a reader or a checksum"))
                    .help("put a space between a rule and a group");
            let called = reader::CALLED.into_iter().chain(["tight", "within", "header"]);
            Err(error.suggest(text, reader::built_in_names().chain(called)))
        } else {
            Ok(ExpressionKind::Rule(name, Vec::new()))
        }
    }

    /// The place of the next piece, if that is a reserved word.
    pub(super) fn reserved(&self) -> Option<&'static str> {
        RESERVED.iter().find(|(word, _)| *word == self.peek().text).map(|&(_, place)| place)
    }

    pub(super) fn refuse_reserved(&self) -> Parsed<()> {
        let piece = self.peek();
        self.reserved().map_or(Ok(()), |place| {
            Err(Diagnostic::at(piece.span, format!("`{}` cannot stand here", piece.text))
                .help(format!("put it {place}")))
        })
    }
}
