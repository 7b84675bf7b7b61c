//! A report's content, with no layout. All its strings are plain text.

use super::track::Track;
use gramlet_gen::lr::Tree;
use std::fmt;

pub struct Document {
    pub title: String,
    /// Whether the grammar has no parser.
    pub is_refused: bool,
    pub figures: Vec<Figure>,
    pub sections: Vec<Entry>,
}

/// A number for the top of the report, and the section that explains it.
pub struct Figure {
    pub name: &'static str,
    pub value: String,
    pub section: Anchor,
}

/// What a link can lead to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Anchor {
    Section(&'static str),
    Rule(String),
    /// The first alternative of a rule with a label.
    Label(String, String),
    Token(String),
    Conflict(usize),
    State(usize),
    Set(usize),
}

impl fmt::Display for Anchor {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Section(name) => formatter.write_str(name),
            Self::Rule(name) => write!(formatter, "rule-{name}"),
            Self::Label(rule, label) => write!(formatter, "rule-{rule}:{label}"),
            Self::Token(name) => write!(formatter, "token-{name}"),
            Self::Conflict(number) => write!(formatter, "conflict-{number}"),
            Self::State(number) => write!(formatter, "state-{number}"),
            Self::Set(number) => write!(formatter, "set-{number}"),
        }
    }
}

/// A section, or something with a heading within one.
pub struct Entry {
    pub anchor: Anchor,
    pub title: String,
    /// A few words beside the title, or none.
    pub remark: String,
    pub blocks: Vec<Block>,
}

impl Entry {
    pub fn new(anchor: Anchor, title: impl Into<String>, blocks: Vec<Block>) -> Self {
        Self { anchor, title: title.into(), remark: String::new(), blocks }
    }

    pub fn entries(&self) -> impl Iterator<Item = &Self> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Entry(entry) => Some(entry),
            _ => None,
        })
    }
}

pub enum Block {
    Entry(Entry),
    Paragraph(Phrase),
    /// Links that only save scrolling, and so are of no use in text.
    Shortcuts(Phrase),
    /// Lines whose layout matters.
    Verbatim(String),
    Diagram(Track),
    /// Trees to compare, each with its caption.
    Trees(Vec<(Phrase, Tree)>),
    /// Lines that each have a key. An empty key goes on with the one before.
    Pairs(Vec<(&'static str, Phrase)>),
    Table(Table),
}

impl Block {
    pub fn prose(text: &str) -> Self {
        Self::Paragraph(Phrase::prose(text))
    }
}

pub struct Table {
    pub columns: &'static [Column],
    pub rows: Vec<Vec<Phrase>>,
}

/// A heading, by what stands under it.
#[derive(Clone, Copy)]
pub enum Column {
    Words(&'static str),
    Numbers(&'static str),
}

impl Column {
    pub fn heading(self) -> &'static str {
        let (Self::Words(heading) | Self::Numbers(heading)) = self;
        heading
    }

    pub fn has_numbers(self) -> bool {
        matches!(self, Self::Numbers(_))
    }
}

/// A run of text.
#[derive(Clone, Default)]
pub struct Phrase(pub Vec<Piece>);

#[derive(Clone)]
pub enum Piece {
    Text(String),
    /// A name, some notation or some input.
    Code(String),
    Link(Anchor, String),
    /// A part of a whole, from 0 to 1.
    Bar(f64),
}

impl Phrase {
    /// Text in which backticks stand around code.
    pub fn prose(text: &str) -> Self {
        if !text.matches('`').count().is_multiple_of(2) {
            return text.into();
        }
        let kinds = [Piece::Text, Piece::Code].into_iter().cycle();
        Self(text.split('`').zip(kinds).map(|(part, kind)| kind(part.to_owned())).collect())
    }

    pub fn code(text: impl Into<String>) -> Self {
        Self(vec![Piece::Code(text.into())])
    }

    pub fn link(anchor: Anchor, text: impl Into<String>) -> Self {
        Self(vec![Piece::Link(anchor, text.into())])
    }

    pub fn and(mut self, more: impl Into<Self>) -> Self {
        self.0.extend(more.into().0);
        self
    }

    pub fn join(phrases: impl IntoIterator<Item = Self>, between: &str) -> Self {
        phrases.into_iter().reduce(|all, next| all.and(between).and(next)).unwrap_or_default()
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self(vec![Piece::Text(text)])
    }
}

impl From<usize> for Phrase {
    fn from(number: usize) -> Self {
        number.to_string().into()
    }
}
