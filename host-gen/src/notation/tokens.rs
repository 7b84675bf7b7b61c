//! Literals, patterns and the names that stand for them.

use super::errors::{Errors, beyond_limit, repeated};
use super::syntax::{Document, Spelling, SpellingKind};
use super::{foreign, limits, pattern, reader};
use crate::diagnostic::{Diagnostic, Sources, Span};
use crate::grammar::{Lexeme, Pattern, Token};
use regex_syntax::hir::{Class, ClassBytes, ClassBytesRange, Hir};
use std::collections::BTreeMap;

/// Turns spellings into tokens.
pub struct Tokens<'a> {
    sources: &'a Sources,
    document: &'a Document,
    named: BTreeMap<&'a str, (Span, Lexeme)>,
    /// Each use of a name copies its pattern, so a short file could otherwise fill the memory.
    total_size: usize,
}

impl<'a> Tokens<'a> {
    /// Reads the token definitions of a grammar.
    pub fn new(sources: &'a Sources, document: &'a Document, errors: &mut Errors) -> Self {
        let mut tokens = Self { sources, document, named: BTreeMap::new(), total_size: 0 };
        for (name, spelling) in &document.tokens {
            if let Some(&(first, _)) = tokens.named.get(name.text.as_str()) {
                errors.push(repeated(
                    format!("the token `{}` is defined twice", name.text),
                    first,
                    name.span,
                ));
                continue;
            }
            // A wrong definition still takes its name, so that its uses add no errors.
            let lexeme = match spelling {
                Some(spelling) => errors.attempt(|| tokens.lexeme(spelling)),
                None => Some(Lexeme::External(name.text.clone())),
            };
            let lexeme = lexeme.unwrap_or_else(|| Lexeme::Pattern(Pattern(Hir::fail())));
            tokens.named.insert(&name.text, (name.span, lexeme));
        }
        tokens
    }

    /// The names of all tokens.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.named.keys().copied().chain(["EOL"])
    }

    /// The token for a word such as `VOLTage`, which takes `VOLT` and `VOLTAGE` in any case.
    pub fn mnemonic(&mut self, word: &[u8], span: Span) -> Result<Token, Diagnostic> {
        let short: Vec<u8> = word.iter().copied().filter(|it| !it.is_ascii_lowercase()).collect();
        if !word.iter().all(u8::is_ascii_graphic) || word.first().is_none_or(u8::is_ascii_lowercase)
        {
            return Err(Diagnostic::at(
                span,
                "a mnemonic is one word, with its short form in capitals",
            )
            .help(r#"for example, "VOLTage""#));
        }
        let long_form = word.to_ascii_lowercase();
        let lexeme = if short == word && self.document.ignore_case {
            Lexeme::Literal(long_form.clone())
        } else {
            let forms = [&short[..], word].map(|form| Self::spelt(form, true));
            Lexeme::Pattern(Pattern(Hir::alternation(forms.into())))
        };
        let description = format!(r#""{}""#, word.escape_ascii());
        let token = Token::plain(self.counted(lexeme, span)?, description, span);
        Ok(Token { long_form: Some(long_form), ..token })
    }

    /// A spelling as it is written.
    pub fn written(&self, spelling: &Spelling) -> &'a str {
        self.sources.slice(spelling.span)
    }

    pub fn token(&mut self, spelling: &Spelling) -> Result<Token, Diagnostic> {
        let lexeme = self.lexeme(spelling)?;
        let description = match lexeme {
            Lexeme::EndOfLine => "end of line",
            _ => self.written(spelling),
        };
        Ok(Token::plain(lexeme, description, spelling.span))
    }

    /// What a spelling matches, for `skip` and `text`.
    pub fn pattern(&mut self, spelling: &Spelling) -> Result<Pattern, Diagnostic> {
        match self.lexeme(spelling)? {
            Lexeme::Pattern(pattern) => Ok(pattern),
            Lexeme::Literal(bytes) => Ok(Pattern(Self::spelt(&bytes, self.document.ignore_case))),
            Lexeme::External(name) => {
                Err(Diagnostic::at(spelling.span, format!("`{name}` has no pattern"))
                    .note("it comes from your own scanner"))
            }
            _ => Err(Diagnostic::at(spelling.span, "`EOL` cannot stand for a pattern")
                .help(r"write `/[\r\n]+/`")),
        }
    }

    fn spelt(bytes: &[u8], in_any_case: bool) -> Hir {
        let classes = bytes.iter().map(|&byte| {
            let mut class = ClassBytes::new([ClassBytesRange::new(byte, byte)]);
            if in_any_case {
                class.case_fold_simple();
            }
            Hir::class(Class::Bytes(class))
        });
        Hir::concat(classes.collect())
    }

    fn lexeme(&mut self, spelling: &Spelling) -> Result<Lexeme, Diagnostic> {
        let (written, span) = (self.written(spelling), spelling.span);
        let lexeme = match &spelling.kind {
            SpellingKind::Literal(bytes) if bytes.is_empty() => {
                return Err(Diagnostic::at(span, "this literal matches nothing")
                    .help("put `?` after an item that may be absent"));
            }
            SpellingKind::Literal(bytes) if self.document.ignore_case => {
                Lexeme::Literal(bytes.to_ascii_lowercase())
            }
            SpellingKind::Literal(bytes) => Lexeme::Literal(bytes.clone()),
            SpellingKind::Pattern => Lexeme::Pattern(pattern::read(written, span)?),
            SpellingKind::Named if written == "EOL" => Lexeme::EndOfLine,
            SpellingKind::Named => match self.named.get(written) {
                Some((_, lexeme)) => lexeme.clone(),
                None => {
                    let rules = self.document.rules.iter().map(|rule| rule.name.text.as_str());
                    return Err(Diagnostic::at(span, format!("there is no token `{written}`"))
                        .help(format!("define it, as in `{written} = /[a-z]+/;`, or write `\"{written}\"` to match the word"))
                        .suggest(written, reader::built_in_names().chain(["EOL"]))
                        .help_if(foreign::for_name(written))
                        .suggest(written, self.named.keys().copied().chain(rules)));
                }
            },
        };
        self.counted(lexeme, span)
    }

    fn counted(&mut self, lexeme: Lexeme, span: Span) -> Result<Lexeme, Diagnostic> {
        self.total_size += match &lexeme {
            Lexeme::Literal(bytes) => bytes.len(),
            Lexeme::Pattern(pattern) => pattern::size(&pattern.0),
            _ => 0,
        };
        if self.total_size > limits::TOTAL_TOKEN_SIZE {
            let message = "the grammar's patterns and literals are too large together";
            return Err(beyond_limit(span, message, limits::TOTAL_TOKEN_SIZE));
        }
        Ok(lexeme)
    }
}
