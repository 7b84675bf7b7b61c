//! Points between two tokens, and what competes at each. This is where `skip` has its say.

use super::{Expected, Lowering};
use crate::diagnostic::Diagnostic;
use crate::flatten::{Configuration, ConfigurationId, Edge};
use crate::grammar::{Framing, HeaderPart, Lexeme};
use crate::scanner::{Dfa, LONGEST_SCANNED_DATA, Rival, RivalId, Scanner, Symbols};
use gramlet::expected::Context;
use index_vec::IndexVec;
use std::rc::Rc;

/// A configuration, with what the input before it means for the next token. A flag is set only if
/// it rules something out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub configuration: ConfigurationId,
    /// Something was skipped, so no glued token can follow.
    after_skip: bool,
    /// No other reader may touch the last token.
    after_reader: bool,
    /// No word character may touch the last token.
    after_word: bool,
    /// The last token is a part of a header, and errors have codes that tell that apart.
    after_header: bool,
    /// Nothing counts but the terminator, which ends recovery.
    only_terminator: bool,
}

/// The scanner at a point.
pub struct Contest<'a> {
    pub scanner: Scanner<'a>,
    /// What each rival does if it wins. The `skip` has no edge.
    pub edges: IndexVec<RivalId, Option<&'a Edge>>,
    pub expected: Rc<Expected>,
}

impl<'a> Lowering<'a> {
    pub(super) fn configuration(&self, point: Point) -> &'a Configuration {
        &self.stages.flat.configurations[point.configuration]
    }

    pub(super) fn lexeme(&self, edge: &Edge) -> &'a Lexeme {
        self.stages.productions.terminals[edge.terminal]
            .lexeme
            .as_ref()
            .expect("the end has no edge")
    }

    pub(super) fn is_terminator(&self, edge: &Edge) -> bool {
        self.stages.productions.terminator == Some(edge.terminal)
    }

    pub(super) fn is_start(&self, point: Point) -> bool {
        self.stages.flat.starts.contains(&point.configuration)
    }

    pub(super) fn start_point(&self, configuration: ConfigurationId) -> Point {
        Point {
            configuration,
            after_skip: false,
            after_reader: false,
            after_word: false,
            after_header: false,
            only_terminator: false,
        }
    }

    pub(super) fn terminator_point(&self) -> Point {
        Point { only_terminator: true, ..self.start_point(self.stages.flat.starts[0]) }
    }

    pub(super) fn after_skip(&self, point: Point) -> Point {
        let after_skip = self.configuration(point).edges.iter().any(|edge| edge.glued);
        Point { after_skip, ..self.start_point(point.configuration) }
    }

    /// The point after a token, whose last byte may be a word character.
    pub(super) fn after_token(&self, edge: &Edge, ends_in_word: bool) -> Point {
        let demands = self.stages.lexicon.skip.is_some() && !self.stages.grammar.skip_is_optional;
        let after_reader = demands && self.lexeme(edge).is_reader();
        self.moved(
            Point {
                after_reader,
                after_word: demands && ends_in_word,
                after_header: edge.header == Some(HeaderPart::Node) && self.has_codes(),
                ..self.start_point(edge.next)
            },
            edge.next,
        )
    }

    /// The same place in the input, in another configuration.
    pub(super) fn moved(&self, point: Point, configuration: ConfigurationId) -> Point {
        let outcomes = self.outcomes(configuration, false).into_iter();
        let outcomes = outcomes.filter(|outcome| !self.stages.flat.starts.contains(outcome));
        let edges = outcomes.flat_map(|outcome| &self.stages.flat.configurations[outcome].edges);
        let free: Vec<_> = edges.filter(|next| !next.glued && !self.is_terminator(next)).collect();
        let after_reader =
            point.after_reader && free.iter().any(|next| self.lexeme(next).is_reader());
        let moved = Point {
            after_reader,
            after_header: point.after_header,
            ..self.start_point(configuration)
        };
        let starts_word = |next: &&Edge| self.first_bytes(next, moved).overlaps(Symbols::word());
        Point { after_word: point.after_word && free.iter().any(starts_word), ..moved }
    }

    /// The bytes that a token may start with at a point.
    pub(super) fn first_bytes(&self, edge: &Edge, point: Point) -> Symbols {
        let bytes = self.stages.lexicon.first_bytes(edge.terminal);
        match edge.glued {
            _ if self.is_terminator(edge) && !edge.glued => bytes,
            _ if point.only_terminator => Symbols::NONE,
            true if point.after_skip => Symbols::NONE,
            false if point.after_reader && self.lexeme(edge).is_reader() => Symbols::NONE,
            false if point.after_word => bytes - Symbols::word(),
            _ => bytes,
        }
    }

    /// The bytes that any token may start with at a point, once its choices are made.
    pub(super) fn following_bytes(&self, point: Point) -> Symbols {
        let points = self.outcomes(point.configuration, false).into_iter().map(|outcome| {
            if outcome == point.configuration { point } else { self.moved(point, outcome) }
        });
        let bytes = points.flat_map(|point| {
            self.configuration(point).edges.iter().map(move |edge| self.first_bytes(edge, point))
        });
        bytes.fold(Symbols::NONE, |all, bytes| all | bytes)
    }

    /// Whether the message may be over at a point, whatever byte comes next.
    pub(super) fn may_end_here(&self, point: Point) -> bool {
        let ends_freely = matches!(self.stages.grammar.framing, Framing::SelfFramed);
        self.outcomes(point.configuration, false).into_iter().any(|outcome| {
            self.is_complete(outcome)
                || ends_freely && self.stages.flat.configurations[outcome].end.is_some()
        })
    }

    /// Whether `skip` may stand at a point.
    pub(super) fn allows_skip(&self, point: Point) -> bool {
        let Configuration { edges, end, .. } = self.configuration(point);
        let ends_document =
            end.is_some() && matches!(self.stages.grammar.framing, Framing::Document);
        !point.only_terminator && (ends_document || edges.iter().any(|edge| !edge.glued))
    }

    /// Refuses binary data that would lose the bytes that look like `skip`, and counted data with
    /// rivals.
    pub(super) fn check_binary(&self, point: Point) -> Result<(), Diagnostic> {
        for edge in self
            .configuration(point)
            .edges
            .iter()
            .filter(|edge| self.lexeme(edge).is_binary() || self.lexeme(edge).is_counted())
        {
            if let Some(skip) =
                self.stages.grammar.skips.first().filter(|_| self.allows_skip(point))
            {
                return Err(Diagnostic::at(
                    edge.span,
                    "`skip` may stand before binary data or counted digits, and would eat part of it",
                )
                .label(skip.span, "the `skip`")
                .help(
                    "join it, and whatever can stand in its place, to the item before with `~`",
                ));
            }
            if self.stages.lexicon.token(edge.terminal).is_none()
                && self.counted_edge(point.configuration).is_none()
            {
                return Err(Diagnostic::at(edge.span, "this data is not the only thing that can come next")
                    .note(format!("only a constant count from 1 to {LONGEST_SCANNED_DATA} can compete with other tokens"))
                    .help("put a token before it that settles the choice"));
            }
        }
        Ok(())
    }

    pub(super) fn prefix(&self, point: Point) -> String {
        self.stages.examples.prefix(self.configuration(point).state)
    }

    pub(super) fn contest(&mut self, point: Point) -> Result<Rc<Contest<'a>>, Diagnostic> {
        if let Some(contest) = self.contests.get(&point) {
            return Ok(contest.clone());
        }
        let (mut rivals, mut edges) = (IndexVec::new(), IndexVec::new());
        for edge in &self.configuration(point).edges {
            let (lexeme, first_bytes) = (self.lexeme(edge), self.first_bytes(edge, point));
            if let Some(dfa) =
                self.stages.lexicon.token(edge.terminal).filter(|_| !first_bytes.is_empty())
            {
                edges.push(Some(edge));
                rivals.push(Rival {
                    dfa,
                    lexeme: Some(lexeme),
                    span: edge.span,
                    first_bytes,
                    yields_to_skip: matches!(lexeme, Lexeme::Text(..) | Lexeme::Stream(_))
                        && !edge.glued,
                    is_fallback: edge.is_fallback,
                    minds_last_byte: self.after_token(edge, true) != self.after_token(edge, false),
                });
            }
        }
        if let Some(dfa) = self.stages.lexicon.skip.as_ref().filter(|_| self.allows_skip(point)) {
            let (span, first_bytes) =
                (self.stages.grammar.skips[0].span, dfa.next_bytes(Dfa::START));
            edges.push(None);
            rivals.push(Rival {
                dfa,
                lexeme: None,
                span,
                first_bytes,
                yields_to_skip: false,
                is_fallback: false,
                minds_last_byte: false,
            });
        }
        let scanner = Scanner::new(rivals, || self.prefix(point))?;
        let contest = Rc::new(Contest { scanner, edges, expected: self.expected(point) });
        self.contests.insert(point, contest.clone());
        Ok(contest)
    }

    pub(super) fn expected(&self, point: Point) -> Rc<Expected> {
        let Configuration { edges, end, .. } = self.configuration(point);
        let mut edges: Vec<_> =
            edges.iter().filter(|edge| !(edge.glued && point.after_skip)).collect();
        let is_ending =
            |edge: &Edge| self.is_terminator(edge) || *self.lexeme(edge) == Lexeme::EndOfLine;
        edges.sort_by_key(|edge| (is_ending(edge), edge.span));
        let is_limited = |edge: &Edge| {
            self.first_bytes(edge, point) != self.stages.lexicon.first_bytes(edge.terminal)
        };
        let needs_space = (point.after_word || point.after_reader)
            && edges.iter().all(|edge| is_ending(edge) || is_limited(edge));
        let end = end.as_ref().map(|_| &self.stages.productions.terminals[0].description);
        let in_header = |edge: &&Edge| edge.header.is_some();
        let context = match point.after_header {
            true if edges.iter().all(in_header) => Context::Header,
            true => Context::AfterHeader,
            false if edges.iter().any(in_header) => Context::Header,
            false if edges.iter().all(|edge| self.ends_message(edge)) => Context::End,
            false => Context::Other,
        };
        // What is only looked at is told of by the tokens that take it.
        let is_ahead = |edge: &&Edge| matches!(self.lexeme(edge), Lexeme::Ahead(_));
        if !edges.iter().all(is_ahead) {
            edges.retain(|edge| !is_ahead(edge));
        }
        let expected =
            Expected::of(edges.iter().flat_map(|edge| &edge.descriptions).chain(end), needs_space);
        self.in_context(expected, context)
    }

    fn ends_message(&self, edge: &Edge) -> bool {
        self.is_terminator(edge) || edge.value.is_none() && self.is_complete(edge.next)
    }

    fn has_codes(&self) -> bool {
        !self.stages.grammar.codes.is_empty()
    }

    /// Notes where an error arises, if that can matter. Otherwise more steps are alike.
    pub(super) fn in_context(&self, mut expected: Rc<Expected>, context: Context) -> Rc<Expected> {
        if self.has_codes() {
            Rc::make_mut(&mut expected).context = context;
        }
        expected
    }
}
