//! Cuts a file into pieces: words, numbers, literals, patterns and marks.

use super::foreign;
use crate::diagnostic::{Diagnostic, FileId, Span};

/// A token of the notation itself, named apart from the tokens that a grammar defines.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub kind: PieceKind,
    /// As written, with any quotes or slashes.
    pub text: &'a str,
    pub span: Span,
    /// The white space and comments before it.
    pub leading: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Word,
    Number,
    Literal,
    Pattern,
    Mark,
    End,
}

impl<'a> Piece<'a> {
    /// The lines of the `///` comment before it, without the slashes.
    pub fn documentation(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let lines = self.leading.lines().filter_map(|line| line.trim().strip_prefix("///"));
        lines
            .filter(|line| !line.starts_with('/'))
            .map(|line| line.strip_prefix(' ').unwrap_or(line))
    }
}

/// A mark stands before those that it begins with.
const MARKS: [&str; 21] = [
    "..=", "..", "->", "=", ";", "|", "(", ")", "{", "}", ",", ":", "?", "*", "+", "%", "~", "&",
    "<", ">", "-",
];

/// The pieces of a file. The last is [`PieceKind::End`].
pub fn cut(file: FileId, source: &str) -> Result<Vec<Piece<'_>>, Diagnostic> {
    let mut pieces = Vec::new();
    let mut end = 0;
    loop {
        let rest = skip_trivia(&source[end..]);
        let start = source.len() - rest.len();
        let leading = &source[end..start];
        let Some(first) = rest.chars().next() else {
            let span = Span { file, start: end, end };
            pieces.push(Piece { kind: PieceKind::End, text: "", span, leading });
            return Ok(pieces);
        };
        let (kind, length) = measure(first, rest).ok_or_else(|| {
            explain(first, rest, Span { file, start, end: start + first.len_utf8() })
        })?;
        end = start + length;
        pieces.push(Piece {
            kind,
            text: &rest[..length],
            span: Span { file, start, end },
            leading,
        });
    }
}

fn skip_trivia(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if !text.starts_with("//") {
            return text;
        }
        text = text.split_once('\n').map_or("", |(_, rest)| rest);
    }
}

/// The kind and length of the piece that `text` begins with.
fn measure(first: char, text: &str) -> Option<(PieceKind, usize)> {
    let bytes = text.as_bytes();
    Some(match bytes {
        [b'"', ..] => (PieceKind::Literal, literal_length(bytes)?),
        // The comments and the arrow of other notations.
        [b'/' | b'(', b'*', ..] | [b'-', b'-', ..] | [b'=', b'>', ..] => return None,
        [b'/', ..] => (PieceKind::Pattern, pattern_length(bytes)?),
        [b'0'..=b'9', ..] | [b'-' | b'.', b'0'..=b'9', ..] | [b'-', b'.', b'0'..=b'9', ..] => {
            (PieceKind::Number, number_length(bytes))
        }
        _ if first.is_ascii_alphabetic() || first == '_' => {
            (PieceKind::Word, bytes.iter().take_while(|&&byte| is_word(byte)).count())
        }
        _ => (PieceKind::Mark, MARKS.iter().find(|mark| text.starts_with(**mark))?.len()),
    })
}

pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// Takes all that could belong to a number, so that `12ab` is one wrong number.
fn number_length(bytes: &[u8]) -> usize {
    let ends_at = |&index: &usize| match bytes[index] {
        b'.' => bytes.get(index + 1) == Some(&b'.'),
        b'+' | b'-' => !bytes[index - 1].eq_ignore_ascii_case(&b'e'),
        byte => !is_word(byte),
    };
    (1..bytes.len()).find(ends_at).unwrap_or(bytes.len())
}

/// The bytes after the opening one, up to the end of the line, less the escaped ones.
fn unescaped(bytes: &[u8]) -> impl Iterator<Item = (usize, u8)> {
    let line = bytes.iter().copied().enumerate().skip(1).take_while(|&(_, byte)| byte != b'\n');
    let mut after_backslash = false;
    line.filter(move |&(_, byte)| {
        let escaped = after_backslash;
        after_backslash = !escaped && byte == b'\\';
        !escaped
    })
}

fn literal_length(bytes: &[u8]) -> Option<usize> {
    unescaped(bytes).find(|&(_, byte)| byte == b'"').map(|(index, _)| index + 1)
}

/// A slash within a class does not end the pattern.
fn pattern_length(bytes: &[u8]) -> Option<usize> {
    let mut open_classes = 0_usize;
    // A `]` that comes first in a class is a member of it.
    let mut first_member = 0;
    for (index, byte) in unescaped(bytes) {
        match byte {
            b'/' if open_classes == 0 => return Some(index + 1),
            b'[' => {
                open_classes += 1;
                first_member = index + 1 + usize::from(bytes.get(index + 1) == Some(&b'^'));
            }
            b']' if index != first_member => open_classes = open_classes.saturating_sub(1),
            _ => {}
        }
    }
    None
}

/// Why no piece begins here.
fn explain(first: char, text: &str, span: Span) -> Diagnostic {
    match first {
        '"' => Diagnostic::at(span, "this literal has no closing quote on its line")
            .help(r#"close it with `"`, and write a quote within it as `\"`"#),
        '/' | '(' if text[1..].starts_with('*') => {
            Diagnostic::at(span, "there are no block comments")
                .help("begin each line of a comment with `//`")
        }
        '=' => Diagnostic::at(Span { end: span.end + 1, ..span }, "there is no mark `=>`")
            .help("a label follows `->`"),
        '/' if text.starts_with("/ ") => {
            Diagnostic::at(span, "this slash begins a pattern that has no end")
                .help("part alternatives with `|`, or close the pattern with `/`")
        }
        '/' => Diagnostic::at(span, "this pattern has no closing slash on its line")
            .note("a slash after `\\` or within `[…]` does not close it")
            .help("close it with `/`"),
        _ => {
            let message = format!("unexpected character `{}`", printable(first));
            match foreign::for_stray_text(text) {
                Some((length, advice)) => {
                    Diagnostic::at(Span { end: span.start + length, ..span }, message).help(advice)
                }
                None => Diagnostic::at(span, message).help("remove it, or put it in double quotes"),
            }
        }
    }
}

fn printable(character: char) -> String {
    match character {
        '\'' | '\\' => character.into(),
        _ => character.escape_debug().collect(),
    }
}
