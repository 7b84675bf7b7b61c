//! Doc comments for the generated types.

use crate::grammar::{Reading, Scalar};
use crate::values::Type;

/// The author's text as a doc comment, or else `fallback`, which is Markdown.
///
/// The author wrote plain text. Escaped and unindented, it can hold no doctest, link or HTML.
pub fn comment(text: &str, fallback: &str) -> String {
    let lines: Vec<String> = match text.trim() {
        "" => vec![fallback.into()],
        text => text.lines().map(escape).collect(),
    };
    lines.iter().map(|line| format!("/// {line}").trim_end().to_owned() + "\n").collect()
}

fn escape(line: &str) -> String {
    // What is dropped could hide an indent or the start of a block, so it goes first.
    let line = line.replace(|it: char| is_unprintable(it) && !it.is_whitespace(), "");
    let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
    let first_non_digit = line.find(|character: char| !character.is_ascii_digit());
    let mut escaped = String::new();
    for (position, character) in line.char_indices() {
        let starts_block = Some(position) == first_non_digit && "-+=.)".contains(character);
        let starts_link = line[position..].starts_with("://");
        if starts_block || starts_link || "\\`*_[]<>~#&|".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

/// Whether a comment must do without it. Compilers object to what changes the direction of text.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// What a field promises, as a sentence.
pub(super) fn promise(name: &str, value: &Type) -> String {
    format!("The capture `{name}`{}.", limits(value))
}

/// The same promise as the end of a sentence, such as ", of at most 8 bytes".
pub fn limits(value: &Type) -> String {
    match value {
        Type::Read(Reading::Integer(_, range)) => format!(", in `{range:?}`"),
        Type::Read(Reading::Float(scalar, Some(range))) => {
            let largest = if *scalar == Scalar::F32 { f32::MAX.into() } else { f64::MAX };
            if *range == (-largest..=largest) {
                ", finite".into()
            } else {
                format!(", in `{range:?}`")
            }
        }
        Type::Read(Reading::Text(Some(max)) | Reading::Bytes(Some(max))) => {
            format!(", of at most {max} bytes")
        }
        Type::Option(contents) | Type::List(contents, _) => limits(contents),
        _ => String::new(),
    }
}
