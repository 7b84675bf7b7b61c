//! Counts. One is written before what it counts is known, and is settled once that is.

use super::{BYTES_PER_STEP, MOST_STEPS, Named, Route, Writer};
use crate::draft::Role;
use crate::goal::{Aim, Edge};
use crate::language::LONGEST;
use crate::plan::NodeId;
use gramlet_gen::grammar::{Count, Scale};
use std::ops::RangeInclusive;

/// How often the contents of a region are written for one length, and then for any.
const REGION_ATTEMPTS: usize = 48;

/// A `within` that is under way.
pub struct Region {
    first_piece: usize,
    /// Its bytes, if they are settled.
    length: Option<usize>,
}

/// What a count can come to.
#[derive(Clone, Copy)]
struct Lengths {
    /// The least and the greatest number, before scaling.
    numbers: (i128, i128),
    scale: Scale,
    /// The piece that spells the number.
    source: Option<usize>,
}

impl Lengths {
    fn length(self, number: i128) -> i128 {
        number * i128::from(self.scale.factor) + i128::from(self.scale.addend)
    }

    /// The least and the greatest number that give one of these lengths.
    fn numbers_for(self, lengths: RangeInclusive<i128>) -> Option<(i128, i128)> {
        let (least, most) = quotients(lengths, self.scale.addend.into(), self.scale.factor.into());
        Some((least.max(self.numbers.0), most.min(self.numbers.1)))
            .filter(|(least, most)| least <= most)
    }
}

/// The least and the greatest number that lie in a range, once multiplied and added to.
fn quotients(range: RangeInclusive<i128>, addend: i128, factor: i128) -> (i128, i128) {
    (-(addend - range.start()).div_euclid(factor), (range.end() - addend).div_euclid(factor))
}

impl Writer<'_> {
    /// As [`count`](Self::count), and claims the end of `limits` that it meets for this node.
    pub(super) fn counted(
        &mut self,
        id: NodeId,
        count: &Count,
        limits: RangeInclusive<i128>,
        edge: Option<Edge>,
    ) -> Option<usize> {
        let (length, end) = self.count(count, limits, edge)?;
        if let Some(end) = end {
            self.claim(id, Aim::End(end));
        }
        Some(length)
    }

    /// Settles a count within limits. It also gives the edge that the count is at, where the wish of
    /// its own reader comes before `edge`.
    pub(super) fn count(
        &mut self,
        count: &Count,
        limits: RangeInclusive<i128>,
        edge: Option<Edge>,
    ) -> Option<(usize, Option<Edge>)> {
        let lengths = self.lengths(count)?;
        let own_edge = lengths.source.and_then(|piece| self.edge_of(piece));
        let mut end = own_edge.or(edge);
        let limits = match (own_edge, edge) {
            (Some(own), _) if own.is_past() => 0..=LONGEST as i128,
            (_, Some(Edge::Above)) => limits.end() + 1..=2 * LONGEST as i128,
            _ => limits,
        };
        let (least, most) = lengths.numbers_for(limits.clone())?;
        if least == most
            && !limits.is_empty()
            && edge.is_some_and(|it| it.of(*limits.start(), *limits.end()) == lengths.length(least))
        {
            end = edge;
        }
        let number = match end {
            Some(Edge::Most) => most,
            Some(_) => least,
            None if self.has_fuel() => self.pen.random.within(least..=most.min(least + 8)),
            None => least,
        };
        self.settle(lengths, number, end)?;
        Some((lengths.length(number) as usize, end))
    }

    /// The most bytes for data that has no `max`. They are many only if the count demands it.
    pub(super) fn longest_data(&self, count: &Count) -> Option<i128> {
        let lengths = self.lengths(count)?;
        Some(
            lengths
                .length(lengths.numbers.0)
                .clamp(LONGEST as i128, (MOST_STEPS * BYTES_PER_STEP / 2).into()),
        )
    }

    /// Writes contents until their length fits the count. Where that is to be at an end of its range
    /// which they miss, they are as short or as long as they can be.
    pub(super) fn region(
        &mut self,
        count: &Count,
        contents: NodeId,
        route: Route<'_>,
    ) -> Option<()> {
        let lengths = self.lengths(count)?;
        let edge = lengths.source.and_then(|piece| self.edge_of(piece));
        let (first_piece, outer_extreme) = (self.draft.pieces.len(), self.extreme);
        let exact = lengths.numbers_for(0..=LONGEST as i128).and_then(|(least, most)| match edge {
            Some(Edge::Most) => Some(lengths.length(most) as usize),
            _ => (edge.is_some() || least == most).then(|| lengths.length(least) as usize),
        });
        self.retry(2 * REGION_ATTEMPTS, |writer, attempt| {
            let length = exact.filter(|_| attempt < REGION_ATTEMPTS);
            writer.extreme = edge.map(Edge::end).filter(|_| attempt % 4 == 0).or(outer_extreme);
            writer.regions.push(Region { first_piece, length });
            let written = writer.child(contents, route);
            writer.regions.pop();
            writer.extreme = outer_extreme;
            let found = written.map(|()| writer.length_from(first_piece))?;
            match lengths.numbers_for(found as i128..=found as i128) {
                _ if length.is_some_and(|it| it != found) => None,
                Some((number, _)) => writer.settle(lengths, number, None),
                None => edge.is_some_and(Edge::is_past).then_some(()),
            }
        })
    }

    /// The bytes that the innermost region has left, if its length is settled.
    pub(super) fn room(&self) -> Option<usize> {
        let region = self.regions.last()?;
        Some(region.length?.saturating_sub(self.length_from(region.first_piece)))
    }

    fn length_from(&self, piece: usize) -> usize {
        self.draft.pieces[piece..].iter().map(|it| it.bytes.len()).sum()
    }

    fn lengths(&self, count: &Count) -> Option<Lengths> {
        let plain =
            |least, most| Lengths { numbers: (least, most), scale: Scale::IDENTITY, source: None };
        Some(match (count, self.room()) {
            (&Count::Constant(count), _) => plain(count.into(), count.into()),
            (Count::Rest, Some(room)) => plain(room as i128, room as i128),
            (Count::Rest, None) => plain(0, u32::MAX.into()),
            (Count::Capture(_, name, scale), _) => {
                let Named::Piece(piece) = self.named(name)? else { return None };
                Lengths { numbers: self.numbers(piece)?, scale: *scale, source: Some(piece) }
            }
        })
    }

    /// The least and the greatest value that a piece can still take.
    fn numbers(&self, piece: usize) -> Option<(i128, i128)> {
        let value = self.draft.value(piece)?;
        match &self.draft.pieces[piece].role {
            Role::Integer(integer) => Some((*integer.range.start(), *integer.range.end())),
            &Role::Bits(whole, field, false) => {
                let (least, most) = self.numbers(whole)?;
                let other_bits = self.draft.value(whole)? - (value << field.low);
                let (least, most) = quotients(least..=most, other_bits, 1 << field.low);
                Some((least.max(0), most.min(field.largest().into())))
            }
            _ => Some((value, value)),
        }
    }

    fn edge_of(&self, piece: usize) -> Option<Edge> {
        match &self.draft.pieces[piece].role {
            Role::Integer(integer) => integer.edge,
            Role::Bits(whole, ..) => self.edge_of(*whole),
            _ => None,
        }
    }

    fn settle(&mut self, lengths: Lengths, number: i128, edge: Option<Edge>) -> Option<()> {
        let Some(piece) = lengths.source else { return Some(()) };
        match &mut self.draft.pieces[piece].role {
            Role::Integer(integer) => {
                integer.range = number..=number;
                integer.edge = integer.edge.or(edge);
            }
            Role::Bits(_, _, is_settled) => *is_settled = true,
            _ => {}
        }
        self.draft.set(self.plan, piece, number, &mut self.pen.random)
    }
}
