//! What a [console](crate::console) asks of a parser. It is all done by one copy of the machine, and
//! builds no message that is not asked for.

use super::{Parser, Verdict, Waiting};
use crate::console::LineParser;
use crate::tables::{Memory, ProgramSource};

impl<S: ProgramSource, M: Memory> Parser<S, M> {
    /// See [`LineParser::judge`].
    #[inline(never)]
    pub(crate) fn verdict_on(&mut self, byte: Option<u8>) -> Option<Verdict<S>> {
        match byte {
            Some(byte) if self.stuffing().is_some() => Some(self.push(byte)?.map(drop)),
            Some(byte) => self.push_on_tables(byte),
            None => {
                self.end_input().map(
                    |(waiting, error)| if waiting == Waiting::Error { Err(error) } else { Ok(()) },
                )
            }
        }
    }
}

// A parser with a sink is left out, as that would get whatever completion tries.
impl<S: ProgramSource, M: AsRef<[u8]> + AsMut<[u8]>> LineParser for Parser<S, M> {
    type Message<'a>
        = S::Message<'a>
    where
        Self: 'a;
    type Expectations = S::Expectations;

    #[inline(always)]
    fn judge(&mut self, byte: Option<u8>) -> Option<Verdict<S>> {
        self.verdict_on(byte)
    }

    #[inline(always)]
    fn judged(&mut self) -> Option<S::Message<'_>> {
        self.message()
    }
}
