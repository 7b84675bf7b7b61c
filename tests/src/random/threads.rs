//! One way through a grammar, with its values so far. The reference follows all of them at once.

use super::checksum::Checksum;
use super::model::{
    Alternative, COUNT, Field, Grammar, Item, MOST_COUNTED, Marks, Repeat, Rule, SIZE,
};
use super::reference::Fault;
use super::vocabulary::Token;
use serde_json::{Map, Value, json};
use std::ops::RangeInclusive;

/// What a thread takes next.
#[derive(Clone, Copy)]
pub enum Wish<'g> {
    Token(Option<&'g str>, &'static Token),
    /// A token that must equal the checksum of this range of the message's tokens.
    Equals(&'static Token, (Checksum, usize, usize)),
    Bytes(&'g str, usize),
    Ahead(&'static Token),
    /// The start of a region of this many bytes.
    Open(usize),
    /// Its end.
    Close,
    /// Nothing, as a count asks for too many items.
    TooMany,
    /// The message is complete.
    End,
}

impl Wish<'_> {
    /// The token that the scanner must find for it.
    pub fn token(self) -> Option<&'static Token> {
        match self {
            Self::Token(_, token) | Self::Equals(token, _) => Some(token),
            _ => None,
        }
    }
}

#[derive(Clone)]
enum Task<'g> {
    Match(&'g Item),
    Take(Wish<'g>),
    /// Decides on another turn of a repetition with these bounds, after so many, the last from
    /// this token on.
    Turn(&'g Repeat, RangeInclusive<usize>, usize, Option<usize>),
    /// Decides on another member of a group, with its separator, after each has come so often.
    Member(&'g [Repeat], Option<&'static Token>, Vec<usize>),
    /// Passes from one part of a sequence to the next, with `~` or not.
    Gap(bool),
    /// Says whether a group has a member too many or too few here.
    Quota(bool),
    EndTight,
    EndChecksum(Checksum, usize),
    EndRule(Option<&'g str>, &'g Rule, usize),
}

/// An alternative that is under way.
#[derive(Clone, Default)]
struct Record<'g> {
    captures: Vec<(&'g str, Value)>,
    checksum: Option<(Checksum, usize, usize)>,
}

#[derive(Clone, Default)]
pub struct Thread<'g> {
    /// What is left to do, last first, each with its depth in the grammar.
    tasks: Vec<(usize, Task<'g>)>,
    records: Vec<Record<'g>>,
    /// The depth of the outermost gaps since the last token, and whether `~` fills them all.
    gap: Option<(usize, bool)>,
    /// How many `tight`s it is within.
    tightness: usize,
    /// Those of the alternatives that it has entered. `else` holds only up to the next token.
    pub marks: Marks,
    /// Whether it has broken a group's quota, which is a fault at the next token.
    pub is_out_of_quota: bool,
    /// The tests that its tokens have failed.
    pub faults: Vec<Fault>,
}

impl<'g> Thread<'g> {
    /// The threads at the start of a message.
    pub fn start(entry: &'g Rule) -> Vec<Self> {
        let thread =
            Self { records: vec![Record::default()], gap: Some((0, false)), ..Self::default() };
        thread.enter(Some("message"), entry, 1)
    }

    pub fn is_glued(&self) -> bool {
        !self.tasks.is_empty() && self.gap.is_some_and(|(_, is_glued)| is_glued)
    }

    pub fn message(&self) -> Value {
        self.records[0].captures[0].1.clone()
    }

    /// Takes the token that it wished for.
    pub fn shift(&mut self, name: Option<&'g str>, value: Value) {
        self.tasks.pop();
        (self.gap, self.marks.yields, self.is_out_of_quota) = (None, false, false);
        self.capture(name, value);
    }

    /// Goes every way that needs no input, after this many tokens.
    pub fn explore(
        mut self,
        grammar: &'g Grammar,
        tokens: usize,
        found: &mut Vec<(Wish<'g>, Self)>,
    ) {
        while let Some((depth, task)) = self.tasks.pop() {
            if let Some(wish) = self.wish(&task) {
                self.tasks.push((depth, task));
                return found.push((wish, self));
            }
            if let Some(ways) = self.perform(grammar, task, depth + 1, tokens) {
                return ways.into_iter().for_each(|way| way.explore(grammar, tokens, found));
            }
        }
        found.push((Wish::End, self));
    }

    fn wish(&mut self, task: &Task<'g>) -> Option<Wish<'g>> {
        Some(match *task {
            Task::Take(wish) => wish,
            Task::Match(Item::Defaulted(name, token)) => Wish::Token(Some(name), token),
            Task::Match(Item::Ahead(token)) => Wish::Ahead(token),
            Task::Match(Item::Token(name, token)) => Wish::Token(name.as_deref(), token),
            Task::Match(Item::Equals(token)) => Wish::Equals(token, self.record().checksum?),
            Task::Match(Item::Bytes(name)) => Wish::Bytes(name, self.number(COUNT)),
            Task::Match(Item::Counted(_)) if self.number(COUNT) > MOST_COUNTED => Wish::TooMany,
            _ => return None,
        })
    }

    /// Does a task that takes no token. If that forks the thread, gives the threads in its place.
    fn perform(
        &mut self,
        grammar: &'g Grammar,
        task: Task<'g>,
        depth: usize,
        tokens: usize,
    ) -> Option<Vec<Self>> {
        match task {
            Task::Match(Item::Rule(name, rule)) => {
                return Some(self.enter(name.as_deref(), &grammar.rules[*rule], depth));
            }
            Task::Match(Item::Choice(branches)) => {
                return Some(
                    branches.iter().map(|it| self.with(depth, [Task::Match(it)])).collect(),
                );
            }
            Task::Match(Item::Sequence(parts)) => {
                let tasks = parts
                    .iter()
                    .flat_map(|(is_glued, part)| [Task::Gap(*is_glued), Task::Match(part)]);
                *self = self.with(depth, tasks.skip(1));
            }
            Task::Match(Item::Checksum(kind, item)) => {
                *self = self.with(depth, [Task::Match(item), Task::EndChecksum(*kind, tokens)]);
            }
            Task::Match(Item::Template(item)) => *self = self.with(depth, [Task::Match(item)]),
            Task::Match(Item::Tight(item)) => {
                self.tightness += 1;
                *self = self.with(depth, [Task::Match(item), Task::EndTight]);
            }
            Task::Match(Item::Region(item)) => {
                let [open, close] = [Wish::Open(self.number(SIZE)), Wish::Close].map(Task::Take);
                *self = self.with(depth, [open, Task::Match(item), close]);
            }
            Task::Match(Item::Bits(name, bits)) => {
                let value = (self.number(COUNT) % (2 << bits.end())) >> bits.start();
                self.capture(Some(name), value.into());
            }
            Task::Match(Item::Repeat(repeat)) => {
                *self = self.with(depth, [Task::Turn(repeat, repeat.times.clone(), 0, None)]);
            }
            Task::Match(Item::Counted(repeat)) => {
                let count = self.number(COUNT);
                // Unlike an option, a counted list is an item even when it is empty.
                self.gap = self.gap.filter(|_| count > 0);
                *self = self.with(depth, [Task::Turn(repeat, count..=count, 0, None)]);
            }
            Task::Match(Item::AnyOrder(members, separator)) => {
                *self =
                    self.with(depth, [Task::Member(members, *separator, vec![0; members.len()])]);
            }
            Task::Turn(repeat, times, turns, since) => {
                let mut ways = Vec::from_iter(times.contains(&turns).then(|| self.clone()));
                let goes_round =
                    since == Some(tokens) && repeat.separator.is_none() && turns > *times.start();
                if turns < *times.end() && !goes_round {
                    let next = Task::Turn(repeat, times, turns + 1, Some(tokens));
                    let before = between(repeat.separator).filter(|_| turns > 0);
                    ways.push(
                        self.with(depth - 1, before.chain([Task::Match(&repeat.item), next])),
                    );
                }
                return Some(ways);
            }
            Task::Member(members, separator, counts) => {
                return Some(self.choose_member(members, separator, &counts, depth - 1));
            }
            Task::Gap(is_glued) => {
                let is_glued = is_glued || self.tightness > 0;
                match &mut self.gap {
                    Some((outermost, _)) if *outermost < depth => {}
                    Some((outermost, all)) if *outermost == depth => *all &= is_glued,
                    gap => *gap = Some((depth, is_glued)),
                }
            }
            Task::Quota(is_broken) => self.is_out_of_quota |= is_broken,
            Task::EndTight => self.tightness -= 1,
            Task::EndChecksum(kind, first) => self.record().checksum = Some((kind, first, tokens)),
            Task::EndRule(name, rule, alternative) => {
                let value = self.records.pop()?.value(rule, alternative);
                self.capture(name, value);
            }
            Task::Take(_) | Task::Match(_) => unreachable!("it takes a token"),
        }
        None
    }

    /// A group is scanned as a repetition of any member, whatever the quotas say.
    fn choose_member(
        &self,
        members: &'g [Repeat],
        separator: Option<&'static Token>,
        counts: &[usize],
        depth: usize,
    ) -> Vec<Self> {
        let lacks_one = members.iter().zip(counts).any(|it| it.1 < it.0.times.start());
        let has_begun = counts.iter().any(|&count| count > 0);
        let leaving = (has_begun || !lacks_one).then(|| self.with(depth, [Task::Quota(lacks_one)]));
        let another = |(index, member): (usize, &'g Repeat)| {
            let mut later = counts.to_vec();
            later[index] += 1;
            let check = Task::Quota(later[index] > *member.times.end());
            let before = between(separator).filter(|_| has_begun);
            let turn = [check, Task::Match(&member.item), Task::Member(members, separator, later)];
            self.with(depth, before.chain(turn))
        };
        members.iter().enumerate().map(another).chain(leaving).collect()
    }

    /// A copy that does these tasks first.
    fn with(&self, depth: usize, tasks: impl IntoIterator<Item = Task<'g>>) -> Self {
        let mut thread = self.clone();
        thread.tasks.extend(Vec::from_iter(tasks).into_iter().rev().map(|task| (depth, task)));
        thread
    }

    fn enter(&self, name: Option<&'g str>, rule: &'g Rule, depth: usize) -> Vec<Self> {
        let way = |(index, Alternative { item, marks }): (usize, &'g Alternative)| {
            let mut thread =
                self.with(depth, [Task::Match(item), Task::EndRule(name, rule, index)]);
            thread.records.push(Record::default());
            thread.marks = thread.marks.and(*marks);
            thread
        };
        rule.alternatives.iter().enumerate().map(way).collect()
    }

    fn record(&mut self) -> &mut Record<'g> {
        self.records.last_mut().expect("the message has a record")
    }

    /// The value of an earlier capture, which is 0 if that has failed its test.
    fn number(&mut self, name: &str) -> usize {
        let (_, value) = self.record().captures.iter().find(|it| it.0 == name).unwrap();
        value.as_u64().unwrap_or(0) as usize
    }

    fn capture(&mut self, name: Option<&'g str>, value: Value) {
        self.record().captures.extend(name.map(|name| (name, value)));
    }
}

/// What stands between two turns.
fn between<'g>(separator: Option<&'static Token>) -> impl Iterator<Item = Task<'g>> {
    let tasks = |token| [Task::Take(Wish::Token(None, token)), Task::Gap(false)];
    [Task::Gap(false)].into_iter().chain(separator.into_iter().flat_map(tasks))
}

impl Record<'_> {
    fn value(self, rule: &Rule, alternative: usize) -> Value {
        let field = |(name, Field { most, default }): (&str, Field)| {
            let mut values = self.captures.iter().filter(|it| it.0 == name).map(|it| it.1.clone());
            (
                name.to_owned(),
                if most > 1 { values.collect() } else { values.next().unwrap_or(default) },
            )
        };
        let fields: Map<_, _> =
            rule.alternatives[alternative].item.fields().into_iter().map(field).collect();
        match rule.label(alternative) {
            Some(label) if fields.is_empty() => label.into(),
            Some(label) => json!({ label: fields }),
            None => fields.into(),
        }
    }
}
