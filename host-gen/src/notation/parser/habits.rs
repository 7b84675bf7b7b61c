//! Errors for what newcomers write from the habits of other notations.

use super::{Parsed, Parser};
use crate::diagnostic::Diagnostic;
use crate::grammar::Name;
use crate::notation::foreign;
use crate::notation::lexer::PieceKind;

impl Parser<'_> {
    /// Refuses `name:`, `name ::=`, `name :=`, `name ->` and `name <-`.
    pub(super) fn refuse_other_arrows(&self, name: &Name) -> Parsed<()> {
        let marks = [0, 1, 2].map(|distance| self.look(distance).text);
        let length = match marks {
            [":", ":", "="] => 3,
            [":", "=", _] | ["<", "-", _] => 2,
            [":" | "->", ..] => 1,
            _ => return Ok(()),
        };
        let span = self.peek().span.to(self.look(length - 1).span);
        let message =
            format!("expected `=` after `{}`, found `{}`", name.text, marks[..length].concat());
        Err(match name.text.as_str() {
            "messages" | "skip" | "algorithm" | "import" => {
                Diagnostic::at(span, format!("`{}` takes no mark after it", name.text))
                    .help("remove the mark")
            }
            rule => Diagnostic::at(span, message)
                .help(format!("write `{rule} =`, and end the rule with `;`")),
        })
    }

    /// Takes the `;` after a rule or a declaration, and knows what newcomers write in its place.
    pub(super) fn semicolon(&mut self) -> Parsed<()> {
        let next = self.peek();
        if self.at_word_before("=")
            && !next.leading.contains('\n')
            && self.look(2).kind == PieceKind::Word
        {
            let advice =
                format!("to capture a value, write `{}:`; to end the rule, add `;`", next.text);
            return Err(self.expected("`;`").help(advice));
        }
        // On a line of its own, this starts the next declaration.
        let is_next_rule = next.leading.contains('\n') && next.text == "<";
        let advice = foreign::for_end(next.text).filter(|_| !is_next_rule);
        self.expect(";").map_err(|error| error.help_if(advice))
    }

    /// The error for a `%` that follows no repetition.
    pub(super) fn stray_percent(&self) -> Diagnostic {
        let (percent, word) = (self.peek().span, self.look(1));
        let of_yacc =
            || Diagnostic::at(percent.to(word.span), format!("`%{}` belongs to yacc", word.text));
        match word.text {
            "prec" => of_yacc().help("write `prec` with no `%`"),
            "empty" => of_yacc().help("remove it, as an alternative may be empty"),
            _ => Diagnostic::at(percent, "a separator must follow `*`, `+`, `{…}` or `(… & …)`")
                .help(r#"for example, `item+ % ","`"#),
        }
    }

    /// Refuses `"a".."z"`, from its dots.
    pub(super) fn refuse_range_of_literals(&self) -> Parsed<()> {
        let (low, high) = (self.previous(), self.look(1));
        let is_character =
            [low, high].map(|it| it.kind == PieceKind::Literal && it.text.len() == 3);
        // `.."z"?` is a flag that its variant holds.
        let is_flag = matches!(self.look(2).text, "?" | "{");
        if self.peek().text != ".." || is_flag || is_character != [true; 2] {
            return Ok(());
        }
        Err(Diagnostic::at(low.span.to(high.span), "literals make no range").help(format!(
            "write the class `/[{}-{}]/`",
            &low.text[1..2],
            &high.text[1..2]
        )))
    }

    /// Refuses EBNF's `{ "," item }`, from after its brace.
    pub(super) fn refuse_braced_items(&self) -> Parsed<()> {
        let second = self.look(1);
        let holds_items = match self.peek().kind {
            PieceKind::Number => false,
            // A captured count goes on with a comma or with arithmetic.
            PieceKind::Word => {
                matches!(second.text, "|" | ":" | "(")
                    || !matches!(second.kind, PieceKind::Mark | PieceKind::Number)
            }
            _ => self.at_item(),
        };
        if !holds_items {
            return Ok(());
        }
        Err(Diagnostic::at(self.previous().span, "braces hold a count, as in `item{1,8}`")
            .help("for any number of items, write `(` before them and `)*` after them"))
    }
}
