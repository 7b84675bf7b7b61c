//! What a token is called in text that lists tokens.

use super::{Lexeme, Numeral, Reading, Token};

impl Token {
    /// A literal's spelling, a token's name, or the name of a reader, with no white space.
    pub fn word(&self) -> String {
        match (&self.lexeme, &self.reading) {
            (Lexeme::Literal(bytes), _) => escape(bytes),
            (Lexeme::External(name), _) => escape(name.as_bytes()),
            (Lexeme::EndOfLine, _) => "EOL".into(),
            (Lexeme::Number(Numeral::Fixed { .. }), _) => "fixed".into(),
            (_, Some(Reading::Integer(scalar, _) | Reading::Float(scalar, _))) => {
                format!("{scalar:?}").to_lowercase()
            }
            (Lexeme::Text(..), _) => "text".into(),
            (Lexeme::Quoted { .. }, _) => "quoted".into(),
            (Lexeme::Bytes(_), _) => "bytes".into(),
            (Lexeme::Bits(..), _) => "bits".into(),
            _ => escape(self.description.as_bytes()),
        }
    }
}

/// Writes white space, control characters and what is not UTF-8 as `\n` or `\xNN`.
fn escape(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                ' ' => text += "\\x20",
                _ if character.is_ascii_control() => {
                    text += &(character as u8).escape_ascii().to_string()
                }
                _ => text.push(character),
            }
        }
        text += &chunk.invalid().escape_ascii().to_string();
    }
    text
}
