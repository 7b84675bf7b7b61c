//! The steps that read a whole token, where its first byte has settled which it is.

use super::branch::{Arm, Exit};
use super::point::Point;
use super::scan::Position;
use super::{Expected, Fusion, Instruction, Lowering, NodeId, Pending, Target};
use crate::diagnostic::Diagnostic;
use crate::flatten::{Edge, Effect};
use crate::grammar::{Escapes, Lexeme, Numeral, Radix, Reading};
use crate::scanner::{Scanner, Symbols};
use crate::values::slot_size;
use gramlet::step::{self, LATEST_MARK, Slot, Step, number_form, numeral_form};

/// The most digits that cannot overflow 32 bits.
const DECIMAL_DIGITS: u8 = 9;
const HEXADECIMAL_DIGITS: u8 = 8;

/// An `e` and a sign.
const BYTES_BEFORE_EXPONENT: usize = 2;

impl<'a> Lowering<'a> {
    /// Whether one step reads all of the token, wherever it has no rival after its first byte.
    pub(super) fn reads_whole(&self, edge: &'a Edge) -> bool {
        self.fusion == Fusion::WholeTokens
            && (self.whole_step(edge).is_some() || self.collected_form(edge).is_some())
    }

    /// The arm for such a token.
    pub(super) fn whole_token(
        &mut self,
        point: Point,
        edge: &'a Edge,
        bytes: Symbols,
    ) -> Result<Arm, Diagnostic> {
        // The point after a blank has the same step, which can serve this one too.
        let spaced = self.after_skip(point);
        if spaced != point
            && spaced == self.start_point(point.configuration)
            && self.is_alone(spaced, bytes)?
        {
            // Bytes between these that are errors at both points may go along, to make one range.
            let starts = self
                .contest(spaced)?
                .scanner
                .rivals
                .iter()
                .fold(Symbols::NONE, |all, it| all | it.first_bytes);
            let between = bytes.hull().into_iter().flatten().collect::<Symbols>() - starts;
            let may_end = self.configuration(point).end.is_some();
            return Ok(Arm::new(
                if may_end { bytes } else { bytes | between },
                Exit::Leave(self.scan(spaced)),
            ));
        }
        let (mut instruction, next) = match self.whole_step(edge) {
            Some((instruction, after)) => (instruction, self.after_value(edge, after)),
            None => self.collecting(point, bytes)?,
        };
        instruction.syntax = Some(self.expected(point));
        instruction.value = Some(Expected::of(&edge.descriptions, false));
        let exit =
            Exit::Test(instruction, self.stages.lexicon.first_bytes(edge.terminal), Some(next));
        Ok(Arm { symbols: bytes, effects: [&edge.checksums[..], &edge.before].concat(), exit })
    }

    /// Whether just one rival can start with these bytes.
    fn is_alone(&mut self, point: Point, bytes: Symbols) -> Result<bool, Diagnostic> {
        let contest = self.contest(point)?;
        Ok(contest.scanner.rivals.iter().filter(|rival| rival.first_bytes.overlaps(bytes)).count()
            == 1)
    }

    /// Runs the effects of a whole token, and goes on to the next.
    fn after_value(&mut self, edge: &Edge, effects: &[Effect]) -> NodeId {
        self.after_whole_token(edge, |lowering, ends_in_word| {
            let point = lowering.after_token(edge, ends_in_word);
            lowering.proceeding(effects.to_vec(), Pending::Nothing, point)
        })
    }

    /// Goes on after a whole token, by whether its last byte is a word character. The scanner's states
    /// would have told a final digit from a point.
    fn after_whole_token(
        &mut self,
        edge: &Edge,
        onward: impl Fn(&mut Self, bool) -> NodeId,
    ) -> NodeId {
        let numeral = self.lexeme(edge).numeral();
        let next = onward(self, numeral.is_some());
        let has_point = matches!(numeral, Some(Numeral::Fixed { .. } | Numeral::Float(_)));
        if !has_point || self.after_token(edge, true) == self.after_token(edge, false) {
            return next;
        }
        let after_point = onward(self, false);
        let test = Instruction::new(step::AfterPoint { otherwise: 0 });
        self.graph.add_test(test, Some(after_point), Target::Node(next))
    }

    /// The form in which a `Collect` reads the token, if that is a decimal number of any length.
    fn collected_form(&self, edge: &Edge) -> Option<u8> {
        use numeral_form::{EXPONENT, POINT, SIGN};
        let (Lexeme::Number(numeral) | Lexeme::Quantity(numeral, _)) = *self.lexeme(edge) else {
            return None;
        };
        let form = match numeral {
            Numeral::Integer { radix: Radix::Decimal, signed, digits: None } => {
                if signed {
                    SIGN
                } else {
                    0
                }
            }
            Numeral::Fixed { exponent: false, .. } => SIGN | POINT,
            Numeral::Fixed { .. } | Numeral::Float(_) => SIGN | POINT | EXPONENT,
            _ => return None,
        };
        edge.value.is_some().then_some(form)
    }

    /// The step that reads the number which these bytes start, and the node that finishes it.
    fn collecting(
        &mut self,
        point: Point,
        bytes: Symbols,
    ) -> Result<(Instruction, NodeId), Diagnostic> {
        let contest = self.contest(point)?;
        let mut moves = contest.scanner.states[Scanner::START].moves.iter();
        let &(_, state) = moves.find(|it| it.0.overlaps(bytes)).expect("the bytes start a token");
        let mut position = Position::start(point).at(state);
        position.is_decided = true;
        let rival = contest.scanner.states[state].live[0].0;
        let edge = contest.edges[rival].expect("the skip is no number");
        let form = self.collected_form(edge).expect("one step reads the token");
        let numeral = self.working_slot(position, &contest, rival);
        if form & numeral_form::EXPONENT != 0 {
            self.hold_back(BYTES_BEFORE_EXPONENT);
        }
        let next = if let Lexeme::Quantity(..) = self.lexeme(edge) {
            self.after_whole_token(edge, |lowering, ends_in_word| {
                lowering.unit_after(point.configuration, edge, numeral, ends_in_word)
            })
        } else {
            let finishing = self.finish_value(position, &contest, rival);
            self.after_value(edge, &[finishing, edge.after.clone()].concat())
        };
        Ok((Instruction::new(step::Collect { otherwise: 0, numeral, form }), next))
    }

    /// The step that reads the token whole, and the effects that it leaves to be run.
    fn whole_step(&self, edge: &'a Edge) -> Option<(Instruction, &'a [Effect])> {
        // A step that takes its own last byte leaves nothing to hand the message over with.
        let may_take_last = !self.may_be_complete(edge.next);
        let (reading, slot) = edge.value.as_ref()?;
        match (self.lexeme(edge), reading, &edge.after[..]) {
            (Lexeme::Number(numeral), Reading::Integer(scalar, range), after)
                if scalar.width() <= 4 =>
            {
                let is_wide = slot_size(reading) > 1;
                let step = match number_step(*numeral, *slot, is_wide, may_take_last)? {
                    // A pair moves the mark on, which a later test or a saved mark would need.
                    Step::Digits(step::Digits { otherwise, slot, form: 2 })
                        if after.iter().all(Effect::ignores_mark) =>
                    {
                        step::Pair { otherwise, slot, form: 2 }.into()
                    }
                    step => step,
                };
                let (low, high) = (*range.start(), *range.end());
                if matches!(step, Step::Signed(_)) && high > i32::MAX.into() {
                    return None;
                }
                let limits = [low, high - low].map(|limit| (limit as u32).to_le_bytes());
                let trailer = limits
                    .iter()
                    .flat_map(|limit| &limit[..if is_wide { 4 } else { 1 }])
                    .copied()
                    .collect();
                Some((Instruction { trailer, ..Instruction::new(step) }, after))
            }
            (Lexeme::Number(numeral), Reading::Integer(_, range), after)
                if *range.end() <= i64::MAX.into() =>
            {
                let Step::Signed(step::Signed { otherwise, slot, form }) =
                    number_step(*numeral, *slot, false, may_take_last)?
                else {
                    return None;
                };
                let limits = [*range.start(), range.end() - range.start()];
                let data = limits.iter().flat_map(|&limit| (limit as u64).to_le_bytes()).collect();
                let step = step::Long { otherwise, slot, form, limits: 0 };
                Some((Instruction { data, ..Instruction::new(step) }, after))
            }
            (
                &Lexeme::Quoted { quote, escapes: Escapes::Json },
                &Reading::Text(Some(max)),
                [fits, after @ ..],
            ) if may_take_last
                && matches!(fits.step, Step::Fits(own) if own.max == max && own.blame == LATEST_MARK) =>
            {
                Some((
                    Instruction::new(step::Quoted { otherwise: 0, slot: *slot, max, quote }),
                    after,
                ))
            }
            _ => None,
        }
    }
}

/// The step that reads all of a number of at most 32 bits, if there is one for its notation.
fn number_step(numeral: Numeral, slot: Slot, is_wide: bool, may_take_last: bool) -> Option<Step> {
    use Radix::{Decimal, Hexadecimal};
    let (otherwise, form) = (0, if is_wide { number_form::WIDE } else { 0 });
    Some(match numeral {
        Numeral::Integer { radix, signed, digits } => match (radix, signed, digits) {
            (Decimal, false, None) => step::Decimal { otherwise, slot, form }.into(),
            (Decimal, true, None) => step::Signed { otherwise, slot, form }.into(),
            (Hexadecimal, false, None) => step::Hexadecimal { otherwise, slot, form }.into(),
            (Decimal, false, Some(digits @ 1..=DECIMAL_DIGITS)) if may_take_last => {
                step::Digits { otherwise, slot, form: form | digits }.into()
            }
            (Hexadecimal, false, Some(digits @ 1..=HEXADECIMAL_DIGITS)) if may_take_last => {
                step::HexadecimalDigits { otherwise, slot, form: form | digits }.into()
            }
            _ => return None,
        },
        Numeral::Fixed { places: places @ ..=DECIMAL_DIGITS, exponent: false } => {
            step::Signed { otherwise, slot, form: form | number_form::POINT | places }.into()
        }
        Numeral::Fixed { .. } | Numeral::Float(_) | Numeral::Varint { .. } => return None,
    })
}
