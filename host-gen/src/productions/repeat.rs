//! Options and repetitions.
//!
//! A loop starts with its mandatory copies, and `a*` is `(a+)?`. So no loop is ever empty, the
//! parser need not decide on one before its first item, and `~` reaches its first and last items.

use super::expand::Expansion;
use super::place::Place;
use super::way::Way;
use crate::diagnostic::Diagnostic;
use crate::values::{Part, Repetition};
use std::iter::repeat_n;

/// With fewer optional copies than this, unrolling is cheaper than a counter.
const FEWEST_COUNTED: u32 = 3;

impl<'v> Expansion<'v> {
    pub(super) fn repeat(
        &mut self,
        part: &Part,
        repetition: &Repetition,
        place: &Place<'v>,
    ) -> Result<Vec<Way>, Diagnostic> {
        let Repetition { item, least, most, .. } = repetition;
        // A field that only the separator captures is not settled before the second copy.
        let settling = if place.owed.iter().all(|&field| item.captures(field)) { 1 } else { 2 };
        let mandatory = settling.max(*least);
        if mandatory == *least {
            return self.copies(part, repetition, mandatory, place.clone());
        }
        let mut ways = Vec::new();
        if *least == 0 {
            ways.push(Way::empty(part.span));
            place.mark_absent(&place.owed, &mut ways);
        }
        if mandatory == 2 {
            ways.extend(self.ways(item, place.whole())?);
        }
        if most.is_none_or(|most| most >= mandatory) {
            ways.extend(self.copies(part, repetition, mandatory, place.whole())?);
        }
        Ok(self.choice(part, place, ways))
    }

    /// The ways through at least `mandatory` copies, which is not zero.
    fn copies(
        &mut self,
        part: &Part,
        repetition: &Repetition,
        mandatory: u32,
        mut place: Place<'v>,
    ) -> Result<Vec<Way>, Diagnostic> {
        let &Repetition { ref item, is_tight, .. } = repetition;
        if repetition.most == Some(1) {
            return self.ways(item, place);
        }
        let mut pieces = vec![self.ways(item, place.next_item(item))?];
        if mandatory > 1 {
            pieces.push(self.further_copy(repetition, &mut place)?);
        }
        let optional = repetition.most.map(|most| most - mandatory);
        let needs_body = mandatory > 2 || optional != Some(0);
        let body = if needs_body { self.further_copy(repetition, &mut place)? } else { Vec::new() };
        let pieces = pieces.iter().chain(repeat_n(&body, mandatory.saturating_sub(2) as usize));
        let start =
            self.builder.budget.join(pieces.map(|ways| (is_tight, &ways[..])), part.span)?;
        if optional == Some(0) {
            return Ok(start);
        }

        let source = self.source(part, &place);
        let optional = optional.map(u16::try_from).transpose().map_err(|_| {
            Diagnostic::error(format!("a repetition can count only to {}", u16::MAX))
                .label(part.span, "this counts further")
                .help("lower the bound, or write `*` or `+`")
        })?;
        let is_loop = repetition.most.is_none_or(|most| most - repetition.least >= FEWEST_COUNTED);
        if is_loop
            && let Some(way) =
                self.builder.hide_loop(source.clone(), &start, &body, optional, is_tight)?
        {
            return Ok(vec![way]);
        }
        let counts = mandatory..mandatory + u32::from(optional.unwrap_or(0));
        let ways = self.builder.chain(&source, start, &body, counts, is_tight)?;
        Ok(self.choice(part, &place, ways))
    }

    /// The separator and the item.
    fn further_copy(
        &mut self,
        repetition: &Repetition,
        place: &mut Place<'v>,
    ) -> Result<Vec<Way>, Diagnostic> {
        let parts = repetition.separator.iter().chain([&repetition.item]);
        let pieces = parts.map(|part| self.ways(part, place.next_item(part)));
        let pieces: Vec<_> = pieces.collect::<Result<_, _>>()?;
        self.builder
            .budget
            .join(pieces.iter().map(|ways| (repetition.is_tight, &ways[..])), repetition.item.span)
    }
}
