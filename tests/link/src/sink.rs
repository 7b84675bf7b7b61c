//! A format for serde that only takes what it is given. Real ones have panics of their own.

use core::fmt::{Display, Error};
use core::hint::black_box;
use gramlet::serde::ser::*;

/// Takes any value, or fails. The optimiser cannot tell which.
pub struct Sink;

fn take(value: impl Sized) -> Result<(), Error> {
    black_box((value, Ok(()))).1
}

/// Methods that take their arguments, and then give a value or serialise their `value`.
macro_rules! methods {
    (-> $kind:ty = $result:expr; $($name:ident($($argument:ident: $type:ty),*))*) => {$(
        fn $name(self, $($argument: $type),*) -> Result<$kind, Error> {
            take(($($argument,)*)).map(|()| $result)
        }
    )*};
    ($($name:ident($($type:ty),*))*) => {$(
        fn $name<T: Serialize + ?Sized>(self, $(_: $type,)* value: &T) -> Result<(), Error> {
            value.serialize(self)
        }
    )*};
}

macro_rules! compounds {
    ($($kind:ident { $($name:ident($($type:ty),*))* })*) => {$(
        impl $kind for Sink {
            type Ok = ();
            type Error = Error;

            $(fn $name<T: Serialize + ?Sized>(&mut self, $(_: $type,)* value: &T) -> Result<(), Error> {
                value.serialize(Sink)
            })*

            methods!(-> () = (); end());
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key() serialize_value() }
    SerializeStruct { serialize_field(&str) }
    SerializeStructVariant { serialize_field(&str) }
}

impl Serializer for Sink {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    methods! { -> () = ();
        serialize_bool(it: bool) serialize_char(it: char) serialize_f32(it: f32) serialize_f64(it: f64)
        serialize_i8(it: i8) serialize_i16(it: i16) serialize_i32(it: i32) serialize_i64(it: i64)
        serialize_u8(it: u8) serialize_u16(it: u16) serialize_u32(it: u32) serialize_u64(it: u64)
        serialize_str(it: &str) serialize_bytes(it: &[u8]) serialize_none() serialize_unit()
        serialize_unit_struct(name: &str) serialize_unit_variant(name: &str, index: u32, variant: &str)
    }

    methods! { -> Self = Self;
        serialize_seq(length: Option<usize>) serialize_map(length: Option<usize>)
        serialize_tuple(length: usize)
        serialize_tuple_struct(name: &str, length: usize) serialize_struct(name: &str, length: usize)
        serialize_tuple_variant(name: &str, index: u32, variant: &str, length: usize)
        serialize_struct_variant(name: &str, index: u32, variant: &str, length: usize)
    }

    methods! {
        serialize_some() serialize_newtype_struct(&str) serialize_newtype_variant(&str, u32, &str)
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Result<(), Error> {
        core::fmt::Write::write_fmt(&mut crate::Port, format_args!("{value}"))
    }
}
