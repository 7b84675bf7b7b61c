//! Input as people are shown it: harmless to a terminal, and with a caret under an error.

use std::borrow::Cow;
use unicode_width::UnicodeWidthStr;

/// How far back the start of a wrong token is found. It holds a text of the greatest `max`.
const KEPT_BYTES: usize = 128 << 10;

/// The most columns of a line that are shown on each side of the caret.
const COLUMNS_BEFORE: usize = 60;
const COLUMNS_AFTER: usize = 36;

/// Enough bytes to fill those.
const BYTES_BEFORE: usize = (COLUMNS_BEFORE + 2) * char::MAX_LEN_UTF8;
pub const BYTES_AFTER: usize = (COLUMNS_AFTER + 2) * char::MAX_LEN_UTF8;

/// The latest input.
#[derive(Default)]
pub struct Recent {
    bytes: Vec<u8>,
    /// How many came before them.
    offset: u64,
    is_in_use: bool,
}

impl Recent {
    pub fn push(&mut self, piece: &[u8]) {
        if self.bytes.len() > 4 * KEPT_BYTES {
            self.offset += self.bytes.drain(..self.bytes.len() - KEPT_BYTES).len() as u64;
        }
        self.bytes.extend_from_slice(piece);
        self.is_in_use = true;
    }

    /// How many bytes it has been given.
    pub fn end(&self) -> u64 {
        self.offset + self.bytes.len() as u64
    }

    /// Two lines: the input's around a place, as far as that has arrived, and a caret. There are
    /// none if the place is too long ago.
    pub fn excerpt(&self, offset: u64, column: u32) -> Option<String> {
        let place = usize::try_from(offset.checked_sub(self.offset)?).ok()?;
        let (before, after) = self.bytes.split_at_checked(place).filter(|_| self.is_in_use)?;
        let length = (column.wrapping_sub(1) as usize).min(BYTES_BEFORE);
        let before = &before[place.saturating_sub(length)..];
        let before = before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before);
        let after = &after[..after.len().min(BYTES_AFTER)];
        let line = after.split(|byte| b"\r\n".contains(byte)).next()?;

        let (before, after) = if looks_binary(&[before, line].concat()) {
            let before = fit(before.iter().rev().map(pair), COLUMNS_BEFORE);
            (before, hexadecimal(after, COLUMNS_AFTER))
        } else {
            let before = Vec::from_iter(glyphs(before)).into_iter().rev();
            (fit(before, COLUMNS_BEFORE), visible(line, COLUMNS_AFTER))
        };
        let before: String = before.into_iter().rev().collect();
        Some(format!("  | {before}{after}\n  | {}^\n", " ".repeat(before.width())))
    }
}

/// The start of some text, in so many columns and perhaps an ellipsis.
pub fn visible(bytes: &[u8], columns: usize) -> String {
    fit(glyphs(bytes), columns).concat()
}

/// The same for binary data.
pub fn hexadecimal(bytes: &[u8], columns: usize) -> String {
    fit(bytes.iter().map(pair), columns).concat().trim_end().into()
}

/// Whether more than a third of the bytes are no part of any text.
pub fn looks_binary(bytes: &[u8]) -> bool {
    let controls = bytes.iter().filter(|it| it.is_ascii_control() && !it.is_ascii_whitespace());
    let invalid: usize = bytes.utf8_chunks().map(|chunk| chunk.invalid().len()).sum();
    3 * (controls.count() + invalid) > bytes.len()
}

fn pair<'a>(byte: &u8) -> Cow<'a, str> {
    format!("{byte:02X} ").into()
}

/// Each character, or an escape for it if it is not UTF-8 or a terminal would not just show it.
fn glyphs(bytes: &[u8]) -> impl Iterator<Item = Cow<'_, str>> {
    let escape = |byte: &u8| byte.escape_ascii().to_string().into();
    bytes.utf8_chunks().flat_map(move |chunk| {
        let text = chunk.valid();
        let characters = text.char_indices().map(move |(at, character)| match character {
            ' '..='~' => text[at..=at].into(),
            '\0'..='\x7f' => escape(&(character as u8)),
            _ => character.escape_debug().to_string().into(),
        });
        characters.chain(chunk.invalid().iter().map(escape))
    })
}

fn fit<'a>(glyphs: impl Iterator<Item = Cow<'a, str>>, mut columns: usize) -> Vec<Cow<'a, str>> {
    let mut fitting = Vec::with_capacity(columns + 1);
    for glyph in glyphs {
        let Some(left) = columns.checked_sub(glyph.width()) else {
            fitting.push("…".into());
            break;
        };
        columns = left;
        fitting.push(glyph);
    }
    fitting
}
