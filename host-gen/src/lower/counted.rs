//! Lowers the tokens that are counted and not scanned.

use super::branch::{Arm, Branch, Exit};
use super::point::Point;
use super::readers::{finish_number, radix};
use super::{Instruction, Lowering, NodeId, Pending, Target, Task};
use crate::flatten::{ConfigurationId, Edge, Effect, REGISTER_SIZE};
use crate::grammar::{BitField, Count, Framing, Lexeme, Reading};
use crate::scanner::Symbols;
use crate::values::slot_size;
use gramlet::reserved::NUMERAL_SIZE;
use gramlet::step::{self, ONE_BYTE, SILENT, Slot, Step};
use gramlet::stream::START;

impl<'a> Lowering<'a> {
    /// The edge for a counted token, if that is all that can come next.
    pub(super) fn counted_edge(&self, configuration: ConfigurationId) -> Option<&'a Edge> {
        let configuration = &self.stages.flat.configurations[configuration];
        match (&configuration.edges[..], &configuration.end) {
            ([edge], None) if self.lexeme(edge).is_counted() => Some(edge),
            _ => None,
        }
    }

    /// Reads counted data that may be the start of a message.
    pub(super) fn lower_counted_start(&mut self, point: Point, node: NodeId) -> NodeId {
        let counted = self.node(Task::Counted(point, Pending::Nothing));
        if !self.is_start(point) {
            return counted;
        }
        self.graph.idle.push(node);
        let may_halt = !matches!(self.stages.grammar.framing, Framing::Document);
        let arms = Vec::from_iter(may_halt.then(Arm::halt));
        self.select(Branch { node, arms, default: Some(counted), marks: false, expected: None })
    }

    /// Reads counted data. If there is none, the pending byte is still pending after it.
    pub(super) fn lower_counted(&mut self, point: Point, pending: Pending) -> NodeId {
        let edge = self.counted_edge(point.configuration).expect("the point has counted data");
        let lexeme = self.lexeme(edge);
        let Some(written) = lexeme.count() else {
            let Lexeme::Bits(_, _, field) = *lexeme else { unreachable!("all else has a count") };
            return self.lower_bits(edge, field, pending);
        };
        let free = self.configuration(point).free;
        self.value_bytes = self.value_bytes.max(free + REGISTER_SIZE);
        let count = free as Slot;

        let mut effects = [edge.before.clone(), Effect::count(written, edge.count, count)].concat();
        match edge.value {
            Some((Reading::Bytes(Some(max)), slot)) => {
                effects.extend(Effect::empty_buffer(slot, max))
            }
            Some((_, slot)) if matches!(lexeme, Lexeme::Block(_)) => {
                effects.push(Effect::copy(count, slot, REGISTER_SIZE))
            }
            _ => {}
        }
        let fits = self.configuration(point).region.map(|left| {
            Effect::test(
                step::Spend { count: left, amount: count },
                &["data that fits its region".into()],
            )
        });
        let tests: Vec<_> = Effect::count_test(written, count).into_iter().chain(fits).collect();
        let (data, without) = match lexeme {
            Lexeme::Digits(..) => self.counted_digits(point, edge, count),
            _ => self.counted_bytes(point, edge, count, pending),
        };
        let mut data = self.graph.prepend(&tests, data);
        let starting = [&[step::Mark {}.into()], &edge.checksums[..]].concat();
        if pending == Pending::Nothing {
            effects.splice(..0, starting);
        } else {
            let started = self.graph.prepend(&starting, data);
            data = self.take(pending, started).into_node(&mut self.graph);
        }
        if !matches!(written, Count::Constant(1..)) {
            data = self.if_exhausted(count, without, data);
        }
        self.graph.prepend(&effects, data)
    }

    pub(super) fn if_exhausted(&mut self, count: Slot, then: NodeId, otherwise: NodeId) -> NodeId {
        let test = Instruction::new(step::Exhausted { otherwise: 0, count });
        self.graph.add_test(test, Some(then), Target::Node(otherwise))
    }

    /// Fails with a length error, as this count is known to be zero.
    pub(super) fn overrun(&mut self, count: Slot, expected: &str) -> NodeId {
        let spend = Effect::test(step::Spend { count, amount: ONE_BYTE }, &[expected.to_owned()]);
        let home = self.scan(self.home());
        self.graph.prepend(&[spend], home)
    }

    /// The ways through some bytes, and through none.
    fn counted_bytes(
        &mut self,
        point: Point,
        edge: &Edge,
        count: Slot,
        pending: Pending,
    ) -> (NodeId, NodeId) {
        let (slot, max) = match edge.value {
            Some((Reading::Bytes(Some(max)), slot)) => (slot, max),
            _ => (0, 0),
        };
        let (mut announcing, mut opening, mut closing) = (Vec::new(), Vec::new(), Vec::new());
        if let (Some(preview), Some((_, length))) = (&edge.preview, &edge.value) {
            announcing = [&preview[..], &[Effect::event(START, *length)]].concat();
            opening.push(step::OpenStream { stream: 0, takes: 0 }.into());
            closing.push(Effect::event(SILENT, 0));
        }
        let next = self.after_token(edge, false);
        let read = Instruction {
            syntax: Some(self.expected(point)),
            ..Instruction::new(step::Bytes { count, slot, max })
        };
        let must_fit = |effect: &&Effect| match (effect.step, self.lexeme(edge).count()) {
            (Step::Fits(fits), Some(&Count::Constant(length))) => {
                fits.slot == slot && length <= fits.max.min(max).into()
            }
            _ => false,
        };
        closing.extend(edge.after.iter().skip_while(must_fit).cloned());
        let after = self.proceeding(closing, Pending::Byte, next);
        let data = self.graph.add(read, Some(after));
        (
            self.graph.prepend(&[announcing.clone(), opening].concat(), data),
            self.proceeding([announcing, edge.after.clone()].concat(), pending, next),
        )
    }

    /// The ways through some digits, and through none.
    fn counted_digits(&mut self, point: Point, edge: &'a Edge, count: Slot) -> (NodeId, NodeId) {
        let radix = self.lexeme(edge).numeral().map_or(10, radix);
        let digits: Symbols =
            (0..=u8::MAX).filter(|&it| char::from(it).is_digit(radix.into())).collect();
        let numeral = count + REGISTER_SIZE as Slot;
        self.value_bytes = self.value_bytes.max(usize::from(numeral) + NUMERAL_SIZE);
        let finishing =
            [finish_number(edge, self.lexeme(edge), numeral), edge.after.clone()].concat();
        let last = self.proceeding(finishing, Pending::Byte, self.after_token(edge, true));
        let again = self.graph.nodes.push(Default::default());
        let onward = Exit::Take(again).into_node(&mut self.graph);
        let exit = Exit::Leave(self.if_exhausted(count, last, onward));
        let [later, first] = [0, 1].map(|first| {
            let effects = vec![
                step::Digit { numeral, radix, first }.into(),
                step::Spend { count, amount: ONE_BYTE }.into(),
            ];
            let (arms, expected) = (
                vec![Arm { symbols: digits, effects, exit: exit.clone() }],
                Some(self.expected(point)),
            );
            self.select(Branch { node: again, arms, default: None, marks: false, expected })
        });
        self.graph.nodes[again].next = Some(later);
        (first, self.overrun(count, "at least one digit"))
    }

    /// Cuts a field out of an earlier value, and takes no input.
    fn lower_bits(&mut self, edge: &Edge, field: BitField, pending: Pending) -> NodeId {
        let (Some(from), Some((reading, slot))) = (edge.count, &edge.value) else {
            unreachable!("a bit field has a source and a value")
        };
        let (shift, mask, width) = (field.low, field.largest(), slot_size(reading) as u8);
        let cut = step::Bits { from, shift, mask, slot: *slot, width }.into();
        // A byte is pending only if the message ends here, and then nothing tests a checksum.
        let checksums = if pending == Pending::Nothing { &edge.checksums[..] } else { &[] };
        let next = self.after_token(edge, false);
        let next = self.proceeding(edge.after.clone(), pending, next);
        self.graph.prepend(&[checksums, &edge.before, &[cut]].concat(), next)
    }
}
