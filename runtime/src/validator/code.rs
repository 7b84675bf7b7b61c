//! Reads a program's steps where they lie, whatever its bytes are.

use crate::blob::Contents;
use crate::memory;
use crate::step::*;
use crate::tables::Program;

/// The steps of a program.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub program: &'a Program<'a>,
    step_bytes: u16,
    /// The highest class of any byte.
    last_class: u8,
}

/// A step or a literal, in its place.
pub struct Site<'a> {
    pub address: Address,
    pub window: &'a Window,
    /// A literal has none.
    pub opcode: Option<Opcode>,
    /// How many addresses follow the operands.
    pub row_length: u8,
    /// Where the next one starts.
    pub end: usize,
}

impl<'a> Code<'a> {
    pub fn new(contents: &'a Contents<'a>) -> Self {
        let Contents { program, step_bytes, .. } = contents;
        let classes: Option<&Classes> = memory::chunk(program.steps, program.classes.into());
        let last_class = classes.map_or(0, |it| it.iter().fold(0, |last, &class| class.max(last)));
        Self { program, step_bytes: *step_bytes, last_class }
    }

    pub fn size(self) -> usize {
        self.step_bytes.into()
    }

    /// What is at an address, unless that is unknown or lies past the steps.
    pub fn site(self, address: usize) -> Option<Site<'a>> {
        let window =
            memory::chunk(self.program.steps, address).filter(|_| address < self.size())?;
        let opcode = if window[0] < FIRST_OPCODE { None } else { Some(Opcode::decode(window[0])?) };
        let size = opcode.map_or(1, Opcode::size);
        let row_length = match opcode {
            Some(opcode) if opcode.has_row() => *window.get(size.wrapping_sub(1))?,
            _ => 0,
        };
        let trailer = match opcode {
            Some(Opcode::Token | Opcode::Fork) => 1,
            Some(Opcode::Letter) => Letter::read(window).count.into(),
            Some(it) if it.has_limits() => number_form::limits_size(Decimal::read(window).form),
            _ => usize::from(row_length) * size_of::<Address>(),
        };
        let end = address + size + trailer;
        Some(Site { address: address as Address, window, opcode, row_length, end })
    }

    /// The steps in order, up to any that is unknown.
    pub fn sites(self) -> impl Iterator<Item = Site<'a>> {
        let mut address = 0;
        core::iter::from_fn(move || self.site(address).inspect(|site| address = site.end))
    }

    pub fn uses(self, opcode: Opcode) -> bool {
        self.sites().any(|site| site.opcode == Some(opcode))
    }

    /// Where a step can go, besides to the one after it.
    pub fn targets(self, site: &Site<'a>) -> impl Iterator<Item = Address> + use<'a> {
        let first = site.opcode.filter(|it| it.branches()).map(|_| Jump::read(site.window).target);
        let start = site.end.wrapping_sub(usize::from(site.row_length) * size_of::<Address>());
        let row = self.program.steps.get(start..site.end).unwrap_or_default();
        // To the rest, the lowest addresses mean something else.
        let is_test = !matches!(site.opcode, Some(Opcode::Jump | Opcode::Push | Opcode::Event));
        let is_hop = matches!(site.opcode, Some(Opcode::Hop | Opcode::InnerHop));
        let row = row.as_chunks().0.iter().map(|&bytes| Address::from_le_bytes(bytes));
        let first = first.filter(|&target| !is_test || target > PASS_BLANK);
        first.into_iter().chain(row.filter(move |&target| is_hop || target > PASS_BLANK))
    }

    /// Whether the operands are as the machine assumes without a test.
    pub fn has_sound_operands(self, site: &Site<'_>) -> bool {
        use numeral_form::{EXPONENT, POINT, SIGN};
        let window = site.window;
        match site.opcode {
            Some(Opcode::Token | Opcode::Fork) => window[Fork::SIZE] < FIRST_OPCODE,
            Some(Opcode::Hop | Opcode::InnerHop) => site.row_length == 1,
            Some(Opcode::Fan) => site.row_length > self.last_class,
            Some(Opcode::Pair) => Pair::read(window).form & number_form::WIDE == 0,
            Some(Opcode::Collect) => Collect::read(window).form & !(SIGN | POINT | EXPONENT) == 0,
            _ => true,
        }
    }
}

impl Site<'_> {
    /// Whether the machine can go on to the step after it.
    pub fn falls_through(&self) -> bool {
        use Opcode::*;
        !self.opcode.is_some_and(|opcode| {
            opcode.has_row()
                || matches!(opcode, Jump | Push | Event | EndLine | Halt | Deliver | TakeAndDeliver)
        })
    }
}
