//! The judge of a grammar that has a scanner.

use super::{Judge, LOADS, Reading, Results};
use gramlet::listener::{Event, Listener, Listening};
use gramlet::{ErrorKind, Tables};
use gramlet_gen::grammar::Grammar;
use gramlet_gen::lr::Action;
use gramlet_gen::productions::TerminalId;
use gramlet_gen::watch::{self, Notice, Watched};
use std::sync::OnceLock;

type Parser<'t> = gramlet::Parser<Tables<'t>, Vec<u8>>;

pub struct Bytes<'t> {
    fresh: Parser<'t>,
    grammar: &'t Grammar,
    watched: &'t OnceLock<Option<Watched>>,
    /// The parser after the stream so far, and what it gives only once it has seen more.
    stream: Option<(Run<'t>, Results)>,
}

/// A parser, and what it has given.
#[derive(Clone)]
struct Run<'t> {
    parser: Parser<'t>,
    results: Results,
    first_error: Option<ErrorKind>,
}

impl<'t> Bytes<'t> {
    pub fn new(
        grammar: &'t Grammar,
        blob: &'t [u8],
        watched: &'t OnceLock<Option<Watched>>,
    ) -> Self {
        let tables = Tables::load(blob).expect(LOADS);
        let fresh = Parser::untyped(tables, vec![0; tables.memory_bytes()]).expect(LOADS);
        Self { fresh, grammar, watched, stream: None }
    }

    fn start(&self, entry: usize) -> Run<'t> {
        let mut parser = self.fresh.clone();
        if entry > 0 {
            parser.enter(entry);
        }
        Run { parser, results: Results::NONE, first_error: None }
    }
}

impl Run<'_> {
    fn feed(mut self, mut bytes: &[u8]) -> Self {
        while let Some(error) = self.parser.feed(&mut bytes).map(|it| it.err().map(|it| it.kind()))
        {
            self.count(error);
        }
        self
    }

    fn finish(mut self) -> Self {
        while let Some(error) = self.parser.finish().map(|it| it.err().map(|it| it.kind())) {
            self.count(error);
        }
        self
    }

    fn count(&mut self, error: Option<ErrorKind>) {
        self.results = self.results.and(error.map_or(Results::MESSAGE, |_| Results::ERROR));
        self.first_error = self.first_error.or(error);
    }
}

impl Judge for Bytes<'_> {
    fn alone(&mut self, entry: usize, bytes: &[u8]) -> (Results, Option<ErrorKind>) {
        let run = self.start(entry).feed(bytes).finish();
        (run.results, run.first_error)
    }

    /// The runtime tells its tokens, and the tree follows from those.
    fn reading(&mut self, entry: usize, mut bytes: &[u8]) -> Option<Reading<'_>> {
        let watched = self.watched.get_or_init(|| watch::compile(self.grammar).ok()).as_ref()?;
        let tables = Tables::load(&watched.blob).expect(LOADS);
        let mut parser =
            Listening::with(tables, vec![0; tables.memory_bytes()], Shifts(watched, Vec::new()));
        if entry > 0 {
            parser.enter(entry);
        }
        while parser.feed(&mut bytes).is_some() {}
        while parser.finish().is_some() {}
        let (Watched { productions, automaton, .. }, shifted) = (watched, &parser.listener().1);
        let mut lexemes = shifted.iter().flat_map(|&it| &productions.terminals[it].lexeme);
        let mut reading = Reading::default();
        automaton.run(productions, automaton.starts[entry], shifted, |action| match action {
            Action::Shift(_) => lexemes.next().into_iter().for_each(|it| reading.shift(it)),
            Action::Reduce(id) => {
                let production = &productions.productions[id];
                // Helper rules come after those of the grammar.
                let rule = production
                    .alternative
                    .map(|it| it.rule)
                    .filter(|&it| it < self.grammar.rules.next_idx());
                reading.reduce(rule, production.symbols.len());
            }
        });
        Some(reading)
    }

    fn admit(&mut self, bytes: &[u8], results: Results, probe: Option<&[u8]>) -> bool {
        let (before, owed) = self.stream.clone().unwrap_or_else(|| (self.start(0), Results::NONE));
        let (due, run) = (owed.and(results), before.feed(bytes));
        // A wrong message must not swallow the start of the next, be that right or wrong.
        let recovers = |probe: &[u8]| {
            let (first, rest) = probe.split_at(probe.len().min(1));
            let started = run.clone().feed(first);
            started.results.errors == due.errors
                && started.feed(rest).finish().results == due.and(Results::MESSAGE)
                && run.clone().feed(bytes).finish().results == due.and(results)
        };
        if run.clone().finish().results != due || !probe.is_none_or(recovers) {
            return false;
        }
        let owed = due.less(run.results);
        self.stream = Some((Run { results: Results::NONE, ..run }, owed));
        true
    }
}

/// Gathers the tokens that a parser takes.
struct Shifts<'t>(&'t Watched, Vec<TerminalId>);

impl Listener for Shifts<'_> {
    type Message = ();

    fn event(&mut self, event: Event, _memory: &[u8]) {
        if let Some(Notice::Shift(terminal)) = self.0.notice(event.number) {
            self.1.push(terminal);
        }
    }

    fn bytes(&mut self, _stream: u16, _bytes: &[u8]) {}

    fn message(&mut self) -> Option<()> {
        Some(())
    }

    fn abandon(&mut self) {}
}
