//! What the messages must do between them to cover a grammar.

use crate::plan::{Kind, Node, NodeId, Plan, Repeat};
use gramlet::ErrorKind;
use gramlet_gen::grammar::{Count, HeaderPart, Lexeme, Reading, Token};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Goal {
    pub node: NodeId,
    pub aim: Aim,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// To take an alternative, or a branch of a group.
    Reach,
    /// [`Edge::Least`] or [`Edge::Most`].
    End(Edge),
    /// To fill the stack.
    Deepest,
    Flaw(Flaw),
}

/// A place at an end of a range, or just past it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Edge {
    Below,
    Least,
    Most,
    Above,
}

/// What is wrong with a near miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Flaw {
    /// A number is just below its range.
    BelowRange,
    /// A number is just above its range.
    AboveRange,
    /// Text or data are just longer than their `max`.
    TooLong,
    /// A repetition or a group lacks an item.
    TooFew,
    /// It has one too many.
    TooMany,
    /// One bit of a checksum is flipped.
    WrongChecksum,
    /// A count is off by one.
    WrongCount,
    /// A token is left out.
    Missing,
    /// A token stands twice.
    Doubled,
    /// Two tokens have changed places.
    Swapped,
    /// One byte of a token is another.
    Misspelt,
    /// The message ends early.
    Cut,
    /// It nests one level more than the stack allows.
    TooDeep,
}

impl Flaw {
    const OF_TOKENS: [Self; 5] =
        [Self::Misspelt, Self::Missing, Self::Doubled, Self::Swapped, Self::Cut];

    /// Its name in lower case, such as `above_range`.
    pub fn name(self) -> &'static str {
        match self {
            Self::BelowRange => "below_range",
            Self::AboveRange => "above_range",
            Self::TooLong => "too_long",
            Self::TooFew => "too_few",
            Self::TooMany => "too_many",
            Self::WrongChecksum => "wrong_checksum",
            Self::WrongCount => "wrong_count",
            Self::Missing => "missing",
            Self::Doubled => "doubled",
            Self::Swapped => "swapped",
            Self::Misspelt => "misspelt",
            Self::Cut => "cut",
            Self::TooDeep => "too_deep",
        }
    }

    /// Whether it can be the cause of such an error.
    pub(crate) fn explains(self, error: ErrorKind) -> bool {
        match self {
            // An unsigned reader knows no minus sign.
            Self::BelowRange => matches!(error, ErrorKind::Range | ErrorKind::Syntax),
            Self::AboveRange => error == ErrorKind::Range,
            Self::TooLong => error == ErrorKind::Length,
            Self::WrongChecksum => error == ErrorKind::Checksum,
            Self::TooDeep => error == ErrorKind::Depth,
            _ => error != ErrorKind::Depth,
        }
    }
}

impl Aim {
    /// Where the writer must go. Other flaws are made in a finished draft.
    pub fn edge(self) -> Option<Edge> {
        match self {
            Self::End(edge) => Some(edge),
            Self::Flaw(Flaw::BelowRange | Flaw::TooFew) => Some(Edge::Below),
            Self::Flaw(Flaw::AboveRange | Flaw::TooLong | Flaw::TooMany) => Some(Edge::Above),
            _ => None,
        }
    }
}

impl Edge {
    /// The end that it is at or past.
    pub fn end(self) -> Self {
        match self {
            Self::Below | Self::Least => Self::Least,
            Self::Most | Self::Above => Self::Most,
        }
    }

    pub fn is_past(self) -> bool {
        self != self.end()
    }

    pub fn of(self, least: i128, most: i128) -> i128 {
        match self {
            Self::Below => least - 1,
            Self::Least => least,
            Self::Most => most,
            Self::Above => most + 1,
        }
    }
}

/// The goals of right messages or those of near misses, in the grammar's order.
pub fn goals(plan: &Plan<'_>, are_near_misses: bool) -> Vec<Goal> {
    let mut nodes = Vec::from_iter(plan.nodes.iter_enumerated());
    nodes.sort_by_key(|(_, Node { alternative, kind, .. })| {
        (alternative.rule, alternative.position, !matches!(kind, Kind::Alternative(_)))
    });
    let mut goals = Vec::new();
    for (node, parts) in nodes {
        goals.extend(aims(plan, parts).into_iter().map(|aim| Goal { node, aim }));
    }
    for &entry in &plan.grammar.entries {
        let aims = [Aim::Deepest, Aim::Flaw(Flaw::TooDeep)];
        goals.extend(aims.map(|aim| Goal { node: plan.rule(entry), aim }));
    }
    goals.retain(|goal| matches!(goal.aim, Aim::Flaw(_)) == are_near_misses);
    goals
}

const ENDS: [Aim; 2] = [Aim::End(Edge::Least), Aim::End(Edge::Most)];

fn aims(plan: &Plan<'_>, node: &Node<'_>) -> Vec<Aim> {
    let is_branch = node.parent.is_some_and(|it| matches!(plan.nodes[it].kind, Kind::Choice(_)));
    let mut aims = Vec::from_iter(is_branch.then_some(Aim::Reach));
    match &node.kind {
        // Every flaw for each command, and one in turn for each of the many lesser alternatives.
        Kind::Alternative(_) => {
            let (id, flaws) = (node.alternative, Flaw::OF_TOKENS.map(Aim::Flaw));
            match plan.grammar.entries.contains(&id.rule)
                || plan.grammar.alternative(id).label.is_some()
            {
                true => aims.extend(flaws),
                false => aims.push(flaws[(id.rule.index() + id.position) % flaws.len()]),
            }
        }
        Kind::Token(leaf) if !plan.takes_words => aims.extend(token_aims(leaf.token)),
        Kind::Repeat(Repeat { count: Some(Count::Constant(_)), .. }, _) => {}
        // The path rule decides whether a header starts with a colon.
        Kind::Repeat(repeat, _)
            if plan.token(repeat.item).is_some_and(|it| it.header == Some(HeaderPart::Joint)) => {}
        Kind::Repeat(repeat, _) => {
            aims.extend(ENDS);
            aims.extend((repeat.least > 0).then_some(Aim::Flaw(Flaw::TooFew)));
            aims.extend(repeat.most.map(|_| Aim::Flaw(Flaw::TooMany)));
        }
        Kind::Source(..) => aims.push(Aim::Flaw(Flaw::WrongCount)),
        _ => {}
    }
    aims
}

fn token_aims(token: &Token) -> Vec<Aim> {
    let with_ends =
        |flaws: &[Flaw]| ENDS.into_iter().chain(flaws.iter().map(|&it| Aim::Flaw(it))).collect();
    match (&token.lexeme, &token.reading) {
        _ if token.equals.is_some() => vec![Aim::Flaw(Flaw::WrongChecksum)],
        (Lexeme::Bits(..) | Lexeme::Bytes(Count::Constant(_)) | Lexeme::Block(_), _) => Vec::new(),
        (_, Some(Reading::Integer(..) | Reading::Float(..))) => {
            with_ends(&[Flaw::BelowRange, Flaw::AboveRange])
        }
        (_, Some(Reading::Text(Some(_)) | Reading::Bytes(Some(_)))) => with_ends(&[Flaw::TooLong]),
        _ => Vec::new(),
    }
}

impl Goal {
    /// What a right message would do for it, as in "the longest text".
    pub fn describe(self, plan: &Plan<'_>) -> String {
        let node = &plan.nodes[self.node];
        let is_least = self.aim == Aim::End(Edge::Least);
        let either = |least: &str, most: &str| if is_least { least } else { most }.to_owned();
        match (&node.kind, plan.token(self.node).and_then(|it| it.reading.as_ref())) {
            (Kind::Alternative(_), _) => {
                format!(
                    "this alternative of `{}`",
                    plan.grammar.rules[node.alternative.rule].name.text
                )
            }
            _ if self.aim == Aim::Reach => "this branch".to_owned(),
            (Kind::Repeat(..), _) => either("the fewest of these items", "the most of these items"),
            (_, Some(Reading::Text(_) | Reading::Bytes(_))) => {
                either("the shortest value of this reader", "the longest value of this reader")
            }
            _ => either("the least value of this reader", "the greatest value of this reader"),
        }
    }
}
