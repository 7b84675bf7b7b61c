//! Turns words into tokens, and divides those into messages as the grammar's framing says.

use super::place::Position;
use super::printer::{Fault, Printer};
use super::tree::JsonTree;
use super::watch::{Sight, Stretch, Watch};
use super::words::Word;
use gramlet::LoadError;
use gramlet::tokens::{Framing, Parser, Tables, TokenId, Tree};
use gramlet_gen::tokens::Vocabulary;
use std::io::Write;

pub struct Messages<'t> {
    parser: Parser<'t, Vec<u16>>,
    framing: Framing,
    vocabulary: Vocabulary<'t>,
    events: Option<Tree<Vec<u32>>>,
    tree: Option<JsonTree>,
    rules: Vec<&'t str>,
    watch: Option<Watch<'t>>,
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
    pub fn new(
        tables: Tables<'t>,
        wants_tree: bool,
        watch: Option<Watch<'t>>,
    ) -> Result<Self, LoadError> {
        Ok(Self {
            parser: Parser::new(tables, vec![0; tables.memory_words()])?,
            framing: tables.contents().program.framing,
            vocabulary: Vocabulary::new(tables.words()),
            events: (wants_tree || watch.is_some()).then(|| Tree::new(vec![0; tables.frames()])),
            tree: wants_tree.then(JsonTree::default),
            rules: tables.rules().map(|(_, name)| name).collect(),
            watch,
            phase: Phase::Idle,
        })
    }

    pub fn push(&mut self, word: &Word, printer: &mut Printer) {
        let token = self.token(&word.text);
        match self.framing {
            Framing::Terminated(terminator) if token == TokenId(terminator) => {
                self.terminate(token, word, printer);
            }
            Framing::SelfFramed => self.push_self_framed(token, word, printer),
            _ if self.phase == Phase::Dropping => {}
            _ => self.take(token, word, printer),
        }
        if self.phase == Phase::Dropping {
            self.drop(word, printer);
        }
    }

    /// Ends the input.
    pub fn finish(mut self, position: Position, printer: &mut Printer) {
        let end = Word { text: Vec::new(), position };
        match (self.framing, self.phase) {
            (Framing::Terminated(terminator), _) => {
                self.terminate(TokenId(terminator), &end, printer)
            }
            (Framing::Document, Phase::Idle) | (_, Phase::Reading) => {
                self.take(TokenId::END, &end, printer)
            }
            _ => {}
        }
        if let Some(watch) = self.watch {
            watch.finish(printer);
        }
    }

    /// Empty messages are passed over, and a terminator within a message does not end it.
    fn terminate(&mut self, terminator: TokenId, word: &Word, printer: &mut Printer) {
        if self.phase == Phase::Reading {
            self.take(terminator, word, printer);
        }
        if self.phase == Phase::Dropping {
            self.drop(word, printer);
            self.phase = Phase::Idle;
        } else if self.phase == Phase::Reading && self.parser.expects(TokenId::END) {
            self.take(TokenId::END, word, printer);
        }
    }

    /// A message ends where it cannot go on. The token that fails one may begin the next.
    fn push_self_framed(&mut self, token: TokenId, word: &Word, printer: &mut Printer) {
        if self.phase == Phase::Reading && !self.parser.expects(token) {
            let is_whole = self.parser.expects(TokenId::END);
            self.take(if is_whole { TokenId::END } else { token }, word, printer);
        }
        let token = self.token(&word.text);
        if self.phase != Phase::Dropping || self.parser.expects(token) {
            self.take(token, word, printer);
        }
        if self.phase == Phase::Reading && self.parser.expected().tokens().eq([TokenId::END]) {
            self.take(TokenId::END, word, printer);
        }
    }

    fn drop(&mut self, word: &Word, printer: &mut Printer) {
        if let Some(watch) = &mut self.watch {
            watch.see(&Sight::Drop(stretch(word)), printer);
        }
    }

    fn token(&mut self, text: &[u8]) -> TokenId {
        self.vocabulary.token(text, |token| self.parser.expects(token))
    }

    /// Gives the parser a token or the end of a message, and prints the result if there is one.
    fn take(&mut self, token: TokenId, word: &Word, printer: &mut Printer) {
        let report = |step| {
            let Some(event) = self.events.as_mut().and_then(|it| it.event(step)) else { return };
            if let Some(tree) = &mut self.tree {
                tree.add(event, &word.text, &self.rules);
            }
            if let Some(watch) = &mut self.watch {
                watch.see_node(event, || stretch(word), printer);
            }
        };
        let outcome = match token {
            TokenId::END => self.parser.finish(word.position, report),
            _ => self.parser.push(token, word.position, report),
        };
        if let Some(watch) = &mut self.watch {
            match &outcome {
                Ok(()) if token == TokenId::END => watch.see(&Sight::Accept, printer),
                Ok(()) => {}
                Err(error) => watch.see(&Sight::Refuse(error.kind, word.position), printer),
            }
        }
        self.phase = match outcome {
            Ok(()) if token != TokenId::END => Phase::Reading,
            Ok(()) => {
                printer.value(|output| match &mut self.tree {
                    Some(tree) => tree.take().write(output),
                    None => output.write_all(b"null"),
                });
                Phase::Idle
            }
            Err(error) => {
                let expected = error.expected.descriptions().collect();
                let fault = Fault::new(error.kind.name(), error.position, expected);
                printer.error(&fault, format_args!("column {}: {error}", fault.column));
                Phase::Dropping
            }
        };
        if self.phase != Phase::Reading {
            self.parser.reset();
            self.tree.iter_mut().for_each(JsonTree::clear);
        }
    }
}

fn stretch(word: &Word) -> Stretch {
    Stretch { position: word.position, length: word.text.len() as u64, text: word.text.clone() }
}
