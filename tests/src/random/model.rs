//! A grammar as a tree.

use super::checksum::Checksum;
use super::vocabulary::Token;
use serde_json::Value;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The `max` of counted bytes and items.
pub const MOST_COUNTED: usize = 2;

/// The capture that counts them.
pub const COUNT: &str = "count";

/// The capture that holds a region's length.
pub const SIZE: &str = "size";

/// A grammar that does not recurse. It prints in the `.gram` notation.
pub struct Grammar {
    pub(super) framing: Framing,
    pub(super) skip: Option<&'static Token>,
    pub(super) skip_is_optional: bool,
    pub(super) ignores_case: bool,
    /// Whether a line end can be part of a token.
    pub(super) is_binary: bool,
    /// Each uses only those before it, and the last is the message.
    pub(super) rules: Vec<Rule>,
}

impl Grammar {
    pub(super) fn first_entry(&self) -> usize {
        self.rules.len() - 1
    }

    /// The entry rule that `then` leads to, if there is one.
    pub(super) fn second_entry(&self) -> Option<usize> {
        self.rules[self.first_entry()].alternatives.iter().find_map(|it| it.marks.then)
    }
}

#[derive(Clone, Copy)]
pub enum Framing {
    Terminated(&'static Token),
    SelfFramed,
    Document,
}

impl Framing {
    pub fn is_by_line(self) -> bool {
        matches!(self, Self::Terminated(end) if end.written == "EOL")
    }
}

/// Several alternatives make an enum, and a single one a struct, unless it captures nothing.
pub struct Rule {
    pub alternatives: Vec<Alternative>,
}

impl Rule {
    pub fn label(&self, alternative: usize) -> Option<String> {
        let is_struct = matches!(&self.alternatives[..], [only] if !only.item.fields().is_empty());
        (!is_struct).then(|| format!("Way{alternative}"))
    }
}

pub struct Alternative {
    pub item: Item,
    pub marks: Marks,
}

/// `else`, `end`, `-> _` and `then`.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    pub yields: bool,
    pub ends: bool,
    pub drops: bool,
    pub then: Option<usize>,
}

impl Marks {
    /// Those of both.
    pub fn and(self, other: Self) -> Self {
        Self {
            yields: self.yields || other.yields,
            ends: self.ends || other.ends,
            drops: self.drops || other.drops,
            then: self.then.or(other.then),
        }
    }
}

pub enum Item {
    Token(Option<String>, &'static Token),
    /// A capture with the default that its token has.
    Defaulted(String, &'static Token),
    Ahead(&'static Token),
    Rule(Option<String>, usize),
    /// Each part says whether `~` stands before it.
    Sequence(Vec<(bool, Item)>),
    Choice(Vec<Item>),
    /// A sequence or a choice of two items, written as the use of a rule with parameters.
    Template(Box<Item>),
    Tight(Box<Item>),
    Repeat(Repeat),
    /// Members with their quotas, and a separator.
    AnyOrder(Vec<Repeat>, Option<&'static Token>),
    Checksum(Checksum, Box<Item>),
    /// A reader that tests the alternative's checksum.
    Equals(&'static Token),
    /// As many bytes as the capture [`COUNT`] says.
    Bytes(String),
    /// As many items. The range of the repetition holds every count that is allowed.
    Counted(Repeat),
    /// These bits of [`COUNT`].
    Bits(String, RangeInclusive<u32>),
    /// Items that take as many bytes as the capture [`SIZE`] says, which stands just before.
    Region(Box<Item>),
}

pub struct Repeat {
    pub item: Box<Item>,
    /// Its end is `usize::MAX` if it has no bound.
    pub times: RangeInclusive<usize>,
    pub separator: Option<&'static Token>,
}

/// What the captures of one name come to.
#[derive(Default)]
pub struct Field {
    /// The most times that it can be captured.
    pub most: usize,
    pub default: Value,
}

type Fields<'a> = BTreeMap<&'a str, Field>;

impl Item {
    /// The names that it captures.
    pub fn fields(&self) -> Fields<'_> {
        match self {
            Self::Token(Some(name), _)
            | Self::Rule(Some(name), _)
            | Self::Bytes(name)
            | Self::Bits(name, _) => [(&**name, Field { most: 1, default: Value::Null })].into(),
            Self::Defaulted(name, token) => {
                let (_, default) = token.default().expect("the token has a default");
                [(&**name, Field { most: 1, default })].into()
            }
            Self::Token(None, _) | Self::Rule(None, _) | Self::Equals(_) | Self::Ahead(_) => {
                Fields::new()
            }
            Self::Sequence(parts) => {
                merge(parts.iter().map(|(_, part)| part.fields()), usize::saturating_add)
            }
            Self::Choice(branches) => merge(branches.iter().map(Self::fields), usize::max),
            Self::AnyOrder(members, _) => {
                merge(members.iter().map(Repeat::fields), usize::saturating_add)
            }
            Self::Repeat(repeat) | Self::Counted(repeat) => repeat.fields(),
            Self::Checksum(_, item)
            | Self::Template(item)
            | Self::Tight(item)
            | Self::Region(item) => item.fields(),
        }
    }
}

impl Repeat {
    fn fields(&self) -> Fields<'_> {
        let mut fields = self.item.fields();
        fields.values_mut().for_each(|field| field.most *= self.times.end());
        fields
    }
}

fn merge<'a>(
    parts: impl Iterator<Item = Fields<'a>>,
    combine: fn(usize, usize) -> usize,
) -> Fields<'a> {
    let mut fields = Fields::new();
    for (name, Field { most, default }) in parts.flatten() {
        let total = fields.entry(name).or_default();
        *total = Field { most: combine(total.most, most), default };
    }
    fields
}
