//! Makes random grammars. Many have conflicts, which is for the generator to find.

use super::checksum::Checksum;
use super::model::*;
use super::vocabulary::{Reading, Token, VOCABULARY};
use fastrand::Rng;
use std::ops::RangeInclusive;

impl Grammar {
    /// A random grammar.
    pub fn random(random: &mut Rng) -> Self {
        let words = &*VOCABULARY;
        let framing = match random.u8(..8) {
            0..3 => Framing::Terminated(&words.line_end),
            3 => Framing::Terminated(random.choice(&words.terminators).unwrap()),
            4..7 => Framing::SelfFramed,
            _ => Framing::Document,
        };
        let is_binary = random.u8(..4) == 0;
        let skip = random.choice(&words.skips).filter(|_| !is_binary && random.u8(..4) != 0);

        // The fewer the tokens, the more often alternatives share one.
        let mut readers: Vec<_> = words.textual.iter().collect();
        if is_binary {
            // A committed string would hide the binary readers that compete with it.
            readers.retain(|token| !matches!(token.reading, Reading::Quoted(_)));
            readers.extend(words.binary.iter().cycle().take(readers.len()));
        }
        let first = random.usize(..readers.len());
        let mut tokens: Vec<_> = readers.iter().copied().skip(first).take(3).collect();
        tokens.extend(random.choose_multiple(readers, 2));
        tokens.extend(random.choose_multiple(&words.literals, 5));
        if !matches!(framing, Framing::Terminated(_)) && !is_binary && random.bool() {
            tokens.push(&words.line_end);
        }

        let (skip_is_optional, ignores_case) = (random.u8(..4) == 0, random.u8(..4) == 0);
        let mut maker = Maker { random, framing, tokens, is_binary, rules: 0, captures: 0 };
        let mut rules: Vec<_> = (0..maker.random.usize(1..=3)).map(|_| maker.rule()).collect();
        maker.mark_message(rules.last_mut().unwrap());
        Self { framing, skip, skip_is_optional, ignores_case, is_binary, rules }
    }
}

/// How often an item can come in its alternative, which limits what it may capture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Often {
    Once,
    AtMostOnce,
    Bounded,
    Unbounded,
}

struct Maker<'a> {
    random: &'a mut Rng,
    framing: Framing,
    tokens: Vec<&'static Token>,
    is_binary: bool,
    rules: usize,
    captures: usize,
}

impl Maker<'_> {
    fn one_in(&mut self, chances: u8) -> bool {
        self.random.u8(..chances) == 0
    }

    fn literal(&mut self) -> &'static Token {
        self.random.choice(&VOCABULARY.literals).unwrap()
    }

    fn name(&mut self) -> String {
        self.captures += 1;
        format!("field{}", self.captures)
    }

    fn rule(&mut self) -> Rule {
        let count = self.random.usize(1..=3);
        let alternative = |index| {
            let item = self.alternative();
            let starts_plainly =
                matches!(&item, Item::Sequence(parts) if matches!(parts[0].1, Item::Token(..)));
            let yields = starts_plainly && self.one_in(6);
            let drops = index > 0 && !matches!(self.framing, Framing::Document) && self.one_in(8);
            Alternative { item, marks: Marks { yields, drops, ..Marks::default() } }
        };
        let alternatives = (0..count).map(alternative).collect();
        self.rules += 1;
        Rule { alternatives }
    }

    /// Gives some alternatives of the last rule `end` and `then`.
    fn mark_message(&mut self, rule: &mut Rule) {
        if !matches!(self.framing, Framing::Terminated(_)) {
            return;
        }
        let may_turn = self.rules > 1 && rule.alternatives.len() > 1;
        for Alternative { item, marks } in &mut rule.alternatives {
            if let Item::Sequence(parts) = item
                && self.one_in(5)
            {
                parts.push((false, Item::Token(None, self.literal())));
                marks.ends = true;
            }
            let turns = may_turn && (marks.ends || !self.framing.is_by_line()) && self.one_in(2);
            marks.then = turns.then_some(0);
        }
    }

    fn alternative(&mut self) -> Item {
        let mut parts = self.parts(2, Often::Once);
        if self.one_in(2) {
            parts.push((false, Item::Token(None, self.literal())));
        }
        if self.one_in(if self.is_binary { 3 } else { 12 }) {
            let count = Item::Token(Some(COUNT.to_owned()), &VOCABULARY.count);
            let place = self.random.usize(..=parts.len());
            parts.insert(place, (false, count));
            let place = self.random.usize(place + 1..=parts.len());
            parts.insert(place, (false, self.counted()));
        }
        if self.is_binary && self.one_in(5) {
            let size = Item::Token(Some(SIZE.to_owned()), &VOCABULARY.size);
            let region = Item::Region(Item::Sequence(self.parts(1, Often::Once)).into());
            let place = self.random.usize(..=parts.len());
            parts.splice(place..place, [(false, size), (false, region)]);
        }
        if self.one_in(8) {
            let covered = Item::Sequence(parts.split_off(self.random.usize(..parts.len())));
            let kind = self.random.choice(Checksum::ALL).unwrap();
            parts.push((false, Item::Checksum(kind, covered.into())));
            if self.one_in(2) {
                parts.push((false, Item::Token(None, self.literal())));
            }
            let sum = if self.is_binary { &VOCABULARY.binary_sum } else { &VOCABULARY.textual_sum };
            parts.push((false, Item::Equals(sum)));
        }
        Item::Sequence(parts)
    }

    /// An item that works from [`COUNT`].
    fn counted(&mut self) -> Item {
        match self.random.u8(..if self.is_binary { 5 } else { 2 }) {
            0 | 1 => Item::Counted(self.repeat(0, Often::Once, 0..=MOST_COUNTED)),
            2 => Item::Bits(self.name(), self.random.u32(0..=1)..=self.random.u32(1..=7)),
            _ => Item::Bytes(self.name()),
        }
    }

    fn parts(&mut self, depth: u8, often: Often) -> Vec<(bool, Item)> {
        let count = self.random.u8(1..=depth + 1);
        (0..count).map(|_| (self.one_in(7), self.item(depth, often))).collect()
    }

    fn item(&mut self, depth: u8, often: Often) -> Item {
        let name = (often != Often::Unbounded && !self.one_in(5)).then(|| self.name());
        match self.random.u8(..if depth == 0 { 17 } else { 29 }) {
            0..4 if self.rules > 0 => Item::Rule(name, self.random.usize(..self.rules)),
            0..16 => self.token(name, often),
            16 => self.ahead(name, often),
            17..19 => self.choice(depth - 1, often),
            19 => Item::Template(self.choice(depth - 1, often).into()),
            20 => Item::Template(self.pair(depth - 1, often).into()),
            21 => Item::Tight(self.pair(depth - 1, often).into()),
            22 | 23 => self.any_order(often),
            _ => {
                let bounded = [0..=1, 0..=1, 0..=1, 2..=2, 0..=2, 1..=3, 2..=4];
                let bounds =
                    Vec::from_iter(bounded.into_iter().chain([0..=usize::MAX, 1..=usize::MAX]));
                let times = self.random.choice(bounds).unwrap();
                Item::Repeat(self.repeat(depth - 1, often, times))
            }
        }
    }

    fn token(&mut self, name: Option<String>, often: Often) -> Item {
        let index = self.random.usize(..self.tokens.len());
        let token = self.tokens[index];
        match name.filter(|_| token.is_reader()) {
            // Captures of one token have one type, so they can share a field.
            Some(_) if self.one_in(3) => Item::Token(Some(format!("shared{index}")), token),
            Some(name)
                if often == Often::AtMostOnce && token.default().is_some() && self.one_in(2) =>
            {
                Item::Defaulted(name, token)
            }
            name => Item::Token(name, token),
        }
    }

    /// A token after an `ahead` that lets some of its samples through, if there is such a one.
    fn ahead(&mut self, name: Option<String>, often: Often) -> Item {
        let item = self.token(name, often);
        let (Item::Token(_, token) | Item::Defaulted(_, token)) = item else { unreachable!() };
        let suits = |ahead: &&Token| token.samples.iter().any(|it| ahead.lies_ahead(it));
        match self.random.choice(Vec::from_iter(VOCABULARY.aheads.iter().filter(suits))) {
            Some(ahead) => Item::Sequence(vec![(false, Item::Ahead(ahead)), (false, item)]),
            None => item,
        }
    }

    fn pair(&mut self, depth: u8, often: Often) -> Item {
        Item::Sequence([(); 2].map(|()| (self.one_in(4), self.item(depth, often))).into())
    }

    fn choice(&mut self, depth: u8, often: Often) -> Item {
        let often = often.max(Often::AtMostOnce);
        Item::Choice([(); 2].map(|()| Item::Sequence(self.parts(depth, often))).into())
    }

    fn repeat(&mut self, depth: u8, often: Often, times: RangeInclusive<usize>) -> Repeat {
        let item = Item::Sequence(self.parts(depth, often.max(Often::of(&times)))).into();
        let separator = (*times.end() > 1 && self.one_in(2)).then(|| self.literal());
        Repeat { item, times, separator }
    }

    /// Each member starts with a literal of its own, so that its first token settles it.
    fn any_order(&mut self, often: Often) -> Item {
        let count = self.random.usize(2..=3);
        let keys = self.random.choose_multiple(&VOCABULARY.literals, count);
        let member = |key| {
            let times = self.random.choice([1..=1, 0..=1, 0..=1, 0..=2, 1..=2]).unwrap();
            let mut parts = vec![(false, Item::Token(None, key))];
            if !self.one_in(4) {
                parts.extend(self.parts(0, often.max(Often::of(&times))));
            }
            Repeat { item: Item::Sequence(parts).into(), times, separator: None }
        };
        let members = keys.into_iter().map(member).collect();
        Item::AnyOrder(members, self.one_in(2).then(|| self.literal()))
    }
}

impl Often {
    fn of(times: &RangeInclusive<usize>) -> Self {
        match (times.start(), *times.end()) {
            (1, 1) => Self::Once,
            (_, 1) => Self::AtMostOnce,
            (_, usize::MAX) => Self::Unbounded,
            _ => Self::Bounded,
        }
    }
}
