//! Runs tables that tell of every token, and puts that in the terms of the grammar.

use super::replay::Replay;
use super::tape::{Keep, Tape};
use super::{Outcome, Rest, position};
use crate::run::watch::{Sight, Stretch};
use gramlet::Tables;
use gramlet::listener::{Event, Listener, Listening};
use gramlet_gen::grammar::Framing;
use gramlet_gen::productions::TerminalId;
use gramlet_gen::watch::{Notice, Watched};

type Verdict<'w> = Outcome<'w, ()>;

pub struct Onlooker<'w> {
    watched: &'w Watched,
    parser: Listening<Tables<'w>, Vec<u8>, Events>,
    tape: Tape,
    /// How much input the parser has taken.
    taken: u64,
    replay: Replay<'w>,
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

impl<'w> Onlooker<'w> {
    pub fn new(watched: &'w Watched, keep: Keep) -> Self {
        let tables = Tables::load(&watched.blob).expect("tables that were just made load");
        let hunts = matches!(watched.grammar.framing, Framing::SelfFramed);
        Self {
            watched,
            parser: Listening::with(tables, vec![0; tables.memory_bytes()], Events(Vec::new())),
            tape: Tape::new(keep, watched.grammar.stuffing),
            taken: 0,
            replay: Replay::new(watched),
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
            match self.watched.notice(event.number) {
                Some(Notice::Enter(entry)) => self.replay.enter(entry),
                Some(Notice::Shift(terminal)) => {
                    let stretch = self.token(terminal, event, see);
                    self.replay.shift(terminal, stretch, see);
                }
                Some(Notice::Accept) => self.replay.accept(see),
                Some(Notice::Bookmark) => self.replay.bookmark(),
                Some(Notice::Resume) => self.replay.resume(see),
                None => {}
            }
        }
        self.parser.listener().0 = events;
        if let Some(Err(error)) = verdict {
            self.pass(error.offset(), see);
            see(Sight::Refuse(error.kind(), position(error)));
            self.replay.enter(0);
            self.is_dropping = true;
        }
    }

    /// The input of a token. The mark may be stale for one that has none, and is then behind the tape.
    fn token(
        &mut self,
        terminal: TerminalId,
        event: Event,
        see: &mut impl FnMut(Sight),
    ) -> Stretch {
        let lexeme = self.watched.productions.terminals[terminal].lexeme.as_ref();
        let Some(lexeme) = lexeme.filter(|lexeme| lexeme.takes_input()) else {
            return self.tape.wire(0);
        };
        let start = self.tape.widen(event.start);
        self.pass(start, see);
        self.tape.contents(start + u64::from(event.length), lexeme.is_binary())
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
