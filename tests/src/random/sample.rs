//! Writes input along a random way through a grammar.
//!
//! It is often wrong, as a limit is passed or two tokens run together.

use super::model::{COUNT, Framing, Grammar, Item, Marks, Repeat};
use super::vocabulary::{Reading, Token};
use fastrand::Rng;

impl Grammar {
    /// A document, or a few messages.
    pub fn sample(&self, random: &mut Rng) -> Vec<u8> {
        let messages = if matches!(self.framing, Framing::Document) { 1 } else { random.u8(1..=3) };
        let mut sampler = Sampler { grammar: self, random, output: Vec::new(), is_tight: false };
        let mut entry = self.first_entry();
        for _ in 0..messages {
            sampler.gap(3);
            let marks = sampler.rule(entry);
            entry = marks.then.unwrap_or(self.first_entry());
            sampler.gap(3);
            if let Framing::Terminated(terminator) = self.framing
                && (!marks.ends || sampler.random.u8(..4) == 0)
            {
                sampler.token(terminator);
            }
        }
        sampler.output
    }
}

struct Sampler<'a> {
    grammar: &'a Grammar,
    random: &'a mut Rng,
    output: Vec<u8>,
    is_tight: bool,
}

/// What the later items of an alternative need of the earlier ones.
#[derive(Default)]
struct Notes {
    count: u8,
    sum: u16,
}

impl Sampler<'_> {
    fn token(&mut self, token: &Token) {
        self.output.extend(self.random.choice(&token.samples).unwrap());
    }

    /// Writes something to skip, this many times in ten, or seldom within `tight`.
    fn gap(&mut self, tenths: u8) {
        let tenths = if self.is_tight { 1 } else { tenths };
        if let Some(skip) = self.grammar.skip.filter(|_| self.random.u8(..10) < tenths) {
            self.token(skip);
        }
    }

    fn rule(&mut self, rule: usize) -> Marks {
        let alternative = self.random.choice(&self.grammar.rules[rule].alternatives).unwrap();
        self.item(&alternative.item, &mut Notes::default());
        alternative.marks
    }

    /// The turns of a repetition: as many as it allows, or now and then one more.
    fn turns<'g>(&mut self, Repeat { item, times, .. }: &'g Repeat) -> Vec<&'g Item> {
        let excess = usize::from(self.random.u8(..10) == 0);
        vec![item; self.random.usize(*times.start()..=*times.end().min(&4)) + excess]
    }

    fn list(&mut self, items: &[&Item], separator: Option<&Token>, notes: &mut Notes) {
        for (turn, item) in items.iter().enumerate() {
            if turn > 0 {
                self.gap(9);
                separator.iter().for_each(|separator| self.token(separator));
                self.gap(5);
            }
            self.item(item, notes);
        }
    }

    fn item(&mut self, item: &Item, notes: &mut Notes) {
        match item {
            Item::Token(name, token) => {
                self.token(token);
                if name.as_deref() == Some(COUNT) {
                    notes.count = self.output[self.output.len() - 1] - b'0';
                }
            }
            Item::Defaulted(_, token) => self.token(token),
            Item::Ahead(_) | Item::Bits(..) => {}
            Item::Rule(_, rule) => _ = self.rule(*rule),
            Item::Template(item) => self.item(item, notes),
            Item::Tight(item) => {
                let was_tight = std::mem::replace(&mut self.is_tight, true);
                self.item(item, notes);
                self.is_tight = was_tight;
            }
            Item::Sequence(parts) => {
                for (index, (is_glued, part)) in parts.iter().enumerate() {
                    if index > 0 && !matches!(parts[index - 1].1, Item::Checksum(..)) {
                        self.gap(if *is_glued { 1 } else { 9 });
                    }
                    self.item(part, notes);
                }
            }
            Item::Choice(branches) => {
                let branch = self.random.choice(branches).unwrap();
                self.item(branch, notes);
            }
            Item::Repeat(repeat) => {
                let turns = self.turns(repeat);
                self.list(&turns, repeat.separator, notes);
            }
            Item::Counted(Repeat { item, separator, .. }) => {
                self.list(&vec![&**item; notes.count.into()], *separator, notes);
            }
            Item::AnyOrder(members, separator) => {
                let mut turns: Vec<_> = members.iter().flat_map(|it| self.turns(it)).collect();
                self.random.shuffle(&mut turns);
                let missing = usize::from(self.random.u8(..10) == 0).min(turns.len());
                self.list(&turns[missing..], *separator, notes);
            }
            Item::Region(item) => {
                let start = self.output.len();
                self.item(item, notes);
                let error = self.random.choice([-1, 0, 0, 0, 0, 0, 0, 1]).unwrap();
                let size = (self.output.len() - start).saturating_add_signed(error);
                self.output[start - 1] = size as u8;
            }
            Item::Checksum(kind, item) => {
                let start = self.output.len();
                self.item(item, notes);
                self.gap(9);
                notes.sum = kind.of(&self.output[start..]);
            }
            Item::Equals(token) => match token.reading {
                Reading::LittleEndian(..) => self.output.extend(notes.sum.to_le_bytes()),
                _ => self.output.extend(notes.sum.to_string().bytes()),
            },
            Item::Bytes(_) => {
                let bytes = (0..notes.count).map(|_| self.random.choice(b"a1;\r\n\0").unwrap());
                self.output.extend(bytes);
            }
        }
    }
}
