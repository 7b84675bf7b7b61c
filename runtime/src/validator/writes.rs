//! Proves that only the parser writes to its held bytes, and only `Push` and `Pop` to the stack.

use super::code::Site;
use crate::decode::numeral::NUMERAL_SIZE;
use crate::step::*;
use crate::tables::Program;
use crate::value::length_width;

/// Some bytes of memory.
#[derive(Clone, Copy)]
struct Extent {
    start: u32,
    size: u32,
}

impl Extent {
    const NONE: Self = Self { start: 0, size: 0 };

    fn new(slot: Slot, size: usize) -> Self {
        Self { start: slot.into(), size: size as u32 }
    }

    /// A length, and then room for `most` items.
    fn list(slot: Slot, most: u16, stride: u16) -> Self {
        let size = length_width(most) as u32 + u32::from(most) * u32::from(stride);
        Self { start: slot.into(), size }
    }

    fn buffer(slot: Slot, max: u16) -> Self {
        Self::list(slot, max, 1)
    }

    /// What [`write_wide`](crate::memory::write_wide) writes.
    fn wide(slot: Slot, width: u8) -> Self {
        Self::new(slot, if matches!(width, 1 | 8) { width.into() } else { 4 })
    }

    fn overlaps(self, other: Self) -> bool {
        self.start.max(other.start) < (self.start + self.size).min(other.start + other.size)
    }
}

/// The memory that the proof relies on.
pub struct Reserved {
    held: Extent,
    stack: Extent,
}

impl Reserved {
    /// That of a program whose queue and state of frames end at `held_end`, unless it overlaps.
    pub fn new(program: &Program<'_>, held_end: usize) -> Option<Self> {
        let Program { queue, stack, depth, .. } = *program;
        let held = Extent::new(queue, held_end.wrapping_sub(queue.into()));
        let stack = if depth == 0 { Extent::NONE } else { Extent::buffer(stack, depth) };
        let crc = program.crc.map_or(Extent::NONE, |slot| Extent::new(slot, CRC_SIZE));
        Some(Self { held, stack }).filter(|it| !held.overlaps(stack) && it.is_clear_of(crc))
    }

    pub fn is_spared_by(&self, site: &Site<'_>, program: &Program<'_>) -> bool {
        let Some(opcode) = site.opcode else { return true };
        let counter = match opcode {
            Opcode::Bytes => Extent::new(Bytes::read(site.window).count, size_of::<u32>()),
            _ => Extent::NONE,
        };
        self.is_clear_of(written(opcode, site.window, program)) && self.is_clear_of(counter)
    }

    fn is_clear_of(&self, extent: Extent) -> bool {
        !extent.overlaps(self.held) && !extent.overlaps(self.stack)
    }
}

/// All that a step can write, but for the stack, the CRC, and the count of `Bytes`.
fn written(opcode: Opcode, window: &Window, program: &Program<'_>) -> Extent {
    let (bytes, buffer, wide) = (Extent::new, Extent::buffer, Extent::wide);
    let earlier_mark = bytes(program.earlier_mark, SAVED_MARK_SIZE);
    macro_rules! extents {
        ($($($name:ident)|+ $({ $($operand:ident),* })? => $extent:expr,)*) => {
            match opcode {
                $(extents!(@any $($name)+) => {
                    extents!(@read [$($name)+] $($($operand)*)?);
                    $extent
                })*
            }
        };
        (@any $($name:ident)+) => { $(Opcode::$name)|+ };
        (@read [$($name:ident)+]) => {};
        // Steps that share an arm are laid out alike.
        (@read [$first:ident $($other:ident)*] $($operand:ident)+) => {
            let $first { $($operand,)+ .. } = $first::read(window);
        };
    }
    extents! {
        Set | Put | Flag { slot } => bytes(slot, 1),
        Letter | Hop | InnerHop | Alphabet { slot } => bytes(slot, 1),
        EndLine { tag } => bytes(0, (tag != NO_TAG).into()),
        Place { slot, index } => bytes(slot, usize::from(index) + 2),
        Count { slot } => bytes(slot, size_of::<u16>()),
        Decimal | Hexadecimal | Signed | Digits | Pair | HexadecimalDigits { slot, form } => {
            bytes(slot, if form & number_form::WIDE == 0 { 1 } else { size_of::<u32>() })
        },
        Long { slot } => bytes(slot, size_of::<u64>()),
        Close { slot } => bytes(slot, size_of::<u32>()),
        CloseCrc { slot } => bytes(slot, size_of::<u32>()),
        Scale | Spend { count } => bytes(count, size_of::<u32>()),
        Integer { slot, width } => wide(slot, width),
        Float { slot, width } => wide(slot, width),
        Bits { slot, width } => wide(slot, width),
        Digit | Septet | Multiply { numeral } => bytes(numeral, NUMERAL_SIZE),
        Collect { numeral } => bytes(numeral, NUMERAL_SIZE),
        Keep | Unquote | Trim { slot, max } => buffer(slot, max),
        Quoted { slot, max } => buffer(slot, max),
        CopyRun { slot, max } => buffer(slot, max),
        Bytes { slot, max } => if max == 0 { Extent::NONE } else { buffer(slot, max) },
        Append { list, capacity, stride } => Extent::list(list, capacity, stride),
        Move { to, length } => bytes(to, length.into()),
        Limit { limit } => bytes(limit, LIMIT_SIZE),
        Drain { limit } => bytes(limit, 1),
        SaveMark { slot } => bytes(slot, SAVED_MARK_SIZE),
        Newline => earlier_mark,
        Fits | Equals | Check => {
            crate::machine::effects::blame(window).map_or(Extent::NONE, |_| earlier_mark)
        },
        Push | Pop | Event | OpenStream | Fan | Token | Fork | Row | InnerRow | Jump | AtLineEnd
        | LineEnd | Halt | Take | Member | OpenXor | OpenSum | OpenFletcher | Range | Run | Mark
        | AtEnd | Deliver | TakeAndDeliver | Peek | Rewind | Utf8 | AfterPoint | Exhausted | OpenCrc
        | Switch | Yield => Extent::NONE,
    }
}
