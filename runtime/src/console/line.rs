//! The line buffer. Bytes move one by one, which keeps `memmove` out of flash.

use core::mem::replace;

/// Whether a byte of UTF-8 is the first of its character.
pub fn starts_character(byte: u8) -> bool {
    byte & 0xc0 != 0x80
}

/// Up to `N` bytes, and a cursor among them.
pub struct Line<const N: usize> {
    bytes: [u8; N],
    length: u8,
    cursor: u8,
}

impl<const N: usize> Line<N> {
    pub const EMPTY: Self = {
        assert!(N <= u8::MAX as usize, "a line has at most 255 bytes");
        Self { bytes: [0; N], length: 0, cursor: 0 }
    };

    pub fn all(&self) -> &[u8] {
        self.bytes.get(..self.length.into()).unwrap_or_default()
    }

    pub fn before_cursor(&self) -> &[u8] {
        self.bytes.get(..self.cursor.into()).unwrap_or_default()
    }

    pub fn is_at_end(&self) -> bool {
        self.cursor == self.length
    }

    pub fn clear(&mut self) {
        (self.length, self.cursor) = (0, 0);
    }

    /// Puts bytes before the cursor, and says whether they fitted.
    #[inline(never)]
    pub fn insert(&mut self, text: &[u8]) -> bool {
        if usize::from(self.length) + text.len() > N {
            return false;
        }
        for &byte in text {
            self.bytes
                .iter_mut()
                .skip(self.cursor.into())
                .fold(byte, |byte, place| replace(place, byte));
            (self.length, self.cursor) = (self.length.wrapping_add(1), self.cursor.wrapping_add(1));
        }
        true
    }

    /// Removes the character before the cursor.
    #[inline(never)]
    pub fn erase(&mut self) {
        while let Some(cursor) = self.cursor.checked_sub(1) {
            let rest = self.bytes.get_mut(cursor.into()..).unwrap_or_default();
            let erased = rest.iter_mut().rfold(0, |byte, place| replace(place, byte));
            (self.length, self.cursor) = (self.length.wrapping_sub(1), cursor);
            if starts_character(erased) {
                return;
            }
        }
    }

    /// Moves the cursor over a character, back for -1 and on for 1. Says whether there was one.
    #[inline(never)]
    pub fn step(&mut self, direction: i8) -> bool {
        while let Some(cursor) =
            self.cursor.checked_add_signed(direction).filter(|&it| it <= self.length)
        {
            self.cursor = cursor;
            if self.all().get(usize::from(cursor)).is_none_or(|&byte| starts_character(byte)) {
                return true;
            }
        }
        false
    }
}
