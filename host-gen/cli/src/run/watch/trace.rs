//! A line for each step of a parser.

use super::alternatives::Alternative;
use super::matching::Child;
use super::{Sight, Stretch};
use crate::run::excerpt::visible;
use crate::run::place::Position;
use crate::run::printer::Printer;
use gramlet_gen::grammar::{Grammar, Lexeme, Token};
use std::io::Write;
use std::path::Path;
use unicode_width::UnicodeWidthStr;

/// The most columns of input, or of a grammar's text, in a step.
const TEXT_COLUMNS: usize = 24;

/// Where the stack starts, after the step.
const STEP_COLUMNS: usize = 44;

/// The most symbols that are shown of the stack's top.
const MOST_SYMBOLS: usize = 8;

pub struct Trace<'g> {
    grammar: &'g Grammar,
    /// The name of each token. One that only stands for a count has none.
    names: Vec<Option<String>>,
    /// Whether each token is raw bytes, which are shown in hex.
    is_raw: Vec<bool>,
    /// Binary data has no lines, so its places are offsets.
    is_binary: bool,
}

/// A step, as `--json` prints it.
#[derive(Default, serde::Serialize)]
struct Step<'a> {
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alternative: Option<&'a Alternative<'a>>,
    stack: Vec<&'a str>,
}

impl<'g> Trace<'g> {
    pub fn new(grammar: &'g Grammar, tokens: &[Token]) -> Self {
        let is_raw = Vec::from_iter(tokens.iter().map(|token| token.lexeme.is_binary()));
        let is_binary = grammar.stuffing.is_some() || is_raw.contains(&true);
        Self { grammar, names: tokens.iter().map(name).collect(), is_raw, is_binary }
    }

    /// Prints a step, which took this alternative if it is a reduction, and left this stack.
    pub fn print(
        &self,
        sight: &Sight,
        alternative: Option<&Alternative<'_>>,
        stack: &[Child],
        printer: &mut Printer,
    ) {
        let (kind, token, stretch) = match sight {
            Sight::Shift(token, stretch) => ("shift", Some(*token), Some(stretch)),
            Sight::Recall(token, stretch) => ("recall", Some(*token), Some(stretch)),
            Sight::Skip(stretch) if stretch.text.trim_ascii().is_empty() => return,
            Sight::Skip(stretch) => ("skip", None, Some(stretch)),
            Sight::Drop(stretch) if stretch.length == 0 => return,
            Sight::Drop(stretch) => ("drop", None, Some(stretch)),
            Sight::Reduce(..) => ("reduce", None, None),
            Sight::Accept => ("accept", None, None),
            Sight::Refuse(..) => ("refuse", None, None),
        };
        let is_raw = token.is_some_and(|token| self.is_raw[token]);
        let token = match token.map(|token| self.names[token].as_deref()) {
            Some(None) => return,
            name => name.flatten(),
        };
        let (position, words) = match (sight, alternative) {
            (Sight::Refuse(kind, position), _) => {
                (Some(*position), format!("{} error", kind.name()))
            }
            (_, Some(alternative)) => (None, reduction(alternative)),
            _ => (
                stretch.map(|it| it.position),
                stretch.map(|it| self.input(token, is_raw, it)).unwrap_or_default(),
            ),
        };
        let stack = self.top(stack);
        if printer.is_json() {
            let (offset, length) = (position.map(|it| it.offset), stretch.map(|it| it.length));
            return printer
                .object("step", &Step { kind, offset, length, token, alternative, stack });
        }
        let place = position.map(|position| self.place(position)).unwrap_or_default();
        let padding = " ".repeat(STEP_COLUMNS.saturating_sub(words.width()));
        let line = format!("{place:<7} {kind:<6} {words}{padding}  {}", stack.join(" "));
        printer.bare(|output| writeln!(output, "{}", line.trim_end()));
    }

    fn place(&self, Position { offset, line, column }: Position) -> String {
        match self.is_binary {
            true => format!("@{offset}"),
            false => format!("{}:{}", line.wrapping_add(1), column.wrapping_add(1)),
        }
    }

    /// A token's name, and its input if that says more.
    fn input(
        &self,
        name: Option<&str>,
        is_raw: bool,
        Stretch { text, length, .. }: &Stretch,
    ) -> String {
        let is_text = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
        let shown = if is_raw || self.is_binary && !text.iter().all(is_text) {
            let pairs = Vec::from_iter(text.iter().map(|byte| format!("{byte:02X}")));
            visible(pairs.join(" ").as_bytes(), TEXT_COLUMNS)
        } else {
            visible(text, TEXT_COLUMNS)
        };
        let size =
            if shown.ends_with('…') { format!(" ({length} bytes)") } else { String::new() };
        match name {
            Some(name) if text.is_empty() || name.trim_matches('"') == shown => name.into(),
            Some(name) => format!("{name} `{shown}`{size}"),
            None => format!("`{shown}`{size}"),
        }
    }

    /// The names on top of the stack, after an ellipsis if there are more.
    fn top(&self, stack: &[Child]) -> Vec<&str> {
        let mut names = stack.iter().rev().filter_map(|&child| match child {
            Child::Token(token) => self.names[token as usize].as_deref(),
            Child::Rule(rule) => Some(&*self.grammar.rules[rule].name.text),
        });
        let mut top = Vec::from_iter(names.by_ref().take(MOST_SYMBOLS));
        top.extend(names.next().map(|_| "…"));
        top.reverse();
        top
    }
}

/// A token as the grammar spells it, less the limits, which belong to one use.
fn name(token: &Token) -> Option<String> {
    let name = match token.lexeme {
        Lexeme::Guard(..) => return None,
        Lexeme::EndOfLine => token.word(),
        Lexeme::Block(_) | Lexeme::Stream(_) => "stream".into(),
        Lexeme::Binary { big_endian, .. } => {
            format!("{}({})", token.word(), if big_endian { "be" } else { "le" })
        }
        _ if token.reading.is_some() => token.word(),
        _ => token.description.clone(),
    };
    Some(visible(name.as_bytes(), TEXT_COLUMNS))
}

fn reduction(Alternative { rule, file, line, text, label, .. }: &Alternative<'_>) -> String {
    let file = Path::new(file).file_name().unwrap_or_default().display();
    match label {
        Some(label) => format!("{rule} -> {label} ({file}:{line})"),
        None => format!("{rule} = {} ({file}:{line})", visible(text.as_bytes(), TEXT_COLUMNS)),
    }
}
