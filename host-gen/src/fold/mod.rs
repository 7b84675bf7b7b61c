//! Folds a packed program into code that does what its steps do on usual input.
//!
//! [`outcomes`] runs the steps at each place on all bytes, which gives the code for one byte there.
//! [`leaps`] strings those together. Whatever has no code is left to the tables, so the choice of what
//! to fold can change only the speed.

mod code;
mod effects;
mod leaps;
mod number;
mod numbers;
mod numerals;
mod outcomes;
mod steps;
mod survey;

pub use code::{Action, Digit, End, Fact, Path, Position, Sweep, Tail, Test, Value};
pub use leaps::Leap;
pub use number::Number;
pub use steps::{Place, Steps};

use gramlet::fold::Phase;
use gramlet::step::{Opcode, Step};
use gramlet::tables::Program;
use outcomes::{Outcome, Outcomes};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use survey::Survey;

/// No leap is added once there are this many ways through them, which bounds the time to compile them.
const MOST_LEAPING_WAYS: usize = 600;

/// The code of one program.
pub struct Folded<'p> {
    /// The program.
    pub steps: Steps<'p>,
    /// The code for one byte, at each place that has any.
    pub sites: BTreeMap<Place, Path>,
    /// The leap at each place that has one.
    pub leaps: BTreeMap<Place, Leap>,
    /// Where the input starts.
    pub start: Place,
    /// Where a message starts.
    pub home: Place,
}

/// Folds a program that uses these opcodes.
pub fn fold<'p>(program: Program<'p>, opcodes: &[Opcode]) -> Folded<'p> {
    let steps = Steps(program);
    let roots: Vec<_> = program.entry_addresses().chain([program.recovery, 0]).collect();
    let outcomes = Outcomes::new(steps, &roots, opcodes.contains(&Opcode::AfterPoint));
    let roots: Vec<_> = roots.into_iter().map(|root| steps.place(root)).collect();
    let (mut survey, home) = (Survey::new(outcomes, &roots), steps.place(program.home));
    let mut leaps = leaps(&mut survey, &roots);

    let ends = leaps.values().flat_map(|leap| leap.path.ends());
    let mut pending: Vec<_> = ends.flat_map(End::places).chain(roots).collect();
    pending.push(home.within(Phase::AfterReturn, 0));
    let mut sites = BTreeMap::new();
    while let Some(place) = pending.pop() {
        sites.entry(place).or_insert_with(|| {
            // Counted data can be long, and its leap is short.
            if matches!(steps.step(place.address), Some(Step::Bytes(_)))
                && let Some(leap) = survey.leap(place)
            {
                pending.extend(leap.path.ends().into_iter().flat_map(End::places));
                leaps.insert(place, leap);
            }
            let path = one_byte(&mut survey, place);
            pending.extend(path.ends().into_iter().flat_map(End::places));
            path
        });
    }
    Folded { steps, sites, leaps, start: steps.place(0), home }
}

impl Folded<'_> {
    /// The places of the leaps, in an order in which most lead to later ones.
    pub fn leap_order(&self) -> Vec<Place> {
        let roots = [self.home].into_iter().chain(self.leaps.keys().copied());
        let targets = |place| self.leaps.get(&place).map_or(Vec::new(), |leap| leap.path.jumps());
        let mut order = forward_order(roots, targets);
        order.retain(|place| self.leaps.contains_key(place));
        order
    }

    /// The places that others go on to at the same byte, in such an order.
    pub fn continuation_order(&self) -> Vec<Place> {
        forward_order(self.sites.values().flat_map(Path::jumps), |place| self.sites[&place].jumps())
    }
}

/// The places that the roots lead to, in reverse postorder.
fn forward_order(
    roots: impl DoubleEndedIterator<Item = Place>,
    targets: impl Fn(Place) -> Vec<Place>,
) -> Vec<Place> {
    let mut pending: Vec<_> = roots.rev().map(|root| (root, false)).collect();
    let (mut seen, mut order) = (BTreeSet::new(), Vec::new());
    while let Some((place, is_done)) = pending.pop() {
        if is_done {
            order.push(place);
        } else if seen.insert(place) {
            pending.push((place, true));
            pending.extend(targets(place).into_iter().map(|target| (target, false)));
        }
    }
    order.reverse();
    order
}

/// The leaps that the roots lead to. Those nearest to a root run most often, and so come first.
fn leaps(survey: &mut Survey<'_>, roots: &[Place]) -> BTreeMap<Place, Leap> {
    let (mut pending, mut leaps, mut ways) = (VecDeque::from(roots.to_vec()), BTreeMap::new(), 0);
    while let Some(place) = pending.pop_front()
        && ways < MOST_LEAPING_WAYS
    {
        if !leaps.contains_key(&place)
            && let Some(leap) = survey.leap(place)
        {
            ways += leap.path.ways();
            pending.extend(leap.path.jumps());
            leaps.insert(place, leap);
        }
    }
    leaps
}

fn one_byte(survey: &mut Survey<'_>, place: Place) -> Path {
    let (usual, here) = (survey.usual(place), Position::default());
    if let Some(tag) = Outcome::bare_line_end(&usual) {
        return Path {
            tests: Vec::new(),
            tail: Tail::Leaf(Vec::new(), here, End::EndLine(place, tag)),
        };
    }
    let outcomes = usual.iter().flat_map(|outcome| survey.outcomes.byte_by_byte(outcome));
    let arms = outcomes.map(|Outcome { symbols, actions, end }| {
        let actions = actions.into_iter().map(|action| (here, action)).collect();
        (symbols, Path { tests: Vec::new(), tail: Tail::Leaf(actions, here, end) })
    });
    Path { tests: Vec::new(), tail: Tail::Branch(here, arms.collect()) }
}
