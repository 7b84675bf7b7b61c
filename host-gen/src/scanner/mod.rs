//! Contextual scanners. Only the tokens that the parser can take at a point compete there, and the
//! longest match wins.

mod dfa;
mod give_back;
mod lexicon;
mod patterns;
mod rivals;
mod symbols;

use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::Lexeme;
use dfa::STATE_LIMIT;
pub use dfa::{Dfa, DfaStateId};
use index_vec::IndexVec;
pub use lexicon::Lexicon;
pub use patterns::{LONGEST_SCANNED_DATA, pattern};
use std::collections::HashMap;
pub use symbols::{Symbols, split};

index_vec::define_index_type! {
    /// One of the tokens that compete in a [`Scanner`].
    pub struct RivalId = u32;
}

index_vec::define_index_type! {
    /// A state of a [`Scanner`].
    pub struct ScanStateId = u32;
}

/// What UTF-8 text may start with, and means nothing by.
pub const BYTE_ORDER_MARK: &[u8; 3] = b"\xef\xbb\xbf";

/// A token that may come next, or the grammar's `skip`.
#[derive(Clone, Debug)]
pub struct Rival<'a> {
    /// What it matches.
    pub dfa: &'a Dfa,
    /// The token. The `skip` has none.
    pub lexeme: Option<&'a Lexeme>,
    /// Where it is written.
    pub span: Span,
    /// The bytes that it may start with here.
    pub first_bytes: Symbols,
    /// Whether it drops out once the `skip` has matched, as text does.
    pub yields_to_skip: bool,
    /// Whether it drops out once any rival that does not has matched.
    pub is_fallback: bool,
    /// Whether what may follow it depends on its last byte being a word character.
    pub minds_last_byte: bool,
}

/// The rivals at one point, all run at once.
#[derive(Clone, Debug)]
pub struct Scanner<'a> {
    /// What competes.
    pub rivals: IndexVec<RivalId, Rival<'a>>,
    /// The states, breadth first from [`Scanner::START`].
    pub states: IndexVec<ScanStateId, ScanState>,
}

/// Rivals, each with its own state.
pub type Live = Vec<(RivalId, DfaStateId)>;

/// How far each rival has got.
#[derive(Clone, Debug)]
pub struct ScanState {
    /// The rivals that can still match.
    pub live: Live,
    /// Whether the last byte is a word character, where a rival minds.
    pub after_word: bool,
    /// The rival that takes the bytes so far, if the match ends here.
    pub winner: Option<RivalId>,
    /// Where bytes lead.
    pub moves: Vec<(Symbols, ScanStateId)>,
    /// The state before it on a shortest way here, and a byte that leads from there.
    way_in: Option<(ScanStateId, u8)>,
}

impl<'a> Scanner<'a> {
    /// The state before a token's first byte.
    pub const START: ScanStateId = ScanStateId::from_raw_unchecked(0);

    /// Builds the scanner. `prefix` gives an input that leads here, for a diagnostic.
    pub fn new(
        rivals: IndexVec<RivalId, Rival<'a>>,
        prefix: impl Fn() -> String,
    ) -> Result<Self, Diagnostic> {
        let live = rivals.indices().map(|rival| (rival, Dfa::START)).collect();
        let start =
            ScanState { live, after_word: false, winner: None, moves: Vec::new(), way_in: None };
        let mut scanner = Self { rivals, states: vec![start].into() };
        let mut identities = HashMap::new();
        let mut id = Self::START;
        while id < scanner.states.next_idx() {
            if id != Self::START {
                scanner.states[id].winner = scanner.winner(id, &prefix)?;
            }
            for (bytes, live, after_word) in scanner.successors(id) {
                let way_in = Some((id, sample(bytes)));
                let target = *identities.entry((live.clone(), after_word)).or_insert_with(|| {
                    scanner.states.push(ScanState {
                        live,
                        after_word,
                        winner: None,
                        moves: Vec::new(),
                        way_in,
                    })
                });
                match scanner.states[id].moves.iter_mut().find(|(_, other)| *other == target) {
                    Some((earlier, _)) => *earlier = *earlier | bytes,
                    None => scanner.states[id].moves.push((bytes, target)),
                }
            }
            if scanner.states.len() > STATE_LIMIT {
                let message =
                    format!("the tokens that compete here need over {STATE_LIMIT} scanner states");
                return Err(Diagnostic::at(scanner.rivals[0].span, message));
            }
            id += 1;
        }
        Ok(scanner)
    }

    /// The rival that takes all of this text, if one does.
    pub fn winner_of(&self, text: &[u8]) -> Option<RivalId> {
        let next = |state: ScanStateId, &byte| {
            Some(self.states[state].moves.iter().find(|(bytes, _)| bytes.contains(byte))?.1)
        };
        self.states[text.iter().try_fold(Self::START, next)?].winner
    }

    fn successors(&self, id: ScanStateId) -> Vec<(Symbols, Live, bool)> {
        let moves = self.states[id].live.iter().flat_map(|&(rival, state)| {
            let allowed =
                if id == Self::START { self.rivals[rival].first_bytes } else { Symbols::BYTES };
            let moves = self.rivals[rival].dfa.states[state].moves.iter();
            moves.map(move |&(bytes, target)| (bytes & allowed, (rival, target)))
        });
        let mut successors = Vec::new();
        for (bytes, mut live) in split(moves) {
            if self.accepting(&live).any(|rival| rival.lexeme.is_none()) {
                live.retain(|&(rival, _)| !self.rivals[rival].yields_to_skip);
            }
            if self.accepting(&live).any(|rival| !rival.is_fallback) {
                live.retain(|&(rival, _)| !self.rivals[rival].is_fallback);
            }
            let minds = self.accepting(&live).any(|rival| rival.minds_last_byte);
            let word = if minds { bytes & Symbols::word() } else { Symbols::NONE };
            successors.extend([(word, live.clone(), true), (bytes - word, live, false)]);
        }
        successors.retain(|(bytes, ..)| !bytes.is_empty());
        successors
    }

    /// Whether a live rival matches the bytes so far.
    pub fn accepts(&self, &(rival, state): &(RivalId, DfaStateId)) -> bool {
        self.rivals[rival].dfa.states[state].accepts
    }

    fn accepting(&self, live: &[(RivalId, DfaStateId)]) -> impl Iterator<Item = &Rival<'a>> {
        live.iter().filter(|it| self.accepts(it)).map(|&(rival, _)| &self.rivals[rival])
    }

    /// The rival that takes the bytes that lead to a state, if they end there.
    fn winner(
        &self,
        id: ScanStateId,
        prefix: impl Fn() -> String,
    ) -> Result<Option<RivalId>, Diagnostic> {
        let tied = self.states[id].live.iter().filter(|it| self.accepts(it)).map(|it| it.0);
        settle_tie(tied, |it| (self.rivals[it].lexeme, self.rivals[it].dfa)).map_err(|rivals| {
            self.conflict("two tokens match the same input", rivals, id, prefix()).help(
                "make one match only part of what the other does, or put a keyword before one of them",
            )
        })
    }

    /// A diagnostic about rivals, with an input that reaches the state.
    fn conflict(
        &self,
        message: &str,
        rivals: [RivalId; 2],
        state: ScanStateId,
        prefix: String,
    ) -> Diagnostic {
        let ways = std::iter::successors(self.states[state].way_in, |&(before, _)| {
            self.states[before].way_in
        });
        let mut bytes: Vec<u8> = ways.map(|(_, byte)| byte).collect();
        bytes.reverse();
        let after = if prefix.is_empty() { String::new() } else { format!(" after `{prefix}`") };
        Diagnostic::error(message)
            .label(self.rivals[rivals[0]].span, "this one")
            .label(self.rivals[rivals[1]].span, "and this one")
            .note(format!("for example `{}`{after}", bytes.escape_ascii()))
    }
}

/// Of the tokens that match the same bytes, the one that beats all others, or else two of which
/// neither wins. The `skip` has no lexeme.
pub(crate) fn settle_tie<'a, T: Copy + PartialEq>(
    mut tied: impl Iterator<Item = T> + Clone,
    token: impl Fn(T) -> (Option<&'a Lexeme>, &'a Dfa),
) -> Result<Option<T>, [T; 2]> {
    let beats = |one, other| wins_tie(token(one), token(other));
    let Some(best) = tied.clone().reduce(|best, it| if beats(it, best) { it } else { best }) else {
        return Ok(None);
    };
    let unbeaten = tied.find(|&other| other != best && !beats(best, other));
    unbeaten.map_or(Ok(Some(best)), |other| Err([best, other]))
}

/// A literal wins, then a line end, then a token whose matches are a strict subset of the other's.
fn wins_tie(one: (Option<&Lexeme>, &Dfa), other: (Option<&Lexeme>, &Dfa)) -> bool {
    let rank = |lexeme| match lexeme {
        Some(&Lexeme::Literal(_)) => 2,
        Some(&Lexeme::EndOfLine) => 1,
        _ => 0,
    };
    let is_narrower =
        || !one.1.has_match_where(other.1, false) && other.1.has_match_where(one.1, false);
    rank(one.0) > rank(other.0) || rank(one.0) == rank(other.0) && is_narrower()
}

/// A byte of the set that reads well.
fn sample(bytes: Symbols) -> u8 {
    let preference = |byte: &u8| (!byte.is_ascii_alphanumeric(), !byte.is_ascii_graphic());
    bytes.bytes().min_by_key(preference).unwrap_or_default()
}
