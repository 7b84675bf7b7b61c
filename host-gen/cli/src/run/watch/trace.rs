//! A line for each step of a parser.

use super::alternatives::Alternative;
use super::matching::Child;
use super::{Sight, Stretch};
use crate::run::excerpt::{hexadecimal, looks_binary, visible};
use crate::run::place::Position;
use crate::run::printer::Printer;
use gramlet_gen::grammar::{Grammar, Lexeme, Numeral, Token};
use std::io::Write;
use std::path::Path;
use unicode_width::UnicodeWidthStr;

/// The most columns of input or of a name, and of an alternative.
const TEXT_COLUMNS: usize = 24;
const RULE_COLUMNS: usize = 16;

/// Where the stack starts, after the step.
const STEP_COLUMNS: usize = 44;

/// The most symbols that are shown of the stack's top.
const MOST_SYMBOLS: usize = 8;

pub struct Trace<'g> {
    grammar: &'g Grammar,
    /// Each token with its name. One that only stands for a count has none.
    tokens: Vec<Option<Named>>,
    /// A binary protocol has no lines, so its places are offsets.
    is_binary: bool,
}

struct Named {
    name: String,
    lexeme: Lexeme,
}

/// A step, as `--json` prints it.
#[derive(serde::Serialize)]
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
        let has_raw_numbers = tokens.iter().any(|it| matches!(it.lexeme, Lexeme::Binary { .. }));
        let is_binary = grammar.stuffing.is_some() || has_raw_numbers;
        Self { grammar, tokens: tokens.iter().map(Named::of).collect(), is_binary }
    }

    /// Prints a step, which took this alternative if it is a reduction, and left this stack.
    pub fn print(
        &self,
        sight: &Sight,
        alternative: Option<&Alternative<'_>>,
        stack: &[Child],
        printer: &mut Printer,
    ) {
        let (kind, token, input) = match sight {
            Sight::Shift(token, _) if self.tokens[*token].is_none() => return,
            Sight::Shift(token, input) => ("shift", self.tokens[*token].as_ref(), Some(input)),
            Sight::Recall(token, input) => ("recall", self.tokens[*token].as_ref(), Some(input)),
            Sight::Skip(input) if input.text.trim_ascii().is_empty() => return,
            Sight::Skip(input) => ("skip", None, Some(input)),
            Sight::Drop(input) if input.length == 0 => return,
            Sight::Drop(input) => ("drop", None, Some(input)),
            Sight::Reduce(..) => ("reduce", None, None),
            Sight::Accept => ("accept", None, None),
            Sight::Refuse(..) => ("refuse", None, None),
        };
        let position = match sight {
            Sight::Refuse(_, position) => Some(*position),
            _ => input.map(|input| input.position),
        };
        let stack = self.top(stack);
        if printer.is_json() {
            let (offset, length) = (position.map(|it| it.offset), input.map(|it| it.length));
            let token = token.map(|token| &*token.name);
            return printer
                .object("step", &Step { kind, offset, length, token, alternative, stack });
        }
        let words = match (sight, token, input) {
            (Sight::Refuse(kind, _), ..) => format!("{} error", kind.name()),
            (_, Some(token), Some(input)) => token.with(input),
            (_, None, Some(input)) => quote(input, looks_binary(&input.text)),
            _ => alternative.map(reduction).unwrap_or_default(),
        };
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

    /// The names on top of the stack, after an ellipsis if there are more.
    fn top(&self, stack: &[Child]) -> Vec<&str> {
        let mut names = stack.iter().rev().filter_map(|&child| match child {
            Child::Token(token) => self.tokens[token as usize].as_ref().map(|it| &*it.name),
            Child::Rule(rule) => Some(&*self.grammar.rules[rule].name.text),
        });
        let mut top = Vec::from_iter(names.by_ref().take(MOST_SYMBOLS));
        top.extend(names.next().map(|_| "…"));
        top.reverse();
        top
    }
}

impl Named {
    /// A token as the grammar spells it, less its options.
    fn of(token: &Token) -> Option<Self> {
        let name = match token.lexeme {
            Lexeme::Guard(..) => return None,
            Lexeme::EndOfLine | Lexeme::External(_) => token.word(),
            Lexeme::Block(_) | Lexeme::Stream(_) => "stream".into(),
            Lexeme::Quantity(Numeral::Fixed { .. }, _) => "fixed".into(),
            Lexeme::Ahead(_) => "ahead".into(),
            Lexeme::Binary { big_endian, .. } => {
                format!("{}({})", token.word(), if big_endian { "be" } else { "le" })
            }
            _ if token.reading.is_some() => token.word(),
            _ => token.description.clone(),
        };
        Some(Self { name: visible(name.as_bytes(), TEXT_COLUMNS), lexeme: token.lexeme.clone() })
    }

    /// Its name, and its input if that says more.
    fn with(&self, input: &Stretch) -> String {
        let (Self { name, lexeme }, text) = (self, &input.text);
        match lexeme {
            _ if text.is_empty() && lexeme.takes_input() => format!("{name}, with no input"),
            _ if text.is_empty() || name.trim_matches('"').as_bytes() == text => name.clone(),
            Lexeme::Literal(spelling) if spelling == text => name.clone(),
            Lexeme::Bytes(_) | Lexeme::Block(_) => {
                format!("{name} {}", quote(input, looks_binary(text)))
            }
            _ => format!("{name} {}", quote(input, lexeme.is_binary())),
        }
    }
}

/// Text between backticks or binary data between brackets, with its size if it is cut.
fn quote(Stretch { text, length, .. }: &Stretch, is_binary: bool) -> String {
    let quoted = match is_binary {
        true => format!("[{}]", hexadecimal(text, TEXT_COLUMNS)),
        false => format!("`{}`", visible(text, TEXT_COLUMNS)),
    };
    let is_cut = quoted.ends_with("…]") || quoted.ends_with("…`");
    if is_cut { format!("{quoted} ({length} bytes)") } else { quoted }
}

fn reduction(Alternative { rule, file, line, text, label, .. }: &Alternative<'_>) -> String {
    let file = Path::new(file).file_name().unwrap_or_default().display();
    match label {
        Some(label) => format!("{rule} -> {label} ({file}:{line})"),
        None if text.is_empty() => format!("{rule} = () ({file}:{line})"),
        None => format!("{rule} = {} ({file}:{line})", visible(text.as_bytes(), RULE_COLUMNS)),
    }
}
