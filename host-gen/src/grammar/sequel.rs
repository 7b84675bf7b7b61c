//! What an alternative says of its message as a whole: `-> _`, `end` and `then`.

use super::RuleId;

/// What becomes of a message that matches an alternative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sequel {
    /// `-> _`: it gives no result.
    pub is_dropped: bool,
    /// `end`: it needs no terminator.
    pub ends_itself: bool,
    /// `then rule`: the entry rule of the next message.
    pub next_rule: Option<RuleId>,
    /// A part of it has been streamed, and whoever got that must hear how it ends.
    pub has_streamed: bool,
}

impl Sequel {
    /// The message is handed over at its terminator, and the next follows the first rule.
    pub const USUAL: Self =
        Self { is_dropped: false, ends_itself: false, next_rule: None, has_streamed: false };

    /// Both, where `later` belongs to an alternative that is complete later.
    pub fn and(self, later: Self) -> Self {
        Self {
            is_dropped: self.is_dropped || later.is_dropped,
            ends_itself: self.ends_itself || later.ends_itself,
            next_rule: later.next_rule.or(self.next_rule),
            has_streamed: self.has_streamed || later.has_streamed,
        }
    }
}
