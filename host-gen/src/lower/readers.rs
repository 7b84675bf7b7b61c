//! The steps that decode a token's value byte by byte, while it may have rivals.

use super::Lowering;
use super::point::Contest;
use super::scan::Position;
use crate::diagnostic::Diagnostic;
use crate::flatten::{Edge, Effect};
use crate::grammar::{Ending, Escapes, Lexeme, Numeral, Radix, Reading};
use crate::scanner::{RivalId, Scanner};
use crate::values::slot_size;
use gramlet::reserved::{NUMERAL_SIZE, PREFIXED};
use gramlet::step::{self, Slot, Step};

impl<'a> Lowering<'a> {
    /// The steps that give the current byte to each reader that is live at this position.
    pub(super) fn feed_readers(
        &mut self,
        position: Position,
        contest: &Contest<'a>,
        is_first: bool,
    ) -> Result<Vec<Effect>, Diagnostic> {
        let (mut effects, mut is_quoted) = (Vec::<Effect>::new(), false);
        for &(rival, state) in &contest.scanner.states[position.state].live {
            if let Some(&Edge { stream: Some(stream), span, .. }) = contest.edges[rival] {
                if !position.is_decided {
                    return Err(Diagnostic::at(
                        span,
                        "a stream must be known for what it is at its first byte",
                    )
                    .note(format!(
                        "another token can start as it does after `{}`",
                        self.prefix(position.point)
                    ))
                    .help("put a token before it that settles the choice"));
                }
                effects.extend(is_first.then(|| step::OpenStream { stream, takes: 0 }.into()));
            }
            let Some(edge @ Edge { value: Some((reading, _)), .. }) = contest.edges[rival] else {
                continue;
            };
            let (slot, first) = (self.working_slot(position, contest, rival), is_first.into());
            let max = match *reading {
                Reading::Text(max) | Reading::Bytes(max) => max.unwrap_or(0),
                _ => 0,
            };
            let step: Step = match *self.lexeme(edge) {
                Lexeme::Number(Numeral::Varint { zigzag }) => {
                    step::Septet { numeral: slot, first, zigzag: zigzag.into() }.into()
                }
                Lexeme::Number(numeral) | Lexeme::Quantity(numeral, _) => {
                    step::Digit { numeral: slot, radix: radix(numeral), first }.into()
                }
                Lexeme::Binary { width, big_endian } => {
                    // Three bytes make a value of four.
                    if is_first && width == 3 {
                        effects.extend(Effect::set(slot + Slot::from(width), &[0]));
                    }
                    // The automaton is a chain, so its state counts the bytes.
                    let index = if big_endian {
                        usize::from(width) - state.index()
                    } else {
                        state.index() - 1
                    };
                    step::Put { slot: slot + index as Slot }.into()
                }
                Lexeme::Quoted { .. } if std::mem::replace(&mut is_quoted, true) => {
                    return Err(Diagnostic::at(
                        edge.span,
                        "two kinds of string start with the same quote here",
                    ));
                }
                Lexeme::Quoted { quote, escapes: escapes @ Escapes::Json } => {
                    step::Unquote { slot, max, quote, escapes: escapes as u8, first }.into()
                }
                // In any other string, every byte is kept but a quote that opens it or may close it.
                Lexeme::Quoted { .. }
                    if is_first || contest.scanner.rivals[rival].dfa.states[state].accepts =>
                {
                    effects
                        .extend(Effect::empty_buffer(slot, max).into_iter().filter(|_| is_first));
                    continue;
                }
                _ => {
                    effects
                        .extend(Effect::empty_buffer(slot, max).into_iter().filter(|_| is_first));
                    step::Keep { slot, max }.into()
                }
            };
            if !effects.contains(&step.into()) {
                effects.push(step.into());
            }
        }
        Ok(effects)
    }

    /// The steps that turn what a winner has collected into its value.
    pub(super) fn finish_value(
        &mut self,
        position: Position,
        contest: &Contest<'a>,
        winner: RivalId,
    ) -> Vec<Effect> {
        let Some(edge @ &Edge { value: Some((ref reading, slot)), .. }) = contest.edges[winner]
        else {
            return Vec::new();
        };
        let (working, size) = (self.working_slot(position, contest, winner), slot_size(reading));
        match self.lexeme(edge) {
            number @ Lexeme::Number(_) => finish_number(edge, number, working),
            lexeme => {
                let mut effects =
                    Vec::from_iter((working != slot).then(|| Effect::copy(working, slot, size)));
                if let (Lexeme::Text(_, Ending { trims: true, .. }), &Reading::Text(Some(max))) =
                    (lexeme, reading)
                {
                    effects.push(step::Trim { slot, max }.into());
                }
                let dfa = contest.scanner.rivals[winner].dfa;
                let is_ascii = dfa
                    .states
                    .indices()
                    .all(|state| dfa.next_bytes(state).bytes().all(|byte| byte.is_ascii()));
                if let (&Reading::Text(Some(max)), false) = (reading, is_ascii) {
                    effects
                        .push(Effect::test(step::Utf8 { slot, max }, &["valid UTF-8".to_owned()]));
                }
                effects
            }
        }
    }

    /// Where a reader collects its bytes. Rivals in one base share a numeral. Anything else goes
    /// straight to its place if no other token could need that.
    pub(super) fn working_slot(
        &mut self,
        position: Position,
        contest: &Contest<'a>,
        rival: RivalId,
    ) -> Slot {
        let first_bytes = |rival: RivalId| contest.scanner.rivals[rival].first_bytes;
        let readers = contest
            .edges
            .iter_enumerated()
            .filter_map(|(id, edge)| Some((id, (*edge)?, edge.as_ref()?.value.as_ref()?)));
        let base = |edge| {
            // A varint's bytes mean one thing with a sign, and another without.
            self.lexeme(edge)
                .numeral()
                .map(|it| (radix(it), it == Numeral::Varint { zigzag: true }))
        };
        let own = contest.edges[rival].expect("the skip has no value");
        if let (None, Some((_, slot))) = (base(own), &own.value) {
            let is_contested = readers.clone().any(|(other, edge, _)| {
                other != rival
                    && base(edge).is_none()
                    && first_bytes(other).overlaps(first_bytes(rival))
            });
            // In a group, the place may hold the value of a member that has already come.
            let is_free = self.stages.productions.groups.is_empty()
                && usize::from(*slot) < self.stages.flat.message_size
                && own.before.iter().all(|effect| matches!(effect.step, Step::Set(_)));
            if position.is_decided || is_free && !is_contested {
                return *slot;
            }
        }
        let (mut start, mut end) = (0, self.configuration(position.point).free);
        let mut bases = Vec::new();
        for (other, edge, (reading, _)) in
            readers.filter(|&(other, ..)| competes(&contest.scanner, other, rival))
        {
            if base(edge).is_none() || !bases.contains(&base(edge)) {
                bases.push(base(edge));
                (start, end) = (end, end + base(edge).map_or(slot_size(reading), |_| NUMERAL_SIZE));
                if other == rival || base(edge).is_some() && base(edge) == base(own) {
                    break;
                }
            }
        }
        self.value_bytes = self.value_bytes.max(end);
        start as Slot
    }
}

/// Whether a rival needs memory apart from the other's, or is the other. One that no rival shares a
/// first byte with is never live beside any.
fn competes(scanner: &Scanner<'_>, rival: RivalId, other: RivalId) -> bool {
    let has_rivals = |id: RivalId| {
        let bytes = scanner.rivals[id].first_bytes;
        scanner.rivals.iter().filter(|it| it.first_bytes.overlaps(bytes)).count() > 1
    };
    rival == other || has_rivals(rival) && has_rivals(other)
}

/// The step that turns the numeral of an edge's number into its value.
pub(super) fn finish_number(edge: &Edge, lexeme: &Lexeme, numeral: Slot) -> Vec<Effect> {
    let Some((reading, slot)) = &edge.value else { return Vec::new() };
    let (slot, width) = (*slot, slot_size(reading) as u8);
    let Reading::Integer(_, range) = reading else {
        return vec![step::Float { numeral, slot, width }.into()];
    };
    let places =
        if let Some(Numeral::Fixed { places, .. }) = lexeme.numeral() { places } else { 0 };
    let step = step::Integer { numeral, places, limits: 0, slot, width };
    vec![Effect {
        limits: Some([*range.start(), *range.end()]),
        is_in_header: edge.header.is_some(),
        ..Effect::test(step, &edge.descriptions)
    }]
}

pub(super) fn radix(numeral: Numeral) -> u8 {
    match numeral {
        Numeral::Varint { .. } => 128,
        Numeral::Integer { radix: Radix::Hexadecimal, .. } => 16,
        Numeral::Integer { radix: Radix::Prefixed, .. } => PREFIXED,
        _ => 10,
    }
}
