//! Rules with their captures resolved into writes.

use super::{FieldId, RecordId, Type};
use crate::diagnostic::Span;
use crate::grammar::{Checksum, Quota, RuleId, Token};

/// A rule's value, and how it is written.
#[derive(Clone, Debug)]
pub struct Plan {
    /// Its type, which is [`Type::Unit`] if it has none or nobody keeps it.
    pub value: Type,
    /// A part for each of its alternatives.
    pub alternatives: Vec<Part>,
}

/// A part of a rule. It writes to the *current place*, which at first is the rule's own record.
#[derive(Clone, Debug)]
pub struct Part {
    /// What it matches and writes.
    pub kind: PartKind,
    /// Where it is written in the grammar.
    pub span: Span,
}

/// The forms of a [`Part`].
#[derive(Clone, Debug)]
pub enum PartKind {
    /// A token.
    Token(Box<Token>, Usage),
    /// Another rule.
    Rule(RuleId, Usage),
    /// Items, each with whether `~` joins it to the one before.
    Sequence(Vec<(bool, Part)>),
    /// One branch or more.
    Choice(Vec<Part>),
    /// A repetition.
    Repeat(Box<Repetition>),
    /// A group in any order.
    AnyOrder(Box<AnyOrder>),
    /// A part that feeds the checksum of this name.
    Checksum(String, Checksum, Box<Part>),
    /// Writes these bytes as a tag. The part's current place follows them.
    Tag(Vec<u8>, Box<Part>),
    /// The part fills in this record, at the current place.
    Record(RecordId, Box<Part>),
    /// One of the [`sites`](super::Field::sites) of a field of the innermost record.
    Store(FieldId, usize),
}

/// What becomes of a token's or a rule's value.
#[derive(Clone, Debug, Default)]
pub struct Usage {
    /// Whether it goes to the current place.
    pub kept: bool,
    /// The name under which a later count or bit field uses it, and its width.
    pub count: Option<(String, u8)>,
}

/// `item{least,most} % separator`
#[derive(Clone, Debug)]
pub struct Repetition {
    /// What is repeated.
    pub item: Part,
    /// The fewest times.
    pub least: u32,
    /// The most times, if there is a bound.
    pub most: Option<u32>,
    /// What stands between two items.
    pub separator: Option<Part>,
    /// Whether `~` joins its items and separators.
    pub is_tight: bool,
    /// The most items, by its own bound or by that of its guards.
    pub capacity: Option<u32>,
}

/// `(a & b?) % separator`
#[derive(Clone, Debug)]
pub struct AnyOrder {
    /// What may come, and how often.
    pub members: Vec<(Part, Quota)>,
    /// What stands between two of them.
    pub separator: Option<Part>,
    /// Whether `~` joins its members and separators.
    pub is_tight: bool,
}

/// The fewest and the most times that something occurs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Times {
    pub least: u64,
    pub most: u64,
}

impl Times {
    /// Stands for no bound. Arithmetic saturates, and so keeps it.
    pub const UNBOUNDED: u64 = u64::MAX;

    pub fn either(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    fn plus(self, other: Self) -> Self {
        let least = self.least.saturating_add(other.least);
        Self { least, most: self.most.saturating_add(other.most) }
    }

    fn repeated(self, least: u32, most: Option<u32>) -> Self {
        let most = self.most.saturating_mul(most.map_or(Self::UNBOUNDED, u64::from));
        Self { least: self.least.saturating_mul(least.into()), most }
    }
}

impl Part {
    /// Whether some way through it captures this field of the innermost record.
    pub fn captures(&self, field: FieldId) -> bool {
        self.times(field).most > 0
    }

    pub(super) fn times(&self, field: FieldId) -> Times {
        match &self.kind {
            PartKind::Store(stored, _) if *stored == field => Times { least: 1, most: 1 },
            PartKind::Sequence(items) => {
                items.iter().map(|(_, item)| item.times(field)).fold(Times::default(), Times::plus)
            }
            PartKind::Choice(branches) => {
                let times = branches.iter().map(|branch| branch.times(field));
                times.reduce(Times::either).unwrap_or_default()
            }
            PartKind::Repeat(repetition) => {
                let Repetition { item, least, capacity: most, separator, .. } = &**repetition;
                let separator = separator.as_ref().map_or(Times::default(), |it| it.times(field));
                let between = separator.repeated(least.saturating_sub(1), most.map(|it| it - 1));
                item.times(field).repeated(*least, *most).plus(between)
            }
            PartKind::AnyOrder(group) => {
                let members = group.members.iter();
                let members = members
                    .map(|(part, it)| part.times(field).repeated(it.is_required.into(), it.most));
                let between = group.separator.iter().map(|it| it.times(field).repeated(0, None));
                members.chain(between).fold(Times::default(), Times::plus)
            }
            PartKind::Checksum(_, _, part) | PartKind::Tag(_, part) => part.times(field),
            PartKind::Token(..)
            | PartKind::Rule(..)
            | PartKind::Record(..)
            | PartKind::Store(..) => Times::default(),
        }
    }

    /// Makes it the variant at `position` of an enum with this many.
    pub(super) fn tagged(self, position: usize, variants: usize) -> Self {
        Self { span: self.span, kind: PartKind::Tag(tag(position, variants), self.into()) }
    }

    pub(super) fn filling(self, record: RecordId) -> Self {
        Self { span: self.span, kind: PartKind::Record(record, self.into()) }
    }
}

/// The tag of the variant at `position` of an enum with this many.
pub(super) fn tag(position: usize, variants: usize) -> Vec<u8> {
    position.to_le_bytes()[..tag_width(variants)].to_vec()
}

/// The size of the tag of an enum with this many variants.
pub(super) fn tag_width(variants: usize) -> usize {
    gramlet::value::tag_width(variants.try_into().unwrap_or(u16::MAX))
}
