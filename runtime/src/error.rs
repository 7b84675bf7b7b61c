//! What is wrong with a message, and where.

use crate::digits::Decimal;
use crate::expected::{self, Cause, Code, Context, Expectations, Site};
use crate::position::Spot;
use crate::step::Address;
use core::fmt;

/// Why a message was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ErrorKind {
    /// The grammar has no place for this input.
    Syntax,
    /// A number is outside its range or its type.
    Range,
    /// Text or bytes are longer than their `max`.
    Length,
    /// A checksum is wrong.
    Checksum,
    /// The input is nested more deeply than the stack allows.
    Depth,
}

impl ErrorKind {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Range => "range",
            Self::Length => "length",
            Self::Checksum => "checksum",
            Self::Depth => "depth",
        }
    }
}

/// What the machine knew when it failed, small enough to wait in its accumulator.
#[derive(Clone, Copy)]
pub struct Failure(pub u32);

impl Failure {
    /// The failure of the step at an address, at a byte. The end of input counts as a line feed.
    #[inline(always)]
    pub fn new(address: Address, kind: ErrorKind, byte: u8) -> Self {
        Self(u32::from(address) | (kind as u32) << 16 | u32::from(byte) << 24)
    }

    fn address(self) -> Address {
        self.0 as Address
    }

    fn kind(self) -> ErrorKind {
        match (self.0 >> 16) as u8 {
            1 => ErrorKind::Range,
            2 => ErrorKind::Length,
            3 => ErrorKind::Checksum,
            4 => ErrorKind::Depth,
            _ => ErrorKind::Syntax,
        }
    }

    fn byte(self) -> u8 {
        (self.0 >> 24) as u8
    }

    fn is_at_line_end(self) -> bool {
        matches!(self.byte(), b'\r' | b'\n')
    }
}

/// A message that was refused. It points at the start of the token that is wrong.
///
/// It prints as `column 5: expected a number in 0..=7`. The words behind that are linked only by
/// firmware that prints an error or calls [`expected`](Self::expected).
#[derive(Clone, Copy)]
pub struct Error<E> {
    pub(crate) failure: Failure,
    pub(crate) spot: Spot,
    pub(crate) offset_high: u32,
    pub(crate) expectations: E,
}

impl<E: Expectations> Error<E> {
    /// Why the message was refused.
    pub fn kind(&self) -> ErrorKind {
        self.failure.kind()
    }

    /// How many bytes of input came before the token.
    pub fn offset(&self) -> u64 {
        u64::from(self.spot.offset) | u64::from(self.offset_high) << 32
    }

    /// Its line, from 1, wrapping at 2³². CR, LF and CR LF end a line, except in binary data.
    pub fn line(&self) -> u32 {
        self.spot.line.wrapping_add(1)
    }

    /// Its column in bytes, from 1, wrapping at 2³².
    pub fn column(&self) -> u32 {
        self.spot.column.wrapping_add(1)
    }

    /// What could have stood there, in words.
    pub fn expected(&self) -> impl Iterator<Item = &str> {
        expected::descriptions(self.site().map_or(&[], |(_, list)| list))
    }

    /// What the grammar's `error` declarations call it.
    pub fn code(&self) -> Option<Code<'_>> {
        let context = self.site().map_or(Context::Other, |(site, _)| site.context);
        let find = |cause| Code::find(self.expectations.section(), cause);
        let endings = find(Cause::Ending).map_or(&[][..], |code| code.text.as_bytes());
        let is_at_end =
            self.failure.is_at_line_end() || endings.iter().any(|&it| it == self.failure.byte());
        let (particular, general) = match self.kind() {
            ErrorKind::Syntax => match context {
                Context::Header => (Cause::Header, Cause::Syntax),
                Context::Unit => (Cause::Unit, Cause::Syntax),
                Context::Token => (Cause::Syntax, Cause::Syntax),
                _ if is_at_end => (Cause::Missing, Cause::Syntax),
                Context::AfterHeader => (Cause::Header, Cause::Syntax),
                Context::End => (Cause::Extra, Cause::Syntax),
                Context::Other => (Cause::Syntax, Cause::Syntax),
            },
            ErrorKind::Range if context == Context::Header => (Cause::Suffix, Cause::Range),
            ErrorKind::Range => (Cause::Range, Cause::Range),
            ErrorKind::Length => (Cause::Length, Cause::Length),
            ErrorKind::Checksum => (Cause::Checksum, Cause::Checksum),
            ErrorKind::Depth => (Cause::Depth, Cause::Depth),
        };
        [particular, general].into_iter().find_map(find)
    }

    fn site(&self) -> Option<(Site, &[u8])> {
        Site::find(
            self.expectations.section(),
            self.failure.address(),
            self.kind() != ErrorKind::Syntax,
        )
    }

    /// Gives `write` the explanation, piece by piece and without its column.
    pub fn explain(&self, mut write: impl FnMut(&str) -> fmt::Result) -> fmt::Result {
        if self.kind() == ErrorKind::Checksum {
            return write("the checksum does not match");
        }
        let mut descriptions = self.expected().peekable();
        let Some(first) = descriptions.next() else { return write("unexpected input") };
        write("expected ")?;
        if self.site().is_some_and(|(site, _)| site.needs_space) && !self.failure.is_at_line_end() {
            write("a space, then ")?;
        }
        write(first)?;
        while let Some(description) = descriptions.next() {
            write(if descriptions.peek().is_some() { ", " } else { " or " })?;
            write(description)?;
        }
        Ok(())
    }
}

impl<E: Expectations> PartialEq for Error<E> {
    fn eq(&self, other: &Self) -> bool {
        let facts = |error: &Self| (error.kind(), error.offset(), error.line(), error.column());
        facts(self) == facts(other) && self.expected().eq(other.expected())
    }
}

impl<E: Expectations> Eq for Error<E> {}

impl<E: Expectations> fmt::Display for Error<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("column ")?;
        Decimal(self.column().into()).fmt(formatter)?;
        formatter.write_str(": ")?;
        self.explain(|text| formatter.write_str(text))
    }
}

impl<E: Expectations> fmt::Debug for Error<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (kind, offset, line) =
            (self.kind(), Decimal(self.offset()), Decimal(self.line().into()));
        write!(formatter, "{kind:?} error at offset {offset}, line {line}, {self}")
    }
}

impl<E: Expectations> core::error::Error for Error<E> {}

#[cfg(feature = "defmt")]
impl<E: Expectations> defmt::Format for Error<E> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "column {=u32}: ", self.column());
        let _ = self.explain(|text| {
            defmt::write!(formatter, "{=str}", text);
            Ok(())
        });
    }
}
