//! What each token of a grammar matches, as an automaton.

use super::Symbols;
use super::dfa::{Dfa, STATE_LIMIT};
use super::give_back::GIVE_BACK_LIMIT;
use super::patterns::{parse, pattern};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Ending, Framing, Grammar, Lexeme, Token};
use crate::lr::FirstSets;
use crate::productions::{Production, Productions, Terminal, TerminalId};
use index_vec::IndexVec;
use regex_syntax::hir::{Hir, HirKind};

/// The automata of a grammar's tokens.
#[derive(Clone, Debug)]
pub struct Lexicon {
    /// The end of a message, and data that is counted and not scanned, have none.
    tokens: IndexVec<TerminalId, Option<Dfa>>,
    /// What an `ahead` looks for, or what a `text` stops before.
    lookaheads: IndexVec<TerminalId, Option<Dfa>>,
    /// One stretch of anything that `skip` passes over.
    pub skip: Option<Dfa>,
}

impl Lexicon {
    /// Builds every token's automaton.
    pub fn new(grammar: &Grammar, productions: &Productions) -> Result<Self, Diagnostic> {
        let mut lexicon = Self { tokens: IndexVec::new(), lookaheads: IndexVec::new(), skip: None };
        for terminal in &productions.terminals {
            if let Some(Lexeme::External(name)) = &terminal.lexeme {
                let message = format!("the built-in scanner cannot read `{name}`");
                return Err(Diagnostic::at(terminal.span, message)
                    .help(format!("define it, as in `{name} = /[a-z]+/;`")));
            }
            let pattern = terminal.lexeme.as_ref().and_then(|it| pattern(it, grammar.ignore_case));
            lexicon.tokens.push(pattern.map(|it| automaton(&it, terminal.span)).transpose()?);
            lexicon.lookaheads.push(lookahead(terminal)?);
        }
        if let Framing::Terminated(terminator) = &grammar.framing {
            refuse_skipping(terminator, grammar)?;
        }
        if let Some(first) = grammar.skips.first() {
            let first_sets = FirstSets::new(productions);
            // Text starts with what is skipped only after `~`, and a line end always beats it.
            let rivals = productions.terminals.iter_enumerated().filter(|&(id, terminal)| {
                match terminal.lexeme {
                    Some(Lexeme::Literal(_) | Lexeme::Pattern(_)) => true,
                    Some(Lexeme::Text(..)) => may_be_glued(productions, &first_sets, id),
                    _ => false,
                }
            });
            let starts = rivals.fold(Symbols::NONE, |all, (id, _)| all | lexicon.first_bytes(id));
            let patterns =
                grammar.skips.iter().map(|skip| without_repetition(&skip.pattern.0, starts));
            lexicon.skip = Some(automaton(&Hir::alternation(patterns.collect()), first.span)?);
        }
        Ok(lexicon)
    }

    /// A token's automaton, unless it is counted.
    pub fn token(&self, terminal: TerminalId) -> Option<&Dfa> {
        self.tokens[terminal].as_ref()
    }

    /// The automaton that a token looks ahead with.
    pub fn lookahead(&self, terminal: TerminalId) -> Option<&Dfa> {
        self.lookaheads[terminal].as_ref()
    }

    /// The bytes that a token can start with.
    pub fn first_bytes(&self, terminal: TerminalId) -> Symbols {
        self.token(terminal)
            .or(self.lookahead(terminal))
            .map_or(Symbols::BYTES, |dfa| dfa.next_bytes(Dfa::START))
    }
}

fn lookahead(terminal: &Terminal) -> Result<Option<Dfa>, Diagnostic> {
    let Some(Lexeme::Ahead(pattern) | Lexeme::Text(_, Ending { until: Some(pattern), .. })) =
        &terminal.lexeme
    else {
        return Ok(None);
    };
    if pattern.0.properties().maximum_len().is_none_or(|length| length > GIVE_BACK_LIMIT) {
        let message = format!("a parser can look at most {GIVE_BACK_LIMIT} bytes ahead");
        return Err(Diagnostic::at(terminal.span, message)
            .help("give each repetition in the pattern a bound"));
    }
    automaton(&pattern.0, terminal.span).map(Some)
}

fn may_be_glued(productions: &Productions, first_sets: &FirstSets, terminal: TerminalId) -> bool {
    productions.productions.iter().any(|Production { symbols, .. }| {
        let mut glued = (0..symbols.len()).filter(|&index| symbols[index].glued);
        glued.any(|index| first_sets.sequence_starts_with(&symbols[index..], terminal))
    })
}

fn automaton(pattern: &Hir, span: Span) -> Result<Dfa, Diagnostic> {
    Dfa::new(pattern).ok_or_else(|| {
        Diagnostic::at(span, format!("this token needs more than {STATE_LIMIT} scanner states"))
            .help("split it into several tokens, or use `max` in place of a counted repetition")
    })
}

/// Skips repeat anyway, so `[ \t]+` can be `[ \t]`, which needs no state of its own. That changes
/// the longest match only against a token that `starts` with one of its bytes.
fn without_repetition(pattern: &Hir, starts: Symbols) -> Hir {
    match pattern.kind() {
        HirKind::Capture(capture) => without_repetition(&capture.sub, starts),
        HirKind::Alternation(branches) => Hir::alternation(
            branches.iter().map(|branch| without_repetition(branch, starts)).collect(),
        ),
        HirKind::Repetition(repetition)
            if repetition.min == 1
                && Dfa::new(&repetition.sub)
                    .is_some_and(|dfa| !dfa.next_bytes(Dfa::START).overlaps(starts)) =>
        {
            without_repetition(&repetition.sub, starts)
        }
        _ => pattern.clone(),
    }
}

fn refuse_skipping(terminator: &Token, grammar: &Grammar) -> Result<(), Diagnostic> {
    let Some(pattern) = pattern(&terminator.lexeme, grammar.ignore_case) else { return Ok(()) };
    let holding =
        automaton(&Hir::concat(vec![parse(".*"), pattern, parse(".*")]), terminator.span)?;
    for skip in &grammar.skips {
        if automaton(&skip.pattern.0, skip.span)?.has_match_where(&holding, true) {
            return Err(Diagnostic::at(skip.span, "this `skip` can eat the terminator")
                .label(terminator.span, "the terminator")
                .help(match terminator.lexeme {
                    Lexeme::EndOfLine => {
                        r"leave out both CR and LF, as `[ \t]+` and `#[^\r\n]*` do"
                    }
                    _ => "leave the terminator out of the pattern",
                }));
        }
    }
    Ok(())
}
