//! The judge of a grammar for GLL or Earley.

use super::{Judge, LOADS, Reading, Results, words};
use gramlet::ErrorKind;
use gramlet::general::{Parser, Tables};
use gramlet::tokens::TokenId;
use gramlet_gen::general::{Compiled, Heap, Refusal, Scanner};
use gramlet_gen::grammar::{Framing, Grammar, Token};
use gramlet_gen::tokens::Vocabulary;

pub struct Forest<'t> {
    tokens: &'t [Token],
    is_terminated: bool,
    scanner: Option<&'t Scanner>,
    vocabulary: Vocabulary,
    parser: Parser<'t, Heap>,
    /// The tokens of the latest draft.
    pushed: Vec<TokenId>,
}

/// Why a draft has no forest.
enum Failure {
    Wrong,
    /// It is empty, or more than one message, or two of its tokens tie.
    Unfit,
}

impl<'t> Forest<'t> {
    pub fn new(grammar: &Grammar, compiled: &'t Compiled, scanner: Option<&'t Scanner>) -> Self {
        let tables = Tables::load(&compiled.blob).expect(LOADS);
        Self {
            tokens: &compiled.tokens,
            is_terminated: matches!(grammar.framing, Framing::Terminated(_)),
            scanner,
            vocabulary: Vocabulary::new(tables.words()).with_readers(grammar, &compiled.tokens),
            parser: Parser::new(tables, Heap::default()),
            pushed: Vec::new(),
        }
    }

    fn push(&mut self, entry: usize, bytes: &[u8]) -> Result<(), Failure> {
        self.parser.enter(entry as u16);
        self.pushed.clear();
        match self.scanner {
            Some(scanner) => self.push_text(scanner, bytes)?,
            None => self.push_words(bytes)?,
        }
        if self.is_terminated && self.pushed.is_empty() { Err(Failure::Unfit) } else { Ok(()) }
    }

    fn push_token(&mut self, token: TokenId) -> Result<(), Failure> {
        self.pushed.push(token);
        self.parser.push(token).map_err(|_| Failure::Wrong)
    }

    fn push_words(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        let mut words = words(bytes);
        words.truncate(words.len() - usize::from(self.is_terminated));
        words.into_iter().try_for_each(|word| {
            let token = self.vocabulary.token(word, |it| self.parser.expects(it));
            self.push_token(token)
        })
    }

    fn push_text(&mut self, scanner: &Scanner, text: &[u8]) -> Result<(), Failure> {
        let mut offset = 0;
        loop {
            let is_one =
                || scanner.after_terminator(text, offset).is_none_or(|end| end == text.len());
            match scanner.next(text, offset, self.pushed.last().copied(), |it| {
                self.pushed.is_empty() && it == TokenId::END || self.parser.expects(it)
            }) {
                Ok(Some((token, bytes))) if token != TokenId::END => {
                    self.push_token(token)?;
                    offset = bytes.end;
                }
                Ok(_) if is_one() => return Ok(()),
                Err(Refusal::Unexpected(_) | Refusal::Touching(..)) if is_one() => {
                    return Err(Failure::Wrong);
                }
                _ => return Err(Failure::Unfit),
            }
        }
    }
}

impl Judge for Forest<'_> {
    fn alone(&mut self, entry: usize, bytes: &[u8]) -> (Results, Option<ErrorKind>) {
        let is_ambiguous = self.push(entry, bytes).and_then(|()| {
            let mut forest = self.parser.finish().map_err(|_| Failure::Wrong)?;
            forest.apply_precedence();
            Ok(forest.ambiguities().next().is_some())
        });
        match is_ambiguous {
            Ok(false) => (Results::MESSAGE, None),
            Ok(true) => (Results::FOREST, None),
            Err(Failure::Wrong) => (Results::ERROR, Some(ErrorKind::Syntax)),
            Err(Failure::Unfit) => (Results::NONE, None),
        }
    }

    fn reading(&mut self, entry: usize, bytes: &[u8]) -> Option<Reading<'_>> {
        self.push(entry, bytes).ok()?;
        let lexemes = self.pushed.iter().map(|it| &self.tokens[usize::from(it.0) - 1].lexeme);
        Some(Reading::of_forest(lexemes))
    }
}
