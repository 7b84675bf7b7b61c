//! Turns words into tokens, and divides those into messages as the grammar's framing says.

use super::place::Position;
use super::words::{Word, Words};
use gramlet::LoadError;
use gramlet::tokens::{Error, Framing, Parser, Step, Tables, TokenId};
use gramlet_gen::grammar::{Grammar, Token};
use gramlet_gen::tokens::Vocabulary;

pub type Outcome<'a> = Result<(), Error<Position, &'a [u16], &'a [u8]>>;

/// Hears what becomes of each word.
pub trait Audience {
    /// The parser has taken a step for the word.
    fn step(&mut self, _step: Step, _word: &Word) {}

    /// It has been given a token, or the end of a message.
    fn outcome(&mut self, token: TokenId, word: &Word, outcome: Outcome<'_>);

    /// The word is thrown away after an error.
    fn dropped(&mut self, _word: &Word) {}
}

pub struct Messages<'t> {
    parser: Parser<'t, Vec<u16>>,
    framing: Framing,
    vocabulary: Vocabulary,
    words: Words,
    phase: Phase,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Idle,
    Reading,
    /// After an error, until a message can begin.
    Dropping,
}

impl<'t> Messages<'t> {
    /// The `origin` of the tables, with their tokens, gives more words than a blob has.
    pub fn new(
        tables: Tables<'t>,
        origin: Option<(&Grammar, &[Token])>,
    ) -> Result<Self, LoadError> {
        let mut vocabulary = Vocabulary::new(tables.words());
        if let Some((grammar, tokens)) = origin {
            vocabulary = vocabulary.with_readers(grammar, tokens);
        }
        Ok(Self {
            parser: Parser::new(tables, vec![0; tables.memory_words()])?,
            framing: tables.contents().program.framing,
            vocabulary,
            words: Words::default(),
            phase: Phase::Idle,
        })
    }

    /// Takes the next piece of the input.
    pub fn feed(&mut self, piece: &[u8], audience: &mut impl Audience) {
        for &byte in piece {
            if let Some(word) = self.words.push(byte) {
                self.push(&word, audience);
            }
        }
    }

    /// Ends the input.
    pub fn finish(mut self, audience: &mut impl Audience) {
        if let Some(word) = self.words.take() {
            self.push(&word, audience);
        }
        let end = Word { text: Vec::new(), position: self.words.position() };
        match (self.framing, self.phase) {
            (Framing::Terminated(terminator), _) => {
                self.terminate(TokenId(terminator), &end, audience)
            }
            (Framing::Document, Phase::Idle) | (_, Phase::Reading) => {
                self.take(TokenId::END, &end, audience)
            }
            _ => {}
        }
    }

    fn push(&mut self, word: &Word, audience: &mut impl Audience) {
        let token = self.token(&word.text);
        match self.framing {
            Framing::Terminated(terminator) if token == TokenId(terminator) => {
                self.terminate(token, word, audience);
            }
            Framing::SelfFramed => self.push_self_framed(token, word, audience),
            _ if self.phase == Phase::Dropping => {}
            _ => self.take(token, word, audience),
        }
        if self.phase == Phase::Dropping {
            audience.dropped(word);
        }
    }

    /// Empty messages are passed over, and a terminator within a message does not end it.
    fn terminate(&mut self, terminator: TokenId, word: &Word, audience: &mut impl Audience) {
        if self.phase == Phase::Reading {
            self.take(terminator, word, audience);
        }
        if self.phase == Phase::Dropping {
            audience.dropped(word);
            self.phase = Phase::Idle;
        } else if self.phase == Phase::Reading && self.parser.expects(TokenId::END) {
            self.take(TokenId::END, word, audience);
        }
    }

    /// A message ends where it cannot go on. The token that fails one may begin the next.
    fn push_self_framed(&mut self, token: TokenId, word: &Word, audience: &mut impl Audience) {
        if self.phase == Phase::Reading && !self.parser.expects(token) {
            let is_whole = self.parser.expects(TokenId::END);
            self.take(if is_whole { TokenId::END } else { token }, word, audience);
        }
        let token = self.token(&word.text);
        if self.phase != Phase::Dropping || self.parser.expects(token) {
            self.take(token, word, audience);
        }
        if self.phase == Phase::Reading && self.parser.expected().tokens().eq([TokenId::END]) {
            self.take(TokenId::END, word, audience);
        }
    }

    fn token(&mut self, text: &[u8]) -> TokenId {
        self.vocabulary.token(text, |token| self.parser.expects(token))
    }

    /// Gives the parser a token or the end of a message.
    fn take(&mut self, token: TokenId, word: &Word, audience: &mut impl Audience) {
        let report = |step| audience.step(step, word);
        let outcome = match token {
            TokenId::END => self.parser.finish(word.position, report),
            _ => self.parser.push(token, word.position, report),
        };
        self.phase = match outcome {
            Ok(()) if token != TokenId::END => Phase::Reading,
            Ok(()) => Phase::Idle,
            Err(_) => Phase::Dropping,
        };
        audience.outcome(token, word, outcome);
        if self.phase != Phase::Reading {
            self.parser.reset();
        }
    }
}
