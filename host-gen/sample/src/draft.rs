//! A message as its tokens, whose counts and checksums can still change.

use crate::goal::{Edge, Goal};
use crate::plan::{NodeId, Plan};
use crate::random::Random;
use crate::{number, wire};
use gramlet_gen::grammar::{BitField, Checksum, RuleId, Sequel};
use std::ops::{Range, RangeInclusive};

#[derive(Clone, Default)]
pub struct Draft {
    pub pieces: Vec<Piece>,
    /// The bytes of the pieces, in any order.
    pub store: Vec<u8>,
    /// What stands after the pieces.
    pub terminator: Vec<u8>,
    pub sequel: Sequel,
    /// Whether it is to have several trees.
    pub is_ambiguous: bool,
    /// The goals that it meets, if the parser reads it as it is meant.
    pub claims: Vec<Claim>,
    /// The pieces of the node that it was written for.
    pub focus: Range<usize>,
    /// The pieces of each use of a rule, inner ones first.
    pub rules: Vec<(RuleId, Range<usize>)>,
}

#[derive(Clone)]
pub struct Claim {
    pub goal: Goal,
    /// The rule that it lies in and all within that, among those of the draft.
    pub tree: Option<Range<usize>>,
}

#[derive(Clone)]
pub struct Piece {
    pub node: NodeId,
    /// Its place in the store.
    pub bytes: Range<usize>,
    /// Whether the plan's gap stands before it.
    pub is_spaced: bool,
    pub role: Role,
}

#[derive(Clone)]
pub enum Role {
    Plain,
    Integer(Integer),
    /// A field of the piece with this number, and whether a count has settled it.
    Bits(usize, BitField, bool),
    /// It spells the checksum of these pieces, with these bits flipped.
    Check(Checksum, Range<usize>, u32),
}

#[derive(Clone)]
pub struct Integer {
    pub value: i128,
    /// What it can become, once it is known what it counts.
    pub range: RangeInclusive<i128>,
    /// The edge at which it is to stay, as far as what it counts allows.
    pub edge: Option<Edge>,
    /// Its digits, if a capture counts those.
    pub digits: Option<u8>,
}

impl Draft {
    /// An empty one, with room for a usual message.
    pub fn new() -> Self {
        let (pieces, store, rules) =
            (Vec::with_capacity(32), Vec::with_capacity(128), Vec::with_capacity(16));
        Self { pieces, store, rules, ..Self::default() }
    }

    pub fn bytes(&self, piece: usize) -> &[u8] {
        &self.store[self.pieces[piece].bytes.clone()]
    }

    /// Adds bytes to the store, and gives their place.
    pub fn keep(&mut self, bytes: &[u8]) -> Range<usize> {
        self.store.extend(bytes);
        self.store.len() - bytes.len()..self.store.len()
    }

    /// Makes a piece write nothing.
    pub fn blank(&mut self, piece: usize) {
        let node = self.pieces[piece].node;
        self.pieces[piece] = Piece { node, bytes: 0..0, is_spaced: false, role: Role::Plain };
    }

    /// Whether its last byte is that of a line end, after which a parser forgets `then` and the path.
    pub fn ends_line(&self) -> bool {
        let last = self.pieces.last().map_or(&[][..], |it| &self.store[it.bytes.clone()]);
        matches!(self.terminator.last().or(last.last()), Some(b'\r' | b'\n'))
    }

    /// The value of an integer or of some of its bits.
    pub fn value(&self, piece: usize) -> Option<i128> {
        match &self.pieces[piece].role {
            Role::Integer(integer) => Some(integer.value),
            Role::Bits(whole, field, _) => {
                Some(self.value(*whole)? >> field.low & i128::from(field.largest()))
            }
            _ => None,
        }
    }

    /// Gives that another value.
    pub fn set(
        &mut self,
        plan: &Plan<'_>,
        piece: usize,
        value: i128,
        random: &mut Random,
    ) -> Option<()> {
        let (earlier, token) = (self.value(piece)?, plan.token(self.pieces[piece].node)?);
        match &mut self.pieces[piece].role {
            Role::Integer(integer) => {
                integer.value = value;
                let bytes = number::spell(&token.lexeme, value, integer.digits, None, random);
                self.pieces[piece].bytes = self.keep(&bytes);
                Some(())
            }
            &mut Role::Bits(whole, field, _) => {
                self.set(plan, whole, self.value(whole)? + ((value - earlier) << field.low), random)
            }
            _ => None,
        }
    }

    /// Puts these pieces in at a place, and keeps each checksum over what it covered.
    pub fn insert(&mut self, place: usize, pieces: Vec<Piece>) {
        let shift = |index: usize| if index > place { index + pieces.len() } else { index };
        for piece in &mut self.pieces {
            if let Role::Check(_, covered, _) = &mut piece.role {
                *covered = shift(covered.start)..shift(covered.end);
            }
        }
        self.pieces.splice(place..place, pieces);
    }

    /// The bytes on the wire.
    pub fn render(&self, plan: &Plan<'_>) -> Vec<u8> {
        let mut output =
            Vec::with_capacity(self.store.len() + self.pieces.len() + self.terminator.len());
        let mut starts = Vec::with_capacity(self.pieces.len());
        for (index, piece) in self.pieces.iter().enumerate() {
            if piece.is_spaced && !output.is_empty() {
                output.extend(&plan.gap);
            }
            starts.push(output.len());
            match (&piece.role, plan.token(piece.node)) {
                (Role::Check(checksum, covered, flipped), Some(token)) => {
                    let value = wire::checksum(
                        *checksum,
                        &output[starts[covered.start]..starts[covered.end]],
                    );
                    let (value, random) =
                        ((value ^ flipped).into(), &mut Random::new(value.into()));
                    output.extend(number::spell(&token.lexeme, value, None, None, random));
                }
                _ => output.extend(self.bytes(index)),
            }
        }
        output.extend(&self.terminator);
        match plan.grammar.stuffing {
            Some(stuffing) => wire::frame(stuffing, &output),
            None => output,
        }
    }
}
