//! The form in which the scanner leaves a token's value, when its uses differ.

use super::stack::Stacks;
use crate::diagnostic::Diagnostic;
use crate::grammar::{Reading, Scalar, Token};
use crate::lr::{Action, State, StateId};
use crate::productions::{Productions, Symbol, TerminalId};
use crate::values::slot_size;
use gramlet::step::Slot;

/// A form that holds the value of every use of a token. A listener gets it in this form.
fn widest_reading(
    productions: &Productions,
    terminal: TerminalId,
) -> Result<Option<Reading>, Diagnostic> {
    let occurrences = productions.productions.iter().flat_map(|production| &production.symbols);
    let uses = occurrences.filter(|occurrence| occurrence.symbol == Symbol::Terminal(terminal));
    common_reading(&uses.filter_map(|occurrence| occurrence.token.as_ref()).collect::<Vec<_>>())
}

impl Stacks<'_> {
    /// The form of the value of the token that leads to a state, if it is a token with a value.
    pub fn stored(&self, state: StateId, is_early: bool) -> Result<Option<Reading>, Diagnostic> {
        let item = self.automaton.states[state].kernel[0];
        let Symbol::Terminal(terminal) = self.production(item).symbols[item.dot - 1].symbol else {
            return Ok(None);
        };
        let here = common_reading(&self.tokens(state))?;
        let is_heard = self.events.needs_values && self.events.shifts.contains_key(&terminal);
        if !is_early && !is_heard {
            return Ok(here);
        }
        Ok(match (widest_reading(self.productions, terminal)?, here) {
            (Some(Reading::Integer(scalar, _)), Some(Reading::Integer(_, range))) if !is_early => {
                Some(Reading::Integer(scalar, range))
            }
            (widest, _) => widest,
        })
    }

    /// Makes room for the value of any token that can cause a reduction.
    pub fn reserve_early_values(&mut self) -> Result<(), Diagnostic> {
        let mut size = 0;
        for terminal in self.productions.terminals.indices() {
            let reduces =
                |state: &State| matches!(state.actions.get(&terminal), Some(Action::Reduce(_)));
            if self.automaton.states.iter().any(reduces) {
                size = size
                    .max(widest_reading(self.productions, terminal)?.as_ref().map_or(0, slot_size));
            }
        }
        self.early_slot = self.reserve(size);
        Ok(())
    }

    /// The value of a token that is scanned before it is known which state takes it.
    pub fn early_value(&self, terminal: TerminalId) -> Result<Option<(Reading, Slot)>, Diagnostic> {
        let reading =
            widest_reading(self.productions, terminal)?.filter(|reading| slot_size(reading) != 0);
        Ok(reading.map(|reading| (reading, self.early_slot)))
    }
}

/// A form that holds the value of each of these uses of one token.
pub fn common_reading(tokens: &[&Token]) -> Result<Option<Reading>, Diagnostic> {
    let mut readings = tokens.iter().filter_map(|token| token.reading.clone());
    let Some(mut common) = readings.next() else { return Ok(None) };
    for reading in readings {
        common = match (common, reading) {
            (common, reading) if common == reading => common,
            (Reading::Text(one), Reading::Text(other)) => Reading::Text(one.max(other)),
            (Reading::Bytes(one), Reading::Bytes(other)) => Reading::Bytes(one.max(other)),
            (Reading::Integer(scalar, range), Reading::Integer(other_scalar, other))
                if tokens[0].lexeme.numeral().is_some() =>
            {
                let (low, high) =
                    (*range.start().min(other.start()), *range.end().max(other.end()));
                let holds = |wide: &Scalar| {
                    wide.width() >= scalar.width().max(other_scalar.width())
                        && [low, high].iter().all(|limit| wide.integer_range().contains(limit))
                };
                let wide = [Scalar::U8, Scalar::U32, Scalar::I32, Scalar::U64, Scalar::I64]
                    .into_iter()
                    .find(holds);
                let wide = wide.ok_or_else(|| {
                    Diagnostic::at(
                        tokens[0].span,
                        "no type holds every range that this number has here",
                    )
                    .help("narrow the `u64` one to the range of `i64`")
                })?;
                Reading::Integer(wide, low..=high)
            }
            // Floats and raw bytes are stored alike whatever their limits.
            (common, reading) => std::cmp::max_by_key(common, reading, slot_size),
        };
    }
    Ok(Some(common))
}
