//! Follows every way from a step on which the machine takes no byte.

use super::code::{Code, Site};
use super::require;
use super::ways::{Alike, Way, way};
use crate::machine::END_OF_INPUT;
use crate::step::*;

/// How many steps the walks of one program may visit, for each of its bytes. Real ones need few.
const VISITS_PER_BYTE: u32 = 2048;

/// What a walk does at the test of a counter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counters {
    EndWalks,
    GoBothWays,
}

/// The values that a walk has pushed and not popped, a byte each, under one set bit.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pushed(u64);

impl Pushed {
    const NONE: Self = Self(1);

    fn with(self, value: u8) -> Option<Self> {
        (self.0 >> 56 == 0).then_some(Self(self.0 << 8 | u64::from(value)))
    }

    fn split_top(self) -> Option<(u8, Self)> {
        (self != Self::NONE).then_some((self.0 as u8, Self(self.0 >> 8)))
    }
}

/// How far a walk has got.
#[derive(Clone, Copy)]
struct Place {
    address: Address,
    /// The steps behind it.
    length: u16,
    pushed: Pushed,
}

/// A step after which each of several cases is tried: the symbols that a `Peek` can bring, or the
/// arms that memory can choose.
#[derive(Clone, Copy)]
struct Choice {
    place: Place,
    cases: Alike,
    /// The longest walk through it so far.
    longest: u16,
}

/// Walks without recursion, with room for `CHOICES` open choices.
pub struct Walker<'a, const CHOICES: usize> {
    code: Code<'a>,
    counters: Counters,
    visits_left: u32,
    /// The byte that is not taken.
    symbols: Alike,
    choices: [Choice; CHOICES],
    open_choices: usize,
    /// The addresses of some choices that are done with for these symbols, and the most steps that
    /// follow each. Without them, ways that part and join again would multiply.
    settled: [(Address, u16); 32],
    has_settled: bool,
    /// Whether a walk has ended by shrinking the stack.
    pub has_popped: bool,
}

/// No step starts at the last address.
const UNSETTLED: (Address, u16) = (Address::MAX, 0);

impl<'a, const CHOICES: usize> Walker<'a, CHOICES> {
    pub fn new(code: Code<'a>, counters: Counters) -> Self {
        let place = Place { address: 0, length: 0, pushed: Pushed::NONE };
        Self {
            code,
            counters,
            visits_left: (code.size() as u32 + 256) * VISITS_PER_BYTE,
            symbols: Alike::from(0),
            choices: [Choice { place, cases: Alike::from(0), longest: 0 }; CHOICES],
            open_choices: 0,
            settled: [UNSETTLED; _],
            has_settled: false,
            has_popped: false,
        }
    }

    /// The most steps of any walk from an address, or `None` if one is not shown to end.
    pub fn longest(&mut self, address: Address) -> Option<u16> {
        let (mut longest, mut first) = (0, 0);
        while u32::from(first) <= END_OF_INPUT {
            self.symbols = Alike::from(first);
            if core::mem::take(&mut self.has_settled) {
                self.settled = [UNSETTLED; _];
            }
            longest = longest.max(self.search(address)?);
            first = self.symbols.end;
        }
        Some(longest)
    }

    /// As [`longest`](Self::longest), for the current symbols.
    fn search(&mut self, address: Address) -> Option<u16> {
        let mut length = self.follow(Place { address, length: 0, pushed: Pushed::NONE }, false)?;
        while let Some(choice) = self.latest_choice() {
            choice.longest = choice.longest.max(length);
            let Choice { place, cases, longest } = *choice;
            let (site, case) = (self.code.site(place.address.into())?, cases.end);
            let is_peek = site.opcode == Some(Opcode::Peek);
            let Some(way) = self.arm(&site, case) else {
                self.settle(place, longest);
                length = longest;
                continue;
            };
            let end = if is_peek { Alike::from(case).end } else { case + 1 };
            self.latest_choice()?.cases = Alike { first: case, end };
            length = match way {
                Way::To(address) => self.follow(Place { address, ..place }, is_peek)?,
                _ => place.length,
            };
        }
        Some(length)
    }

    /// Goes on until the walk ends or opens a choice, and gives its length there.
    fn follow(&mut self, mut place: Place, mut is_peeking: bool) -> Option<u16> {
        loop {
            self.visits_left = self.visits_left.checked_sub(1)?;
            require(usize::from(place.length) < self.code.size())?;
            place.length += 1;
            let (code, site) = (self.code, self.code.site(place.address.into())?);
            let symbols =
                if is_peeking { &mut self.latest_choice()?.cases } else { &mut self.symbols };
            let way = match (way(code, &site, symbols), site.opcode) {
                (way @ (Way::Out | Way::To(_)), _) => way,
                (_, Some(Opcode::Peek)) => return self.open_choice(place),
                (_, Some(Opcode::Rewind)) => {
                    is_peeking = false;
                    Way::To(site.end as Address)
                }
                // Looking ahead only tests bytes. So no other walk can start in the middle of it.
                _ if is_peeking => return None,
                (_, Some(Opcode::Push | Opcode::Pop)) => self.on_stack(&site, &mut place.pushed)?,
                (_, Some(Opcode::Exhausted)) if self.counters == Counters::EndWalks => Way::Out,
                _ => return self.open_choice(place),
            };
            let Way::To(address) = way else { return Some(place.length) };
            place.address = address;
        }
    }

    /// What comes of a `Push` or a `Pop`.
    fn on_stack(&mut self, site: &Site<'_>, pushed: &mut Pushed) -> Option<Way> {
        if site.opcode == Some(Opcode::Push) {
            let Push { target, value, first } = Push::read(site.window);
            *pushed = if first == 0 { *pushed } else { Pushed::NONE }.with(value)?;
            return Some(Way::To(target));
        }
        let Some((top, rest)) = pushed.split_top() else {
            self.has_popped = true;
            return Some(Way::Out);
        };
        *pushed = rest;
        let (address, count) = (site.address.into(), site.row_length);
        let target = self.code.program.entry(address, Pop::SIZE, count, top.into());
        Some(target.map_or(Way::Out, Way::of_branch))
    }

    /// Where a choice goes in a case, if it has so many.
    fn arm(&self, site: &Site<'_>, case: u16) -> Option<Way> {
        let next = Way::To(site.end as Address);
        let (address, count) = (site.address.into(), site.row_length);
        match (site.opcode?, u32::from(case)) {
            (Opcode::Peek, symbol) => (symbol <= END_OF_INPUT).then_some(next),
            (_, 0) => Some(Way::of_branch(Switch::read(site.window).otherwise)),
            (Opcode::Switch, case) => {
                self.code.program.entry(address, Switch::SIZE, count, case - 1).map(Way::of_branch)
            }
            (_, case) => (case == 1).then_some(next),
        }
    }

    /// Gives the length of the walk so far, or all of it if the choice is settled.
    fn open_choice(&mut self, place: Place) -> Option<u16> {
        let (address, later) = *self.settled_at(place.address)?;
        if address == place.address && place.pushed == Pushed::NONE {
            return place.length.checked_add(later);
        }
        let cases = Alike { first: 0, end: 0 };
        *self.choices.get_mut(self.open_choices)? = Choice { place, cases, longest: 0 };
        self.open_choices += 1;
        Some(place.length)
    }

    /// Closes the latest choice, which is at this place.
    fn settle(&mut self, place: Place, longest: u16) {
        self.open_choices = self.open_choices.wrapping_sub(1);
        if let Some(entry) = self.settled_at(place.address).filter(|_| place.pushed == Pushed::NONE)
        {
            *entry = (place.address, longest.wrapping_sub(place.length));
            self.has_settled = true;
        }
    }

    fn settled_at(&mut self, address: Address) -> Option<&mut (Address, u16)> {
        // Steps of one size often stand in a row, which would leave the low bits alone few values.
        self.settled.get_mut(usize::from(address.wrapping_mul(0x9e37) >> 11))
    }

    fn latest_choice(&mut self) -> Option<&mut Choice> {
        self.choices.get_mut(self.open_choices.wrapping_sub(1))
    }
}
