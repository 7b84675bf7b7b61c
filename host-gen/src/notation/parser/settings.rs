//! The declarations that shape the parser: `algorithm`, `depth`, `token` and precedence.

use super::{Parsed, Parser};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Algorithm, Grammar, Name};
use crate::notation::errors::repeated;
use crate::notation::reader;
use crate::notation::syntax::{Spelling, is_upper_case};

impl Parser<'_> {
    pub(super) fn algorithm(&mut self) -> Parsed<Algorithm> {
        let name = self.word("an algorithm")?;
        name.text.parse().map_err(|_| {
            let names = Algorithm::ALL.map(Algorithm::name);
            Diagnostic::at(name.span, format!("there is no algorithm `{}`", name.text))
                .help(format!("choose one of {}", names.join(", ")))
                .suggest(&name.text, names)
        })
    }

    pub(super) fn depth(&mut self) -> Parsed<u16> {
        let depth = self.number("a depth")?;
        reader::whole_number(&depth.text, depth.span, "a depth", 1..=Grammar::DEPTH_LIMIT)
    }

    /// The names after `token`.
    pub(super) fn external_tokens(&mut self) -> Parsed<Vec<Name>> {
        let mut names = vec![self.external_token()?];
        while self.eat(",") || self.at_token_name() {
            names.push(self.external_token()?);
        }
        Ok(names)
    }

    fn external_token(&mut self) -> Parsed<Name> {
        let name = self.word("a token's name")?;
        if !is_upper_case(&name.text) {
            return Err(Diagnostic::at(name.span, "a token's name begins with a capital letter")
                .help(format!("write `{}`", name.text.to_uppercase())));
        }
        refuse_built_in(&name).map(|()| name)
    }

    fn at_token_name(&self) -> bool {
        is_upper_case(self.peek().text) && !self.at_word_before("=")
    }

    /// The tokens after `left`, `right` or `nonassoc`.
    pub(super) fn level(&mut self) -> Parsed<Vec<Spelling>> {
        let mut spellings = vec![self.ranked()?];
        while !self.at_word_before("=")
            && let Some(spelling) = self.spelling()?
        {
            spellings.push(spelling);
        }
        Ok(spellings)
    }

    /// What can have a precedence.
    pub(super) fn ranked(&mut self) -> Parsed<Spelling> {
        self.spelling()?.ok_or_else(|| self.expected("a literal, a pattern or a token's name"))
    }
}

pub(super) fn refuse_built_in(name: &Name) -> Parsed<()> {
    match name.text.as_str() {
        "EOL" => Err(Diagnostic::at(name.span, "`EOL` is built in, and cannot be defined")),
        _ => Ok(()),
    }
}

/// Keeps the value of a declaration that a file may have once.
pub(super) fn set_once<T>(setting: &mut Option<(T, Span)>, value: T, keyword: &Name) -> Parsed<()> {
    match setting.replace((value, keyword.span)) {
        Some((_, first)) => {
            Err(repeated(format!("`{}` is declared twice", keyword.text), first, keyword.span))
        }
        None => Ok(()),
    }
}
