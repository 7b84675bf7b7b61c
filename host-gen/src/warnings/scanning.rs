//! Tokens that lose wherever they compete, or that take what should end them.
//!
//! To win a match is not enough. `"+CSQ: "` beats `/[^\r\n]+/` on its own six bytes, but a digit must
//! follow it, and with that the pattern has the longer match.

use super::{MOST_PLACES, numbers};
use crate::diagnostic::{Diagnostic, Span};
use crate::flatten::Edge;
use crate::grammar::{Ending, Framing, Grammar, Lexeme};
use crate::lower::Contest;
use crate::productions::TerminalId;
use crate::scanner::{Rival, RivalId, ScanState, Scanner, Symbols};
use std::collections::{BTreeMap, BTreeSet};

/// What may come straight after a token.
pub struct Followers {
    /// The first bytes of all tokens and of `skip`, and the end of input.
    pub symbols: Symbols,
    /// Those of the terminator, if it is among them.
    pub terminator: Symbols,
}

/// How one use of a token fares in all its contests.
struct Record<'a> {
    lexeme: &'a Lexeme,
    /// Whether it ever has the best match so far.
    has_matched: bool,
    /// Whether such a match can stand, given what must follow it.
    wins: bool,
    /// The places of the rivals that tie with it and win.
    narrower: BTreeSet<Span>,
    /// Those of the rivals that match what follows it too.
    longer: BTreeSet<Span>,
    /// The first bytes of the terminator, where that can follow, and those that it always takes.
    overrun: Option<(Symbols, Symbols)>,
}

/// The outcomes of a parser's contests.
#[derive(Default)]
pub struct Tally<'a> {
    records: BTreeMap<(Span, TerminalId), Record<'a>>,
    /// The tokens that win where only the run-time stack knows which use that is.
    pardoned: BTreeSet<TerminalId>,
    cut_short: BTreeMap<[Span; 2], Diagnostic>,
}

impl<'a> Tally<'a> {
    /// Adds a contest. `followers` is also told whether the token ends in a word character.
    pub fn add(&mut self, contest: &Contest<'a>, followers: impl Fn(&Edge, bool) -> Followers) {
        let scanner = &contest.scanner;
        let mut records: BTreeMap<RivalId, Record<'a>> = BTreeMap::new();
        for (id, edge) in contest.edges.iter_enumerated() {
            let Some((edge, lexeme)) = edge.zip(scanner.rivals[id].lexeme) else { continue };
            let known = self.records.remove(&(edge.span, edge.terminal));
            records.insert(id, known.unwrap_or_else(|| Record::new(lexeme)));
        }
        for state in &scanner.states {
            let Some(winner) = state.winner else { continue };
            for (id, _) in state.live.iter().filter(|it| it.0 != winner && scanner.accepts(it)) {
                if let Some(record) = records.get_mut(id) {
                    record.narrower.insert(scanner.rivals[winner].span);
                }
            }
            if let Some((edge, record)) = contest.edges[winner].zip(records.get_mut(&winner)) {
                record.add_match(scanner, state, || followers(edge, state.after_word));
            }
        }
        for (id, record) in records {
            let edge = contest.edges[id].expect("only tokens have records");
            let is_anonymous = edge.descriptions.is_empty();
            self.pardoned.extend((is_anonymous && record.wins).then_some(edge.terminal));
            self.records.insert((edge.span, edge.terminal), record);
        }
        self.cut_short.extend(numbers::cut_short(contest));
    }

    pub fn warnings(self, grammar: &Grammar) -> Vec<Diagnostic> {
        let judge = |(&(span, terminal), record): (&(Span, TerminalId), &Record<'_>)| {
            let loses = !record.wins && !self.pardoned.contains(&terminal);
            record.overrun(span, grammar).or_else(|| loses.then(|| record.defeat(span, grammar)))
        };
        let warnings: Vec<_> = self.records.iter().filter_map(judge).collect();
        warnings.into_iter().chain(self.cut_short.into_values()).collect()
    }
}

impl<'a> Record<'a> {
    fn new(lexeme: &'a Lexeme) -> Self {
        let (narrower, longer) = Default::default();
        Self { lexeme, has_matched: false, wins: false, narrower, longer, overrun: None }
    }

    /// Notes a state in which the token has the best match so far.
    fn add_match(
        &mut self,
        scanner: &Scanner<'_>,
        state: &ScanState,
        followers: impl Fn() -> Followers,
    ) {
        // The scanner knows neither of `until` nor of units, and either can end a match early.
        let ends_early = |rival: &Rival<'_>| {
            matches!(
                rival.lexeme,
                Some(Lexeme::Text(_, Ending { until: Some(_), .. }) | Lexeme::Quantity(..))
            )
        };
        let may_end_early = state.live.iter().any(|&(id, _)| ends_early(&scanner.rivals[id]));
        let longer = state.moves.iter().filter(|_| !may_end_early);
        let longer: Vec<_> =
            longer.filter_map(|&(bytes, to)| Some((bytes, scanner.states[to].winner?))).collect();
        let is_pattern = self.lexeme.is_any_text();
        self.has_matched = true;
        if !is_pattern && (self.wins || longer.is_empty()) {
            self.wins = true;
            return;
        }
        let Followers { symbols, terminator } = followers();
        let (mut taken, mut own) = (Symbols::NONE, Symbols::NONE);
        for &(bytes, rival) in longer.iter().filter(|(bytes, _)| bytes.overlaps(symbols)) {
            taken = taken | bytes;
            if Some(rival) == state.winner {
                own = own | bytes;
            } else {
                self.longer.insert(scanner.rivals[rival].span);
            }
        }
        self.wins |= taken.is_empty() || !symbols.is_within(taken);
        if is_pattern && !terminator.is_empty() {
            let (_, always) = self.overrun.get_or_insert((terminator, terminator));
            *always = *always & own;
        }
    }

    fn overrun(&self, span: Span, grammar: &Grammar) -> Option<Diagnostic> {
        let (all, taken) = self.overrun?;
        let Framing::Terminated(terminator) = &grammar.framing else { return None };
        // A text may well hold the `;` of `until /[;\r\n]/`, but never half of a line end.
        let help = match terminator.lexeme {
            Lexeme::EndOfLine if !taken.is_empty() => {
                r"leave both CR and LF out of the pattern, as `[^,\r\n]` does"
            }
            _ if taken == all => "leave the terminator out of the pattern",
            _ => return None,
        };
        let bytes: Vec<u8> = taken.bytes().collect();
        let warning = Diagnostic::warning("this token runs on past the end of the message")
            .label(span, format!("it also matches `{}`", bytes.escape_ascii()))
            .label(terminator.span, "the terminator");
        Some(warning.help(help))
    }

    fn defeat(&self, span: Span, grammar: &Grammar) -> Diagnostic {
        let against = |rivals: &BTreeSet<Span>, label: &str| {
            let warning = Diagnostic::warning("this token can never win").label(span, "");
            rivals.iter().take(MOST_PLACES).fold(warning, |it, &rival| it.label(rival, label))
        };
        let is_skip = |rival: &Span| grammar.skips.iter().any(|skip| skip.span == *rival);
        if !self.longer.is_empty() {
            against(&self.longer, "this matches it and what follows it")
                .note("the longest match wins, wherever a token stands among the alternatives")
                .help(match self.longer.iter().all(is_skip) {
                    true => "make the `skip` match less, or remove the token",
                    false => {
                        "put `else` before the longer one's alternative, or make it match less"
                    }
                })
        } else if self.has_matched {
            Diagnostic::warning("this token never ends")
                .label(span, "it also matches the start of all that can follow it")
                .help(match self.lexeme.is_any_text() {
                    true => "leave what follows out of the pattern, as `[^;]` leaves out `;`",
                    false => r"put a separator after it, or declare `skip /[ \t]+/;`",
                })
        } else {
            against(&self.narrower, "this wins where both match")
                .note("all that it matches goes to another token, or to `skip`")
                .help("remove it, or make it match something that no other does")
        }
    }
}
