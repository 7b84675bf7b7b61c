//! What the files of a grammar say, before any name is looked up.

use crate::diagnostic::{Diagnostic, Span};
use crate::grammar::{Algorithm, Associativity, Checksum, DefaultValue, ErrorCode, Name, Stuffing};

/// The declarations of one file, or of several.
#[derive(Default)]
pub struct Document {
    pub entries: Vec<Entry>,
    pub imports: Vec<Name>,
    pub skips: Vec<Spelling>,
    pub skip_is_optional: bool,
    pub ignore_case: bool,
    pub algorithm: Option<(Algorithm, Span)>,
    pub depth: Option<(u16, Span)>,
    pub levels: Vec<(Associativity, Vec<Spelling>)>,
    /// An external token has no spelling.
    pub tokens: Vec<(Name, Option<Spelling>)>,
    pub rules: Vec<Rule>,
    pub templates: Vec<Template>,
    pub units: Vec<(Name, Vec<Unit>)>,
    pub codes: Vec<(ErrorCode, Span)>,
}

/// `prefixes "V" 1e3`, with at least one of the three.
pub struct Unit {
    pub prefixes: Option<Name>,
    pub spelling: Vec<u8>,
    pub multiplier: Option<Name>,
}

/// `messages` or `start`.
pub struct Entry {
    pub rules: Vec<Name>,
    pub framing: Framing,
    pub span: Span,
}

pub enum Framing {
    Terminated(Spelling),
    SelfFramed,
    Stuffed(Stuffing),
    Document,
}

pub struct Rule {
    pub name: Name,
    pub documentation: String,
    pub alternatives: Vec<Alternative>,
}

/// A rule with parameters.
pub struct Template {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Expression,
}

pub struct Alternative {
    pub is_fallback: bool,
    pub expression: Expression,
    pub ends_itself: bool,
    pub prec: Option<Spelling>,
    pub label: Option<Name>,
    pub is_dropped: bool,
    pub next_rule: Option<Name>,
    pub documentation: String,
}

pub struct Expression {
    pub kind: ExpressionKind,
    pub span: Span,
}

pub enum ExpressionKind {
    Token(Spelling),
    Reader(Name, Vec<Argument>),
    /// A rule or a parameter, with the items between its `<` and `>`.
    Rule(Name, Vec<Expression>),
    /// Each item, after whether `~` joins it to the one before.
    Sequence(Vec<(bool, Expression)>),
    Choice(Vec<Expression>),
    /// An item, and any separator.
    Repeat(Box<Expression>, Times, Option<Box<Expression>>),
    /// `(a & b)`, and any separator.
    AnyOrder(Vec<Expression>, Option<Box<Expression>>),
    Capture(Name, Box<Expression>, Option<DefaultValue>),
    Checksum(Name, Checksum, Box<Expression>),
    Tight(Box<Expression>),
    /// `within(count, item)`
    Within(Argument, Box<Expression>),
    Header(Vec<Argument>),
}

/// How often an item is repeated.
pub enum Times {
    /// The fewest times, and any most.
    Between(u32, Option<u32>),
    /// `{n, max = 8}`
    Counted(Argument, u32),
}

/// A token that reads no value.
pub struct Spelling {
    pub kind: SpellingKind,
    pub span: Span,
}

pub enum SpellingKind {
    Literal(Vec<u8>),
    /// Its text is that of the span.
    Pattern,
    /// Its name is the text of the span.
    Named,
}

/// One option of a reader: `value` or `key = value`.
pub struct Argument {
    pub key: Option<Name>,
    pub value: Value,
    /// Where the value is written.
    pub span: Span,
}

impl Argument {
    /// The bytes of an option that must be a literal.
    pub fn literal(&self) -> Result<&[u8], Diagnostic> {
        match &self.value {
            Value::Spelling(Spelling { kind: SpellingKind::Literal(bytes), .. }) => Ok(bytes),
            _ => Err(Diagnostic::at(self.span, "expected a literal in double quotes")),
        }
    }
}

pub enum Value {
    Word(String),
    /// As written, because only the reader knows its type and scale.
    Number(String),
    Range(Range),
    Spelling(Spelling),
    Formula(Formula),
}

/// `name * factor + addend`, with at least one of the numbers.
pub struct Formula {
    pub name: String,
    pub factor: Option<Name>,
    /// With its sign, if that is `-`.
    pub addend: Option<Name>,
}

/// `low..=high` or `low..high`. A missing bound is that of the type.
pub struct Range {
    pub low: Option<Name>,
    pub high: Option<Name>,
    pub inclusive: bool,
}

/// Whether a name is that of a token or label rather than a rule or capture.
pub fn is_upper_case(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase())
}
