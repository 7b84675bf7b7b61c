//! Where a `skip` stands between two tokens.

use super::Writer;
use crate::language::Alphabet;
use crate::plan::Plan;
use crate::random::Random;

/// What lies between the last token and the next. Only the outermost sequence that it crosses has a say.
#[derive(Clone, Copy)]
pub struct Gap {
    depth: u32,
    is_glued: bool,
}

/// Which of the gaps that may hold a `skip` do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spacing {
    All,
    /// As in `f (a, b);`.
    Typed,
    /// As in `G1 X10`.
    BetweenWords,
    Random,
    None,
}

impl Spacing {
    pub fn choose(plan: &Plan<'_>, alphabet: Alphabet, random: &mut Random) -> Self {
        match &plan.gap[..] {
            _ if plan.takes_words => Self::All,
            [] => Self::None,
            _ if alphabet == Alphabet::Any => Self::Random,
            b" " if !plan.grammar.skip_is_optional => {
                random.pick(&[Self::All, Self::Typed, Self::Typed])
            }
            b" " => random.pick(&[Self::All, Self::Typed, Self::BetweenWords, Self::BetweenWords]),
            // It may be a comment, which would swallow what follows.
            _ => random.pick(&[Self::All, Self::BetweenWords, Self::None]),
        }
    }
}

impl Writer<'_> {
    /// Passes from one item of a sequence to the next.
    pub(super) fn cross(&mut self, is_glued: bool) {
        self.gap = Some(match self.gap {
            Some(gap) if gap.depth < self.depth => gap,
            Some(gap) if gap.depth == self.depth => {
                Gap { is_glued: is_glued && gap.is_glued, ..gap }
            }
            _ => Gap { depth: self.depth, is_glued },
        });
    }

    /// Closes the gap before a token with this first byte, and says whether a `skip` stands in it.
    pub(super) fn close_gap(&mut self, first: Option<u8>) -> bool {
        let is_open = self.gap.take().is_some_and(|gap| !gap.is_glued) || self.plan.takes_words;
        let Some(before) = self.draft.pieces.len().checked_sub(1).filter(|_| is_open) else {
            return false;
        };
        match (self.spacing, self.draft.bytes(before).last(), first) {
            (Spacing::BetweenWords, Some(last), Some(first)) => {
                last.is_ascii_alphanumeric() && first.is_ascii_alphabetic()
                    || last.is_ascii_digit() && first.is_ascii_digit()
            }
            (Spacing::Typed, Some(last), Some(first)) => {
                !b"([{".contains(last) && !b")]},;".contains(&first)
            }
            (Spacing::Random, ..) => self.pen.random.one_in(2),
            (spacing, ..) => spacing != Spacing::None,
        }
    }
}
