//! Input as people are shown it: harmless to a terminal, and with a caret under an error.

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

    /// Two lines: the input's around a place, as far as that has arrived, and a caret. There are
    /// none if the place is too long ago.
    pub fn excerpt(&self, offset: u64, column: u32) -> Option<String> {
        let place = usize::try_from(offset.checked_sub(self.offset)?).ok()?;
        let (before, after) = self.bytes.split_at_checked(place).filter(|_| self.is_in_use)?;
        let length = (column.wrapping_sub(1) as usize).min(BYTES_BEFORE);
        let before = &before[place.saturating_sub(length)..];
        let before = before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before);
        let after = &after[..after.len().min(BYTES_AFTER)];
        let after = after.split(|byte| b"\r\n".contains(byte)).next()?;

        let mut before = fit(glyphs(before).collect::<Vec<_>>().into_iter().rev(), COLUMNS_BEFORE);
        before.reverse();
        let (before, after) = (before.concat(), visible(after, COLUMNS_AFTER));
        Some(format!("  | {before}{after}\n  | {}^\n", " ".repeat(before.width())))
    }
}

/// The start of some bytes, in so many columns and perhaps an ellipsis.
pub fn visible(bytes: &[u8], columns: usize) -> String {
    fit(glyphs(bytes), columns).concat()
}

/// Each character, or an escape for it if it is not UTF-8 or a terminal would not just show it.
fn glyphs(bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let characters = chunk.valid().chars().map(|character| match character {
            ' '..='~' => character.to_string(),
            '\0'..='\x7f' => (character as u8).escape_ascii().to_string(),
            _ => character.escape_debug().to_string(),
        });
        characters.chain(chunk.invalid().iter().map(|byte| byte.escape_ascii().to_string()))
    })
}

fn fit(glyphs: impl Iterator<Item = String>, mut columns: usize) -> Vec<String> {
    let mut fitting = Vec::new();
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
