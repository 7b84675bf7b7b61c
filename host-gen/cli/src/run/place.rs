//! Places in the input.

/// A place in the input, counted from 0.
#[derive(Clone, Copy, Default)]
pub struct Position {
    pub offset: u64,
    pub line: u32,
    pub column: u32,
}

/// Counts lines and columns. CR, LF and CR LF end a line.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    /// The place of the next byte.
    pub position: Position,
    is_after_cr: bool,
}

impl Cursor {
    pub fn pass(&mut self, byte: u8) {
        let Position { offset, line, column } = self.position;
        let (line, column) = match byte {
            b'\n' if self.is_after_cr => (line, 0),
            b'\n' | b'\r' => (line.wrapping_add(1), 0),
            _ => (line, column.wrapping_add(1)),
        };
        self.position = Position { offset: offset + 1, line, column };
        self.is_after_cr = byte == b'\r';
    }

    /// Passes so many bytes of binary data, which has no lines.
    pub fn pass_data(&mut self, length: u64) {
        self.position.offset += length;
        self.position.column = self.position.column.wrapping_add(length as u32);
        self.is_after_cr &= length == 0;
    }
}

/// Finds places in an input that is all in memory. They must be asked for in order.
pub struct Lines<'i> {
    text: &'i [u8],
    cursor: Cursor,
}

impl<'i> Lines<'i> {
    pub fn new(text: &'i [u8]) -> Self {
        Self { text, cursor: Cursor::default() }
    }

    pub fn position(&mut self, offset: usize) -> Position {
        let passed = self.cursor.position.offset as usize;
        self.text[passed..offset].iter().for_each(|&byte| self.cursor.pass(byte));
        self.cursor.position
    }
}
