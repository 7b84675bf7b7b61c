//! The minimal automaton of one pattern.

use super::symbols::{Symbols, split};
use crate::partition;
use index_vec::IndexVec;
use regex_syntax::hir::{Class, Hir, HirKind};
use regex_syntax::utf8::Utf8Sequences;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The most states that one pattern, or the scanner at one point, may have.
pub const STATE_LIMIT: usize = 10_000;

index_vec::define_index_type! {
    /// A state of a [`Dfa`].
    pub struct DfaStateId = u32;
}

index_vec::define_index_type! {
    struct NfaStateId = u32;
}

/// A minimal deterministic automaton over bytes.
#[derive(Clone, Debug)]
pub struct Dfa {
    /// Its states, of which the first is the start.
    pub states: IndexVec<DfaStateId, DfaState>,
}

/// A state of a [`Dfa`].
#[derive(Clone, Debug)]
pub struct DfaState {
    /// Whether the bytes so far are a match.
    pub accepts: bool,
    /// Where bytes lead. No byte is in two sets.
    pub moves: Vec<(Symbols, DfaStateId)>,
}

impl Dfa {
    /// The first state.
    pub const START: DfaStateId = DfaStateId::from_raw_unchecked(0);

    /// The automaton of a pattern, unless it has too many states.
    pub fn new(pattern: &Hir) -> Option<Self> {
        let mut nfa = Nfa { states: IndexVec::new() };
        let accept = nfa.add(NfaState::Either(Vec::new()));
        let start = nfa.before(pattern, accept);

        let mut subsets = IndexVec::<DfaStateId, _>::from(vec![nfa.reach(vec![start])]);
        let mut identities = HashMap::from([(subsets[0].clone(), Self::START)]);
        let mut states = IndexVec::<DfaStateId, _>::new();
        while let Some(subset) = subsets.get(states.next_idx()).cloned() {
            let mut moves = Vec::new();
            for (class, targets) in split(subset.iter().filter_map(|&state| nfa.step(state))) {
                let target = identities.entry(nfa.reach(targets));
                moves.push((
                    class,
                    *target.or_insert_with_key(|subset| subsets.push(subset.clone())),
                ));
            }
            states.push(DfaState { accepts: subset.contains(&accept), moves });
            if subsets.len() > STATE_LIMIT {
                return None;
            }
        }
        Some(Self { states }.minimal())
    }

    fn minimal(self) -> Self {
        let all_moves: BTreeSet<_> =
            self.states.iter().flat_map(|state| &state.moves).map(|it| it.0).collect();
        let samples = split(all_moves.into_iter().map(|set| (set, ())));
        let samples: Vec<u8> =
            samples.iter().filter_map(|(class, _)| class.bytes().next()).collect();
        let labels =
            self.states.iter_enumerated().map(|(id, state)| (state.accepts, self.next_bytes(id)));
        let successors =
            |id| samples.iter().filter_map(|&byte| Some(self.next(id, byte)?.index())).collect();
        let successors: Vec<_> = self.states.indices().map(successors).collect();
        let firsts = partition::representatives(labels, &successors);

        let kept: Vec<usize> = (0..firsts.len()).filter(|&state| firsts[state] == state).collect();
        let merge = |&state: &usize| {
            let mut moves: BTreeMap<DfaStateId, Symbols> = BTreeMap::new();
            for &(set, target) in &self.states[state].moves {
                let target = kept.partition_point(|&other| other < firsts[target.index()]);
                let bytes = moves.entry(target.into()).or_default();
                *bytes = *bytes | set;
            }
            let moves = moves.into_iter().map(|(target, set)| (set, target)).collect();
            DfaState { accepts: self.states[state].accepts, moves }
        };
        Self { states: kept.iter().map(merge).collect() }
    }

    /// Where a byte leads.
    pub fn next(&self, state: DfaStateId, byte: u8) -> Option<DfaStateId> {
        self.states[state]
            .moves
            .iter()
            .find(|(set, _)| set.contains(byte))
            .map(|&(_, target)| target)
    }

    /// The length of the longest match that the text starts with, unless that is empty.
    pub fn longest_match(&self, text: &[u8]) -> Option<usize> {
        let states = text.iter().scan(Self::START, |state, &byte| {
            *state = self.next(*state, byte)?;
            Some(*state)
        });
        states.zip(1..).filter(|&(state, _)| self.states[state].accepts).last().map(|it| it.1)
    }

    /// The bytes that lead anywhere.
    pub fn next_bytes(&self, state: DfaStateId) -> Symbols {
        self.states[state].moves.iter().fold(Symbols::NONE, |all, &(set, _)| all | set)
    }

    /// Whether this matches some input for which `other` gives the verdict `matches`.
    pub fn has_match_where(&self, other: &Self, matches: bool) -> bool {
        let mut seen = BTreeSet::new();
        let mut pending = vec![(Self::START, Some(Self::START))];
        while let Some(pair @ (own, theirs)) = pending.pop() {
            if !seen.insert(pair) {
                continue;
            }
            if self.states[own].accepts
                && theirs.is_some_and(|it| other.states[it].accepts) == matches
            {
                return true;
            }
            for &(set, target) in &self.states[own].moves {
                let mut rest = set;
                for &(shared, next) in theirs.iter().flat_map(|&state| &other.states[state].moves) {
                    pending.extend(set.overlaps(shared).then_some((target, Some(next))));
                    rest = rest - shared;
                }
                pending.extend((!rest.is_empty()).then_some((target, None)));
            }
        }
        false
    }
}

enum NfaState {
    Byte(Symbols, NfaStateId),
    Either(Vec<NfaStateId>),
}

/// Thompson's construction, built backwards so that each part knows what follows it.
struct Nfa {
    states: IndexVec<NfaStateId, NfaState>,
}

impl Nfa {
    fn add(&mut self, state: NfaState) -> NfaStateId {
        self.states.push(state)
    }

    /// A state that matches the pattern and then goes to `next`.
    fn before(&mut self, pattern: &Hir, next: NfaStateId) -> NfaStateId {
        match pattern.kind() {
            HirKind::Empty | HirKind::Look(_) => next,
            HirKind::Literal(literal) => {
                self.chain(literal.0.iter().map(|&byte| Symbols::of(&[byte])), next)
            }
            HirKind::Class(Class::Bytes(class)) => {
                let bytes = class.iter().flat_map(|range| range.start()..=range.end());
                self.add(NfaState::Byte(bytes.collect(), next))
            }
            HirKind::Class(Class::Unicode(class)) => {
                let mut starts = Vec::new();
                for sequence in
                    class.iter().flat_map(|range| Utf8Sequences::new(range.start(), range.end()))
                {
                    let sets =
                        sequence.as_slice().iter().map(|range| (range.start..=range.end).collect());
                    starts.push(self.chain(sets, next));
                }
                self.add(NfaState::Either(starts))
            }
            HirKind::Capture(capture) => self.before(&capture.sub, next),
            HirKind::Concat(parts) => {
                parts.iter().rfold(next, |next, part| self.before(part, next))
            }
            HirKind::Alternation(branches) => {
                let starts = branches.iter().map(|branch| self.before(branch, next)).collect();
                self.add(NfaState::Either(starts))
            }
            HirKind::Repetition(repetition) => {
                let mut start = next;
                if let Some(max) = repetition.max {
                    for _ in repetition.min..max {
                        let more = self.before(&repetition.sub, start);
                        start = self.add(NfaState::Either(vec![more, next]));
                    }
                } else {
                    start = self.add(NfaState::Either(Vec::new()));
                    self.states[start] =
                        NfaState::Either(vec![self.before(&repetition.sub, start), next]);
                }
                (0..repetition.min).fold(start, |next, _| self.before(&repetition.sub, next))
            }
        }
    }

    fn chain(
        &mut self,
        sets: impl DoubleEndedIterator<Item = Symbols>,
        next: NfaStateId,
    ) -> NfaStateId {
        sets.rfold(next, |next, set| self.add(NfaState::Byte(set, next)))
    }

    fn step(&self, state: NfaStateId) -> Option<(Symbols, NfaStateId)> {
        match self.states[state] {
            NfaState::Byte(set, next) => Some((set, next)),
            NfaState::Either(_) => None,
        }
    }

    /// The states that take a byte or accept, among those that these reach without one.
    fn reach(&self, mut pending: Vec<NfaStateId>) -> BTreeSet<NfaStateId> {
        let mut seen = BTreeSet::new();
        while let Some(state) = pending.pop() {
            if seen.insert(state)
                && let NfaState::Either(branches) = &self.states[state]
            {
                pending.extend(branches);
            }
        }
        seen.retain(|&state| !matches!(&self.states[state], NfaState::Either(branches) if !branches.is_empty()));
        seen
    }
}
