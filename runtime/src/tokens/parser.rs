//! The parser of tokens, on any tables.

use super::lookup::Lookup;
use super::trial::{NOTES, Note, Progress, Trial};
use super::{Error, Expected, RuleId, Tables, TokenId};
use crate::{ErrorKind, LoadError};

/// Something that the parser has done. A token that is refused causes no steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// What comes next is the start of a frame of the stack.
    Begin {
        /// The number of frames below it.
        frame: usize,
    },
    /// It has taken the token.
    Shift(TokenId),
    /// It has finished a production, or under LL(1) a rule.
    Reduce {
        /// The production.
        production: u16,
        /// Its rule, unless that is hidden.
        rule: Option<RuleId>,
        /// The frame in which it began.
        frame: usize,
    },
}

/// The state of a parse, apart from its tables.
#[derive(Clone, Debug)]
pub(super) struct Machine<M> {
    /// The stack less its top, then room for a trial, then the expected tokens.
    memory: M,
    /// How many frames are under the top.
    under: u16,
    top: u16,
    /// The state in which a message begins.
    entry: u16,
    /// They are here so that no token pays for clearing them.
    notes: [Note; NOTES],
}

impl<M: AsMut<[u16]>> Machine<M> {
    /// A machine before its first token.
    pub const fn new(memory: M) -> Self {
        Self { memory, under: 0, top: 0, entry: 0, notes: [[0; 2]; NOTES] }
    }

    /// Takes a token, or leaves all as it was.
    pub fn take(
        &mut self,
        tables: impl Lookup,
        token: TokenId,
        mut report: impl FnMut(Step),
    ) -> Result<(), ErrorKind> {
        let (program, memory) = (tables.program(), self.memory.as_mut());
        let (mut trial, mut pauses) = (Trial::new(self.under, self.top, &mut self.notes), false);
        loop {
            let progress = tables.run(&mut trial, memory, token, pauses)?;
            if trial.peak > program.counts.depth.into() {
                return Err(ErrorKind::Depth);
            }
            if progress == Progress::Unnoted {
                (trial, pauses) = (Trial::new(self.under, self.top, &mut self.notes), true);
                continue;
            }
            let (under, top) = trial.commit(program, memory, token, &mut report);
            (self.under, self.top) = (under as u16, top);
            if progress == Progress::Whole {
                break;
            }
        }
        if token == TokenId::END {
            self.reset();
        }
        Ok(())
    }

    /// Whether the grammar allows a token now, however many frames that would need.
    pub fn expects(&mut self, tables: impl Lookup, token: TokenId) -> bool {
        let trial = &mut Trial::new(self.under, self.top, &mut self.notes);
        tables.run(trial, self.memory.as_mut(), token, false).is_ok()
    }

    /// A bit for each token that the grammar allows now.
    pub fn expected(&mut self, tables: impl Lookup) -> &[u16] {
        let end = tables.program().counts.memory_words();
        let start = end - tables.program().counts.set_words();
        for (index, first) in (start..end).zip((0..=u16::MAX).step_by(16)) {
            let is_expected = |bit: &u16| self.expects(tables, TokenId(first | bit));
            let bits = (0..16).filter(is_expected).fold(0, |bits, bit| bits | 1 << bit);
            if let Some(word) = self.memory.as_mut().get_mut(index) {
                *word = bits;
            }
        }
        self.memory.as_mut().get(start..end).unwrap_or_default()
    }

    pub fn enter(&mut self, entry: u16) {
        self.entry = entry;
        self.reset();
    }

    pub fn reset(&mut self) {
        (self.under, self.top) = (0, self.entry);
    }
}

/// Parses tokens with a loaded blob, one message at a time.
///
/// A token that is refused changes nothing, so the caller may push another or [`reset`](Self::reset).
#[derive(Clone, Debug)]
pub struct Parser<'t, M> {
    tables: Tables<'t>,
    machine: Machine<M>,
}

impl<'t, M: AsMut<[u16]>> Parser<'t, M> {
    /// A parser in memory of at least [`Tables::memory_words`].
    pub fn new(tables: Tables<'t>, mut memory: M) -> Result<Self, LoadError> {
        let available = size_of_val(memory.as_mut());
        let needed = tables.memory_words() * size_of::<u16>();
        if available < needed {
            return Err(LoadError::TooLarge { needed, available });
        }
        Ok(Self { tables, machine: Machine::new(memory) })
    }

    /// Takes the next token. Its position, of any type, comes back in an error.
    pub fn push<P>(
        &mut self,
        token: TokenId,
        position: P,
        report: impl FnMut(Step),
    ) -> Result<(), Error<P, &[u16], &'t [u8]>> {
        if token == TokenId::END {
            return Err(Error { kind: ErrorKind::Syntax, position, expected: self.expected() });
        }
        self.take(token, position, report)
    }

    /// Ends the message. If it is whole, the parser is ready for the next.
    pub fn finish<P>(
        &mut self,
        position: P,
        report: impl FnMut(Step),
    ) -> Result<(), Error<P, &[u16], &'t [u8]>> {
        self.take(TokenId::END, position, report)
    }

    fn take<P>(
        &mut self,
        token: TokenId,
        position: P,
        report: impl FnMut(Step),
    ) -> Result<(), Error<P, &[u16], &'t [u8]>> {
        let outcome = self.machine.take(&self.tables.contents().program, token, report);
        outcome.map_err(|kind| Error { kind, position, expected: self.expected() })
    }

    /// Whether the grammar allows this token now.
    pub fn expects(&mut self, token: TokenId) -> bool {
        self.machine.expects(&self.tables.contents().program, token)
    }

    /// All the tokens that the grammar allows now.
    pub fn expected(&mut self) -> Expected<&[u16], &'t [u8]> {
        let contents = self.tables.contents();
        Expected { bits: self.machine.expected(&contents.program), names: contents.names }
    }

    /// Forgets a half-read message.
    pub fn reset(&mut self) {
        self.machine.reset();
    }

    /// Resets the parser and picks the rule of later messages, by its place in `messages`. Says
    /// whether there is such an entry.
    pub fn enter(&mut self, entry: u16) -> bool {
        let exists = entry < self.tables.contents().program.counts.entries;
        if exists {
            self.machine.enter(entry);
        }
        exists
    }
}
