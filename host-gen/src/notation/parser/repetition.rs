//! What repeats an item.

use super::{Parsed, Parser};
use crate::diagnostic::Diagnostic;
use crate::notation::lexer::PieceKind;
use crate::notation::syntax::{Expression, ExpressionKind, Times};
use crate::notation::{limits, reader};

impl Parser<'_> {
    pub(super) fn repetition(&mut self) -> Parsed<Expression> {
        let start = self.peek().span;
        let mut item = self.atom()?;
        if let ExpressionKind::AnyOrder(_, separator @ None) = &mut item.kind {
            *separator = self.separator()?;
        }
        let Some(times) = self.times()? else { return Ok(item) };
        let separator = if self.previous().text == "?" { None } else { self.separator()? };
        self.refuse_repetition()?;
        let kind = ExpressionKind::Repeat(Box::new(item), times, separator);
        Ok(Expression { kind, span: self.since(start) })
    }

    fn separator(&mut self) -> Parsed<Option<Box<Expression>>> {
        Ok(if self.eat("%") { Some(Box::new(self.atom()?)) } else { None })
    }

    pub(super) fn refuse_repetition(&self) -> Parsed<()> {
        let piece = self.peek();
        if matches!(piece.text, "?" | "*" | "+" | "{") {
            return Err(Diagnostic::at(piece.span, format!("`{}` cannot stand here", piece.text))
                .help("put parentheses around what it repeats"));
        }
        Ok(())
    }

    /// Takes `?`, `*`, `+` or `{…}`, if one comes next.
    fn times(&mut self) -> Parsed<Option<Times>> {
        let start = self.peek().span;
        for (mark, least, most) in [("?", 0, Some(1)), ("*", 0, None), ("+", 1, None)] {
            if self.eat(mark) {
                return Ok(Some(Times::Between(least, most)));
            }
        }
        if !self.eat("{") {
            return Ok(None);
        }
        self.refuse_braced_items()?;
        if self.peek().kind == PieceKind::Word {
            return self.counted().map(Some);
        }
        let least = self.count()?;
        let most = match self.eat(",") {
            false => Some(least),
            true if self.peek().text == "}" => None,
            true => Some(self.count()?),
        };
        self.expect("}")?;
        let fault = match most {
            Some(0) => "a repetition must allow at least one item",
            Some(most) if most < least => "the lower bound is above the upper bound",
            _ => return Ok(Some(Times::Between(least, most))),
        };
        Err(Diagnostic::at(self.since(start), fault))
    }

    /// `n, max = 8}`
    fn counted(&mut self) -> Parsed<Times> {
        let count = self.argument()?;
        if self.peek().text == "," && self.look(1).text != "max" && self.look(2).text == "=" {
            self.advance();
            return Err(self.expected_word("`max`", ["max"]));
        }
        if count.key.is_some() || ![",", "max", "="].into_iter().all(|piece| self.eat(piece)) {
            return Err(Diagnostic::at(count.span, "a captured count needs a `max`")
                .help("for example, `item{n, max = 8}`; any number of items is `item*`"));
        }
        let most = self.number("a number")?;
        let most = reader::whole_number(&most.text, most.span, "`max`", 1..=u16::MAX.into())?;
        self.expect("}")?;
        Ok(Times::Counted(count, most))
    }

    fn count(&mut self) -> Parsed<u32> {
        let count = self.number("a count")?;
        reader::whole_number(&count.text, count.span, "a count", 0..=limits::REPEAT)
    }
}
