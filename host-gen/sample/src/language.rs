//! Random matches of a pattern, of a given length and as plain as the pattern allows.

use crate::random::Random;
use fixedbitset::FixedBitSet;
use gramlet_gen::scanner::{Dfa, DfaStateId, Symbols};
use index_vec::IndexVec;
use std::collections::HashMap;
use std::sync::OnceLock;

/// The greatest `max`, and the most bytes of data that are written for one count.
pub const LONGEST: usize = u16::MAX as usize;

/// Which of the bytes that a pattern allows are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Alphabet {
    /// Letters where there is a choice, as no `skip` or terminator is likely to take those.
    Letters,
    /// Now and then any printable byte too.
    Printable,
    Any,
}

pub struct Language {
    pub dfa: Dfa,
    printable: OnceLock<Walks>,
    all: OnceLock<Walks>,
}

/// The ways through an automaton on some of its bytes.
pub struct Walks {
    moves: IndexVec<DfaStateId, Vec<(Pool, DfaStateId)>>,
    /// For each length, the states from which that many bytes can end a match.
    finishers: Vec<FixedBitSet>,
    /// The place from which `finishers` repeats itself for ever.
    cycle: usize,
}

/// The bytes of a set, by how well they read.
pub struct Pool {
    set: Symbols,
    usual: Vec<u8>,
    printable: Vec<u8>,
}

impl Language {
    pub fn new(dfa: Dfa) -> Self {
        Self { dfa, printable: OnceLock::new(), all: OnceLock::new() }
    }

    /// The ways on printable bytes if there is one of the `length` that is wanted, and else all ways.
    pub fn walks(&self, alphabet: Alphabet, length: impl Fn(&Walks) -> Option<usize>) -> &Walks {
        let printable = self.printable.get_or_init(|| Walks::new(&self.dfa, printable()));
        if alphabet != Alphabet::Any && length(printable).is_some() {
            return printable;
        }
        self.all.get_or_init(|| Walks::new(&self.dfa, Symbols::BYTES))
    }
}

impl Walks {
    fn new(dfa: &Dfa, allowed: Symbols) -> Self {
        let moves = dfa.states.iter().map(|state| {
            let moves = state.moves.iter().filter(|(set, _)| set.overlaps(allowed));
            Vec::from_iter(moves.map(|&(set, target)| (Pool::new(set), target)))
        });
        let mut walks = Self { moves: moves.collect(), finishers: Vec::new(), cycle: 0 };
        let states_where = |test: &dyn Fn(DfaStateId) -> bool| {
            FixedBitSet::from_iter(
                dfa.states.indices().filter(|&it| test(it)).map(DfaStateId::index),
            )
        };
        let (mut states, mut seen) = (states_where(&|it| dfa.states[it].accepts), HashMap::new());
        while walks.finishers.len() <= 2 * LONGEST {
            if let Some(earlier) = seen.insert(states.clone(), walks.finishers.len()) {
                walks.cycle = earlier;
                break;
            }
            let before = states_where(&|it| {
                walks.moves[it].iter().any(|(_, next)| states.contains(next.index()))
            });
            walks.finishers.push(std::mem::replace(&mut states, before));
        }
        walks
    }

    /// Whether exactly this many bytes can end a match.
    pub fn finishes(&self, state: DfaStateId, length: usize) -> bool {
        let states = self.finishers.get(length).unwrap_or_else(|| {
            let period = &self.finishers[self.cycle..];
            &period[(length - self.cycle) % period.len()]
        });
        states.contains(state.index())
    }

    /// The fewest bytes that can end a match, from `least` on.
    pub fn shortest(&self, state: DfaStateId, least: usize) -> Option<usize> {
        (least..least + self.finishers.len()).find(|&length| self.finishes(state, length))
    }

    pub fn longest(&self, state: DfaStateId, most: usize) -> Option<usize> {
        (0..=most).rfind(|&length| self.finishes(state, length))
    }

    /// Ends a match with a number of bytes that [finishes](Self::finishes) it.
    pub fn write(&self, mut state: DfaStateId, length: usize, pen: &mut Pen, output: &mut Vec<u8>) {
        for left in (0..length).rev() {
            let moves = self.moves[state].iter().filter(|(_, next)| self.finishes(*next, left));
            let mut ticket = pen.random.below(moves.clone().map(|(pool, _)| pool.weight()).sum());
            for (pool, next) in moves {
                if ticket < pool.weight() {
                    // A blank at either end might be skipped or trimmed.
                    let is_inner = left > 0 && left + 1 < length;
                    output.push(pool.byte(pen, is_inner));
                    state = *next;
                    break;
                }
                ticket -= pool.weight();
            }
        }
    }
}

/// How the bytes of one message are chosen.
pub struct Pen {
    pub random: Random,
    pub alphabet: Alphabet,
    /// The case of a word that may have either.
    pub is_upper_case: bool,
}

impl Pool {
    pub fn new(set: Symbols) -> Self {
        let those = |test: fn(&u8) -> bool| Vec::from_iter(set.bytes().filter(test));
        let mut usual = those(u8::is_ascii_lowercase);
        if usual.is_empty() {
            usual = those(u8::is_ascii_uppercase);
        }
        // So few letters are rather digits of a number than those of a word.
        if usual.len() <= 6 {
            usual.extend(those(u8::is_ascii_digit));
        }
        let choices =
            [usual, those(u8::is_ascii_graphic), those(|it| *it == b' '), those(|_| true)];
        let usual = choices.into_iter().find(|it| !it.is_empty()).unwrap_or_default();
        Self { set, usual, printable: (set & printable()).bytes().collect() }
    }

    fn weight(&self) -> usize {
        self.usual.len().min(8)
    }

    pub fn byte(&self, pen: &mut Pen, may_be_unusual: bool) -> u8 {
        let random = &mut pen.random;
        match pen.alphabet {
            Alphabet::Any if random.one_in(2) => {
                random.among(Vec::from_iter(self.set.bytes()).into_iter()).unwrap_or_default()
            }
            Alphabet::Printable
                if may_be_unusual && self.printable.len() > 2 && random.one_in(8) =>
            {
                random.pick(&self.printable)
            }
            _ => {
                let byte = random.pick(&self.usual);
                let is_keyword =
                    self.usual.len() <= 2 && self.set.contains(byte.to_ascii_uppercase());
                if is_keyword && pen.is_upper_case { byte.to_ascii_uppercase() } else { byte }
            }
        }
    }
}

fn printable() -> Symbols {
    (b' '..=b'~').collect()
}
