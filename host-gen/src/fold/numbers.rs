//! What each byte does to a number that is read byte by byte.

use super::code::{Action, Digit, End, Value};
use super::number::Number;
use super::outcomes::{Outcome, Outcomes};
use super::steps::Place;
use crate::scanner::Symbols;
use gramlet::fold::{Phase, signed};

const MINUS: Symbols = Symbols::of(b"-");
const POINT: Symbols = Symbols::of(b".");

impl Outcomes<'_> {
    /// The bytes that can start a number, and the outcome of the usual ones.
    pub(super) fn number_start(number: Number) -> (Symbols, Vec<Outcome>) {
        let when = |holds, symbols| if holds { symbols } else { Symbols::NONE };
        let usual = number.first_bytes();
        let signs = when(number.phase == Phase::Signed, Symbols::of(b"+-"));
        let held = usual | signs | when(number.admits_point(), POINT);
        (held, vec![Outcome::new(usual, [Action::Mark(0)], End::Number(number))])
    }

    /// An outcome, with any number that it starts spelt out up to its first byte.
    pub(super) fn byte_by_byte(&self, outcome: &Outcome) -> Vec<Outcome> {
        let End::Number(number) = outcome.end else { return vec![outcome.clone()] };
        let (start, first) = (self.steps.place(number.address), Value::First(number.radix()));
        let keep = |symbols, actions: &[Action], detail| {
            Outcome::new(symbols, actions, End::Take(start.within(number.phase, detail)))
        };
        let starts = match number.fixed_count() {
            Some(..=1) => vec![self.last_digit(number, first)],
            Some(count) => vec![keep(number.digits(), &[Action::Accumulate(first)], count - 2)],
            None if number.phase != Phase::Signed => {
                vec![keep(number.digits(), &[Action::Accumulate(first)], 0)]
            }
            None => {
                let begin = |sign, value| {
                    [Action::BeginSigned(number.places() | sign), Action::Accumulate(value)]
                };
                let point = if number.admits_point() { signed::ADMITS_POINT } else { 0 };
                vec![
                    keep(number.digits(), &begin(0, first), point),
                    keep(MINUS, &begin(signed::NEGATIVE, Value::Zero), point | signed::NEEDS_DIGIT),
                    keep(POINT, &begin(0, Value::Zero), signed::IN_FRACTION | signed::NEEDS_DIGIT),
                ]
            }
        };
        let starts = starts.into_iter().filter(|it| it.symbols.overlaps(outcome.symbols));
        let join = |it: Outcome| {
            Outcome::new(
                it.symbols & outcome.symbols,
                [&outcome.actions[..], &it.actions].concat(),
                it.end,
            )
        };
        starts.map(join).collect()
    }

    fn last_digit(&self, number: Number, value: Value) -> Outcome {
        let mut actions = vec![Action::Store(number, value)];
        actions.extend(number.marks_next().then_some(Action::Mark(1)));
        Outcome::new(number.digits(), actions, End::Take(self.steps.place(number.end())))
    }

    pub(super) fn in_number(&mut self, place: Place) -> Vec<Outcome> {
        let number = self.steps.number(place.address).expect("the phase is a number's");
        let (digits, detail) = (number.digits(), place.detail);
        let keep = |symbols, actions: &[Action], detail| {
            Outcome::new(symbols, actions, End::Take(place.within(number.phase, detail)))
        };
        if number.fixed_count().is_some() {
            let next = Value::Next(number.radix());
            return vec![match detail.checked_sub(1) {
                Some(detail) => keep(digits, &[Action::Accumulate(next)], detail),
                None => self.last_digit(number, next),
            }];
        }
        let has_point = detail & signed::IN_FRACTION != 0;
        if detail & signed::NEEDS_DIGIT != 0 {
            let mut actions = vec![Action::Accumulate(Value::First(10))];
            actions.extend(has_point.then_some(Action::UsePlace));
            let rounds = has_point && number.places() == 0;
            let digits = if rounds { Symbols::NONE } else { digits };
            let point = if has_point { Symbols::NONE } else { number.first_bytes() & POINT };
            return vec![
                keep(digits, &actions, detail ^ signed::NEEDS_DIGIT),
                keep(point, &[], detail ^ signed::AT_POINT),
            ];
        }
        let digit = match number.phase {
            Phase::Hexadecimal => Digit::Hexadecimal,
            _ if has_point => Digit::Fraction,
            _ => Digit::Decimal,
        };
        let mut outcomes = vec![Outcome::new(digits, [], End::Digit(digit))];
        let mut others = Symbols::BYTES - digits;
        if detail & signed::ADMITS_POINT != 0 {
            outcomes.push(keep(POINT, &[], detail ^ signed::AT_POINT));
            others = others - POINT;
        }
        let is_signed = number.phase == Phase::Signed;
        let mut actions =
            vec![Action::Store(number, if is_signed { Value::Signed } else { Value::Whole })];
        actions.extend(
            (is_signed && self.tests_points)
                .then_some(Action::NotePoint(has_point, number.places())),
        );
        actions.extend(number.marks_next().then_some(Action::Mark(0)));
        outcomes.extend(self.then(others, &actions, number.end()));
        outcomes
    }
}
