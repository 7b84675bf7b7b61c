//! Runs tables that tell of every token and rule, and puts that in the terms of the grammar.

use super::Rest;
use super::tape::{Keep, Tape};
use crate::run::place::Position;
use crate::run::watch::{Sight, Stretch};
use gramlet::listener::{Event, Listener, Listening};
use gramlet::{Error, Tables};
use gramlet_gen::grammar::Framing;
use gramlet_gen::watch::{Notice, Watched};
use std::collections::HashSet;

type Verdict<'w> = Result<(), Error<&'w [u8]>>;

pub struct Onlooker<'w> {
    watched: &'w Watched,
    parser: Listening<Tables<'w>, Vec<u8>, Events>,
    tape: Tape,
    /// How much input the parser has taken.
    taken: u64,
    stack: Stack,
    /// Whether each token can be a part of a header.
    in_header: Vec<bool>,
    /// Whether there has been an error, and no token since.
    is_dropping: bool,
    /// Whether the parser is asked after each dropped byte if it has recovered. One that hunts for
    /// a first token shows that only by finding it.
    checks_recovery: bool,
}

/// The events that have yet to be looked at.
struct Events(Vec<Event>);

impl Listener for Events {
    type Message = ();

    fn event(&mut self, event: Event, _memory: &[u8]) {
        self.0.push(event);
    }

    fn bytes(&mut self, _stream: u16, _bytes: &[u8]) {}

    fn message(&mut self) -> Option<()> {
        Some(())
    }

    fn abandon(&mut self) {}
}

/// The parser's stack, as far as hidden rules and headers make it differ from what is seen.
#[derive(Clone, Default)]
struct Stack {
    /// For each symbol, how many tokens and written rules it comes to.
    sizes: Vec<usize>,
    /// What has been seen of the message, for as long as that is all a header.
    header: Option<Vec<Sight>>,
    /// Both at the latest colon of a header.
    bookmark: (Vec<usize>, Vec<Sight>),
}

impl Stack {
    fn clear(&mut self) {
        self.sizes.clear();
        self.header = Some(Vec::new());
    }
}

impl<'w> Onlooker<'w> {
    pub fn new(watched: &'w Watched, keep: Keep) -> Self {
        let tables = Tables::load(&watched.blob).expect("tables that were just made load");
        let hunts = matches!(watched.grammar.framing, Framing::SelfFramed);
        let parts = watched.grammar.tokens().filter(|token| token.header.is_some());
        let parts: HashSet<_> = parts.map(|token| &token.lexeme).collect();
        Self {
            watched,
            parser: Listening::with(tables, vec![0; tables.memory_bytes()], Events(Vec::new())),
            tape: Tape::new(keep, watched.grammar.stuffing),
            taken: 0,
            stack: Stack { header: Some(Vec::new()), ..Stack::default() },
            in_header: watched.tokens.iter().map(|it| parts.contains(&it.lexeme)).collect(),
            is_dropping: false,
            checks_recovery: keep == Keep::Starts && !hunts,
        }
    }

    /// Takes input up to the next result, and shows `see` each step on the way.
    pub fn next(&mut self, input: Rest<'_, '_>, mut see: impl FnMut(Sight)) -> Option<Verdict<'w>> {
        let Some(input) = input else {
            let verdict = self.parser.finish();
            self.look(&verdict, &mut see);
            if verdict.is_none() {
                self.pass(self.taken, &mut see);
            }
            return verdict;
        };
        // An event can tell of a token whose last byte an error keeps the parser from taking.
        self.tape.push(&input[(self.tape.end() - self.taken) as usize..], self.is_dropping);
        loop {
            if self.is_dropping && self.checks_recovery && self.parser.is_idle() {
                self.pass(self.taken, &mut see);
            }
            let is_stepping = self.is_dropping && self.checks_recovery && !input.is_empty();
            let piece = if is_stepping { &input[..1] } else { *input };
            let mut rest = piece;
            let verdict = self.parser.feed(&mut rest);
            let taken = piece.len() - rest.len();
            (*input, self.taken) = (&input[taken..], self.taken + taken as u64);
            self.look(&verdict, &mut see);
            if verdict.is_some() || !is_stepping {
                return verdict;
            }
        }
    }

    /// Looks at the events that led to a verdict, or to none yet.
    fn look(&mut self, verdict: &Option<Verdict<'w>>, see: &mut impl FnMut(Sight)) {
        let mut events = std::mem::take(&mut self.parser.listener().0);
        for event in events.drain(..) {
            for &notice in &self.watched.runs[usize::from(event.number)] {
                self.notice(notice, event, see);
            }
        }
        self.parser.listener().0 = events;
        if let Some(Err(error)) = verdict {
            self.pass(error.offset(), see);
            let (line, column) = (error.line().wrapping_sub(1), error.column().wrapping_sub(1));
            let position = Position { offset: error.offset(), line, column };
            see(Sight::Refuse(error.kind(), position));
            self.stack.clear();
            self.is_dropping = true;
        }
    }

    fn notice(&mut self, notice: Notice, event: Event, see: &mut impl FnMut(Sight)) {
        match notice {
            Notice::Shift(token) => {
                let stretch = self.token(token, event, see);
                self.stack.sizes.push(1);
                match &mut self.stack.header {
                    Some(header) if self.in_header[token] => {
                        header.push(Sight::Recall(token, stretch.clone()));
                    }
                    header => *header = None,
                }
                see(Sight::Shift(token, stretch));
            }
            Notice::Reduce { rule, symbols } => {
                let sizes = &mut self.stack.sizes;
                let children = sizes.drain(sizes.len() - symbols..).sum();
                sizes.push(if rule.is_some() { 1 } else { children });
                if let Some(sight) = rule.map(|rule| Sight::Reduce(rule, children)) {
                    self.stack.header.iter_mut().for_each(|header| header.push(sight.clone()));
                    see(sight);
                }
            }
            Notice::Accept => {
                self.stack.clear();
                see(Sight::Accept);
            }
            Notice::Bookmark => {
                let Stack { sizes, header, bookmark } = &mut self.stack;
                *bookmark = (sizes.clone(), header.clone().unwrap_or_default());
            }
            Notice::Resume => {
                let (sizes, header) = self.stack.bookmark.clone();
                header.iter().cloned().for_each(&mut *see);
                (self.stack.sizes, self.stack.header) = (sizes, Some(header));
            }
        }
    }

    /// The input of a token. The mark may be stale for one that has none, and is then behind the tape.
    fn token(&mut self, token: usize, event: Event, see: &mut impl FnMut(Sight)) -> Stretch {
        if !self.watched.tokens[token].lexeme.takes_input() {
            return self.tape.wire(0);
        }
        let start = self.tape.widen(event.start);
        self.pass(start, see);
        self.tape.contents(start + u64::from(event.length))
    }

    /// Accounts for the input up to an offset, which belongs to no token.
    fn pass(&mut self, until: u64, see: &mut impl FnMut(Sight)) {
        let stretch = self.tape.wire(until);
        if std::mem::take(&mut self.is_dropping) {
            see(Sight::Drop(stretch));
        } else if self.watched.grammar.stuffing.is_none() && stretch.length > 0 {
            see(Sight::Skip(stretch));
        }
    }
}
