//! What each byte does to a number that is read into a numeral. Exponents are left to the tables.

use super::code::{Action, End};
use super::outcomes::{Outcome, Outcomes};
use super::steps::Place;
use crate::scanner::Symbols;
use gramlet::fold::{Phase, Progress};
use gramlet::step::{Address, Collect};

impl Outcomes<'_> {
    /// The bytes that go on with the number at a place, and their outcomes after the `first` actions.
    pub(super) fn collect(
        &self,
        place: Place,
        progress: Progress,
        first: &[Action],
    ) -> (Symbols, Vec<Outcome>) {
        let slot = Collect::read(self.steps.window(place.address)).numeral;
        let actions = [first, &[Action::Collect(slot, progress)]].concat();
        let outcomes = (0..=u8::MAX).filter_map(|byte| {
            let next = place.within(Phase::Collect, progress.after(byte.into())?.0);
            Some(Outcome::new(Symbols::of(&[byte]), actions.clone(), End::Take(next)))
        });
        let outcomes: Vec<_> = outcomes.collect();
        (outcomes.iter().fold(Symbols::NONE, |all, it| all | it.symbols), outcomes)
    }

    pub(super) fn in_numeral(&mut self, place: Place) -> Vec<Outcome> {
        let progress = Progress(place.detail);
        let (held, mut outcomes) = self.collect(place, progress, &[]);
        if !progress.needs_digit() {
            let others: Symbols =
                (0..=u8::MAX).filter(|&byte| !progress.may_scale(byte.into())).collect();
            let note = self.tests_points.then_some(Action::EndInPoint(progress.is_at_point()));
            let next = place.address + Collect::SIZE as Address;
            outcomes.extend(self.then(others - held, note.as_slice(), next));
        }
        outcomes
    }
}
