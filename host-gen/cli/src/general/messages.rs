//! Parses each message of an input into its forest.

use super::message::{Message, Problem, Text};
use crate::failure::Failure;
use crate::run::{Fault, Lines, Printer, next_word};
use gramlet::general::{Error, Parser, Tables};
use gramlet::tokens::TokenId;
use gramlet_gen::diagnostic::Diagnostic;
use gramlet_gen::general::{Compiled, Heap, Refusal, Scanner};
use gramlet_gen::grammar::{Framing, Grammar, Token};
use gramlet_gen::tokens::Vocabulary;
use std::ops::Range;

enum Reader {
    Text(Box<Scanner>),
    Words(Vocabulary),
}

pub struct Messages<'t> {
    tables: Tables<'t>,
    parser: Parser<'t, Heap>,
    reader: Reader,
    terminator: Option<&'t Token>,
}

impl<'t> Messages<'t> {
    pub fn new(
        grammar: &'t Grammar,
        compiled: &'t Compiled,
        takes_words: bool,
    ) -> Result<Self, Failure> {
        let refuse = |span, what: &str| {
            let message = format!("a GLL or Earley parser cannot tell where a message ends {what}");
            Err(Diagnostic::at(span, message)
                .help("use `start`, or a terminator that no rule holds")
                .into())
        };
        let terminator = match &grammar.framing {
            Framing::Document => None,
            Framing::SelfFramed => return refuse(grammar.entry_span, "with no terminator"),
            Framing::Terminated(end) => match grammar.tokens().find(|it| it.lexeme == end.lexeme) {
                Some(inner) => return refuse(inner.span, "if it can hold its terminator"),
                None => Some(&**end),
            },
        };
        let tables = super::load(compiled);
        let reader = match takes_words {
            true => Reader::Words(
                Vocabulary::new(tables.words()).with_readers(grammar, &compiled.tokens),
            ),
            false => Reader::Text(Box::new(Scanner::new(grammar, compiled)?)),
        };
        Ok(Self { tables, parser: Parser::new(tables, Heap::default()), reader, terminator })
    }

    /// Gives `report` each message, and prints the problems of the others.
    pub fn parse(
        &mut self,
        text: &[u8],
        printer: &mut Printer,
        mut report: impl FnMut(Message<'_, 't>, &mut Printer) -> Result<(), Problem>,
    ) {
        let rules = Vec::from_iter(self.tables.rules().map(|(_, name)| name));
        let mut offset = match &self.reader {
            Reader::Text(scanner) => scanner.start(text, |it| self.parser.expects(it)),
            Reader::Words(_) => 0,
        };
        let mut lines = Lines::new(text);
        loop {
            let outcome = self.read(text, &mut offset).and_then(|tokens| {
                if self.terminator.is_some() && tokens.len() == 1 {
                    return Ok(());
                }
                match self.parser.finish() {
                    Ok(forest) => {
                        let text = Text { all: text, rules: &rules, tokens: &tokens };
                        report(Message { forest, text }, printer)
                    }
                    Err(error) => Err(self.problem(error, tokens[tokens.len() - 1].start)),
                }
            });
            if let Err(problem) = outcome {
                printer.remember_up_to(text, problem.offset);
                let expected = problem.expected.iter().map(String::as_str).collect();
                let fault = Fault::new(problem.kind, lines.position(problem.offset), expected);
                printer.error(&fault, format_args!("column {}: {}", fault.column, problem.words));
            }
            self.parser.reset();
            if offset == text.len() {
                return;
            }
        }
    }

    /// Pushes the tokens of a message, and gives their bytes and those of its end. `offset` moves past
    /// the message, even if that is wrong.
    fn read(&mut self, text: &[u8], offset: &mut usize) -> Result<Vec<Range<usize>>, Problem> {
        let (mut tokens, mut latest) = (Vec::new(), None);
        loop {
            let pushed = self.next(text, *offset, latest).and_then(|(token, bytes)| {
                if token != TokenId::END {
                    self.parser.push(token).map_err(|error| self.problem(error, bytes.start))?;
                }
                Ok((token, bytes))
            });
            let (token, bytes) =
                pushed.inspect_err(|it| *offset = self.recovery(text, it.offset))?;
            (*offset, latest) = (bytes.end, Some(token));
            tokens.push(bytes);
            if token == TokenId::END {
                return Ok(tokens);
            }
        }
    }

    fn next(
        &mut self,
        text: &[u8],
        offset: usize,
        latest: Option<TokenId>,
    ) -> Result<(TokenId, Range<usize>), Problem> {
        let end = (TokenId::END, text.len()..text.len());
        let parser = &mut self.parser;
        let refusal = match &self.reader {
            Reader::Words(vocabulary) => {
                let Some(word) = next_word(text, offset) else { return Ok(end) };
                let spelling = &text[word.clone()];
                let is_end = self.terminator.is_some_and(|it| it.word().as_bytes() == spelling);
                let token = if is_end {
                    TokenId::END
                } else {
                    vocabulary.token(spelling, |it| parser.expects(it))
                };
                return Ok((token, word));
            }
            Reader::Text(scanner) => {
                let expects = |it| latest.is_none() && it == TokenId::END || parser.expects(it);
                match scanner.next(text, offset, latest, expects) {
                    Ok(found) => return Ok(found.unwrap_or(end)),
                    Err(refusal) => refusal,
                }
            }
        };
        Err(match refusal {
            Refusal::Unexpected(offset) => self.problem(Error::Syntax, offset),
            Refusal::Touching(offset, token) => {
                let token = self.describe(token);
                let words = format!("expected a space, then {token}");
                Problem { kind: "syntax", offset, words, expected: vec![token] }
            }
            Refusal::Tie(offset, tokens) => {
                let [one, other] = tokens.map(|token| self.describe(token));
                Problem::new("ambiguous", offset, format!("this could be {one} or {other}"))
            }
        })
    }

    /// Where the message after an error starts.
    fn recovery(&self, text: &[u8], offset: usize) -> usize {
        let after = match &self.reader {
            Reader::Text(scanner) => scanner.after_terminator(text, offset),
            Reader::Words(_) => self.terminator.map(Token::word).and_then(|terminator| {
                let mut words =
                    std::iter::successors(next_word(text, offset), |it| next_word(text, it.end));
                Some(words.find(|it| text[it.clone()] == *terminator.as_bytes())?.end)
            }),
        };
        after.unwrap_or(text.len())
    }

    fn describe(&self, token: TokenId) -> String {
        match (token, self.terminator) {
            (TokenId::END, Some(terminator)) => terminator.description.clone(),
            _ => self.tables.descriptions().nth(token.0.into()).map_or("", |it| it.1).into(),
        }
    }

    fn problem(&mut self, error: Error, offset: usize) -> Problem {
        let mut tokens = Vec::from_iter(self.parser.expected().map(|(token, _)| token));
        // Asking what it expects can fill the arena too. It never takes `END`, but says why not.
        if error == Error::Memory || self.parser.push(TokenId::END) == Err(Error::Memory) {
            return Problem::memory(offset);
        }
        tokens.sort_by_key(|&token| token == TokenId::END);
        let expected = Vec::from_iter(tokens.into_iter().map(|token| self.describe(token)));
        let words = match &expected[..] {
            [others @ .., last] if !others.is_empty() => {
                format!("expected {} or {last}", others.join(", "))
            }
            _ => format!("expected {}", expected.concat()),
        };
        Problem { kind: "syntax", offset, words, expected }
    }
}
