//! What one token does to a stack of states.
//!
//! A token is tried beside the stack, and its steps are noted. Default reductions and merged states
//! can go a long way before they notice a wrong token, and so none of that is seen. If the token
//! fits, the notes are reported and the stack is changed, with no second look-up.

use super::format::{Action, Program};
use super::{RuleId, Step, TokenId};
use crate::ErrorKind;

/// The steps that are noted at a time. A token that takes more is tried once, and then taken in parts.
pub(super) const NOTES: usize = 16;

/// How often the notes may fill up without the stack getting lower than it has been. Only tables that
/// go round in a circle take more.
const PATIENCE: usize = u16::MAX as usize / NOTES;

/// A production or one of these two, and a frame.
pub(super) type Note = [u16; 2];
const SHIFT: u16 = u16::MAX;
const CALL: u16 = u16::MAX - 1;

/// How far a trial has come.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    /// The token is taken.
    Whole,
    /// It is taken, but only its last steps are noted.
    Unnoted,
    /// The notes are full.
    Paused,
}

/// The stack as it would be. The memory holds the real one, and then the states that are new.
pub(super) struct Trial<'n> {
    /// The frames of the real stack that are left.
    kept: usize,
    /// All frames under the top one.
    under: usize,
    top: u16,
    /// The most frames that have been under the top.
    pub peak: usize,
    is_shifted: bool,
    noted: usize,
    notes: &'n mut [Note; NOTES],
}

impl<'n> Trial<'n> {
    /// Begins on a stack that has so many frames under its top.
    #[inline(always)]
    pub fn new(under: u16, top: u16, notes: &'n mut [Note; NOTES]) -> Self {
        let under = under.into();
        Self { kept: under, under, top, peak: 0, is_shifted: false, noted: 0, notes }
    }

    /// Runs until the token is shifted, or the end of the input is accepted.
    #[inline(always)]
    pub fn run(
        &mut self,
        program: &Program<'_>,
        memory: &mut [u16],
        TokenId(token): TokenId,
        pauses: bool,
    ) -> Result<Progress, ErrorKind> {
        let Self { mut kept, mut under, mut top, mut is_shifted, .. } = *self;
        let (frames, room) = (usize::from(program.counts.depth) + 1, program.counts.trial.into());
        let (mut noted, mut progress, mut lowest, mut patience) =
            (0, Progress::Whole, kept, PATIENCE);
        loop {
            // What needs no lookahead is finished now, so that the caller need not wait for it.
            if is_shifted && program.sole_reduction(top).is_none() {
                break;
            }
            let Some(note) = self.notes.get_mut(noted) else {
                if pauses {
                    progress = Progress::Paused;
                    break;
                }
                patience = if kept < lowest { PATIENCE } else { patience - 1 };
                if patience == 0 {
                    return Err(ErrorKind::Syntax);
                }
                (noted, progress, lowest) = (0, Progress::Unnoted, kept);
                continue;
            };
            let (what, frame, next, pushes);
            match program.action(top, token) {
                Action::Reduce(production) => {
                    let length = program.lengths.get(production.into()) as usize;
                    let left = program.lefts.get(production.into()) as u16;
                    (what, pushes) = (production, length == 0 && !program.is_top_down);
                    frame = (under + 1).checked_sub(length).ok_or(ErrorKind::Syntax)?;
                    if length != 0 {
                        let below = frame.wrapping_sub(1);
                        let place =
                            if below < kept { below } else { (below - kept).wrapping_add(frames) };
                        top = *memory.get(place).filter(|_| frame != 0).ok_or(ErrorKind::Syntax)?;
                        under = if program.is_top_down { below } else { frame };
                        kept = kept.min(under);
                    }
                    next = program.goto(top, left);
                }
                Action::Shift(state) if token != TokenId::END.0 => {
                    (what, frame, next, pushes) = (SHIFT, under + 1, state, !program.is_top_down);
                    is_shifted = true;
                }
                Action::Call(state) => (what, frame, next, pushes) = (CALL, under + 1, state, true),
                Action::Accept if token == TokenId::END.0 => break,
                _ => return Err(ErrorKind::Syntax),
            }
            if pushes {
                let place = memory.get_mut(frames + under - kept).filter(|_| under - kept < room);
                *place.ok_or(ErrorKind::Depth)? = top;
                under += 1;
                self.peak = self.peak.max(under);
            }
            (*note, noted, top) = ([what, frame as u16], noted + 1, next);
        }
        (self.kept, self.under, self.top, self.is_shifted) = (kept, under, top, is_shifted);
        self.noted = noted;
        Ok(progress)
    }

    /// Reports the noted steps and makes them real. Gives the frames under the top, and that.
    #[inline(always)]
    pub fn commit(
        &mut self,
        program: &Program<'_>,
        memory: &mut [u16],
        token: TokenId,
        mut report: impl FnMut(Step),
    ) -> (usize, u16) {
        for &[what, frame] in self.notes.iter().take(self.noted) {
            let frame = frame.into();
            let begins = match what {
                CALL => true,
                SHIFT => !program.is_top_down,
                _ => program.lengths.get(what.into()) == 0,
            };
            if begins {
                report(Step::Begin { frame });
            }
            let left = program.lefts.get(what.into()) as u16;
            let rule = (left < program.counts.rules).then_some(RuleId(left));
            match what {
                CALL => {}
                SHIFT => report(Step::Shift(token)),
                production => report(Step::Reduce { production, rule, frame }),
            }
        }
        let mut new = usize::from(program.counts.depth) + 1;
        while self.kept < self.under {
            if let (Some(state), Some(place)) =
                (memory.get(new).copied(), memory.get_mut(self.kept))
            {
                *place = state;
            }
            (self.kept, new) = (self.kept + 1, new + 1);
        }
        (self.under, self.top)
    }
}
