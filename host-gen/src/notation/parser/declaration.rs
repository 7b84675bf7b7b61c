//! Declarations and token definitions.

use super::rule::join;
use super::settings::{refuse_built_in, set_once};
use super::{Parsed, Parser};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Associativity, Name, Stuffing};
use crate::notation::foreign;
use crate::notation::lexer::PieceKind;
use crate::notation::syntax::{Document, Entry, Framing, Spelling, SpellingKind, is_upper_case};

pub const KEYWORDS: [&str; 13] = [
    "messages",
    "start",
    "skip",
    "ignore_case",
    "import",
    "algorithm",
    "depth",
    "token",
    "left",
    "right",
    "nonassoc",
    "units",
    "error",
];

impl Parser<'_> {
    pub(super) fn declaration(&mut self, document: &mut Document) -> Parsed<()> {
        let first = self.peek();
        let name = self
            .word("a rule or a declaration")
            .map_err(|error| error.help_if(foreign::for_start(first.text)))?;
        if self.eat("=") {
            if is_upper_case(&name.text) {
                document.tokens.push(self.token_definition(name)?);
            } else {
                document.rules.push(self.rule(name, join(first.documentation()))?);
            }
            return self.semicolon();
        }
        self.refuse_other_arrows(&name)?;
        match first.text {
            _ if self.eat("<") => document.templates.push(self.template(name)?),
            "messages" => document.entries.push(self.messages(name.span)?),
            "start" => {
                let rules = vec![self.word("a rule's name")?];
                let span = self.since(name.span);
                document.entries.push(Entry { rules, framing: Framing::Document, span });
            }
            "skip" => self.skip(document)?,
            "ignore_case" => document.ignore_case = true,
            "import" => document.imports.push(self.import()?),
            "algorithm" => set_once(&mut document.algorithm, self.algorithm()?, &name)?,
            "depth" => set_once(&mut document.depth, self.depth()?, &name)?,
            "token" => {
                document
                    .tokens
                    .extend(self.external_tokens()?.into_iter().map(|name| (name, None)));
            }
            "units" => document.units.push(self.units()?),
            "error" => document.codes.push((self.error_code()?, self.since(name.span))),
            "left" => document.levels.push((Associativity::Left, self.level()?)),
            "right" => document.levels.push((Associativity::Right, self.level()?)),
            "nonassoc" => document.levels.push((Associativity::Nonassociative, self.level()?)),
            _ => return Err(self.unknown_declaration(&name)),
        }
        self.semicolon()
    }

    fn unknown_declaration(&self, Name { text, span }: &Name) -> Diagnostic {
        let next = self.peek();
        if next.text == "-" && next.leading.is_empty() {
            return Diagnostic::at(next.span, "a name cannot hold `-`").help("write `_`");
        }
        Diagnostic::at(*span, format!("there is no declaration `{text}`"))
            .help(format!("for a rule, write `{text} =`"))
            .suggest(text, KEYWORDS)
    }

    fn skip(&mut self, document: &mut Document) -> Parsed<()> {
        let Some(spelling) = self.spelling()? else {
            return Err(self.expected("a pattern").help(r"for example, `skip /[ \t]+/;`"));
        };
        document.skips.push(spelling);
        document.skip_is_optional |= self.eat("optional");
        let next = self.peek();
        if matches!(next.kind, PieceKind::Literal | PieceKind::Pattern) || next.text == "|" {
            return Err(self.expected("`;`").help("give each pattern a `skip` of its own"));
        }
        if self.at_word_on_line() {
            return Err(self.expected_word("`optional` or `;`", ["optional"]));
        }
        Ok(())
    }

    fn at_word_on_line(&self) -> bool {
        self.peek().kind == PieceKind::Word && !self.peek().leading.contains('\n')
    }

    fn messages(&mut self, keyword: Span) -> Parsed<Entry> {
        let mut rules = vec![self.word("a rule's name")?];
        while self.eat(",") {
            rules.push(self.word("a rule's name")?);
        }
        let framing = if self.eat("until") {
            let terminator = self.spelling()?;
            Framing::Terminated(
                terminator
                    .ok_or_else(|| self.expected_word("a literal, a pattern or `EOL`", ["EOL"]))?,
            )
        } else if self.eat("in") {
            let known = [("slip", Stuffing::Slip), ("cobs", Stuffing::Cobs)];
            let stuffing = known.into_iter().find(|(word, _)| self.eat(word));
            Framing::Stuffed(
                stuffing.ok_or_else(|| self.expected_word("`slip` or `cobs`", ["slip", "cobs"]))?.1,
            )
        } else if self.at_word_on_line() {
            return Err(self.expected_word("`,`, `until`, `in` or `;`", ["until", "in"]));
        } else {
            Framing::SelfFramed
        };
        Ok(Entry { rules, framing, span: self.since(keyword) })
    }

    fn import(&mut self) -> Parsed<Name> {
        let span = self.peek().span;
        let path = self.literal()?.ok_or_else(|| {
            self.expected("a path in double quotes").help(r#"for example, `import "std:json";`"#)
        })?;
        let text = String::from_utf8(path)
            .map_err(|_| Diagnostic::at(span, "this path is not valid UTF-8"))?;
        Ok(Name { text, span })
    }

    fn token_definition(&mut self, name: Name) -> Parsed<(Name, Option<Spelling>)> {
        refuse_built_in(&name)?;
        let spelling =
            self.spelling()?.filter(|spelling| !matches!(spelling.kind, SpellingKind::Named));
        let next = self.peek();
        let goes_on = next.text == "|"
            || !(next.text == ";" || next.kind == PieceKind::End || next.leading.contains('\n'));
        match spelling {
            Some(spelling) if !goes_on => Ok((name, Some(spelling))),
            _ => Err(Diagnostic::at(name.span, "a token is one pattern or one literal").help(
                format!("for a rule, write the name in lower case: `{}`", name.text.to_lowercase()),
            )),
        }
    }
}
