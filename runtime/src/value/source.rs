//! How generated code reads a message.

use super::{Number, length_width, split_prefix, tag_width};
use heapless::Vec;

/// A value in memory, which generated code takes apart.
///
/// The arguments give the layout that the code was generated for. A source may trust them, or
/// know better. Each method gives `None` if the memory holds no such value.
pub trait Source<'a>: Copy {
    /// A struct's field at `position`, which starts `offset` bytes in.
    fn field(self, position: u16, offset: usize) -> Option<Self>;

    /// The tag and the contents of an enum with this many variants.
    fn variant(self, variants: u16) -> Option<(u16, Self)>;

    /// A number.
    fn number<T: Number>(self) -> Option<T>;

    /// A `bool`.
    fn flag(self) -> Option<bool>;

    /// At most `max` bytes.
    fn bytes(self, max: u16) -> Option<&'a [u8]>;

    /// An `Option`, whose contents `read` reads.
    fn optional<T>(self, read: impl FnOnce(Self) -> Option<T>) -> Option<Option<T>>;

    /// Adds to an empty list the elements that lie `stride` bytes apart, and which `read` reads.
    fn fill<T, const CAPACITY: usize>(
        self,
        list: &mut Vec<T, CAPACITY>,
        stride: usize,
        read: impl FnMut(Self) -> Option<T>,
    ) -> Option<()>;

    /// Such a list.
    #[inline(always)]
    fn list<T, const CAPACITY: usize>(
        self,
        stride: usize,
        read: impl FnMut(Self) -> Option<T>,
    ) -> Option<Vec<T, CAPACITY>> {
        let mut list = Vec::new();
        self.fill(&mut list, stride, read)?;
        Some(list)
    }

    /// Text of at most `max` bytes.
    #[inline(always)]
    fn text(self, max: u16) -> Option<&'a str> {
        crate::memory::as_text(self.bytes(max)?)
    }
}

/// A message that was written by the tables which the reading code was generated with.
///
/// Everything is inlined, so that with memory of a known size the bounds checks fold away and
/// plain loads remain.
#[derive(Clone, Copy, Debug)]
pub struct Direct<'a>(&'a [u8]);

impl<'a> Direct<'a> {
    /// The message that `memory` starts with.
    #[inline(always)]
    pub const fn new(memory: &'a [u8]) -> Self {
        Self(memory)
    }
}

impl<'a> Source<'a> for Direct<'a> {
    #[inline(always)]
    fn field(self, _position: u16, offset: usize) -> Option<Self> {
        Some(Self(self.0.get(offset..)?))
    }

    #[inline(always)]
    fn variant(self, variants: u16) -> Option<(u16, Self)> {
        let (tag, contents) = split_prefix(self.0, tag_width(variants))?;
        Some((tag, Self(contents)))
    }

    #[inline(always)]
    fn number<T: Number>(self) -> Option<T> {
        T::read(self.0)
    }

    #[inline(always)]
    fn flag(self) -> Option<bool> {
        Some(*self.0.first()? != 0)
    }

    #[inline(always)]
    fn bytes(self, max: u16) -> Option<&'a [u8]> {
        let (length, room) = split_prefix(self.0, length_width(max))?;
        room.get(..usize::from(max))?.get(..usize::from(length))
    }

    #[inline(always)]
    fn optional<T>(self, read: impl FnOnce(Self) -> Option<T>) -> Option<Option<T>> {
        match self.0.split_first()? {
            (0, _) => Some(None),
            (_, contents) => Some(Some(read(Self(contents))?)),
        }
    }

    #[inline(always)]
    fn fill<T, const CAPACITY: usize>(
        self,
        list: &mut Vec<T, CAPACITY>,
        stride: usize,
        mut read: impl FnMut(Self) -> Option<T>,
    ) -> Option<()> {
        let (length, mut room) = split_prefix(self.0, length_width(CAPACITY.try_into().ok()?))?;
        while list.len() < usize::from(length) {
            let element;
            (element, room) = room.split_at_checked(stride)?;
            list.push(read(Self(element))?).ok()?;
        }
        Some(())
    }
}
