//! Hands over a message that is too large to copy.

use crate::parser::{Outcome, Verdict};
use crate::tables::{ProgramSource, Watchdog};

/// Whether a copy of a message costs more than [`hand_over`] does. Loaded tables check every value
/// of a message, which is slow anyway.
#[inline(always)]
pub fn is_large<S: ProgramSource>() -> bool {
    const { size_of::<S::Message<'_>>() > 96 && !S::Watchdog::CAN_STOP }
}

/// Builds a result in the place where `handle` gets it. The compiler passes it on without a copy
/// only in a function that has no loop around that call.
#[inline(never)]
pub fn hand_over<S: ProgramSource>(
    source: &S,
    memory: &[u8],
    verdict: Verdict<S>,
    handle: &mut impl FnMut(Outcome<'_, S>),
) -> bool {
    let mut outcome = match verdict {
        Err(error) => Err(error),
        Ok(()) => match S::outline(memory, source.value(memory)) {
            Some(message) => Ok(message),
            None => return true,
        },
    };
    if let Ok(message) = &mut outcome {
        S::fill(memory, message);
    }
    handle(outcome);
    true
}
