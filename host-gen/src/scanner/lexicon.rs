//! What each token of a grammar matches, as an automaton.

use super::dfa::{Dfa, STATE_LIMIT};
use super::{GIVE_BACK_LIMIT, Symbols};
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::*;
use crate::lr::FirstSets;
use crate::productions::{Production, Productions, Terminal, TerminalId};
use index_vec::IndexVec;
use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Hir, HirKind};

/// The longest `bytes` of constant length that can compete with other tokens.
pub const LONGEST_SCANNED_DATA: u32 = 32;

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

/// What a lexeme matches, unless it is counted.
pub fn pattern(lexeme: &Lexeme, ignore_case: bool) -> Option<Hir> {
    let source = match lexeme {
        Lexeme::Pattern(pattern) | Lexeme::Text(pattern, _) | Lexeme::Stream(pattern) => {
            return Some(pattern.0.clone());
        }
        Lexeme::Literal(bytes) => {
            let flags = if ignore_case { "(?i)" } else { "" };
            bytes.iter().fold(flags.to_owned(), |source, byte| source + &format!(r"\x{byte:02x}"))
        }
        Lexeme::EndOfLine => r"\r\n?|\n".to_owned(),
        Lexeme::Number(numeral) | Lexeme::Quantity(numeral, _) => numeral_source(*numeral),
        Lexeme::Binary { width, .. } => format!(".{{{width}}}"),
        Lexeme::Bytes(Count::Constant(count @ 1..=LONGEST_SCANNED_DATA)) => format!(".{{{count}}}"),
        Lexeme::Bytes(_)
        | Lexeme::Block(_)
        | Lexeme::Digits(..)
        | Lexeme::Bits(..)
        | Lexeme::Ahead(_)
        | Lexeme::Guard(..)
        | Lexeme::External(_) => return None,
        Lexeme::Quoted { quote, escapes } => {
            let inside = match escapes {
                Escapes::Json => r#"[^Q\\\r\n]|\\[Q"\\/bfnrt]|\\u[[:xdigit:]]{4}"#,
                Escapes::Doubled => r"[^Q\r\n]|QQ",
                Escapes::None => r"[^Q\r\n]",
            };
            format!("Q({inside})*Q").replace('Q', &format!(r"\x{quote:02x}"))
        }
    };
    Some(parse(&source))
}

fn numeral_source(numeral: Numeral) -> String {
    const DECIMAL: &str = r"[+-]?(\d+\.?\d*|\.\d+)";
    match numeral {
        Numeral::Fixed { exponent: false, .. } => DECIMAL.to_owned(),
        Numeral::Fixed { .. } | Numeral::Float(_) => format!(r"{DECIMAL}([eE][+-]?\d+)?"),
        Numeral::Varint { .. } => r"[\x80-\xff]*[\x00-\x7f]".to_owned(),
        Numeral::Integer { radix, signed, digits } => {
            let sign = if signed { "[+-]?" } else { "" };
            let times = digits.map_or("+".to_owned(), |digits| format!("{{{digits}}}"));
            match radix {
                Radix::Decimal => format!(r"{sign}\d{times}"),
                Radix::Hexadecimal => format!("{sign}[[:xdigit:]]{times}"),
                Radix::Prefixed => format!(r"{sign}(\d+|0[xX][[:xdigit:]]+|0[bB][01]+)"),
            }
        }
    }
}

fn parse(source: &str) -> Hir {
    let mut parser =
        ParserBuilder::new().unicode(false).utf8(false).dot_matches_new_line(true).build();
    parser.parse(source).expect("the generator's own patterns are valid")
}
