//! Chooses the steps for a branch: a row where it fans out, and tests elsewhere.

use super::{Arm, Branching, Exit, Selection};
use crate::flatten::Effect;
use crate::lower::graph::{Instruction, Node, NodeId, Target};
use crate::scanner::Symbols;
use gramlet::step::{self, test_form};

/// With this many arms, a row is faster than tests.
const ARMS_OF_A_ROW: usize = 4;

/// An arm with more bytes than this is better tested as a range or a set.
const BYTES_OF_A_COLUMN: u32 = 32;

/// One of the steps that a branch tries in turn.
enum Part {
    Test(Arm),
    Row(Vec<Arm>),
}

impl Selection<'_> {
    pub(super) fn rows_and_tests(&mut self, mut arms: Vec<Arm>, branching: Branching) -> NodeId {
        let mut rows = Vec::new();
        for wanted in [(b'!'..=b'~').collect(), (0x80..=u8::MAX).collect(), Symbols::BYTES] {
            let fits = |arm: &Arm| {
                let is_own_test =
                    matches!(arm.exit, Exit::Test(..)) || arm.symbols == Symbols::BLANKS;
                !is_own_test
                    && arm.symbols.is_within(wanted)
                    && arm.symbols.byte_count() <= BYTES_OF_A_COLUMN
            };
            let hull = arms
                .iter()
                .filter(|arm| fits(arm))
                .fold(Symbols::NONE, |all, arm| all | arm.symbols)
                .hull();
            if branching != Branching::Tests
                && arms.iter().filter(|arm| fits(arm) && !arm.ends_checksum()).count()
                    >= ARMS_OF_A_ROW
                && hull != Some(0..=u8::MAX)
            {
                rows.push(arms.extract_if(.., |arm| fits(arm)).collect::<Vec<_>>());
            }
        }
        let mut otherwise = self.branch.default.map_or(Target::Fail, Target::Node);
        // A lone test can pass blanks by itself, unless it takes several steps.
        let is_one_step =
            |arm: &Arm| !arm.symbols.has_end() || arm.symbols == Symbols::LINE_ENDS | Symbols::END;
        if otherwise == Target::Fail
            && arms.iter().all(is_one_step)
            && rows.len() + arms.len() == 2
            && arms
                .pop_if(|arm| {
                    arm.symbols == Symbols::BLANKS && arm.effects.is_empty() && self.loops(arm)
                })
                .is_some()
        {
            otherwise = Target::PassBlank;
        }
        let mut ruled_out =
            rows.iter().flatten().chain(&arms).fold(Symbols::NONE, |all, arm| all | arm.symbols);
        let is_empty = rows.is_empty() && arms.is_empty();
        // A step that reads a value is likelier than any column.
        let is_value = |arm: &Arm| matches!(arm.exit, Exit::Test(..)) && self.rank(arm) == 0;
        let values =
            if rows.is_empty() { 0 } else { arms.iter().take_while(|it| is_value(it)).count() };
        let later = arms.split_off(values);
        let tests = arms.into_iter().map(Part::Test).chain(rows.into_iter().map(Part::Row));
        let parts: Vec<_> = tests.chain(later.into_iter().map(Part::Test)).collect();
        for (index, part) in parts.into_iter().enumerate().rev() {
            let marks = self.branch.marks && index == 0;
            otherwise = Target::Node(match part {
                Part::Test(arm) => {
                    ruled_out = ruled_out - arm.symbols;
                    self.test(arm, ruled_out, marks, otherwise)
                }
                Part::Row(arms) => {
                    ruled_out = arms.iter().fold(ruled_out, |left, arm| left - arm.symbols);
                    self.row(arms, marks, otherwise)
                }
            });
        }
        match otherwise {
            Target::Node(first) if !(is_empty && self.branch.marks) => first,
            // A row with no columns only marks.
            _ => self.row(Vec::new(), self.branch.marks, otherwise),
        }
    }

    fn row(&mut self, arms: Vec<Arm>, marks: bool, otherwise: Target) -> NodeId {
        let hull = arms.iter().fold(Symbols::NONE, |all, arm| all | arm.symbols).hull();
        let (low, count) = hull.map_or((0, 0), |hull| (*hull.start(), hull.len() as u8));
        let mut targets = vec![otherwise; 1 + usize::from(count)];
        for arm in arms {
            let (symbols, body) = (arm.symbols, self.body(arm));
            symbols
                .bytes()
                .for_each(|byte| targets[1 + usize::from(byte - low)] = Target::Node(body));
        }
        let instruction = match marks {
            true => Instruction::new(step::Row { otherwise: 0, low, count }),
            false => Instruction::new(step::InnerRow { otherwise: 0, low, count }),
        };
        let instruction = self.explained(instruction, otherwise);
        self.graph.nodes.push(Node { instruction, next: None, targets })
    }

    /// What an arm does once its symbol is known to be current.
    pub fn body(&mut self, mut arm: Arm) -> NodeId {
        let exit = match (arm.exit, self.literals.byte(arm.symbols)) {
            (Exit::Take(next), _)
                if let Some(Effect { step: step::Step::OpenStream(open), .. }) =
                    arm.effects.last_mut() =>
            {
                open.takes = 1;
                next
            }
            (Exit::Take(next), Some(byte)) => self
                .graph
                .add(Instruction { trailer: vec![byte], ..Default::default() }, Some(next)),
            (exit, _) => exit.into_node(self.graph),
        };
        self.graph.prepend(&arm.effects, exit)
    }

    /// Tests for an arm's symbols. What the test says of those that are `ruled_out` does not matter.
    fn test(&mut self, mut arm: Arm, ruled_out: Symbols, marks: bool, otherwise: Target) -> NodeId {
        let (symbols, allowed) = (arm.symbols, arm.symbols | ruled_out);
        let literal = self.literals.byte(symbols);
        // What cannot fail may as well come before the last test, which can then take its literal.
        if otherwise == Target::Fail
            && matches!((&arm.effects[..], &arm.exit, literal), ([_, ..], Exit::Take(_), Some(_)))
            && arm.effects.iter().all(Effect::ignores_input)
        {
            let effects = std::mem::take(&mut arm.effects);
            let test = self.test(arm, ruled_out, marks, otherwise);
            return self.graph.prepend(&effects, test);
        }
        let (instruction, next) = match (arm.effects.is_empty(), &arm.exit, literal) {
            // Most such tests mark, so they cannot stand inside a token.
            (true, Exit::Test(instruction, tested, next), _)
                if tested.is_within(allowed)
                    && (self.branch.marks || *tested == Symbols::END)
                    && !(marks && *tested == Symbols::END) =>
            {
                (instruction.clone(), *next)
            }
            (true, &Exit::Take(next), Some(byte)) => {
                let is_blank = symbols == Symbols::BLANKS;
                let step = match otherwise {
                    // A lone blank marks when it fails.
                    Target::Fail if if is_blank { self.branch.marks } else { !marks } => None,
                    _ if marks => Some(step::Token { otherwise: 0 }.into()),
                    _ => Some(step::Fork { otherwise: 0 }.into()),
                };
                (Instruction { step, trailer: vec![byte], ..Default::default() }, Some(next))
            }
            _ if symbols == Symbols::LINE_ENDS | Symbols::END && self.branch.marks => {
                (Instruction::new(step::AtLineEnd { otherwise: 0 }), Some(self.body(arm)))
            }
            _ if symbols == Symbols::END => {
                let test =
                    self.explained(Instruction::new(step::AtEnd { otherwise: 0 }), otherwise);
                let body = self.body(arm);
                let test = self.graph.add_test(test, Some(body), otherwise);
                return if marks {
                    self.graph.add(Instruction::new(step::Mark {}), Some(test))
                } else {
                    test
                };
            }
            _ if symbols.has_end() => {
                let end = self.test(
                    Arm { symbols: Symbols::END, ..arm.clone() },
                    ruled_out,
                    false,
                    otherwise,
                );
                return self.test(
                    Arm { symbols: symbols - Symbols::END, ..arm },
                    ruled_out,
                    marks,
                    Target::Node(end),
                );
            }
            (true, &Exit::Take(next), None) => {
                (set_test(symbols, allowed, marks, test_form::TAKE), Some(next))
            }
            _ => (set_test(symbols, allowed, marks, 0), Some(self.body(arm))),
        };
        let instruction = self.explained(instruction, otherwise);
        match instruction.step {
            Some(_) => self.graph.add_test(instruction, next, otherwise),
            None => self.graph.add(instruction, next),
        }
    }

    /// Gives a test the branch's explanation if it can fail.
    pub fn explained(&self, instruction: Instruction, otherwise: Target) -> Instruction {
        match otherwise {
            Target::Node(_) => instruction,
            _ => Instruction { syntax: self.branch.expected.clone(), ..instruction },
        }
    }
}

/// A test that holds for `symbols`, and for nothing outside `allowed`.
fn set_test(symbols: Symbols, allowed: Symbols, marks: bool, form: u8) -> Instruction {
    let form = if marks { form | test_form::MARK } else { form };
    match symbols.hull().filter(|hull| hull.clone().collect::<Symbols>().is_within(allowed)) {
        Some(hull) => {
            let (low, span) = (*hull.start(), hull.end() - hull.start());
            Instruction::new(step::Range { otherwise: 0, form, low, span })
        }
        None => Instruction {
            data: symbols.bitmap(),
            ..Instruction::new(step::Member { otherwise: 0, form, set: 0 })
        },
    }
}
