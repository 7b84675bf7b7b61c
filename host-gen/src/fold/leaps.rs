//! Strings outcomes together, so that a few tokens cost one check of the chunk's length.

use super::code::{Action, Digit, End, Path, Position, Sweep, Tail, Test};
use super::number::Number;
use super::outcomes::Outcome;
use super::steps::Place;
use super::survey::Survey;
use crate::scanner::Symbols;
use gramlet::fold::{Phase, Plain};

/// A leap takes on a further token only within this many bytes. It is of no use nearer to the end
/// of a chunk, or after a cut inside it, so a wider one costs more there than it saves elsewhere.
const USUAL_WIDTH: usize = 8;

/// A token is split at this width.
const MOST_WIDTH: usize = 24;

/// What is tried at a place if the chunk has enough bytes.
#[derive(Clone, Debug)]
pub struct Leap {
    /// The loop that comes first.
    pub sweep: Option<Sweep>,
    /// The bytes that the path looks at.
    pub width: usize,
    /// The path.
    pub path: Path,
}

/// A path so far.
#[derive(Clone, Default)]
struct Trail {
    tests: Vec<Test>,
    actions: Vec<(Position, Action)>,
    at: Position,
    /// The furthest that positions after a number can be counted from.
    number_end: usize,
}

impl Trail {
    /// The bytes before the current one, at most.
    fn taken(&self) -> usize {
        self.number_end + self.at.offset
    }

    /// Whether each arm of a branch may repeat its actions. Keywords that a text can start with keep
    /// every byte, so their code would grow with the square of their length.
    fn is_light(&self) -> bool {
        !self.actions.iter().any(|(_, it)| matches!(it, Action::Apply(_) | Action::Require(_)))
    }

    /// Tests that the current byte is one of these.
    fn require(&mut self, symbols: Symbols) {
        let follows_number = self.at == Position { is_after_number: true, offset: 0 };
        match self.tests.last_mut() {
            _ if symbols == Symbols::BYTES => {}
            Some(Test::Number { number, sees_end, .. })
                if follows_number
                    && number.phase != Phase::Signed
                    && symbols == Symbols::BYTES - number.digits() =>
            {
                *sees_end = true
            }
            _ => self.tests.push(Test::Byte(self.at, symbols)),
        }
    }

    fn leaf(self, end: End, width: usize) -> (Path, usize) {
        (Path { tests: self.tests, tail: Tail::Leaf(self.actions, self.at, end) }, width)
    }
}

impl Survey<'_> {
    /// The leap from a place, unless no byte is usual there.
    pub fn leap(&mut self, place: Place) -> Option<Leap> {
        let mut outcomes = self.leaping(place);
        let sweep = outcomes.iter().find_map(|outcome| sweep(place, outcome));
        // What the sweep leaves of its loop is rare.
        outcomes.retain(|outcome| {
            self::sweep(place, outcome).is_none() || matches!(outcome.end, End::Count(..))
        });
        if outcomes.is_empty() && sweep.is_none() {
            return None;
        }
        if sweep.is_some() {
            // So are other ways back into it, such as escapes.
            outcomes.retain(|it| {
                let jumps = self.follow(place, it, Trail::default()).0.jumps();
                matches!(it.end, End::Count(..)) || !jumps.contains(&place)
            });
        }
        let (path, width) = self.branch(place, outcomes, Trail::default());
        Some(Leap { sweep, width, path })
    }

    /// The usual outcomes at a place, less those that are left to the code for one byte.
    fn leaping(&mut self, place: Place) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for outcome in self.usual(place) {
            match outcome.end {
                End::Number(number) if number.room().is_none() => {
                    // Sweeps take the digits of a signed one that no window holds.
                    let is_swept = number.phase == Phase::Signed;
                    outcomes.extend(
                        self.outcomes.byte_by_byte(&outcome).into_iter().filter(|_| is_swept),
                    );
                }
                _ => outcomes.push(outcome),
            }
        }
        // Messages seldom start with a blank, and lines are seldom empty.
        if self.is_root(place) {
            outcomes.retain(|it| !it.symbols.is_within(Symbols::BLANKS | Symbols::LINE_ENDS));
        }
        outcomes
    }

    /// Gives the path on from the outcomes at a place, and its width.
    fn branch(&mut self, place: Place, outcomes: Vec<Outcome>, mut trail: Trail) -> (Path, usize) {
        if let [only] = &outcomes[..] {
            trail.require(only.symbols);
            return self.follow(place, only, trail);
        }
        let (tests, mut width) = (std::mem::take(&mut trail.tests), trail.taken() + 1);
        let mut arms = Vec::new();
        for outcome in &outcomes {
            let (path, own_width) = self.follow(place, outcome, trail.clone());
            arms.push((outcome.symbols, path));
            width = width.max(own_width);
        }
        (Path { tests, tail: Tail::Branch(trail.at, arms) }, width)
    }

    fn follow(&mut self, place: Place, outcome: &Outcome, mut trail: Trail) -> (Path, usize) {
        trail.actions.extend(outcome.actions.iter().map(|action| (trail.at, action.clone())));
        let width = trail.taken() + 1;
        match outcome.end {
            End::Take(next) => {
                trail.at = trail.at.plus(1);
                match next == place {
                    true => trail.leaf(End::Again(next), width),
                    false => self.onward(next, Symbols::BYTES, trail, width),
                }
            }
            End::Number(number) => self.number(number, outcome.symbols, trail),
            ref end => trail.leaf(end.clone(), width),
        }
    }

    fn number(&mut self, number: Number, first: Symbols, mut trail: Trail) -> (Path, usize) {
        let (start, next) = (trail.at, self.outcomes.steps.place(number.end()));
        let (room, is_fixed) = (number.room().unwrap_or_default(), number.fixed_count().is_some());
        // The number tests its first byte itself, unless a rival has taken some of those.
        if trail.tests.last() == Some(&Test::Byte(start, first)) && first == number.first_bytes() {
            trail.tests.pop();
        }
        let width = trail.taken() + room + usize::from(!is_fixed);
        trail.tests.push(Test::Number { at: start, number, room, sees_end: false });
        trail.actions.push((start, Action::Write(number)));
        if number.phase == Phase::Signed && self.outcomes.tests_points {
            trail.actions.push((start, Action::NotePoint(false, 0)));
        }
        if is_fixed {
            trail.at = start.plus(room);
        } else {
            (trail.number_end, trail.at) =
                (width - 1, Position { is_after_number: true, offset: 0 });
        }
        trail.actions.extend(number.marks_next().then_some((trail.at, Action::Mark(0))));
        let symbols = if is_fixed { Symbols::BYTES } else { Symbols::BYTES - number.digits() };
        self.onward(next, symbols, trail, width)
    }

    /// Ends a path of this width at a place, or goes on from there if that pays.
    fn onward(
        &mut self,
        place: Place,
        symbols: Symbols,
        mut trail: Trail,
        width: usize,
    ) -> (Path, usize) {
        let mut outcomes = self.leaping(place);
        outcomes.iter_mut().for_each(|outcome| outcome.symbols = outcome.symbols & symbols);
        outcomes.retain(|outcome| !outcome.symbols.is_empty());
        if let Some(tag) = Outcome::bare_line_end(&outcomes) {
            trail.require(symbols);
            return trail.leaf(End::EndLine(place, tag), width);
        }
        let starts_token = outcomes.iter().any(|it| {
            it.actions.contains(&Action::Mark(0))
                || matches!(it.actions[..], [Action::Letter(..), ..])
        });
        let varies =
            |it: &Outcome| matches!(it.end, End::Number(number) if number.fixed_count().is_none());
        let can_fork = !starts_token && self.outcomes.steps.needs_mark(place) && trail.is_light();
        let can_go_on = !self.is_join(place)
            && trail.taken() < if starts_token { USUAL_WIDTH } else { MOST_WIDTH }
            && (outcomes.len() == 1 || outcomes.len() > 1 && can_fork)
            && outcomes.iter().all(|it| sweep(place, it).is_none() && it.end != End::Take(place))
            && !(trail.at.is_after_number && outcomes.iter().any(varies));
        if can_go_on {
            let (path, own_width) = self.branch(place, outcomes, trail.clone());
            if !starts_token || own_width <= USUAL_WIDTH.max(width) {
                return (path, own_width.max(width));
            }
        }
        trail.require(symbols);
        trail.leaf(End::Again(place), width)
    }
}

/// The loop that does an outcome over and over, if that leads back to its place.
fn sweep(place: Place, outcome: &Outcome) -> Option<Sweep> {
    let Outcome { symbols, ref actions, ref end } = *outcome;
    if let End::Count(own, bytes, _) = *end {
        return (own == place && actions.is_empty()).then_some(Sweep::Counted(bytes));
    }
    if let End::Digit(digit) = *end {
        return Some(Sweep::Digits(digit == Digit::Fraction));
    }
    // Blanks most often come alone.
    if *end != End::Take(place) || symbols.is_within(Symbols::BLANKS | Symbols::LINE_ENDS) {
        return None;
    }
    Some(match (&actions[..], plain(symbols)) {
        ([], Some(plain)) => Sweep::PassPlain(plain),
        ([], None) => Sweep::Pass(symbols),
        (&[Action::Keep(_, slot, max)], Some(plain)) => Sweep::CopyPlain(slot, max, plain),
        (&[Action::Keep(_, slot, max)], None) => Sweep::Copy(slot, max, symbols),
        (&[Action::Collect(slot, _)], _) => Sweep::Collect(slot),
        _ => return None,
    })
}

/// The printable ASCII among these bytes, if words can be tested against that and it is enough to
/// make long runs.
fn plain(symbols: Symbols) -> Option<Plain> {
    let printable = symbols & (b' '..=b'~').collect();
    let hull = printable.hull().filter(|_| printable.byte_count() > 16)?;
    let mut lacking = hull.clone().filter(|&byte| !printable.contains(byte));
    let holes = [lacking.next(), lacking.next()];
    lacking.next().is_none().then_some(Plain { low: *hull.start(), high: *hull.end(), holes })
}
