//! Tokens that take no input, and by which a count decides what comes next.
//!
//! `a{n, max = 8}` is written out as `Load (More a)* Done`, and `within(n, a)` as `Open a Close`. The
//! parser treats them as it does any token, so a count never causes a conflict.

use super::Count;

index_vec::define_index_type! {
    /// What one counted repetition or one region has left.
    pub struct CounterId = u32;
}

/// What a guard does with its counter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Guard {
    /// Sets it to a number of items, of which there may be at most this many.
    Load(Count, u32),
    /// Stands where items are left, and takes one off.
    More,
    /// Stands where none is.
    Done,
    /// Sets it to a number of bytes, which every token up to the `Close` counts down.
    Open(Count),
    /// Stands where none of those is left.
    Close,
}
