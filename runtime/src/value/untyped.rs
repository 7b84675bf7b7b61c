//! Reading a message by its blob's own description.

use super::number::rank;
use super::{Direct, Kind, Node, Number, Shapes, Source, length_width, split_prefix, tag_width};
use core::ops::Range;
use heapless::Vec;

/// A message, or a part of one, that needs no generated type.
///
/// Match on [`view`](Self::view), print it with `Debug`, or serialize it: its JSON is that of
/// the generated type. Nothing outside the ranges, lengths and tags of its shapes is handed out.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    shapes: Shapes<'a>,
    labels: &'a [u8],
    index: u16,
    memory: &'a [u8],
}

/// The outermost layer of a [`Value`].
#[derive(Clone, Debug)]
pub enum View<'a> {
    /// No value.
    Unit,
    /// Whether an optional literal was there.
    Bool(bool),
    /// `u8` to `u64`.
    Unsigned(u64),
    /// `i8` to `i64`.
    Signed(i64),
    /// An `f32`.
    F32(f32),
    /// An `f64`.
    F64(f64),
    /// Text.
    Text(&'a str),
    /// Raw bytes.
    Bytes(&'a [u8]),
    /// A capture that may be absent.
    Option(Option<Value<'a>>),
    /// A capture that may occur several times.
    List(Elements<'a>),
    /// Captures by name.
    Struct(Fields<'a>),
    /// A variant's name and its contents, which are [`View::Unit`] if it has none.
    Variant(&'a str, Value<'a>),
}

impl<'a> Value<'a> {
    /// The message that `memory` starts with. Without labels, every name is `?`.
    pub const fn new(shapes: Shapes<'a>, labels: &'a [u8], memory: &'a [u8]) -> Self {
        Self { shapes, labels, index: 0, memory }
    }

    /// The outermost layer, or `None` if the memory holds something that the shapes forbid.
    pub fn view(self) -> Option<View<'a>> {
        let node = self.node()?;
        Some(match node.kind {
            Kind::Unit => View::Unit,
            Kind::Bool => View::Bool(self.flag()?),
            Kind::U8 => View::Unsigned(self.number::<u8>()?.into()),
            Kind::U16 => View::Unsigned(self.number::<u16>()?.into()),
            Kind::U32 => View::Unsigned(self.number::<u32>()?.into()),
            Kind::U64 => View::Unsigned(self.number()?),
            Kind::I8 => View::Signed(self.number::<i8>()?.into()),
            Kind::I16 => View::Signed(self.number::<i16>()?.into()),
            Kind::I32 => View::Signed(self.number::<i32>()?.into()),
            Kind::I64 => View::Signed(self.number()?),
            Kind::F32 => View::F32(self.number()?),
            Kind::F64 => View::F64(self.number()?),
            Kind::Text => View::Text(self.text(node.count)?),
            Kind::Bytes => View::Bytes(self.bytes(node.count)?),
            Kind::Option => View::Option(self.optional(Some)?),
            Kind::List => View::List(self.elements()?),
            Kind::Struct => View::Struct(Fields { parent: self, positions: 0..node.count }),
            Kind::Enum => {
                let (_, contents) = self.variant(node.count)?;
                View::Variant(contents.name(), contents)
            }
        })
    }

    /// The field of this name, in a struct or in an enum's variant.
    pub fn get(self, name: &str) -> Option<Self> {
        let view = match self.view()? {
            View::Variant(_, contents) => contents.view()?,
            other => other,
        };
        let View::Struct(mut fields) = view else { return None };
        fields.find(|(field, _)| *field == name).map(|(_, value)| value)
    }

    /// Whether a walk through all of the value is sure to end soon.
    pub(super) fn is_bounded(&self) -> bool {
        self.shapes.is_well_formed(usize::MAX)
    }

    pub(super) fn address(&self) -> usize {
        self.memory.as_ptr().addr()
    }

    pub(super) fn index(&self) -> usize {
        self.index.into()
    }

    /// The same memory under these shapes, with no labels.
    pub(super) fn unnamed(self, shapes: Shapes<'a>) -> Self {
        Self { shapes, labels: &[], ..self }
    }

    fn name(&self) -> &'a str {
        let name = self.labels.split(|&byte| byte == Shapes::LABEL_END).nth(self.index.into());
        name_of(name.unwrap_or_default())
    }

    fn node(&self) -> Option<Node> {
        self.shapes.node(self.index.into())
    }

    fn node_of(&self, kind: Kind) -> Option<Node> {
        self.node().filter(|node| node.kind == kind)
    }

    /// The child at `position`, or in a list its copy after `skipped` others.
    fn child(&self, position: u16, skipped: u16) -> Option<Self> {
        let index = self.node()?.child(position)?;
        let child = self.shapes.node(index.into())?;
        let size = usize::from(child.size);
        let start = size.checked_mul(skipped.into())?.checked_add(child.offset.into())?;
        Some(Self { index, memory: self.memory.get(start..)?.get(..size)?, ..*self })
    }

    fn elements(self) -> Option<Elements<'a>> {
        let capacity = self.node_of(Kind::List)?.count;
        let (length, _) = split_prefix(self.memory, length_width(capacity))?;
        // With the last element in reach, the iterator cannot stop short.
        self.child(0, length.saturating_sub(1))?;
        (length <= capacity).then_some(Elements { list: self, positions: 0..length })
    }

    fn is_number_in_range(&self, kind: Kind) -> Option<bool> {
        Some(self.shapes.range(self.node_of(kind)?)?.contains(&rank(kind, self.memory)?))
    }
}

pub(super) fn name_of(label: &[u8]) -> &str {
    str::from_utf8(label).ok().filter(|name| !name.is_empty()).unwrap_or("?")
}

impl<'a> Source<'a> for Value<'a> {
    fn field(self, position: u16, _offset: usize) -> Option<Self> {
        self.node_of(Kind::Struct)?;
        self.child(position, 0)
    }

    fn variant(self, _variants: u16) -> Option<(u16, Self)> {
        let (tag, _) = split_prefix(self.memory, tag_width(self.node_of(Kind::Enum)?.count))?;
        Some((tag, self.child(tag, 0)?))
    }

    fn number<T: Number>(self) -> Option<T> {
        if self.is_number_in_range(T::KIND)? { T::read(self.memory) } else { None }
    }

    fn flag(self) -> Option<bool> {
        self.node_of(Kind::Bool)?;
        Direct::new(self.memory).flag()
    }

    fn bytes(self, max: u16) -> Option<&'a [u8]> {
        let node = self.node().filter(|node| matches!(node.kind, Kind::Text | Kind::Bytes))?;
        Direct::new(self.memory).bytes(node.count).filter(|bytes| bytes.len() <= max.into())
    }

    fn optional<T>(self, read: impl FnOnce(Self) -> Option<T>) -> Option<Option<T>> {
        self.node_of(Kind::Option)?;
        Direct::new(self.memory).optional(|_| read(self.child(0, 0)?))
    }

    fn fill<T, const CAPACITY: usize>(
        self,
        list: &mut Vec<T, CAPACITY>,
        _stride: usize,
        mut read: impl FnMut(Self) -> Option<T>,
    ) -> Option<()> {
        for element in self.elements()? {
            list.push(read(element)?).ok()?;
        }
        Some(())
    }
}

/// The elements of a list.
#[derive(Clone, Debug)]
pub struct Elements<'a> {
    list: Value<'a>,
    positions: Range<u16>,
}

impl<'a> Iterator for Elements<'a> {
    type Item = Value<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        self.list.child(0, self.positions.next()?)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}

/// The fields of a struct, each with its name. One that lies outside the memory has no view.
#[derive(Clone, Debug)]
pub struct Fields<'a> {
    parent: Value<'a>,
    positions: Range<u16>,
}

impl<'a> Iterator for Fields<'a> {
    type Item = (&'a str, Value<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        let position = self.positions.next()?;
        let index = self.parent.node()?.child(position)?;
        let field = self.parent.child(position, 0);
        let field = field.unwrap_or(Value { index, memory: &[], ..self.parent });
        Some((field.name(), field))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.positions.size_hint()
    }
}
