//! Values as the header lays them out.

use core::mem::MaybeUninit;
use gramlet::heapless::Vec;

/// A value that has a twin in C.
pub trait Export {
    type Twin;

    fn export(&self) -> Self::Twin;
}

/// `gramlet_text` or `gramlet_bytes`.
#[repr(C)]
pub struct Slice {
    pub data: *const u8,
    pub length: usize,
}

#[repr(C)]
pub struct Optional<T> {
    is_present: bool,
    value: MaybeUninit<T>,
}

#[repr(C)]
pub struct List<T, const CAPACITY: usize> {
    length: u16,
    items: [MaybeUninit<T>; CAPACITY],
}

macro_rules! their_own_twins {
    ($($plain:ty),*) => {$(
        impl Export for $plain {
            type Twin = Self;

            fn export(&self) -> Self {
                *self
            }
        }
    )*};
}

their_own_twins!(bool, u8, u16, u32, u64, i8, i16, i32, i64, f32, f64);

/// C has no empty type.
impl Export for () {
    type Twin = u8;

    fn export(&self) -> u8 {
        0
    }
}

impl Export for &[u8] {
    type Twin = Slice;

    fn export(&self) -> Slice {
        Slice { data: self.as_ptr(), length: self.len() }
    }
}

impl Export for &str {
    type Twin = Slice;

    fn export(&self) -> Slice {
        self.as_bytes().export()
    }
}

impl<T: Export> Export for Option<T> {
    type Twin = Optional<T::Twin>;

    fn export(&self) -> Self::Twin {
        Optional { is_present: self.is_some(), value: twin_or_zeros(self.as_ref()) }
    }
}

impl<T: Export, const CAPACITY: usize> Export for Vec<T, CAPACITY> {
    type Twin = List<T::Twin, CAPACITY>;

    fn export(&self) -> Self::Twin {
        let items = core::array::from_fn(|index| twin_or_zeros(self.get(index)));
        // The notation bounds a list by a `u16`.
        List { length: self.len() as u16, items }
    }
}

fn twin_or_zeros<T: Export>(value: Option<&T>) -> MaybeUninit<T::Twin> {
    value.map_or(MaybeUninit::zeroed(), |value| MaybeUninit::new(value.export()))
}
