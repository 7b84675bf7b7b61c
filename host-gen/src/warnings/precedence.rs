//! Levels, their tokens, and uses of `prec` that settle no conflict.

use super::MOST_PLACES;
use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Grammar, Level, Lexeme, Token};
use crate::lr;
use crate::productions::{Production, Productions, Symbol, TerminalId};
use std::collections::{BTreeSet, HashSet};

/// What the settled conflicts drew on.
#[derive(Default)]
pub struct Needed {
    tokens: HashSet<Lexeme>,
    /// The places of the alternatives whose `prec` counted.
    marks: BTreeSet<Span>,
}

impl Needed {
    pub fn by(parser: &lr::Parser<'_>) -> Self {
        let lr::Parser { grammar, productions, automaton, .. } = parser;
        let mut needed = Self::default();
        let (mut terminals, reduced): (BTreeSet<_>, BTreeSet<_>) =
            automaton.duels.iter().copied().unzip();
        for production in reduced.into_iter().map(|id| &productions.productions[id]) {
            let alternative = production.alternative.map(|id| grammar.alternative(id));
            match alternative.and_then(|it| Some((it.prec.as_ref()?, it.expression.span))) {
                Some((token, span)) => {
                    needed.tokens.insert(token.clone());
                    needed.marks.insert(span);
                }
                None => terminals.extend(last_tokens(production, productions)),
            }
        }
        let lexemes = terminals.into_iter().flat_map(|id| &productions.terminals[id].lexeme);
        needed.tokens.extend(lexemes.map(Lexeme::ranked));
        needed
    }

    /// Warns of the rest. An imported file may rank more than its importer uses, and its `prec` may
    /// demand a level of the importer.
    pub fn warnings(&self, grammar: &Grammar) -> Vec<Diagnostic> {
        let is_own = |span: Span| span.file == grammar.entry_span.file;
        let imported = grammar.rules.iter().filter(|rule| !is_own(rule.name.span));
        let demanded: HashSet<_> =
            imported.flat_map(|rule| &rule.alternatives).flat_map(|it| &it.prec).collect();
        let is_idle = |token: &Token| {
            let Token { lexeme, span, .. } = token;
            is_own(*span) && !self.tokens.contains(lexeme) && !demanded.contains(lexeme)
        };
        let levels = grammar.levels.iter().filter_map(|level| idle_tokens(level, is_idle));

        let ranked = grammar.precedences();
        let marked = grammar.alternatives().filter(|alternative| {
            alternative.prec.as_ref().is_some_and(|token| ranked.contains_key(token))
        });
        // The copies that `tight` makes share their places.
        let marked: BTreeSet<_> = marked.map(|alternative| alternative.expression.span).collect();
        let marks = marked.difference(&self.marks).filter(|it| is_own(**it)).map(|&span| {
            Diagnostic::warning("the `prec` of this alternative settles nothing")
                .label(span, "")
                .note("the parser never chooses between finishing it and a token with a precedence")
                .help("remove the `prec`")
        });
        levels.chain(marks).collect()
    }
}

fn idle_tokens(level: &Level, is_idle: impl Fn(&Token) -> bool) -> Option<Diagnostic> {
    let idle: Vec<_> = level.tokens.iter().filter(|token| is_idle(token)).collect();
    let help = match idle.len() {
        0 => return None,
        count if count == level.tokens.len() => "remove the level",
        1 => "remove it from the level",
        _ => "remove them from the level",
    };
    let names: Vec<_> = idle.iter().map(|token| token.description.as_str()).collect();
    let warning =
        Diagnostic::warning(format!("the precedence of {} settles nothing", names.join(", ")))
            .note("precedence only chooses between finishing an alternative and taking a token")
            .help(help);
    Some(
        idle.iter().take(MOST_PLACES).fold(warning, |warning, token| warning.label(token.span, "")),
    )
}

/// The tokens that can give a production its precedence: its last, and those of any hidden rule after
/// that.
fn last_tokens(production: &Production, productions: &Productions) -> Vec<TerminalId> {
    let (mut tokens, mut seen) = (Vec::new(), BTreeSet::new());
    let mut pending = vec![production];
    while let Some(production) = pending.pop() {
        for occurrence in production.symbols.iter().rev() {
            match occurrence.symbol {
                Symbol::Terminal(terminal) => {
                    tokens.push(terminal);
                    break;
                }
                Symbol::Nonterminal(id) if seen.insert(id) => {
                    let ways = productions.nonterminals[id].productions.iter();
                    let ways = ways.map(|&way| &productions.productions[way]);
                    pending.extend(ways.filter(|way| way.alternative.is_none()));
                }
                Symbol::Nonterminal(_) => {}
            }
        }
    }
    tokens
}
