//! `ahead` is a promise about the next bytes, which the tokens after it must keep.

use super::Writer;
use crate::draft::{Piece, Role};
use crate::language::{Language, Pool};
use gramlet_gen::grammar::{Lexeme, Numeral};
use gramlet_gen::scanner::{Dfa, DfaStateId};

const MOST_LEADING_ZEROS: usize = 4;

/// How far the pattern of an `ahead` has got. It is over at its first match.
#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    dfa: &'a Dfa,
    state: DfaStateId,
}

impl Lookahead<'_> {
    fn is_over(self) -> bool {
        self.dfa.states[self.state].accepts
    }

    /// It after these bytes, unless they break the promise.
    fn after(self, bytes: &[u8]) -> Option<Self> {
        bytes.iter().try_fold(self, |ahead, &byte| match ahead.is_over() {
            true => Some(ahead),
            false => Some(Self { state: self.dfa.next(ahead.state, byte)?, ..self }),
        })
    }
}

impl<'a> Writer<'a> {
    /// One that is made while another is open is left to the judge.
    pub(super) fn promise(&mut self, language: &'a Language) {
        self.lookahead.get_or_insert(Lookahead { dfa: &language.dfa, state: Dfa::START });
    }

    /// Whether a piece keeps the promise, if need be with no gap before it.
    pub(super) fn keeps_promise(&mut self, piece: &mut Piece) -> bool {
        let Some(ahead) = self.lookahead else { return true };
        let bytes = &self.draft.store[piece.bytes.clone()];
        let spaced =
            ahead.after(&self.plan.gap).filter(|_| piece.is_spaced).and_then(|it| it.after(bytes));
        let Some(later) = spaced.or(ahead.after(bytes)) else { return false };
        piece.is_spaced = spaced.is_some();
        self.lookahead = Some(later).filter(|it| !it.is_over());
        true
    }

    /// Whether a `fixed` keeps the promise with fewer leading zeros or more, as `.5` or `07.5`.
    pub(super) fn pad_as_promised(&mut self, piece: &mut Piece, lexeme: &Lexeme) -> bool {
        let is_fixed = matches!(lexeme, Lexeme::Number(Numeral::Fixed { .. }));
        if !is_fixed || self.lookahead.is_none() || self.spelling.starts_with(b"-") {
            return false;
        }
        let rest = Vec::from_iter(self.spelling.iter().copied().skip_while(|&it| it == b'0'));
        let fraction: &[u8] = if rest.contains(&b'.') { b"" } else { b".0" };
        (0..=MOST_LEADING_ZEROS).any(|zeros| {
            let bytes = self.draft.keep(&[&vec![b'0'; zeros], &rest[..], fraction].concat());
            let mut padded = Piece { bytes, ..piece.clone() };
            self.keeps_promise(&mut padded).then(|| *piece = padded).is_some()
        })
    }

    /// Spells a piece anew, with bytes that both its own pattern and the promise allow.
    pub(super) fn spell_as_promised(&mut self, piece: Piece, language: &Language) -> Option<Piece> {
        let (mut ahead, mut state) = (self.lookahead?, Dfa::START);
        self.spelling.clear();
        while !ahead.is_over() {
            let (own, promised) = (&language.dfa.states[state], &ahead.dfa.states[ahead.state]);
            let shared =
                own.moves.iter().flat_map(|one| promised.moves.iter().map(|other| one.0 & other.0));
            match self.pen.random.among(shared.filter(|it| !it.is_empty())) {
                Some(set) if !own.accepts || !self.pen.random.one_in(4) => {
                    let byte = Pool::new(set).byte(&mut self.pen, false);
                    self.spelling.push(byte);
                    (state, ahead) = (language.dfa.next(state, byte)?, ahead.after(&[byte])?);
                }
                _ if own.accepts => break,
                _ => return None,
            }
        }
        if !language.dfa.states[state].accepts {
            self.text(language, state, None, None)?;
        }
        self.lookahead = Some(ahead).filter(|it| !it.is_over());
        let bytes = self.draft.keep(&self.spelling);
        Some(Piece { bytes, is_spaced: false, role: Role::Plain, ..piece })
    }
}
