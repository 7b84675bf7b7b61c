//! What folded code calls: the steps of a program, with constants for their operands.
//!
//! Folded code has two parts. [`Site::byte`] does the usual thing with one byte, and `push` links
//! only its twin, [`Site::pushed_byte`]. [`Site::leap`] takes whole tokens where a chunk has enough
//! bytes left. Neither knows errors, escapes or rounding: at those they hand over to the tables,
//! which stay the whole meaning of a program, and take over again between two later steps.
//!
//! A debug build inlines little of what generated code calls, as that would take long to compile.

mod lookahead;
mod nesting;
mod numbers;
mod runner;
mod text;

pub use crate::decode::collect::Progress;
pub use crate::machine::numbers::{Limits, signed};
pub use crate::machine::state::Phase;
pub use lookahead::Lookahead;
pub use nesting::{ANY_STREAM, NO_STREAM};
pub use runner::Runner;
pub(crate) use runner::{Owed, Pause};
pub use text::Plain;

use crate::machine::state::State;
use crate::step::Address;
use crate::tables::{Memory, ProgramSource};

/// A state of the machine for which there is folded code. Tables that are not folded have `()`.
pub trait Site: Copy + PartialEq + 'static {
    /// Whether there is any folded code.
    const IS_FOLDED: bool = size_of::<Self>() != 0;
    /// Stands for every other state, which the machine then has in its registers.
    const TABLES: Self;
    /// Where the input starts.
    const START: Self;
    /// Where a message starts.
    const HOME: Self;
    /// The same, after a CR.
    const AFTER_RETURN: Self;
    /// Where folded code takes over from the tables, in order of address.
    const REJOINS: &'static [Self];

    /// The address of its step.
    fn address(self) -> Address;

    /// How far that step has got, and the part of the state's detail that never changes here.
    fn phase(self) -> (Phase, u8);

    /// Whether a leap starts here.
    fn has_leap(self) -> bool;

    /// Runs steps up to the one that takes the current byte, which is `symbol`.
    fn byte<S: ProgramSource, M: Memory>(self, run: &mut Runner<S, M>, symbol: u8) -> Exit<Self>;

    /// The same for `push`, which runs it on every byte, and so spends more flash on its speed.
    #[inline(always)]
    fn pushed_byte<S: ProgramSource, M: Memory>(
        self,
        run: &mut Runner<S, M>,
        symbol: u8,
    ) -> Exit<Self> {
        self.byte(run, symbol)
    }

    /// Takes tokens for as long as they are usual and far enough from the chunk's end.
    fn leap<S: ProgramSource, M: Memory>(self, run: &mut Runner<S, M>) -> Exit<Self>;
}

/// How a piece of folded code ends. The work that many pieces would share is then done in one place.
///
/// All its values have one width, so that the optimiser sees through them.
#[derive(Clone, Copy, Debug)]
pub enum Exit<F> {
    /// Takes the current byte, and goes to a site.
    Take(F),
    /// Goes to a site.
    Again(F),
    /// Goes to the leap of a site.
    Leap(F),
    /// Takes the current byte as one more digit of a decimal number.
    Decimal(u32),
    /// The same, in base 16.
    Hexadecimal(u32),
    /// The same, after a decimal point.
    Fraction(u32),
    /// Takes the current byte, and hands over the message that it ends.
    Deliver,
    /// The same, and the next message starts at a site.
    Yield(F),
    /// Runs an `EndLine` with this tag, or else goes to the site.
    EndLine(F, u32),
    /// Nothing has changed, and the tables are to deal with the current byte.
    Tables,
    /// The tables are to go on from this address.
    TablesAt(u32),
}

/// Costs no instruction, but keeps the optimiser from merging this piece of code with others, or
/// from moving its work to where all of them pay for it.
#[inline(always)]
pub fn fence() {
    core::hint::black_box(());
}

/// The machine's state at a site, given the one that was last left in its registers.
pub(crate) fn state<F: Site>(site: F, left: State) -> State {
    if site == F::TABLES {
        return left;
    }
    let (phase, detail) = site.phase();
    let detail = if phase == Phase::Signed { detail | left.detail() } else { detail };
    State::at(site.address()).within(phase, detail)
}

/// The site at which folded code can take over from the machine in this state.
pub(crate) fn site<F: Site>(state: State) -> F {
    let key = |site: &F| u32::from(site.address());
    if state.0 == key(&F::HOME) {
        return F::HOME;
    }
    let index = F::REJOINS.partition_point(|site| key(site) < state.0);
    F::REJOINS.get(index).copied().filter(|site| key(site) == state.0).unwrap_or(F::TABLES)
}

impl Site for () {
    const TABLES: Self = ();
    const START: Self = ();
    const HOME: Self = ();
    const AFTER_RETURN: Self = ();
    const REJOINS: &'static [Self] = &[];

    fn address(self) -> Address {
        0
    }

    fn phase(self) -> (Phase, u8) {
        (Phase::Between, 0)
    }

    fn has_leap(self) -> bool {
        false
    }

    fn byte<S: ProgramSource, M: Memory>(self, _: &mut Runner<S, M>, _: u8) -> Exit<Self> {
        Exit::Tables
    }

    fn leap<S: ProgramSource, M: Memory>(self, _: &mut Runner<S, M>) -> Exit<Self> {
        Exit::Tables
    }
}
