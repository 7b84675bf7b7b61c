//! The judge of a grammar whose tokens are given as words.

use super::{Judge, LOADS, Reading, Results, words};
use gramlet::ErrorKind;
use gramlet::tokens::{Framing, Parser, Step, Tables, TokenId, Tree};
use gramlet_gen::grammar::{Grammar, RuleId, Token};
use gramlet_gen::tokens::{Compiled, Vocabulary};

pub struct Tokens<'t> {
    tables: Tables<'t>,
    tokens: &'t [Token],
    rules: Vec<RuleId>,
    vocabulary: Vocabulary,
    parser: Parser<'t, Vec<u16>>,
    /// The last right message of the stream.
    previous: Vec<u8>,
}

impl<'t> Tokens<'t> {
    pub fn new(grammar: &Grammar, compiled: &'t Compiled) -> Self {
        let tables = Tables::load(&compiled.blob).expect(LOADS);
        Self {
            tables,
            tokens: &compiled.tokens,
            rules: grammar.reachable(),
            vocabulary: Vocabulary::new(tables.words()).with_readers(grammar, &compiled.tokens),
            parser: Parser::new(tables, vec![0; tables.memory_words()]).expect(LOADS),
            previous: Vec::new(),
        }
    }

    /// Starts a message with these words. An error comes with the place of its word.
    fn push(
        &mut self,
        entry: usize,
        words: &[&[u8]],
        mut report: impl FnMut(Step),
    ) -> Result<(), (usize, ErrorKind)> {
        self.parser.enter(entry as u16);
        words.iter().enumerate().try_for_each(|(place, word)| {
            let token = self.vocabulary.token(word, |it| self.parser.expects(it));
            self.parser.push(token, (), &mut report).map_err(|error| (place, error.kind))
        })
    }

    fn parse(
        &mut self,
        entry: usize,
        words: &[&[u8]],
        mut report: impl FnMut(Step),
    ) -> Result<(), (usize, ErrorKind)> {
        self.push(entry, words, &mut report)?;
        self.parser.finish((), report).map_err(|error| (words.len(), error.kind))
    }

    /// Whether a message that frames itself can start with these words.
    fn starts(&mut self, entry: usize, words: &[&[u8]]) -> bool {
        self.framing() == Framing::SelfFramed && self.push(entry, words, |_| {}).is_ok()
    }

    fn framing(&self) -> Framing {
        self.tables.contents().program.framing
    }
}

impl Judge for Tokens<'_> {
    fn alone(&mut self, entry: usize, bytes: &[u8]) -> (Results, Option<ErrorKind>) {
        let words = words(bytes);
        let (is_empty, inner) = match self.framing() {
            Framing::Terminated(_) => (words.len() == 1, &words[..words.len() - 1]),
            framing => (words.is_empty() && framing == Framing::SelfFramed, &words[..]),
        };
        match self.parse(entry, &words, |_| {}) {
            _ if is_empty => (Results::NONE, None),
            Ok(()) => (Results::MESSAGE, None),
            Err((place, kind)) => {
                // Neither what comes before the error nor what comes after it may pass for a message.
                let was_whole =
                    self.framing() != Framing::Document && self.parser.expects(TokenId::END);
                let is_terminator = |word| inner.len() < words.len() && words.last() == Some(word);
                let mut rest = inner.iter().skip(place);
                let restarts = rest.any(|word| is_terminator(word) || self.starts(entry, &[word]));
                (
                    Results {
                        messages: was_whole.into(),
                        errors: 1 + usize::from(restarts),
                        forests: 0,
                    },
                    Some(kind),
                )
            }
        }
    }

    fn reading(&mut self, entry: usize, bytes: &[u8]) -> Option<Reading<'_>> {
        let (mut tree, mut events) = (Tree::new(vec![0; self.tables.frames()]), Vec::new());
        let _ = self.parse(entry, &words(bytes), |step| events.extend(tree.event(step)));
        let mut reading = Reading::default();
        events.into_iter().for_each(|event| reading.add(event, self.tokens, &self.rules));
        Some(reading)
    }

    fn admit(&mut self, bytes: &[u8], results: Results, _probe: Option<&[u8]>) -> bool {
        let own = words(bytes);
        // One that is only cut short would go on into the next.
        let is_cut = results == Results::ERROR && self.push(0, &own, |_| {}).is_ok();
        if is_cut || self.alone(0, bytes).0 != results {
            return false;
        }
        if self.framing() != Framing::SelfFramed {
            return true;
        }
        // Only its first token parts it from the message before.
        let previous = self.previous.clone();
        let joined = [&words(&previous)[..], &own[..1]].concat();
        let is_apart =
            self.starts(0, &own[..1]) && (previous.is_empty() || !self.starts(0, &joined));
        if is_apart && results == Results::MESSAGE {
            self.previous = bytes.to_vec();
        }
        is_apart
    }
}
