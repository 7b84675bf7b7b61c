//! Turns what a terminal sends into keys.

const ESCAPE: u8 = 0x1b;

/// A key that the editor knows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    /// A byte of text.
    Text,
    Enter,
    Tab,
    Backspace,
    Delete,
    Left,
    Right,
    Home,
    End,
    Up,
    Down,
    Cancel,
}

/// How far the bytes of a key have got.
#[derive(Clone, Copy)]
pub enum Decoder {
    Ground,
    /// An LF now belongs to the CR before it.
    AfterReturn,
    AfterEscape,
    /// Within `ESC [` or `ESC O`, whose first number is this so far.
    Sequence(u8),
}

impl Decoder {
    /// The key that this byte ends. Other control bytes and sequences are passed over.
    pub fn push(&mut self, byte: u8) -> Option<Key> {
        let before = core::mem::replace(self, Self::Ground);
        match (before, byte) {
            (Self::AfterReturn, b'\n') => return None,
            (_, b'\r') => *self = Self::AfterReturn,
            (_, ESCAPE) => *self = Self::AfterEscape,
            (Self::AfterEscape, b'[' | b'O') => *self = Self::Sequence(0),
            (Self::Sequence(number), b' '..=b'?') => {
                *self = Self::Sequence(if number == 0 { byte } else { u8::MAX })
            }
            (Self::Sequence(number), b'@'..=b'~') => {
                return named(if byte == b'~' { number } else { byte });
            }
            _ => {}
        }
        match byte {
            b'\r' | b'\n' => Some(Key::Enter),
            _ if !matches!(self, Self::Ground) => None,
            b'\t' => Some(Key::Tab),
            0x08 | 0x7f => Some(Key::Backspace),
            0x01 => Some(Key::Home),
            0x03 => Some(Key::Cancel),
            0x05 => Some(Key::End),
            ..b' ' => None,
            _ => Some(Key::Text),
        }
    }
}

/// The key of a sequence with this last letter, or with this digit before `~`.
fn named(name: u8) -> Option<Key> {
    Some(match name {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'H' | b'1' | b'7' => Key::Home,
        b'F' | b'4' | b'8' => Key::End,
        b'3' => Key::Delete,
        _ => return None,
    })
}
