//! Cuts input into the words between white space.

use super::place::{Cursor, Position};
use gramlet_gen::scanner::BYTE_ORDER_MARK;
use std::ops::Range;

/// Longer than any token's word. The rest of a longer word is dropped, to bound memory.
const LONGEST: usize = 64 << 10;

pub struct Word {
    pub text: Vec<u8>,
    pub position: Position,
}

#[derive(Default)]
pub struct Words {
    word: Option<Word>,
    cursor: Cursor,
}

impl Words {
    /// Takes a byte, and gives the word that it ends.
    pub fn push(&mut self, byte: u8) -> Option<Word> {
        let position = self.cursor.position;
        self.cursor.pass(byte);
        if byte.is_ascii_whitespace() {
            return self.take();
        }
        let word = self.word.get_or_insert(Word { text: Vec::new(), position });
        if word.text.len() < LONGEST {
            word.text.push(byte);
        }
        if word.position.offset == 0 && word.text == BYTE_ORDER_MARK {
            self.word = None;
        }
        None
    }

    /// Ends the word that is under way.
    pub fn take(&mut self) -> Option<Word> {
        self.word.take()
    }

    /// The place of the next byte.
    pub fn position(&self) -> Position {
        self.cursor.position
    }
}

/// The first word from an offset on, in an input that is all in memory.
pub fn next_word(text: &[u8], offset: usize) -> Option<Range<usize>> {
    let mut words = Words::default();
    words.cursor.pass_data(offset as u64);
    let word = text[offset..].iter().chain(b" ").find_map(|&byte| words.push(byte))?;
    Some(word.position.offset as usize..words.position().offset as usize - 1)
}
