//! The outcomes of the steps that act on any byte: effects, runs, and choices by what memory holds.

use super::code::{Action, End, Fact};
use super::outcomes::{Outcome, Outcomes};
use super::steps::Place;
use crate::scanner::Symbols;
use gramlet::Checksum;
use gramlet::fold::{ANY_STREAM, NO_STREAM};
use gramlet::step::{Address, FAIL, PASS_BLANK, Step};

/// The most actions that an arm of a choice holds itself.
const MOST_IN_ARM: usize = 4;

impl Outcomes<'_> {
    /// The action of the step at an address, if that can only go on to one other at the same byte.
    fn plain_action(&self, address: Address) -> Option<(Action, Address)> {
        let action = match self.steps.step(address)? {
            Step::Set(set) => Action::Set(set.slot, set.value),
            Step::Event(event) => {
                let mut streams = self.streams.range((address, None)..=(address, Some(u16::MAX)));
                match (streams.next(), streams.next()) {
                    (Some((_, only)), None) => Action::Event(event, only.unwrap_or(NO_STREAM)),
                    _ => Action::Event(event, ANY_STREAM),
                }
            }
            _ => return None,
        };
        Some((action, self.steps.successors(address)[0]))
    }

    /// The plain actions from an address on, and the place after them.
    fn arm(&self, address: Address) -> (Vec<Action>, Place) {
        let (mut actions, mut place) = (Vec::new(), self.steps.place(address));
        while actions.len() < MOST_IN_ARM
            && let Some((action, next)) = self.plain_action(place.address)
        {
            actions.push(action);
            place = self.steps.place(next);
        }
        (actions, place)
    }

    /// The outcomes of a step that has no `otherwise` for some bytes.
    pub(super) fn untested(&mut self, place: Place, step: Step, next: Address) -> Vec<Outcome> {
        let (steps, address) = (self.steps, place.address);
        let always = |actions: &[Action], end| vec![Outcome::new(Symbols::BYTES, actions, end)];
        let choose = |fact, targets: &[Address]| {
            let arms = targets.iter().map(|&it| (it > PASS_BLANK).then(|| self.arm(it)));
            always(&[], End::Choose(address, fact, arms.collect()))
        };
        let action = match step {
            Step::Take(_) => return always(&[], End::Take(steps.place(next))),
            Step::Place(it) => {
                return always(&[Action::Place(it.slot, it.index)], End::Take(steps.place(next)));
            }
            Step::Newline(_) => {
                let actions = [Action::SaveMark(steps.0.earlier_mark), Action::CountLine];
                return always(&actions, End::Take(steps.place(next)));
            }
            Step::TakeAndDeliver(step) if step.newline == 0 => return always(&[], End::Deliver),
            Step::TakeAndDeliver(_) => return always(&[Action::CountLine], End::Deliver),
            Step::Run(run) => return self.run(place, steps.set(run.set), &[], next),
            Step::CopyRun(run) => {
                let keep = Action::Keep(address, run.slot, run.max);
                return self.run(place, steps.set(run.set), &[keep], next);
            }
            Step::Pop(_) => return choose(Fact::Top, &Vec::from_iter(steps.row(address))),
            Step::Switch(it) => {
                return choose(Fact::Byte(it.slot), &Vec::from_iter(steps.row(address)));
            }
            Step::Yield(it) if it.takes != 0 => return always(&[], End::Yield(steps.place(next))),
            Step::Exhausted(it) => {
                return choose(Fact::IsExhausted(it.count), &[it.otherwise, next]);
            }
            Step::AfterPoint(it) => return choose(Fact::EndedInPoint, &[it.otherwise, next]),
            Step::Peek(_) => match steps.after_peeking(address)[..] {
                [only] => return choose(Fact::LeadsTo(only), &[FAIL, only]),
                [other, wanted] => return choose(Fact::LeadsTo(wanted), &[other, wanted]),
                _ => return Vec::new(),
            },
            Step::Bytes(bytes) => return always(&[], End::Count(place, bytes, steps.place(next))),
            Step::Mark(_) => Action::Mark(0),
            Step::OpenXor(_) => Action::Open(Checksum::Xor8),
            Step::OpenSum(_) => Action::Open(Checksum::Sum8),
            Step::OpenFletcher(_) => Action::Open(Checksum::Fletcher8),
            Step::Close(close) => Action::Close(close),
            Step::OpenCrc(open) => Action::OpenCrc(address, open),
            Step::CloseCrc(close) => Action::CloseCrc(close),
            Step::SaveMark(save) => Action::SaveMark(save.slot),
            Step::Limit(limit) => Action::Limit(limit),
            Step::Push(push) => Action::Push(address, push),
            Step::OpenStream(open) if open.takes != 0 => {
                return always(&[Action::OpenStream(open.stream)], End::Take(steps.place(next)));
            }
            Step::OpenStream(open) => Action::OpenStream(open.stream),
            Step::Append(append) => Action::Append(append),
            Step::Put(_)
            | Step::Keep(_)
            | Step::Digit(_)
            | Step::Float(_)
            | Step::Move(_)
            | Step::Scale(_)
            | Step::Septet(_)
            | Step::Trim(_)
            | Step::Multiply(_)
            | Step::Bits(_) => Action::Apply(address),
            Step::Fits(_)
            | Step::Count(_)
            | Step::Flag(_)
            | Step::Spend(_)
            | Step::Equals(_)
            | Step::Utf8(_)
            | Step::Integer(_)
            | Step::Check(_) => Action::Require(address),
            _ => match self.plain_action(address) {
                Some((action, _)) => action,
                // Such as strings that have rivals.
                None => return Vec::new(),
            },
        };
        self.then(Symbols::BYTES, &[action], steps.successors(address)[0])
    }

    fn run(
        &mut self,
        place: Place,
        set: Symbols,
        actions: &[Action],
        next: Address,
    ) -> Vec<Outcome> {
        let inside = Outcome::new(set, actions, End::Take(place));
        [vec![inside], self.then(Symbols::BYTES - set, &[], next)].concat()
    }
}
