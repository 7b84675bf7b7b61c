//! Reads the unit after a number. Nothing here marks, so an error points at the number.

use super::branch::{Arm, Branch, Exit};
use super::readers::finish_number;
use super::{Expected, Lowering, NodeId, Pending, Task};
use crate::diagnostic::Diagnostic;
use crate::flatten::{ConfigurationId, Edge, Effect};
use crate::grammar::{Lexeme, Unit};
use crate::productions::TerminalId;
use crate::scanner::{Dfa, Symbols};
use gramlet::expected::Context;
use gramlet::step::{self, Slot};

/// How far the unit after a number has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    /// The number's edge is that of this terminal in this configuration.
    pub edge: (ConfigurationId, TerminalId),
    /// Where the number waits.
    numeral: Slot,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Stage {
    /// Just after the number, whose last byte may be a word character.
    Touching(bool),
    /// After a blank.
    Spaced,
    /// After so many bytes of the unit with this index, which is the first to start with them.
    Spelling { unit: usize, length: usize },
}

impl<'a> Lowering<'a> {
    /// Goes on after the digits of a number with units, which are in `numeral`.
    pub(super) fn unit_after(
        &mut self,
        configuration: ConfigurationId,
        edge: &Edge,
        numeral: Slot,
        ends_in_word: bool,
    ) -> NodeId {
        let (edge, stage) = ((configuration, edge.terminal), Stage::Touching(ends_in_word));
        self.node(Task::Unit(Progress { edge, numeral, stage }))
    }

    pub(super) fn lower_unit(
        &mut self,
        progress: Progress,
        node: NodeId,
    ) -> Result<NodeId, Diagnostic> {
        let Progress { edge: (configuration, terminal), numeral, stage } = progress;
        let mut edges = self.stages.flat.configurations[configuration].edges.iter();
        let edge = edges.find(|edge| edge.terminal == terminal).expect("the number can come here");
        let Lexeme::Quantity(_, units) = self.lexeme(edge) else { unreachable!("it has units") };
        let so_far = match stage {
            Stage::Spelling { unit, length } => &units[unit].spelling[..length],
            _ => &[],
        };
        let longer =
            |start: &[u8]| {
                Vec::from_iter((0..units.len()).filter(|&it| {
                    units[it].spelling.starts_with(start) && units[it].spelling != start
                }))
            };
        let whole = |spelling: &[u8]| units.iter().find(|unit| unit.spelling == spelling);
        let is_word =
            |spelling: &[u8]| spelling.last().is_some_and(|&it| Symbols::word().contains(it));

        let (mut arms, mut taken, length) = (Vec::new(), Symbols::NONE, so_far.len() + 1);
        for unit in longer(so_far) {
            let spelling = &units[unit].spelling[..length];
            let symbols = self.cases(spelling[length - 1]) - taken;
            taken = taken | symbols;
            let exit = match whole(spelling).filter(|_| longer(spelling).is_empty()) {
                _ if symbols.is_empty() => continue,
                Some(unit) => {
                    let point = self.after_token(edge, is_word(spelling));
                    Exit::Leave(self.proceeding(
                        self.scaling(edge, unit, numeral),
                        Pending::Byte,
                        point,
                    ))
                }
                None => Exit::Take(self.node(Task::Unit(Progress {
                    stage: Stage::Spelling { unit, length },
                    ..progress
                }))),
            };
            arms.push(Arm::new(symbols, exit));
        }
        if so_far.is_empty() {
            let skip = self.stages.lexicon.skip.as_ref();
            let blanks =
                skip.map_or(Symbols::NONE, |skip| skip.next_bytes(Dfa::START)) & Symbols::BLANKS;
            let spaced = self.node(Task::Unit(Progress { stage: Stage::Spaced, ..progress }));
            arms.push(Arm::new(blanks, Exit::Take(spaced)));
            taken = taken | blanks;
        }

        let names = units.iter().filter(|unit| !unit.spelling.is_empty());
        let names: Vec<_> =
            names.map(|unit| format!("{:?}", String::from_utf8_lossy(&unit.spelling))).collect();
        let expected = Some(self.in_context(Expected::of(&names, false), Context::Unit));
        let mut branch = Branch { node, arms, default: None, marks: false, expected };
        if let Some(unit) = whole(so_far) {
            let point = match stage {
                Stage::Touching(ends_in_word) => self.after_token(edge, ends_in_word),
                Stage::Spaced => self.after_skip(self.after_token(edge, false)),
                Stage::Spelling { .. } => self.after_token(edge, is_word(so_far)),
            };
            let following = self.following_bytes(point);
            if following.overlaps(taken) {
                return Err(Diagnostic::at(
                    edge.span,
                    "a unit of this number starts as the next token can",
                )
                .help("demand a unit, or put a mark between the two"));
            }
            let finished =
                self.proceeding(self.scaling(edge, unit, numeral), Pending::Nothing, point);
            // Other letters are a wrong unit, and not what is left over after a right one.
            let letters =
                (0..=u8::MAX).filter(u8::is_ascii_alphabetic).collect::<Symbols>() - taken;
            if !letters.overlaps(following) && !self.may_end_here(point) {
                let wrong = self.select(Branch {
                    node,
                    arms: Vec::new(),
                    default: None,
                    marks: false,
                    expected: branch.expected.clone(),
                });
                branch.arms.push(Arm::new(letters, Exit::Leave(wrong)));
            }
            branch.default = Some(finished);
        }
        Ok(self.select(branch))
    }

    /// Makes the number's value, in this unit.
    fn scaling(
        &self,
        edge: &Edge,
        &Unit { factor, power, .. }: &Unit,
        numeral: Slot,
    ) -> Vec<Effect> {
        let multiply = step::Multiply { numeral, factor, power: power.cast_unsigned() };
        let multiply = Vec::from_iter(((factor, power) != (1, 0)).then(|| multiply.into()));
        [multiply, finish_number(edge, self.lexeme(edge), numeral), edge.after.clone()].concat()
    }

    fn cases(&self, byte: u8) -> Symbols {
        let other = if self.stages.grammar.ignore_case { byte.to_ascii_uppercase() } else { byte };
        Symbols::of(&[byte, other])
    }
}
