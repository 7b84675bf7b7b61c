//! The line editor.

use super::history::History;
use super::keys::{Decoder, Key};
use super::line::{Line, starts_character};
use super::{NEW_LINE, show};
use crate::memory::as_text;
use core::fmt::{self, Write};

const BELL: &str = "\x07";
const CLEAR_TO_END: &str = "\x1b[K";

/// A key that the editor leaves to its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The [line](Editor::line) is whole.
    Enter,
    /// The line is to be completed.
    Tab,
    /// The line is dropped: by Ctrl-C, or as it has lost a byte.
    Cancel,
}

/// Edits a line of `LINE` bytes on a VT100 terminal, and keeps `HISTORY` bytes of earlier lines.
///
/// The line is always UTF-8. One that was too long or not UTF-8 is never entered, as what is left of
/// it might be another command.
pub struct Editor<const LINE: usize, const HISTORY: usize> {
    prompt: &'static str,
    line: Line<LINE>,
    history: History<HISTORY>,
    decoder: Decoder,
    /// The bytes so far of a character that has several, and how many those are.
    character: ([u8; 4], u8),
    /// How many lines back the one that is shown was entered. A new one has 0.
    age: u8,
    is_damaged: bool,
}

impl<const LINE: usize, const HISTORY: usize> Editor<LINE, HISTORY> {
    /// An editor with this prompt, which is plain text.
    pub const fn new(prompt: &'static str) -> Self {
        Self {
            prompt,
            line: Line::EMPTY,
            history: History::EMPTY,
            decoder: Decoder::Ground,
            character: ([0; 4], 0),
            age: 0,
            is_damaged: false,
        }
    }

    /// The prompt.
    pub fn prompt(&self) -> &'static str {
        self.prompt
    }

    /// The line, which is UTF-8.
    pub fn line(&self) -> &[u8] {
        self.line.all()
    }

    /// Shows the prompt, and starts an empty line.
    pub fn begin(&mut self, output: &mut impl Write) -> fmt::Result {
        self.line.clear();
        (self.age, self.is_damaged, self.character.1) = (0, false, 0);
        output.write_str(self.prompt)
    }

    /// Takes a byte from the terminal, and shows what it does. After `Enter` or `Cancel`, call
    /// [`begin`](Self::begin).
    pub fn push(&mut self, byte: u8, output: &mut impl Write) -> Result<Option<Event>, fmt::Error> {
        let key = self.decoder.push(byte);
        let is_broken_off =
            self.character.1 != 0 && (key != Some(Key::Text) || starts_character(byte));
        if is_broken_off {
            (self.is_damaged, self.character.1) = (true, 0);
        }
        match key {
            None => return Ok(None),
            Some(Key::Text) => return self.text(byte, output).map(|()| None),
            Some(Key::Tab) => return Ok(Some(Event::Tab)),
            Some(Key::Enter) if !self.is_damaged => {
                self.history.add(self.line.all());
                return output.write_str(NEW_LINE).map(|()| Some(Event::Enter));
            }
            Some(Key::Enter) => {
                let complaint = "\r\nthe line is too long, or is not UTF-8\r\n";
                return output.write_str(complaint).map(|()| Some(Event::Cancel));
            }
            Some(Key::Cancel) => return output.write_str("^C\r\n").map(|()| Some(Event::Cancel)),
            Some(Key::Backspace) => {
                let is_plain =
                    self.line.is_at_end() && self.line().last().is_some_and(u8::is_ascii);
                self.line.erase();
                // The user now sees what the line holds, and edits that.
                self.is_damaged = false;
                if is_plain {
                    return output.write_str("\x08 \x08").map(|()| None);
                }
            }
            Some(Key::Delete) if self.line.step(1) => self.line.erase(),
            Some(Key::Delete) => {}
            Some(key @ (Key::Left | Key::Home)) => while self.line.step(-1) && key == Key::Home {},
            Some(key @ (Key::Right | Key::End)) => while self.line.step(1) && key == Key::End {},
            Some(Key::Up) => self.recall(self.age.checked_add(1)),
            Some(Key::Down) => self.recall(self.age.checked_sub(1)),
        }
        self.redraw(output).map(|()| None)
    }

    /// Shows the prompt and the line again, as after other output. Writing the text up to the cursor
    /// a second time puts that right, however wide its characters are.
    #[inline(never)]
    pub fn redraw(&self, output: &mut impl Write) -> fmt::Result {
        let mut draw = |text, after| {
            ["\r", self.prompt, as_text(text).unwrap_or_default(), after]
                .into_iter()
                .try_for_each(|it| output.write_str(it))
        };
        draw(self.line.all(), CLEAR_TO_END)?;
        if self.line.is_at_end() { Ok(()) } else { draw(self.line.before_cursor(), "") }
    }

    pub(super) fn contents(&mut self) -> &mut Line<LINE> {
        &mut self.line
    }

    fn text(&mut self, byte: u8, output: &mut impl Write) -> fmt::Result {
        let (bytes, count) = &mut self.character;
        bytes[usize::from(*count & 3)] = byte;
        *count = count.wrapping_add(1);
        if u32::from(*count) < bytes[0].leading_ones().min(4) {
            return Ok(());
        }
        let character = bytes.get(..core::mem::take(count).into()).unwrap_or_default();
        if as_text(character).is_none() || !self.line.insert(character) {
            self.is_damaged = true;
            return output.write_str(BELL);
        }
        if self.line.is_at_end() { show(character, output) } else { self.redraw(output) }
    }

    fn recall(&mut self, age: Option<u8>) {
        let line =
            age.and_then(|age| age.checked_sub(1).map_or(Some(&[][..]), |it| self.history.get(it)));
        if let Some((age, line)) = age.zip(line) {
            self.line.clear();
            (self.age, self.is_damaged) = (age, !self.line.insert(line));
        }
    }
}
