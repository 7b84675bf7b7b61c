//! `Debug` and `Serialize` for an untyped value.

use super::untyped::name_of;
use super::{Shapes, Value, View};
use crate::Tables;
use core::fmt::{self, Debug, Formatter};
use serde::ser::{Error, Serialize, Serializer};

const INVALID: &str = "<invalid value>";

/// A value whose shapes are well formed, which bounds the depth and the work of a walk.
struct Bounded<'a>(Value<'a>);

impl Debug for Value<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        if self.is_bounded() { Bounded(*self).fmt(formatter) } else { formatter.write_str(INVALID) }
    }
}

impl Debug for Bounded<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let Some(view) = self.0.view() else { return formatter.write_str(INVALID) };
        match view {
            View::Unit => ().fmt(formatter),
            View::Bool(flag) => flag.fmt(formatter),
            View::Unsigned(number) => number.fmt(formatter),
            View::Signed(number) => number.fmt(formatter),
            View::F32(number) => number.fmt(formatter),
            View::F64(number) => number.fmt(formatter),
            View::Text(text) => text.fmt(formatter),
            View::Bytes(bytes) => bytes.fmt(formatter),
            View::Option(contents) => contents.map(Bounded).fmt(formatter),
            View::List(elements) => formatter.debug_list().entries(elements.map(Bounded)).finish(),
            View::Struct(fields) => {
                let mut map = formatter.debug_map();
                for (name, field) in fields {
                    map.entry(&format_args!("{name}"), &Bounded(field));
                }
                map.finish()
            }
            View::Variant(name, contents) => match contents.view() {
                Some(View::Unit) => formatter.write_str(name),
                Some(View::Struct(fields)) => {
                    let mut variant = formatter.debug_struct(name);
                    for (name, field) in fields {
                        variant.field(name, &Bounded(field));
                    }
                    variant.finish()
                }
                _ => formatter.debug_tuple(name).field(&Bounded(contents)).finish(),
            },
        }
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.with_streams(&[]).serialize(serializer)
    }
}

impl<'a> Value<'a> {
    /// The message, to be serialized with these bytes in place of the lengths in these slots.
    pub fn with_streams(self, streams: &'a [(usize, &'a [u8])]) -> impl Serialize + 'a {
        let value = Some(self).filter(Self::is_bounded);
        Part { value, origin: self.address(), streams, names: &[] }
    }
}

impl<'t> Tables<'t> {
    /// The name of each part of a message, for [`serializable`](Self::serializable).
    pub fn names(&self) -> impl Iterator<Item = &'t str> {
        self.0.labels.split(|&byte| byte == Shapes::LABEL_END).map(name_of)
    }

    /// As [`Value::with_streams`], for a message of these tables. It is faster, as it neither checks
    /// their shapes again nor searches for `names`.
    pub fn serializable<'a>(
        &'a self,
        message: Value<'a>,
        names: &'a [&'a str],
        streams: &'a [(usize, &'a [u8])],
    ) -> impl Serialize + 'a {
        let value = Some(message.unnamed(self.0.shapes));
        Part { value, origin: message.address(), streams, names }
    }
}

/// A part of a message whose shapes are well formed, or else nothing.
#[derive(Clone, Copy)]
struct Part<'a> {
    value: Option<Value<'a>>,
    /// The address of the message.
    origin: usize,
    streams: &'a [(usize, &'a [u8])],
    /// By node. They come before a value's own.
    names: &'a [&'a str],
}

// Serde's structs and variants want `'static` names, so these are maps and strings, which JSON
// prints alike.
impl Serialize for Part<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let part = |value| Self { value: Some(value), ..*self };
        let name = |own, value: Value<'_>| self.names.get(value.index()).copied().unwrap_or(own);
        let slot = self.value.map(|value| value.address().wrapping_sub(self.origin));
        let stream = self.streams.iter().find(|(it, _)| Some(*it) == slot);
        match self.value.and_then(Value::view).ok_or_else(|| S::Error::custom(INVALID))? {
            View::Unsigned(_) if let Some((_, bytes)) = stream => bytes.serialize(serializer),
            View::Unit => serializer.serialize_unit(),
            View::Bool(flag) => serializer.serialize_bool(flag),
            View::Unsigned(number) => serializer.serialize_u64(number),
            View::Signed(number) => serializer.serialize_i64(number),
            View::F32(number) => serializer.serialize_f32(number),
            View::F64(number) => serializer.serialize_f64(number),
            View::Text(text) => serializer.serialize_str(text),
            View::Bytes(bytes) => bytes.serialize(serializer),
            View::Option(contents) => contents.map(part).serialize(serializer),
            View::List(elements) => serializer.collect_seq(elements.map(part)),
            View::Struct(fields) => {
                serializer.collect_map(fields.map(|(own, field)| (name(own, field), part(field))))
            }
            View::Variant(own, contents) => match contents.view() {
                Some(View::Unit) => serializer.serialize_str(name(own, contents)),
                _ => serializer.collect_map([(name(own, contents), part(contents))]),
            },
        }
    }
}
