//! Parses each message of an input into its forest.

use crate::failure::Failure;
use crate::run::{Fault, JsonTree, Position, Printer, Vocabulary, Words};
use gramlet::general::{Error, Forest, Parser, Tables};
use gramlet::tokens::{RuleId, TokenId};
use gramlet_gen::diagnostic::Diagnostic;
use gramlet_gen::general::{Compiled, Heap, Refusal, Scanner};
use gramlet_gen::grammar::{Framing, Grammar, Token};
use std::ops::Range;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A message that the grammar accepts.
pub struct Message<'m, 't> {
    pub forest: Forest<'m, Heap>,
    rules: &'m [&'t str],
    text: &'m [u8],
    /// The bytes of each token, and then those of the message's end.
    tokens: &'m [Range<usize>],
}

impl<'t> Message<'_, 't> {
    pub fn name(&self, rule: RuleId) -> &'t str {
        self.rules[usize::from(rule.0)]
    }

    pub fn token(&self, number: u32) -> &[u8] {
        &self.text[self.tokens[number as usize].clone()]
    }

    /// The bytes that some tokens lie in.
    pub fn bytes(&self, tokens: Range<u32>) -> Range<usize> {
        let start = self.tokens[tokens.start as usize].start;
        start..tokens.last().map_or(start, |last| self.tokens[last as usize].end)
    }

    pub fn text(&self, bytes: Range<usize>) -> String {
        String::from_utf8_lossy(&self.text[bytes]).into()
    }

    /// The tree with this number, if there is one.
    pub fn tree(&mut self, number: u32) -> Result<Option<JsonTree<'t>>, Problem> {
        let mut tree = JsonTree::new(self.rules.to_vec());
        let found = self.forest.tree(number, |event| {
            tree.add(event.symbol, &self.text[self.tokens[event.start as usize].clone()]);
        });
        Ok(found.map_err(|_| Problem::memory(self.tokens[0].start))?.then_some(tree))
    }
}

/// Why a message gives no result.
pub struct Problem {
    pub kind: &'static str,
    pub offset: usize,
    pub words: String,
    pub expected: Vec<String>,
}

impl Problem {
    fn memory(offset: usize) -> Self {
        Self { kind: "memory", offset, words: super::out_of_memory(), expected: Vec::new() }
    }
}

enum Reader<'t> {
    Text(Box<Scanner>),
    Words(Vocabulary<'t>),
}

pub struct Messages<'t> {
    tables: Tables<'t>,
    parser: Parser<'t, Heap>,
    reader: Reader<'t>,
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
            true => Reader::Words(Vocabulary::new(tables.words())),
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
        let mut offset = if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let mut lines = Words::default();
        loop {
            let outcome = self.read(text, &mut offset).and_then(|tokens| {
                if self.terminator.is_some() && tokens.len() == 1 {
                    return Ok(());
                }
                match self.parser.finish() {
                    Ok(forest) => {
                        report(Message { forest, rules: &rules, text, tokens: &tokens }, printer)
                    }
                    Err(error) => Err(self.problem(error, tokens[tokens.len() - 1].start)),
                }
            });
            if let Err(problem) = outcome {
                let seen = lines.position().offset as usize;
                text[seen..problem.offset].iter().for_each(|&byte| _ = lines.push(byte));
                let Position { offset, line, column } = lines.position();
                let [line, column] = [line, column].map(|it| it.wrapping_add(1));
                let expected = problem.expected.iter().map(String::as_str).collect();
                let fault =
                    Fault { kind: problem.kind, offset, line, column, expected, code: None };
                printer.error(&fault, format_args!("column {column}: {}", problem.words));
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
        let mut tokens = Vec::new();
        loop {
            let is_blank = tokens.is_empty();
            let pushed = self.next(text, *offset, is_blank).and_then(|(token, bytes)| {
                if token != TokenId::END {
                    self.parser.push(token).map_err(|error| self.problem(error, bytes.start))?;
                }
                Ok((token, bytes))
            });
            let (token, bytes) =
                pushed.inspect_err(|it| *offset = self.recovery(text, it.offset))?;
            *offset = bytes.end;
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
        is_blank: bool,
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
                match scanner
                    .next(text, offset, |it| is_blank && it == TokenId::END || parser.expects(it))
                {
                    Ok(found) => return Ok(found.unwrap_or(end)),
                    Err(refusal) => refusal,
                }
            }
        };
        let problem = |kind, offset, words| Problem { kind, offset, words, expected: Vec::new() };
        Err(match refusal {
            Refusal::Unexpected(offset) => self.problem(Error::Syntax, offset),
            Refusal::Touching(offset) => problem("syntax", offset, "expected a space".into()),
            Refusal::Tie(offset, tokens) => {
                let [one, other] = tokens.map(|token| self.describe(token));
                problem("ambiguous", offset, format!("this could be {one} or {other}"))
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
        if error == Error::Memory {
            return Problem::memory(offset);
        }
        let mut tokens = Vec::from_iter(self.parser.expected().map(|(token, _)| token));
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

fn next_word(text: &[u8], offset: usize) -> Option<Range<usize>> {
    let start = offset + text[offset..].iter().position(|it| !it.is_ascii_whitespace())?;
    Some(start..start + text[start..].iter().take_while(|it| !it.is_ascii_whitespace()).count())
}
