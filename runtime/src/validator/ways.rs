//! Where each step goes if it leaves its symbol to the next one.

use super::code::{Code, Site};
use crate::decode::collect::Progress;
use crate::decode::digit;
use crate::machine::{END_OF_INPUT, Symbol, ends_line};
use crate::step::*;

/// A symbol, and those after it that no test so far has told from it. One walk serves for them all.
#[derive(Clone, Copy)]
pub struct Alike {
    pub first: u16,
    /// The next that may go another way.
    pub end: u16,
}

impl Alike {
    /// All symbols from this one on.
    pub const fn from(first: u16) -> Self {
        Self { first, end: END_OF_INPUT as u16 + 1 }
    }

    /// What `test` says of the first symbol. Those of which it says something else are let go.
    fn ask(&mut self, test: &dyn Fn(Symbol) -> Way) -> Way {
        let answer = test(self.first.into());
        let mut end = self.first.wrapping_add(1);
        while end < self.end && test(end.into()) == answer {
            end += 1;
        }
        self.end = end;
        answer
    }

    /// Whether they are from `low` to `high`. This spares asking about each.
    fn are_within(&mut self, low: impl Into<u16>, high: impl Into<u16>) -> bool {
        let (low, end) = (low.into(), high.into().wrapping_add(1));
        if self.first < end {
            self.end = self.end.min(if self.first < low { low } else { end });
        }
        low <= self.first && self.first < end
    }
}

/// What comes of a step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// It takes the symbol, or gives a result.
    Out,
    /// It goes here, unless it does one of those.
    To(Address),
    /// That hangs on more than the symbol.
    Open,
}

impl Way {
    /// Where a test or a row goes.
    pub fn of_branch(target: Address) -> Self {
        if target > PASS_BLANK { Self::To(target) } else { Self::Out }
    }
}

/// What comes of a step for the first of some symbols. It lets go of those that go another way.
pub fn way(code: Code<'_>, site: &Site<'_>, symbols: &mut Alike) -> Way {
    use Opcode as O;
    let Some(opcode) = site.opcode else { return Way::Out };
    let (program, window, address) = (code.program, site.window, u32::from(site.address));
    let (next, target) = (Way::To(site.end as Address), Jump::read(window).target);
    let missed = Way::of_branch(target);
    // A test that takes its symbol. Outside the range it is held to miss, which errs on the safe side.
    let mut taking = |low: u8, high: u8, holds: &dyn Fn(Symbol) -> bool| {
        if missed == Way::Out || !symbols.are_within(low, high) {
            return missed;
        }
        symbols.ask(&|symbol| if holds(symbol) { Way::Out } else { missed })
    };
    let is_digit = |symbol| digit::<10>(symbol) < 10;
    match opcode {
        O::Token | O::Fork | O::Hop | O::InnerHop => {
            let is_fork = matches!(opcode, O::Token | O::Fork);
            let literal = if is_fork { window[Fork::SIZE] } else { Hop::read(window).literal };
            let holds = |symbol| program.matches(literal, symbol);
            let twin = if literal == b' ' { b'\t' } else { literal ^ 0x20 };
            match taking(literal, literal, &holds) {
                Way::Out => Way::Out,
                _ => taking(twin, twin, &holds),
            }
        }
        O::Decimal | O::Digits | O::Pair => taking(b'0', b'9', &is_digit),
        O::Hexadecimal | O::HexadecimalDigits => taking(b'0', b'f', &|it| digit::<16>(it) < 16),
        O::Signed | O::Long => {
            let has_point = Signed::read(window).form & number_form::POINT != 0;
            let form = numeral_form::SIGN | if has_point { numeral_form::POINT } else { 0 };
            taking(b'+', b'9', &|it| Progress::new(form).after(it).is_some())
        }
        O::Collect => {
            taking(b'+', b'9', &|it| Progress::new(Collect::read(window).form).after(it).is_some())
        }
        O::Quoted => taking(Quoted::read(window).quote, Quoted::read(window).quote, &|_| true),
        O::Letter => taking(0, 0x7f, &|it| program.letter(window, it).is_some()),
        O::Alphabet => {
            let step = Alphabet::read(window);
            taking(0, u8::MAX, &|it| step.number(it).is_some() || step.is_gap(it))
        }
        O::LineEnd => taking(b'\n', b'\r', &ends_line),
        O::EndLine | O::AtLineEnd | O::Halt | O::AtEnd => {
            let held = if matches!(opcode, O::EndLine | O::Halt) { Way::Out } else { next };
            if symbols.are_within(END_OF_INPUT as u16, END_OF_INPUT as u16) {
                held
            } else if matches!(opcode, O::EndLine | O::AtLineEnd)
                && symbols.are_within(b'\n', b'\r')
            {
                symbols.ask(&|it| if ends_line(it) { held } else { missed })
            } else {
                missed
            }
        }
        O::Range | O::Member => {
            let range @ Range { low, span, form, .. } = Range::read(window);
            let held = if form & test_form::TAKE != 0 { Way::Out } else { next };
            if opcode == O::Member {
                let set = Member::read(window).set;
                return symbols.ask(&|it| if program.set_has(set, it) { held } else { missed });
            }
            symbols.are_within(low, u16::from(low) + u16::from(span));
            if range.has(symbols.first.into()) { held } else { missed }
        }
        O::Run | O::CopyRun => {
            symbols.ask(&|it| if program.run_has(Run::read(window), it) { Way::Out } else { next })
        }
        O::Row | O::InnerRow => {
            let Row { low, count, .. } = Row::read(window);
            if !symbols.are_within(low, u16::from(low) + u16::from(count)) {
                return missed;
            }
            symbols.ask(&|it| Way::of_branch(program.row_target(address, window, it)))
        }
        O::Fan => symbols.ask(&|symbol| {
            let Ok(byte) = u8::try_from(symbol) else { return missed };
            let (target, takes) = program.fan(address, Fan::read(window), byte);
            if takes { Way::Out } else { Way::of_branch(target) }
        }),
        O::Jump | O::Event => Way::To(target),
        O::OpenStream if OpenStream::read(window).takes == 0 => next,
        O::OpenStream | O::Take | O::Place | O::Newline => Way::Out,
        O::Deliver | O::TakeAndDeliver | O::Yield => Way::Out,
        O::Push | O::Pop | O::Peek | O::Rewind | O::Switch | O::AfterPoint | O::Exhausted => {
            Way::Open
        }
        // The rest go on, if they neither fail nor take the symbol.
        _ => next,
    }
}
