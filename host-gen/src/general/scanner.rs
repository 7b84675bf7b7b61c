//! Cuts text into the tokens that a general parser can take, on the host.

use super::Compiled;
use crate::diagnostic::Diagnostic;
use crate::grammar::{Ending, ExpressionKind, Framing, Grammar, Lexeme, Token};
use crate::productions;
use crate::scanner::{BYTE_ORDER_MARK, Dfa, Lexicon, Symbols, settle_tie};
use gramlet::tokens::TokenId;
use std::ops::Range;

/// It finds where a token ends, and decodes nothing. The terminator of messages is [`TokenId::END`].
pub struct Scanner {
    /// In order of number, and then any terminator.
    tokens: Vec<Candidate>,
    /// For each byte, the places of the tokens that can start with it.
    by_first_byte: Vec<Vec<usize>>,
    skip: Option<Dfa>,
    /// Whether two words, or two readers, need something skipped between them.
    parts_words: bool,
}

struct Candidate {
    id: TokenId,
    lexeme: Lexeme,
    dfa: Dfa,
}

/// Why there is no token at this offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// None that the parser can take matches.
    Unexpected(usize),
    /// This token would touch the word before it.
    Touching(usize, TokenId),
    /// These two match, and neither wins.
    Tie(usize, [TokenId; 2]),
}

impl Scanner {
    /// The scanner for a grammar's tables, unless the grammar needs more than this can do.
    pub fn new(grammar: &Grammar, compiled: &Compiled) -> Result<Self, Diagnostic> {
        let plain = productions::plain(grammar)?;
        let lexicon = Lexicon::new(grammar, &plain)?;
        refuse_glue(grammar)?;
        let terminator = match &grammar.framing {
            Framing::Terminated(token) => Some((TokenId::END, &**token)),
            Framing::SelfFramed | Framing::Document => None,
        };
        let numbered = (1..=u16::MAX).map(TokenId).zip(&compiled.tokens).chain(terminator);
        let automaton = |(id, token): (TokenId, &Token)| {
            let mut terminals = plain.terminals.iter_enumerated();
            let terminal = terminals.find(|(_, it)| it.lexeme.as_ref() == Some(&token.lexeme));
            match (&token.lexeme, terminal.and_then(|(id, _)| lexicon.token(id))) {
                (Lexeme::Text(_, Ending { until: Some(_), .. }) | Lexeme::Quantity(..), _)
                | (_, None) => Err(Diagnostic::at(
                    token.span,
                    "a GLL or Earley parser of text cannot read this",
                )
                .help("write a pattern, or give it tokens with `--tokens`")),
                (_, Some(dfa)) => {
                    Ok(Candidate { id, lexeme: token.lexeme.clone(), dfa: dfa.clone() })
                }
            }
        };
        let tokens: Vec<_> = numbered.map(automaton).collect::<Result<_, _>>()?;
        let starting = |byte| {
            (0..tokens.len())
                .filter(|&it| tokens[it].dfa.next(Dfa::START, byte).is_some())
                .collect()
        };
        Ok(Self {
            by_first_byte: (0..=u8::MAX).map(starting).collect(),
            tokens,
            parts_words: lexicon.skip.is_some() && !grammar.skip_is_optional,
            skip: lexicon.skip,
        })
    }

    /// The next token from an offset on and its bytes, or none at the end of the text. Only those that
    /// the parser `expects` compete. `latest` is the token that ends at the offset.
    pub fn next(
        &self,
        text: &[u8],
        mut start: usize,
        latest: Option<TokenId>,
        mut expects: impl FnMut(TokenId) -> bool,
    ) -> Result<Option<(TokenId, Range<usize>)>, Refusal> {
        let is_word =
            |offset: usize| text.get(offset).is_some_and(|&it| Symbols::word().contains(it));
        let is_in_word = is_word(start.wrapping_sub(1)) && is_word(start);
        let mut adjoins = latest.filter(|_| self.parts_words);
        while let Some(rest @ [first, ..]) = text.get(start..) {
            let skipped = self.skip.as_ref().and_then(|skip| skip.longest_match(rest)).unwrap_or(0);
            let starting = self.by_first_byte[usize::from(*first)].iter();
            let mut matches = Vec::from_iter(
                starting.filter_map(|&it| Some((self.tokens[it].dfa.longest_match(rest)?, it))),
            );
            // Asking costs a parse, and the parser refuses a lone token as well.
            let is_alone = matches.len() == 1 && skipped == 0;
            matches.retain(|&(length, place)| {
                let Candidate { id, lexeme, .. } = &self.tokens[place];
                let yields = skipped > 0 && matches!(lexeme, Lexeme::Text(..) | Lexeme::Stream(_));
                length >= skipped && !yields && (is_alone || expects(*id))
            });
            let longest = matches.iter().map(|&(length, _)| length).max().unwrap_or(0);
            let tied = matches.iter().filter(|it| it.0 == longest).map(|&(_, place)| place);
            let best = settle_tie(tied, |it| (Some(&self.tokens[it].lexeme), &self.tokens[it].dfa))
                .map_err(|places| Refusal::Tie(start, places.map(|it| self.tokens[it].id)))?;
            let Some(best) = best.map(|place| self.tokens[place].id) else {
                if skipped == 0 {
                    return Err(Refusal::Unexpected(start));
                }
                (start, adjoins) = (start + skipped, None);
                continue;
            };
            let touches = |latest| {
                best != TokenId::END
                    && (is_in_word || self.is_reader(latest) && self.is_reader(best))
            };
            return match adjoins.is_some_and(touches) {
                false => Ok(Some((best, start..start + longest))),
                true if expects(best) => Err(Refusal::Touching(start, best)),
                true => Err(Refusal::Unexpected(start)),
            };
        }
        // The end of the text stands in for a last `EOL`.
        let line_end = self.tokens.iter().find(|it| it.lexeme == Lexeme::EndOfLine).map(|it| it.id);
        let is_wanted = |&it: &TokenId| latest != Some(it) && expects(it) && !expects(TokenId::END);
        Ok(line_end.filter(is_wanted).map(|token| (token, start..start)))
    }

    /// Where a text starts: after any byte order mark, unless a token that the parser `expects` could
    /// start as that does.
    pub fn start(&self, text: &[u8], mut expects: impl FnMut(TokenId) -> bool) -> usize {
        let mut rivals = self.by_first_byte[usize::from(BYTE_ORDER_MARK[0])].iter();
        let is_mark = text.starts_with(BYTE_ORDER_MARK)
            && !rivals
                .any(|&it| !self.tokens[it].lexeme.is_any_text() && expects(self.tokens[it].id));
        if is_mark { BYTE_ORDER_MARK.len() } else { 0 }
    }

    fn is_reader(&self, TokenId(token): TokenId) -> bool {
        token.checked_sub(1).is_some_and(|place| self.tokens[usize::from(place)].lexeme.is_reader())
    }

    /// Where the next terminator from an offset on ends, if there is one.
    pub fn after_terminator(&self, text: &[u8], start: usize) -> Option<usize> {
        let terminator = &self.tokens.last().filter(|it| it.id == TokenId::END)?.dfa;
        (start..text.len())
            .find_map(|offset| Some(offset + terminator.longest_match(&text[offset..])?))
    }
}

fn refuse_glue(grammar: &Grammar) -> Result<(), Diagnostic> {
    let mut items = grammar.expressions().flat_map(|expression| match &expression.kind {
        ExpressionKind::Sequence(items) => &items[..],
        _ => &[],
    });
    items.find(|item| item.glued).map_or(Ok(()), |item| {
        Err(Diagnostic::at(
            item.expression.span,
            "a GLL or Earley parser of text cannot join items",
        )
        .help("make them one pattern, or give it tokens with `--tokens`"))
    })
}
