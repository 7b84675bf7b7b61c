//! What an image counts in real input, which has no digest.

use crate::host;
use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// One count, by its place in the report.
#[derive(Clone, Copy)]
pub struct Total(usize);

/// The errors that the parser gave.
pub const ERRORS: Total = Total(0);

/// GGA sentences.
pub const GGA: Total = Total(1);
/// RMC sentences.
pub const RMC: Total = Total(2);
/// The satellites in use, over all GGA.
pub const SATELLITES: Total = Total(3);

/// Lines of G-code with `G0` or `G1`.
pub const MOVES: Total = Total(1);
/// The `X` words on those lines.
pub const X_WORDS: Total = Total(2);
/// Their sum, in thousandths.
pub const X_SUM: Total = Total(3);

static TOTALS: [AtomicU32; 4] = [const { AtomicU32::new(0) }; 4];

impl Total {
    /// Adds to it, and wraps.
    #[inline(always)]
    pub fn add(self, amount: u32) {
        TOTALS[self.0].store(TOTALS[self.0].load(Relaxed).wrapping_add(amount), Relaxed);
    }
}

/// Reports them all, in order.
pub fn report() {
    TOTALS.iter().for_each(|total| host::report("total", total.load(Relaxed)));
}

/// What a line of G-code adds, once it is complete.
#[derive(Default)]
pub struct Move {
    /// Whether it has `G0` or `G1`.
    pub is_move: bool,
    /// Its `X`, in thousandths.
    pub x: Option<i32>,
}

impl Move {
    /// Adds it to the totals.
    #[inline(always)]
    pub fn count(self) {
        if self.is_move {
            MOVES.add(1);
            X_WORDS.add(self.x.is_some().into());
            X_SUM.add(self.x.unwrap_or(0).cast_unsigned());
        }
    }
}
