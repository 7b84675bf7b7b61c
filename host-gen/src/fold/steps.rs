//! A packed program, read back as steps.

use super::number::Number;
use crate::scanner::Symbols;
use gramlet::fold::{Limits, Phase};
use gramlet::step::{
    self, Address, FAIL, Opcode, PASS_BLANK, Step, Window, number_form, test_form,
};
use gramlet::tables::Program;
use std::collections::BTreeSet;

/// The most steps that are followed in search of a comment.
const MOST_FOLLOWED: usize = 256;

/// A state of the machine, less what depends on the values that it has read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// The address of its step.
    pub address: Address,
    /// How far that has got.
    pub phase: Phase,
    /// The constant part of the state's detail.
    pub detail: u8,
}

impl Place {
    /// The place inside this one's step.
    pub fn within(self, phase: Phase, detail: u8) -> Self {
        Self { phase, detail, ..self }
    }
}

/// The steps of a program that the generator has written.
#[derive(Clone, Copy)]
pub struct Steps<'p>(pub Program<'p>);

impl<'p> Steps<'p> {
    /// The bytes at an address.
    pub fn window(self, address: Address) -> &'p Window {
        self.0.window(address.into()).expect("a program is padded")
    }

    /// The step at an address, unless a literal is there.
    pub fn step(self, address: Address) -> Option<Step> {
        Step::decode(self.window(address))
    }

    /// The place that an address leads to, past any jumps.
    pub fn place(self, address: Address) -> Place {
        match self.step(address) {
            Some(Step::Jump(jump)) => self.place(jump.target),
            _ => Place { address, phase: Phase::Between, detail: 0 },
        }
    }

    /// The step at an address, if it reads a whole number.
    pub fn number(self, address: Address) -> Option<Number> {
        let phase = match self.step(address)? {
            Step::Decimal(_) => Phase::Decimal,
            Step::Hexadecimal(_) => Phase::Hexadecimal,
            Step::Signed(_) | Step::Long(_) => Phase::Signed,
            Step::Digits(_) => Phase::Digits,
            Step::HexadecimalDigits(_) => Phase::HexadecimalDigits,
            Step::Pair(_) => Phase::Pair,
            _ => return None,
        };
        let step::Decimal { slot, form, .. } = step::Decimal::read(self.window(address));
        let limits = Limits::read(self.window(address), form & number_form::WIDE != 0);
        let is_long = matches!(self.step(address), Some(Step::Long(_)));
        Some(Number { address, phase, slot, limits, is_long, form })
    }

    /// The bytes that a literal takes, less a tab for a blank.
    pub fn literal(self, literal: u8) -> Symbols {
        let cases = [literal, literal.to_ascii_uppercase()].into_iter();
        cases.filter(|&byte| self.0.is_literal(literal, byte.into())).collect()
    }

    /// The literal that takes exactly these bytes.
    pub fn as_literal(self, symbols: Symbols) -> Option<u8> {
        // Where case is ignored, comparing with one of these would take two bytes.
        let is_exact = |byte: u8| !self.0.ignores_case || byte < 0x40 || byte.is_ascii_lowercase();
        let last = symbols.bytes().next_back().filter(|&byte| byte.is_ascii() && is_exact(byte))?;
        (self.literal(last) == symbols).then_some(last)
    }

    /// The bit set at an address.
    pub fn set(self, address: Address) -> Symbols {
        (0..=u8::MAX).filter(|&byte| self.0.set_has(address, byte.into())).collect()
    }

    /// The addresses that follow the step at an address.
    pub fn row(self, address: Address) -> impl Iterator<Item = Address> {
        let size =
            self.step(address).map(|it| it.opcode()).filter(|it| it.has_row()).map(Opcode::size);
        (0..).map_while(move |index| {
            self.0.entry(address.into(), size?, self.window(address)[size? - 1], index)
        })
    }

    /// Where the step at an address can go within its message. That is [`FAIL`] if a test can fail.
    pub fn successors(self, address: Address) -> Vec<Address> {
        use Opcode::*;
        let Some(step) = self.step(address) else { return vec![address + 1] };
        let (opcode, window) = (step.opcode(), self.window(address));
        let end = match step {
            Step::Letter(letter) => {
                address + (step::Letter::SIZE + usize::from(letter.count)) as Address
            }
            Step::Token(_) | Step::Fork(_) => address + step::Token::SIZE as Address + 1,
            _ => self.number(address).map_or(address + opcode.size() as Address, Number::end),
        };
        let leaves = opcode.has_row()
            || matches!(opcode, Jump | Push | Event | EndLine | Halt | Deliver | TakeAndDeliver);
        let otherwise =
            (opcode.branches() && opcode != Pop).then(|| step::Token::read(window).otherwise);
        self.row(address).chain(otherwise).chain((!leaves).then_some(end)).collect()
    }

    /// Where the machine can go on once the bytes are given back that the `Peek` at an address holds.
    pub fn after_peeking(self, address: Address) -> Vec<Address> {
        let (mut pending, mut seen, mut exits) = (vec![address], BTreeSet::new(), Vec::new());
        while let Some(address) = pending.pop() {
            if address > PASS_BLANK && seen.insert(address) {
                let is_last = matches!(self.step(address), Some(Step::Rewind(_)));
                if is_last { &mut exits } else { &mut pending }.extend(self.successors(address));
            }
        }
        exits
    }

    /// The step whose error a stray byte at a place would cause, which knows what was expected there.
    pub fn refuser(self, place: Place) -> Option<Address> {
        let onward = |&address: &Address| {
            let opcode = self.step(address)?.opcode();
            let next = if opcode.branches() {
                step::Token::read(self.window(address)).otherwise
            } else {
                *self.successors(address).first()?
            };
            (opcode != Opcode::Take
                && !self.successors(address).contains(&FAIL)
                && next > PASS_BLANK)
                .then_some(next)
        };
        let last = std::iter::successors(Some(place.address), onward).take(MOST_FOLLOWED).last()?;
        self.step(last).is_none_or(|step| step.opcode().branches()).then_some(last)
    }

    /// The streams that can be open at each address that the roots lead to.
    pub fn streams(self, roots: &[Address]) -> BTreeSet<(Address, Option<u16>)> {
        let (mut pending, mut seen): (Vec<_>, _) =
            (roots.iter().map(|&it| (it, None)).collect(), BTreeSet::new());
        while let Some((address, stream)) = pending.pop() {
            if seen.insert((address, stream)) {
                let stream = match self.step(address) {
                    Some(Step::OpenStream(open)) => Some(open.stream),
                    Some(Step::Event(_)) => None,
                    _ => stream,
                };
                let successors = self.successors(address).into_iter().filter(|&it| it > PASS_BLANK);
                pending.extend(successors.map(|it| (it, stream)));
            }
        }
        seen
    }

    /// Whether the latest mark can matter to the machine from this place on.
    pub fn needs_mark(self, place: Place) -> bool {
        let is_between = matches!(place.phase, Phase::Between | Phase::AfterReturn);
        let (mut pending, mut seen) = (vec![place.address], BTreeSet::new());
        while is_between && let Some(address) = pending.pop() {
            if !seen.insert(address) {
                continue;
            }
            let Some(step) = self.step(address) else {
                // A blank marks if it fails.
                if !(self.0.has_blanks && self.window(address)[0] == b' ') {
                    return true;
                }
                pending.push(address + 1);
                continue;
            };
            use Opcode::*;
            let ignores_mark = matches!(
                step.opcode(),
                Jump | Set
                    | Take
                    | Run
                    | CopyRun
                    | Put
                    | Place
                    | Keep
                    | Move
                    | Append
                    | OpenXor
                    | OpenSum
                    | OpenFletcher
                    | Close
                    | OpenCrc
                    | CloseCrc
                    | Event
                    | OpenStream
                    | Pop
            );
            match self.successors(address) {
                _ if marks(step) => {}
                successors if ignores_mark && !successors.contains(&FAIL) => {
                    pending.extend(successors)
                }
                _ => return true,
            }
        }
        !is_between
    }
}

/// Whether the step marks before it tests.
pub fn marks(step: Step) -> bool {
    use Opcode::*;
    match step {
        Step::Range(step::Range { form, .. }) | Step::Member(step::Member { form, .. }) => {
            form & test_form::MARK != 0
        }
        _ => {
            let opcode = step.opcode();
            opcode.has_limits()
                || matches!(opcode, Long | Collect | Hop | Alphabet)
                || matches!(
                    opcode,
                    Token | Row | Fan | EndLine | AtLineEnd | LineEnd | Quoted | Letter | Mark
                )
        }
    }
}
