//! Types, with their sizes and the offsets of their fields.

use super::{Part, slot_size};
use crate::grammar::Reading;
use gramlet::value::length_width;
use index_vec::IndexVec;
use std::ops::RangeInclusive;

index_vec::define_index_type! {
    /// A struct or an enum of [`Values`](super::Values).
    pub struct DefinitionId = u32;
}

index_vec::define_index_type! {
    /// A set of fields of [`Values`](super::Values).
    pub struct RecordId = u32;
}

index_vec::define_index_type! {
    /// A field of a [`Record`].
    pub struct FieldId = u32;
}

/// The type of a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// No value.
    Unit,
    /// Whether a literal was there.
    Bool,
    /// What a reader gives. Text and bytes have a bound.
    Read(Reading),
    /// A value that may be absent.
    Option(Box<Type>),
    /// At most this many values.
    List(Box<Type>, u16),
    /// A struct or an enum of this many bytes.
    Defined(DefinitionId, usize),
}

impl Type {
    /// The bytes that it takes.
    pub fn size(&self) -> usize {
        match self {
            Self::Unit => 0,
            Self::Bool => 1,
            Self::Read(reading) => slot_size(reading),
            Self::Option(contents) => 1 + contents.size(),
            Self::List(element, capacity) => {
                length_width(*capacity) + element.stride() * usize::from(*capacity)
            }
            Self::Defined(_, size) => *size,
        }
    }

    /// The bytes that it takes in a list, where numbers are not padded.
    pub fn stride(&self) -> usize {
        match self {
            Self::Read(Reading::Integer(scalar, _) | Reading::Float(scalar, _)) => {
                scalar.width().into()
            }
            _ => self.size(),
        }
    }

    /// The narrowest type that can read whatever either type's writer leaves in memory.
    pub(super) fn union(&self, other: &Self) -> Option<Self> {
        Some(match (self, other) {
            (Self::Read(left), Self::Read(right)) => Self::Read(reading_union(left, right)?),
            (Self::Option(left), Self::Option(right)) => Self::Option(left.union(right)?.into()),
            (Self::List(left, left_capacity), Self::List(right, right_capacity))
                if left.stride() == right.stride() =>
            {
                Self::List(left.union(right)?.into(), max_union(*left_capacity, *right_capacity)?)
            }
            _ if self == other => self.clone(),
            _ => return None,
        })
    }
}

fn reading_union(left: &Reading, right: &Reading) -> Option<Reading> {
    use Reading::{Bytes, Float, Integer, Text};
    Some(match (left, right) {
        (Integer(scalar, left), Integer(other, right)) if scalar == other => {
            Integer(*scalar, hull(left, right))
        }
        (Float(scalar, left), Float(other, right)) if scalar == other => {
            Float(*scalar, left.as_ref().zip(right.as_ref()).map(|(left, right)| hull(left, right)))
        }
        (Text(Some(left)), Text(Some(right))) => Text(Some(max_union(*left, *right)?)),
        (Bytes(Some(left)), Bytes(Some(right))) => Bytes(Some(max_union(*left, *right)?)),
        _ => return None,
    })
}

/// The larger bound, if both have lengths of one width.
fn max_union(left: u16, right: u16) -> Option<u16> {
    (length_width(left) == length_width(right)).then_some(left.max(right))
}

fn hull<T: Copy + PartialOrd>(
    left: &RangeInclusive<T>,
    right: &RangeInclusive<T>,
) -> RangeInclusive<T> {
    let lower = if left.start() <= right.start() { left } else { right };
    let upper = if left.end() >= right.end() { left } else { right };
    *lower.start()..=*upper.end()
}

/// A struct or an enum.
#[derive(Clone, Debug)]
pub struct Definition {
    /// The name that it should have, in upper camel case. Another may want the same.
    pub name: String,
    /// What in the grammar gives rise to it.
    pub origin: Origin,
    /// The author's `///` comment.
    pub documentation: String,
    /// What it holds.
    pub body: Body,
}

/// Where a [`Definition`] comes from, in the order of their claims to a name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Origin {
    /// The choice between several entry rules.
    Entries,
    /// The rule of this name.
    Rule(String),
    /// A group or a choice of literals, captured under this name.
    Capture(String),
}

/// What a [`Definition`] holds.
#[derive(Clone, Debug)]
pub enum Body {
    /// Fields.
    Struct(RecordId),
    /// Variants, in the order of their tags.
    Enum(Vec<Variant>),
}

/// One variant of an enum.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its name, unique within the enum.
    pub name: String,
    /// The author's `///` comment.
    pub documentation: String,
    /// What it holds, straight after the tag.
    pub contents: Contents,
}

/// What a [`Variant`] holds.
#[derive(Clone, Debug)]
pub enum Contents {
    /// Nothing.
    Nothing,
    /// At least one field.
    Fields(RecordId),
    /// An entry rule's value, or that of `..item`.
    Value(Type),
}

/// The fields of a struct or a variant, or the one nameless field of a value that is passed on.
#[derive(Clone, Debug)]
pub struct Record {
    /// The fields, in the order of their first capture.
    pub fields: IndexVec<FieldId, Field>,
    /// The bytes that they take.
    pub size: usize,
}

/// All the captures of one name.
#[derive(Clone, Debug)]
pub struct Field {
    /// The name.
    pub name: String,
    /// Where it starts within its record.
    pub offset: usize,
    /// The type of the whole field.
    pub value: Type,
    /// How often it is captured.
    pub presence: Presence,
    /// What it holds where nothing captures it, as that lies in memory. Most have no default.
    pub default: Vec<u8>,
    /// Whether a counted stream is a part of it.
    pub holds_stream: bool,
    /// How each capture writes one value.
    pub sites: Vec<Part>,
}

/// How often a field is captured in one pass through its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Exactly once, or it has a default.
    Always,
    /// At most once. A flag comes first.
    Optional,
    /// Perhaps several times. A length comes first.
    Listed {
        /// The most times.
        capacity: u16,
        /// The bytes that an element takes.
        stride: usize,
    },
}
