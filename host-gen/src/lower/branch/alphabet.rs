//! Joins the arms of a choice among letters, each of which writes its place in the alphabet.

use super::{Arm, BYTES_OF_A_CLASS, Exit, Selection};
use crate::flatten::Effect;
use crate::lower::graph::{Instruction, Node, NodeId};
use crate::scanner::Symbols;
use gramlet::step::{self, Slot, Step};

/// All that an arm for one letter does, less which letter that is.
#[derive(Clone, PartialEq)]
struct Shape {
    effects: Vec<Effect>,
    slot: Slot,
    /// The byte that would write 0.
    low: u8,
    /// The other effects after the letter, and where those lead.
    later: Vec<Instruction>,
    next: NodeId,
}

impl Selection<'_> {
    /// Replaces many such arms with one, whose step also passes the spaces that loop.
    pub(super) fn join_alphabet(&mut self, arms: &mut Vec<Arm>) {
        // As a class it is tested first, which it must be to try again after a space.
        let is_class = |count| self.branch.marks && count >= BYTES_OF_A_CLASS as usize;
        if !is_class(arms.len()) {
            return;
        }
        let shapes: Vec<_> = arms.iter().flat_map(|arm| self.shapes(arm)).collect();
        let count = |shape: &&Shape| shapes.iter().filter(|it| it == shape).count();
        let Some(shape) = shapes.iter().max_by_key(count).filter(|it| is_class(count(it))) else {
            return;
        };
        let joined = arms.extract_if(.., |arm| self.shapes(arm).contains(shape));
        let symbols = joined.fold(Symbols::NONE, |all, arm| all | arm.symbols);

        let Shape { effects, slot, low, later, next } = shape.clone();
        let case = if self.literals.ignores_case { b'a' - b'A' } else { 0 };
        let members = symbols.bytes().fold(0, |bits, byte| bits | 1 << ((byte | case) - low));
        let is_gap =
            |arm: &Arm| self.loops(arm) && arm.effects.is_empty() && arm.symbols.contains(b' ');
        let passes = (effects.is_empty() && arms.iter().any(is_gap)).into();
        let step = step::Alphabet { otherwise: 0, slot, case, low, members, passes };
        let next = later.into_iter().rfold(next, |next, it| self.graph.add(it, Some(next)));
        let exit = Exit::Test(Instruction::new(step), symbols, Some(next));
        arms.insert(0, Arm { symbols, effects, exit });
    }

    /// A shape for each write that may be the one of the arm's letter.
    fn shapes(&self, arm: &Arm) -> Vec<Shape> {
        let letter = self.literals.byte(arm.symbols).filter(u8::is_ascii_alphabetic);
        let (Some(letter), Exit::Take(mut next)) = (letter, arm.exit.clone()) else {
            return Vec::new();
        };
        // Each arm has its own copy of the effects, up to the node that stands for the next point.
        let mut effects = Vec::new();
        while let Node { instruction, next: Some(after), targets } = &self.graph.nodes[next]
            && instruction.step.is_some()
            && targets.is_empty()
        {
            effects.push(instruction.clone());
            next = *after;
        }
        let write =
            |it: &Instruction| if let Some(Step::Set(set)) = it.step { Some(set) } else { None };
        let writes: Vec<_> = effects.iter().map_while(write).collect();
        let shapes = writes.iter().enumerate().filter_map(|(index, &step::Set { slot, value })| {
            let can_come_first = writes[..index].iter().all(|earlier| earlier.slot != slot);
            let low = letter.checked_sub(value)?;
            let later = [&effects[..index], &effects[index + 1..]].concat();
            (can_come_first && u32::from(value) < u32::BITS).then(|| Shape {
                effects: arm.effects.clone(),
                slot,
                low,
                later,
                next,
            })
        });
        shapes.collect()
    }
}
