//! The section of a blob that says what each step expects. Only firmware that asks links it.
//!
//! It starts with a two-byte count of [`Site`]s, in order of address. Lists of descriptions follow
//! them: each description ends with [`DESCRIPTION_END`], and an empty one ends its list. Any [`Code`]s
//! stand before the first list.

use crate::memory;
use crate::step::Address;

/// Ends a description, which holds no line end itself.
pub const DESCRIPTION_END: u8 = b'\n';

/// Starts a stored [`Code`], and no description.
const CODE_START: u8 = 1;

/// What went wrong, as finely as a grammar's `error` declarations can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the first five are the kinds of errors")]
pub enum Cause {
    Syntax,
    Range,
    Length,
    Checksum,
    Depth,
    /// The input is no header of the grammar.
    Header,
    /// A header's suffix is outside its range.
    Suffix,
    /// A number has a wrong unit, or lacks one.
    Unit,
    /// The message ends too early.
    Missing,
    /// The message should have ended.
    Extra,
    /// No error: the text of its code holds the bytes that end a message, besides line ends.
    Ending,
}

/// Where in a message a step stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Context {
    /// Nowhere that has a cause of its own.
    Other,
    /// In a header, or where one starts.
    Header,
    /// Straight after a header that is whole.
    AfterHeader,
    /// In a unit.
    Unit,
    /// Where only the end can come.
    End,
    /// Within a token that has begun.
    Token,
}

/// What a protocol calls an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Code<'a> {
    /// Its number.
    pub number: i16,
    /// Its words.
    pub text: &'a str,
}

impl<'a> Code<'a> {
    /// Its stored form, for errors with this cause. Its text has at most 255 bytes.
    pub fn to_bytes(self, cause: Cause) -> impl Iterator<Item = u8> {
        let [low, high] = self.number.to_le_bytes();
        [CODE_START, cause as u8, low, high, self.text.len() as u8]
            .into_iter()
            .chain(self.text.bytes())
    }

    /// The code that a section has for a cause.
    pub(crate) fn find(section: &'a [u8], cause: Cause) -> Option<Self> {
        let (_, mut rest) = split(section)?;
        while let &[CODE_START, its_cause, low, high, length, ref later @ ..] = rest {
            let text;
            (text, rest) = later.split_at_checked(length.into())?;
            if its_cause == cause as u8 {
                return Some(Self {
                    number: i16::from_le_bytes([low, high]),
                    text: memory::as_text(text)?,
                });
            }
        }
        None
    }
}

/// The sites of a section, and all after them.
fn split(section: &[u8]) -> Option<(&[u8], &[u8])> {
    let (count, rest) = section.split_first_chunk()?;
    rest.split_at_checked(usize::from(u16::from_le_bytes(*count)) * Site::SIZE)
}

/// Something that holds the section.
pub trait Expectations: Copy {
    /// The section.
    fn section(&self) -> &[u8];
}

impl Expectations for &[u8] {
    fn section(&self) -> &[u8] {
        self
    }
}

/// What is expected from one address on, up to the next site for the same kind of failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// The first address.
    pub address: Address,
    /// Whether it explains a value that fails a test, and not a syntax error.
    pub is_for_values: bool,
    /// Whether what it lists must follow a space.
    pub needs_space: bool,
    /// Where in a message it is.
    pub context: Context,
    /// Where its list starts, counted from the end of the sites. Less than 2²⁷.
    pub list: u32,
}

impl Site {
    const SIZE: usize = 6;

    /// Its stored form.
    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let rest = (self.context as u32) << 29
            | self.list << 2
            | u32::from(self.needs_space) << 1
            | u32::from(self.is_for_values);
        let mut bytes = [0; Self::SIZE];
        memory::write(&mut bytes, 0, self.address.to_le_bytes());
        memory::write(&mut bytes, 2, rest.to_le_bytes());
        bytes
    }

    fn from_bytes(bytes: &[u8; Self::SIZE]) -> Self {
        let rest = u32::from_le_bytes(memory::read(bytes, 2));
        Self {
            address: Address::from_le_bytes(memory::read(bytes, 0)),
            is_for_values: rest & 1 != 0,
            needs_space: rest & 2 != 0,
            context: match rest >> 29 {
                1 => Context::Header,
                2 => Context::AfterHeader,
                3 => Context::Unit,
                4 => Context::End,
                5 => Context::Token,
                _ => Context::Other,
            },
            list: rest << 3 >> 5,
        }
    }

    /// The site that covers an address, and the section from its list on.
    pub(crate) fn find(
        section: &[u8],
        address: Address,
        is_for_values: bool,
    ) -> Option<(Self, &[u8])> {
        let (sites, lists) = split(section)?;
        let mut sites = sites.as_chunks().0.iter().map(Self::from_bytes);
        let site =
            sites.rfind(|site| site.address <= address && site.is_for_values == is_for_values)?;
        Some((site, lists.get(site.list as usize..)?))
    }
}

/// What the step at an address expects.
pub fn at(section: &[u8], address: Address) -> impl Iterator<Item = &str> {
    descriptions(Site::find(section, address, false).map_or(&[], |(_, list)| list))
}

/// The descriptions of the list at the start of `lists`.
pub(crate) fn descriptions(mut lists: &[u8]) -> impl Iterator<Item = &str> {
    core::iter::from_fn(move || {
        let length =
            lists.iter().position(|&byte| byte == DESCRIPTION_END).filter(|&end| end != 0)?;
        let (description, rest) = lists.split_at_checked(length)?;
        lists = rest.get(1..)?;
        memory::as_text(description)
    })
}
