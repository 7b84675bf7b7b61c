//! A grammar as its author wrote it, with names resolved and imports merged.
//!
//! Every front end makes this model and every later stage starts from it. It knows nothing of
//! states, tables or memory.

mod algorithm;
mod checksum;
mod codes;
mod example;
mod group;
mod guard;
mod number;
mod precedence;
mod refusals;
mod sequel;
mod token;
mod usefulness;
mod walk;
mod word;

use crate::diagnostic::{Diagnostic, Span};
pub use algorithm::{Algorithm, ConflictPolicy, ExpectedCount};
pub use checksum::{Checksum, Crc};
pub use codes::ErrorCode;
pub use gramlet::blob::Stuffing;
pub use group::{Limit, Quota, Repeat};
pub use guard::{CounterId, Guard};
use index_vec::IndexVec;
pub use number::{Numeral, Radix, Scalar, scale, unscale};
pub use precedence::{Associativity, Level, LevelId, Precedence};
pub use sequel::Sequel;
pub use token::*;

index_vec::define_index_type! {
    /// A rule of a [`Grammar`].
    pub struct RuleId = u32;
}

/// An alternative of a [`Grammar`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AlternativeId {
    /// Its rule.
    pub rule: RuleId,
    /// How many of that rule's alternatives come before it.
    pub position: usize,
}

/// A whole grammar.
#[derive(Clone, Debug)]
pub struct Grammar {
    /// How the input divides into messages.
    pub framing: Framing,
    /// How each message is wrapped on the wire. Within its wrapping, it is a [`Framing::Document`].
    pub stuffing: Option<Stuffing>,
    /// The rules that a message may follow. The first is the default.
    pub entries: Vec<RuleId>,
    /// The `messages` or `start` declaration.
    pub entry_span: Span,
    /// Every rule, reachable or not.
    pub rules: IndexVec<RuleId, Rule>,
    /// Each `NAME = /re/;`, with where its pattern or literal is written.
    pub named_tokens: Vec<(Name, Span)>,
    /// What may stand between items.
    pub skips: Vec<Skip>,
    /// Whether words and readers may touch, as in `G1X10`.
    pub skip_is_optional: bool,
    /// Whether literals match in any ASCII case.
    pub ignore_case: bool,
    /// How its parser is built.
    pub algorithm: Algorithm,
    /// The frames of the stack, if it nests without bound. From 1 to [`Self::DEPTH_LIMIT`].
    pub depth: u16,
    /// Its precedence levels, lowest first.
    pub levels: IndexVec<LevelId, Level>,
    /// What becomes of the conflicts that they do not settle.
    pub conflict_policy: ConflictPolicy,
    /// What its protocol calls each cause of an error.
    pub codes: Vec<ErrorCode>,
    /// What its front end finds suspect.
    pub warnings: Vec<Diagnostic>,
}

impl Grammar {
    /// The depth of a grammar that declares none.
    pub const DEFAULT_DEPTH: u16 = 32;

    /// The greatest depth. Its frames leave room for values in memory that 16 bits address.
    pub const DEPTH_LIMIT: u16 = 10_000;

    /// One alternative.
    pub fn alternative(&self, id: AlternativeId) -> &Alternative {
        &self.rules[id.rule].alternatives[id.position]
    }

    /// The alternatives of the reachable rules.
    pub fn alternatives(&self) -> impl Iterator<Item = &Alternative> {
        self.reachable().into_iter().flat_map(|rule| &self.rules[rule].alternatives)
    }

    /// Every part of them.
    pub fn expressions(&self) -> impl Iterator<Item = &Expression> {
        self.alternatives().flat_map(|alternative| alternative.expression.descendants())
    }

    /// Every use of a token in them.
    pub fn tokens(&self) -> impl Iterator<Item = &Token> {
        self.alternatives().flat_map(|alternative| alternative.expression.tokens())
    }

    /// A grammar for one document, with no declaration but its `start`.
    pub fn document(rules: IndexVec<RuleId, Rule>, start: RuleId, entry_span: Span) -> Self {
        Self {
            framing: Framing::Document,
            stuffing: None,
            entries: vec![start],
            entry_span,
            rules,
            named_tokens: Vec::new(),
            skips: Vec::new(),
            skip_is_optional: false,
            ignore_case: false,
            algorithm: Algorithm::default(),
            depth: Self::DEFAULT_DEPTH,
            levels: IndexVec::new(),
            conflict_policy: ConflictPolicy::default(),
            codes: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

/// How the input divides into messages.
#[derive(Clone, Debug)]
pub enum Framing {
    /// `messages rule until EOL;`
    Terminated(Box<Token>),
    /// `messages rule;`
    SelfFramed,
    /// `start rule;`
    Document,
}

/// `skip /re/;`
#[derive(Clone, Debug)]
pub struct Skip {
    /// What is passed over.
    pub pattern: Pattern,
    /// Where it is written.
    pub span: Span,
}

/// A name where it is written.
#[derive(Clone, Debug)]
pub struct Name {
    /// The name.
    pub text: String,
    /// Where it is written.
    pub span: Span,
}

impl Name {
    /// What `..item` is captured as: no field, but all that its variant holds.
    pub const WHOLE_VALUE: &str = "..";

    /// Whether it is [`Self::WHOLE_VALUE`].
    pub fn is_whole_value(&self) -> bool {
        self.text == Self::WHOLE_VALUE
    }
}

/// `name = alternative | alternative;`
#[derive(Clone, Debug)]
pub struct Rule {
    /// The rule's name.
    pub name: Name,
    /// Its `///` comment, without the slashes.
    pub documentation: String,
    /// At least one, in the order in which they are written.
    pub alternatives: Vec<Alternative>,
}

/// `expression -> Label`
#[derive(Clone, Debug)]
pub struct Alternative {
    /// What it matches.
    pub expression: Expression,
    /// Where it is written. If it only uses a rule with parameters, its expression lies in that.
    pub span: Span,
    /// The token whose precedence it has, in place of that of its last token.
    pub prec: Option<Lexeme>,
    /// Its variant. Alternatives that share a label are spellings of one variant.
    pub label: Option<Name>,
    /// Its `///` comment, without the slashes.
    pub documentation: String,
    /// `else`: its first token is tried only when no other token matches.
    pub is_fallback: bool,
    /// What becomes of a message that matches it.
    pub sequel: Sequel,
}

impl Alternative {
    /// An alternative that has nothing but its items.
    pub fn bare(expression: Expression) -> Self {
        Self {
            span: expression.span,
            expression,
            prec: None,
            label: None,
            documentation: String::new(),
            is_fallback: false,
            sequel: Sequel::USUAL,
        }
    }

    /// Whether it has a label or a capture.
    pub fn asks_for_value(&self) -> bool {
        self.label.is_some() || self.expression.captures().next().is_some()
    }
}

/// A part of a rule.
#[derive(Clone, Debug)]
pub struct Expression {
    /// What it matches.
    pub kind: ExpressionKind,
    /// Where it is written.
    pub span: Span,
}

impl Expression {
    /// The only item, or else all of them in turn, with `~` between them if `is_tight`.
    pub fn sequence(items: impl IntoIterator<Item = Self>, is_tight: bool, span: Span) -> Self {
        let item = |(place, expression)| SequenceItem { glued: is_tight && place > 0, expression };
        let mut items: Vec<_> = (0..).zip(items).map(item).collect();
        match items.len() {
            1 => items.remove(0).expression,
            _ => Self { kind: ExpressionKind::Sequence(items), span },
        }
    }

    /// The only branch, or else the choice between them.
    pub fn choice(mut branches: Vec<Self>, span: Span) -> Self {
        match branches.len() {
            1 => branches.remove(0),
            _ => Self { kind: ExpressionKind::Choice(branches), span },
        }
    }
}

/// The forms of an [`Expression`]. Parentheses leave no trace.
#[derive(Clone, Debug)]
pub enum ExpressionKind {
    /// A literal, a pattern, a named token or a reader.
    Token(Token),
    /// Another rule.
    Rule(RuleId),
    /// `a b ~ c`, with any number of items but one.
    Sequence(Vec<SequenceItem>),
    /// `(a | b)`, with at least two branches.
    Choice(Vec<Expression>),
    /// `a?`, `a*`, `a+`, `a{1,8} % ","`
    Repeat(Box<Repeat>),
    /// `name:a`, or `name:a = default`
    Capture(Name, Box<Expression>, Option<DefaultValue>),
    /// `name:xor8(a)`
    Checksum(Name, Checksum, Box<Expression>),
}

/// What a field holds where nothing captures it. Only the field's type gives it a meaning.
#[derive(Clone, Debug)]
pub struct DefaultValue {
    /// The value.
    pub kind: DefaultKind,
    /// Where it is written.
    pub span: Span,
}

/// The forms of a [`DefaultValue`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DefaultKind {
    /// A number, as it is written.
    Number(String),
    /// Text, bytes, or one of a choice of literals.
    Literal(Vec<u8>),
    /// A variant.
    Label(String),
}

/// One item of a sequence.
#[derive(Clone, Debug)]
pub struct SequenceItem {
    /// Whether `~` joins it to the item before.
    pub glued: bool,
    /// The item.
    pub expression: Expression,
}
