//! The options in a reader's parentheses.

use super::{Parsed, Parser};
use crate::grammar::Name;
use crate::notation::lexer::PieceKind;
use crate::notation::syntax::{Argument, Formula, Range, Value};

impl Parser<'_> {
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Argument>> {
        self.expect("(")?;
        let mut arguments = Vec::new();
        while !self.eat(")") {
            arguments.push(self.argument()?);
            if !self.eat(",") && self.peek().text != ")" {
                let (low, next) = (self.previous(), self.peek());
                let high = next.text.strip_prefix('-').filter(|_| next.kind == PieceKind::Number);
                let range = high.map(|high| format!("a range is written `{}..={high}`", low.text));
                let colon = (next.text == ":").then(|| format!("write `{} =`", low.text));
                return Err(self.expected("`,` or `)`").help_if(range.or(colon)));
            }
        }
        Ok(arguments)
    }

    pub(super) fn argument(&mut self) -> Parsed<Argument> {
        let mut key = None;
        if self.at_word_before("=") {
            key = self.take(PieceKind::Word);
            self.expect("=")?;
        }
        let start = self.peek().span;
        let value = self.value()?;
        Ok(Argument { key, value, span: self.since(start) })
    }

    fn value(&mut self) -> Parsed<Value> {
        if let Some(spelling) = self.spelling()? {
            return Ok(Value::Spelling(spelling));
        }
        if let Some(word) = self.take(PieceKind::Word) {
            return self.formula(word.text);
        }
        let low = self.take(PieceKind::Number);
        let inclusive = self.eat("..=");
        if !inclusive && !self.eat("..") {
            return low
                .map(|number| Value::Number(number.text))
                .ok_or_else(|| self.expected("an option"));
        }
        let high = self.take(PieceKind::Number);
        if inclusive && high.is_none() {
            return Err(self.expected("a number"));
        }
        Ok(Value::Range(Range { low, high, inclusive }))
    }

    /// A word, with any arithmetic that follows it.
    fn formula(&mut self, name: String) -> Parsed<Value> {
        let factor = if self.eat("*") { Some(self.number("a number")?) } else { None };
        let addend = if self.eat("+") {
            Some(self.number("a number")?)
        } else if self.eat("-") {
            Some(self.number("a number").map(|it| Name { text: format!("-{}", it.text), ..it })?)
        } else if self.peek().text.starts_with('-') {
            // With no space after it, the sign is part of the number.
            self.take(PieceKind::Number)
        } else {
            None
        };
        Ok(match (&factor, &addend) {
            (None, None) => Value::Word(name),
            _ => Value::Formula(Formula { name, factor, addend }),
        })
    }
}
