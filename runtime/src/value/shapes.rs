//! How a blob describes its message.

use super::number::rank;
use core::ops::RangeInclusive;
use serde::{Deserialize, Serialize};

/// The type and layout of a message: a tree of [`Node`]s.
///
/// The names of variants and fields are kept apart, as *labels*, so that firmware which never
/// prints them does not link them. Labels hold each node's name, which may be empty, and then
/// [`Shapes::LABEL_END`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shapes<'a> {
    /// The nodes, breadth first, so that a node's children lie side by side.
    pub nodes: &'a [u8],
    /// The least and the greatest value of each range, both at the width of the number's type.
    pub ranges: &'a [u8],
    /// [`Shapes::crc_of`] the labels.
    pub labels_crc: u32,
}

impl Shapes<'_> {
    /// The most levels that the tree may have.
    pub const MAX_DEPTH: usize = 64;

    /// The byte after each name in the labels.
    pub const LABEL_END: u8 = b' ';

    /// The CRC-32 that stands for the labels.
    pub const fn crc_of(labels: &[u8]) -> u32 {
        crc::Crc::<u32, crc::NoTable>::new(&crc::CRC_32_ISO_HDLC).checksum(labels)
    }

    /// The node at this index. The root is at 0.
    pub fn node(&self, index: usize) -> Option<Node> {
        let bytes = self.nodes.get(index.checked_mul(Node::BYTES)?..)?;
        Node::from_bytes(*bytes.first_chunk()?)
    }

    pub(super) fn node_count(&self) -> usize {
        self.nodes.len() / Node::BYTES
    }

    /// The ranks that a number may have.
    pub(super) fn range(&self, number: Node) -> Option<RangeInclusive<u64>> {
        if number.count == 0 {
            return Some(0..=u64::MAX);
        }
        let least = self.ranges.get(usize::from(number.link)..)?;
        let greatest = least.get(number.kind.number_width()?..)?;
        Some(rank(number.kind, least)?..=rank(number.kind, greatest)?)
    }
}

/// One value within a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// What it is.
    pub kind: Kind,
    /// Where it starts within its parent. For a list's element, where the first one starts.
    pub offset: u16,
    /// The bytes that it takes. For a list's element, also the distance to the next.
    pub size: u16,
    /// How many fields or variants it has, or the most bytes or elements that it holds. For a
    /// number, one if it has a range.
    pub count: u16,
    /// The index of its first child, or where its range starts in [`Shapes::ranges`].
    pub link: u16,
}

impl Node {
    /// The size of an encoded node.
    pub const BYTES: usize = 9;

    /// Encodes the node.
    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let [[a, b], [c, d], [e, f], [g, h]] =
            [self.offset, self.size, self.count, self.link].map(u16::to_le_bytes);
        [self.kind as u8, a, b, c, d, e, f, g, h]
    }

    fn from_bytes([kind, a, b, c, d, e, f, g, h]: [u8; Self::BYTES]) -> Option<Self> {
        Some(Self {
            kind: *Kind::ALL.get(usize::from(kind))?,
            offset: u16::from_le_bytes([a, b]),
            size: u16::from_le_bytes([c, d]),
            count: u16::from_le_bytes([e, f]),
            link: u16::from_le_bytes([g, h]),
        })
    }

    /// How many children it has.
    pub fn child_count(self) -> u16 {
        match self.kind {
            Kind::Struct | Kind::Enum => self.count,
            Kind::Option | Kind::List => 1,
            _ => 0,
        }
    }

    /// The index of the child at this position.
    pub(super) fn child(self, position: u16) -> Option<u16> {
        self.link.checked_add(position).filter(|_| position < self.child_count())
    }
}

macro_rules! kinds {
    ($($kind:ident: $meaning:literal,)*) => {
        /// The forms of a [`Node`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        pub enum Kind {
            $(#[doc = $meaning] $kind,)*
        }

        impl Kind {
            const ALL: &[Self] = &[$(Self::$kind),*];
        }
    };
}

kinds! {
    Unit: "No value, or a variant without one.",
    Bool: "`bool`",
    U8: "`u8`",
    U16: "`u16`",
    U32: "`u32`",
    U64: "`u64`",
    I8: "`i8`",
    I16: "`i16`",
    I32: "`i32`",
    I64: "`i64`",
    F32: "`f32`",
    F64: "`f64`",
    Text: "`&str`",
    Bytes: "`&[u8]`",
    Option: "Its one child, or nothing.",
    List: "Its one child, any number of times.",
    Struct: "A child for each field.",
    Enum: "A child for each variant.",
}

impl Kind {
    /// The size of a number of this kind.
    pub fn number_width(self) -> Option<usize> {
        match self {
            Self::U8 | Self::I8 => Some(1),
            Self::U16 | Self::I16 => Some(2),
            Self::U32 | Self::I32 | Self::F32 => Some(4),
            Self::U64 | Self::I64 | Self::F64 => Some(8),
            _ => None,
        }
    }
}
