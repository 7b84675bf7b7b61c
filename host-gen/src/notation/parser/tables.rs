//! The declarations that list facts of a protocol: its units, and its codes for errors.

use super::{Parsed, Parser};
use crate::diagnostic::Diagnostic;
use crate::grammar::{ErrorCode, Name};
use crate::notation::lexer::PieceKind;
use crate::notation::reader;
use crate::notation::syntax::Unit;
use gramlet::expected::Cause;

const CAUSES: [(&str, Cause); 10] = [
    ("syntax", Cause::Syntax),
    ("range", Cause::Range),
    ("length", Cause::Length),
    ("checksum", Cause::Checksum),
    ("depth", Cause::Depth),
    ("header", Cause::Header),
    ("suffix", Cause::Suffix),
    ("unit", Cause::Unit),
    ("missing", Cause::Missing),
    ("extra", Cause::Extra),
];

impl Parser<'_> {
    /// What follows `units`.
    pub(super) fn units(&mut self) -> Parsed<(Name, Vec<Unit>)> {
        let name = self.word("a name for the units")?;
        self.expect("=")?;
        let mut units = Vec::new();
        while units.is_empty() || self.eat("|") {
            let start = self.position;
            units.push(Unit {
                prefixes: self.take(PieceKind::Word),
                spelling: self.literal()?.unwrap_or_default(),
                multiplier: self.take(PieceKind::Number),
            });
            if self.position == start {
                return Err(self.expected("a unit").help(r#"for example, `"ms" 0.001 | "s" | 1`"#));
            }
        }
        Ok((name, units))
    }

    /// What follows `error`.
    pub(super) fn error_code(&mut self) -> Parsed<ErrorCode> {
        let Name { text: word, span } = self.word("the cause of an error")?;
        let Some(&(_, cause)) = CAUSES.iter().find(|(known, _)| *known == word) else {
            let words = CAUSES.map(|(word, _)| word);
            let error = Diagnostic::at(span, format!("no error has the cause `{word}`"))
                .note(format!("the causes are {}", words.join(", ")));
            return Err(error.suggest(&word, words));
        };
        let number = self.number("a number")?;
        let number =
            reader::whole_number(&number.text, number.span, "a code", i16::MIN..=i16::MAX)?;
        let text = String::from_utf8(self.literal()?.unwrap_or_default());
        let text = text.ok().filter(|text| u8::try_from(text.len()).is_ok()).ok_or_else(|| {
            Diagnostic::at(self.previous().span, "these words must be at most 255 bytes of UTF-8")
        })?;
        Ok(ErrorCode { cause, number, text })
    }
}
