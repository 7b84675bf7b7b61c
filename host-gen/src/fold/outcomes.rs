//! Runs the steps at a place on every byte at once, up to the step that takes it.
//!
//! A byte that has no outcome is left to the tables. It need not be an error, so nothing may be done
//! for one outcome before the byte is known to have it.

use super::code::{Action, End};
use super::steps::{Place, Steps, marks};
use crate::scanner::Symbols;
use gramlet::fold::{Phase, Progress};
use gramlet::step::{self, Address, NO_SLOT, PASS_BLANK, Step, test_form};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::Rc;

/// With more ways than this, a step that others jump to is not copied into their code.
const MOST_COPIED: usize = 3;

/// Steps that run at one byte are followed no further than this at a time, to bound the recursion.
const MOST_UNDER_WAY: usize = 64;

/// What some bytes do at a place.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The bytes.
    pub symbols: Symbols,
    /// What is done at them.
    pub actions: Vec<Action>,
    /// Where that leads.
    pub end: End,
}

impl Outcome {
    pub(super) fn new(symbols: Symbols, actions: impl Into<Vec<Action>>, end: End) -> Self {
        Self { symbols, actions: actions.into(), end }
    }

    /// The tag of the line end that is all these outcomes do. The code that ends all lines tests the
    /// byte before it changes anything, so any byte can be sent there.
    pub(super) fn bare_line_end(outcomes: &[Self]) -> Option<u8> {
        let [Self { symbols: Symbols::LINE_ENDS, actions, end: End::EndLine(_, tag) }] = outcomes
        else {
            return None;
        };
        actions.iter().all(|action| matches!(action, Action::Mark(_))).then_some(*tag)
    }
}

/// The outcomes at the places of one program.
pub struct Outcomes<'p> {
    pub steps: Steps<'p>,
    /// Whether any step asks if a number has ended in its point.
    pub tests_points: bool,
    /// The streams that can be open at each address.
    pub streams: BTreeSet<(Address, Option<u16>)>,
    known: HashMap<Place, Rc<[Outcome]>>,
    /// The places whose outcomes are being worked out.
    under_way: Vec<Place>,
}

impl<'p> Outcomes<'p> {
    pub fn new(steps: Steps<'p>, roots: &[Address], tests_points: bool) -> Self {
        Self {
            steps,
            tests_points,
            streams: steps.streams(roots),
            known: HashMap::new(),
            under_way: Vec::new(),
        }
    }

    /// The outcomes at a place, whose bytes do not overlap.
    pub fn at(&mut self, place: Place) -> Rc<[Outcome]> {
        if let Some(known) = self.known.get(&place) {
            return known.clone();
        }
        self.under_way.push(place);
        let found = match place.phase {
            Phase::Between => self.between(place),
            Phase::AfterReturn => {
                let (line_feed, next) = (Symbols::of(b"\n"), place.within(Phase::Between, 0));
                vec![
                    Outcome::new(line_feed, [Action::LineFeed], End::Take(next)),
                    Outcome::new(Symbols::BYTES - line_feed, [], End::Again(next)),
                ]
            }
            Phase::Quoted => self.in_string(place),
            Phase::Collect => self.in_numeral(place),
            _ => self.in_number(place),
        };
        self.under_way.pop();
        let mut merged: Vec<Outcome> = Vec::new();
        for outcome in found.into_iter().filter(|it| !it.symbols.is_empty()) {
            match merged
                .iter_mut()
                .find(|it| it.end == outcome.end && it.actions == outcome.actions)
            {
                Some(same) => same.symbols = same.symbols | outcome.symbols,
                None => merged.push(outcome),
            }
        }
        self.known.entry(place).or_insert(merged.into()).clone()
    }

    /// What these bytes do if they run some actions, and then the steps at an address.
    pub(super) fn then(
        &mut self,
        symbols: Symbols,
        actions: &[Action],
        address: Address,
    ) -> Vec<Outcome> {
        if symbols.is_empty() {
            return Vec::new();
        }
        let place = self.steps.place(address);
        // Steps can form a circle that no one byte goes all the way round.
        if self.under_way.contains(&place) || self.under_way.len() > MOST_UNDER_WAY {
            return vec![Outcome::new(symbols, actions, End::Again(place))];
        }
        let later = self.at(place);
        let later: Vec<_> = later.iter().filter(|it| it.symbols.overlaps(symbols)).collect();
        let has_acted = actions.iter().any(|action| !matches!(action, Action::Mark(_)));
        let is_shared = place.address != address;
        let ways: usize = later.iter().map(|it| it.end.ways(it.actions.len())).sum();
        let is_home = place.address == self.steps.0.home;
        if is_home || has_acted && ways > 1 || is_shared && ways > MOST_COPIED {
            return vec![Outcome::new(symbols, actions, End::Again(place))];
        }
        let join = |it: &Outcome| {
            Outcome::new(it.symbols & symbols, [actions, &it.actions].concat(), it.end.clone())
        };
        later.into_iter().map(join).collect()
    }

    /// What these bytes do if the step at a place sends them to a target.
    fn branch(
        &mut self,
        place: Place,
        symbols: Symbols,
        marks: &[Action],
        target: Address,
    ) -> Vec<Outcome> {
        match target {
            step::FAIL => Vec::new(),
            PASS_BLANK => vec![Outcome::new(symbols & Symbols::BLANKS, [], End::Take(place))],
            _ => self.then(symbols, marks, target),
        }
    }

    fn between(&mut self, place: Place) -> Vec<Outcome> {
        let (steps, address) = (self.steps, place.address);
        let window = steps.window(address);
        let take = |symbols, actions: &[Action], next| {
            vec![Outcome::new(symbols, actions, End::Take(steps.place(next)))]
        };
        let Some(step) = steps.step(address) else {
            return take(steps.literal(window[0]), &[], address + 1);
        };
        let next = address + step.opcode().size() as Address;
        let marks: &[Action] = if marks(step) { &[Action::Mark(0)] } else { &[] };
        let line_end = |bytes, phase| {
            Outcome::new(
                Symbols::of(bytes),
                [Action::Mark(0), Action::CountLine],
                End::Take(steps.place(next).within(phase, 0)),
            )
        };
        let literal = |literal, actions: &[Action], next| {
            let (symbols, is_blank) =
                (steps.literal(literal), steps.0.has_blanks && literal == b' ');
            (if is_blank { Symbols::BLANKS } else { symbols }, take(symbols, actions, next))
        };
        // The bytes that its test holds for, and what the usual ones among them do.
        let (held, mut outcomes) = match step {
            Step::Token(_) | Step::Fork(_) => literal(window[step::Fork::SIZE], marks, next + 1),
            Step::Hop(_) | Step::InnerHop(_) => {
                let hop = step::Hop::read(window);
                let write = (hop.slot != NO_SLOT).then_some(Action::Set(hop.slot, hop.value));
                literal(hop.literal, &[marks, write.as_slice()].concat(), step::Hop::target(window))
            }
            Step::Collect(collect) => self.collect(place, Progress::new(collect.form), marks),
            Step::Row(_) | Step::InnerRow(_) => return self.row(place, marks),
            Step::Fan(fan) => return self.fan(place, fan),
            Step::EndLine(end) => (
                Symbols::LINE_ENDS,
                vec![Outcome::new(Symbols::LINE_ENDS, [], End::EndLine(place, end.tag))],
            ),
            Step::AtLineEnd(_) => (Symbols::LINE_ENDS, self.then(Symbols::LINE_ENDS, marks, next)),
            Step::LineEnd(_) => (
                Symbols::LINE_ENDS,
                vec![line_end(b"\r", Phase::AfterReturn), line_end(b"\n", Phase::Between)],
            ),
            Step::Halt(_) | Step::AtEnd(_) => (Symbols::NONE, Vec::new()),
            Step::Quoted(quoted) => {
                let (quote, inside) =
                    (Symbols::of(&[quoted.quote]), place.within(Phase::Quoted, 0));
                let actions = [Action::Mark(0), Action::OpenString(quoted.slot, quoted.max)];
                (quote, vec![Outcome::new(quote, actions, End::Take(inside))])
            }
            Step::Letter(letter) => {
                let literals = &window[step::Letter::SIZE..][..letter.count.into()];
                let letters: Vec<_> = literals.iter().map(|&it| steps.literal(it)).collect();
                let all = letters.iter().fold(Symbols::NONE, |all, &it| all | it);
                let actions = [Action::Letter(letter.slot, letters), Action::Mark(1)];
                (all, take(all, &actions, next + Address::from(letter.count)))
            }
            Step::Alphabet(it) => {
                let letters: Symbols =
                    (0..=u8::MAX).filter(|&byte| it.number(byte.into()).is_some()).collect();
                let gaps = (0..=u8::MAX).filter(|&byte| it.is_gap(byte.into())).collect();
                let actions = [Action::Mark(0), Action::Distance(it.slot, it.case, it.low)];
                (letters | gaps, [take(letters, &actions, next), take(gaps, &[], address)].concat())
            }
            Step::Range(step::Range { form, .. }) | Step::Member(step::Member { form, .. }) => {
                let held = match step {
                    Step::Member(member) => steps.set(member.set),
                    _ => (0..=u8::MAX)
                        .filter(|&byte| step::Range::read(window).has(byte.into()))
                        .collect(),
                };
                match form & test_form::TAKE {
                    0 => (held, self.then(held, marks, next)),
                    _ => (held, take(held, marks, next)),
                }
            }
            _ => match steps.number(address) {
                Some(number) => Self::number_start(number),
                None => return self.untested(place, step, next),
            },
        };
        let otherwise = step::Token::read(window).otherwise;
        // Blanks seldom end a line.
        if otherwise != PASS_BLANK || held != Symbols::LINE_ENDS {
            outcomes.extend(self.branch(place, Symbols::BYTES - held, marks, otherwise));
        }
        outcomes
    }

    fn row(&mut self, place: Place, marks: &[Action]) -> Vec<Outcome> {
        let (program, window) = (self.steps.0, self.steps.window(place.address));
        let columns = columns(|byte| program.row_target(place.address.into(), window, byte.into()));
        columns.flat_map(|(target, symbols)| self.branch(place, symbols, marks, target)).collect()
    }

    fn fan(&mut self, place: Place, fan: step::Fan) -> Vec<Outcome> {
        let (steps, marks) = (self.steps, [Action::Mark(0)]);
        let columns = columns(|byte| steps.0.fan(place.address.into(), fan, byte));
        let outcomes = columns.flat_map(|(way, symbols)| match way {
            (step::FAIL, _) => Vec::new(),
            (PASS_BLANK, _) => vec![Outcome::new(symbols, [], End::Take(place))],
            (target, true) => {
                vec![Outcome::new(symbols, marks.clone(), End::Take(steps.place(target)))]
            }
            (target, false) => self.then(symbols, &marks, target),
        });
        outcomes.collect()
    }

    /// A string is folded for as long as it is ASCII, has no escape and fits.
    fn in_string(&mut self, place: Place) -> Vec<Outcome> {
        let step::Quoted { slot, max, quote, .. } =
            step::Quoted::read(self.steps.window(place.address));
        let plain = (b' '..=b'~').filter(|&byte| byte != quote && byte != b'\\').collect();
        let next = self.steps.place(place.address + step::Quoted::SIZE as Address);
        vec![
            Outcome::new(plain, [Action::Keep(place.address, slot, max)], End::Take(place)),
            Outcome::new(Symbols::of(&[quote]), [], End::Take(next)),
        ]
    }
}

/// Groups the bytes by where they go.
fn columns<T: Ord>(way: impl Fn(u8) -> T) -> impl Iterator<Item = (T, Symbols)> {
    let mut columns = BTreeMap::<T, Symbols>::new();
    for byte in 0..=u8::MAX {
        let symbols = columns.entry(way(byte)).or_default();
        *symbols = *symbols | Symbols::of(&[byte]);
    }
    columns.into_iter()
}
