//! The steps that read a whole token, where its first byte has settled which it is.

use super::branch::{Arm, Exit};
use super::point::Point;
use super::{Expected, Fusion, Instruction, Lowering, NodeId, Pending, Target};
use crate::diagnostic::Diagnostic;
use crate::flatten::{Edge, Effect};
use crate::grammar::{Escapes, Lexeme, Numeral, Radix, Reading};
use crate::scanner::Symbols;
use crate::values::slot_size;
use gramlet::step::{self, LATEST_MARK, Slot, Step, number_form};

/// The most digits that cannot overflow 32 bits.
const DECIMAL_DIGITS: u8 = 9;
const HEXADECIMAL_DIGITS: u8 = 8;

impl<'a> Lowering<'a> {
    /// Whether one step reads all of the token, wherever it has no rival after its first byte.
    pub(super) fn reads_whole(&self, edge: &'a Edge) -> bool {
        self.fusion == Fusion::WholeTokens && self.whole_step(edge).is_some()
    }

    /// The arm for such a token.
    pub(super) fn whole_token(
        &mut self,
        point: Point,
        edge: &'a Edge,
        bytes: Symbols,
    ) -> Result<Arm, Diagnostic> {
        let (mut instruction, after) = self.whole_step(edge).expect("one step reads the token");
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
        instruction.syntax = Some(self.expected(point));
        instruction.value = Some(Expected::of(&edge.descriptions, false));
        let next = self.after_whole_token(edge, after);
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

    /// Goes on after a whole token. The scanner's states would have told a final digit from a point.
    fn after_whole_token(&mut self, edge: &Edge, effects: &[Effect]) -> NodeId {
        let lexeme = self.lexeme(edge);
        let usual = self.after_token(edge, !matches!(lexeme, Lexeme::Quoted { .. }));
        let after_point = self.after_token(edge, false);
        let next = self.proceeding(effects.to_vec(), Pending::Nothing, usual);
        if after_point == usual || !matches!(lexeme, Lexeme::Number(Numeral::Fixed { .. })) {
            return next;
        }
        let after_point = self.proceeding(effects.to_vec(), Pending::Nothing, after_point);
        let test = Instruction::new(step::AfterPoint { otherwise: 0 });
        self.graph.add_test(test, Some(after_point), Target::Node(next))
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
