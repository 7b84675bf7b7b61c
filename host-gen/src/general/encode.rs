//! Writes automata as a blob.

use crate::automata::{Automata, Symbol};
use crate::diagnostic::{Diagnostic, Span};
use crate::ll::Sets;
use crate::pack::seal;
use fixedbitset::FixedBitSet;
use gramlet::blob::Input;
use gramlet::general::Engine;
use gramlet::general::tables::Contents;
use std::collections::HashMap;

/// The roots, which come last, are left out: a parser calls an entry rule itself.
pub(super) fn blob(
    automata: &Automata,
    engine: Engine,
    names: &[u8],
    span: Span,
) -> Result<Vec<u8>, Diagnostic> {
    let sets = Sets::new(automata);
    let tokens = automata.tokens.len();
    let (mut places, mut bitmaps) = (HashMap::new(), Vec::new());
    let mut place = |set: &FixedBitSet| {
        let next = places.len();
        *places.entry(set.clone()).or_insert_with(|| {
            let byte = |first| {
                (0..8).fold(0, |byte, bit| byte | u8::from(set.contains(first + bit)) << bit)
            };
            bitmaps.extend((0..tokens).step_by(8).map(byte));
            next
        })
    };
    let nothing = FixedBitSet::with_capacity(tokens);
    let (mut states, mut moves) = (Vec::new(), Vec::new());
    for (id, state) in automata.states.iter_enumerated() {
        if automata.roots.contains(&state.automaton) {
            break;
        }
        let (start, mut calls) = (moves.len(), Vec::new());
        for transition in &state.transitions {
            match transition.symbol {
                Symbol::Token(token) => moves.push([token.index(), transition.target.index()]),
                Symbol::Rule(rule) => calls.push([rule.index(), transition.target.index()]),
            }
        }
        let middle = moves.len();
        moves.extend(calls);
        let follow = if sets.can_finish[id] { &sets.follow[state.automaton] } else { &nothing };
        states.extend([
            start,
            middle,
            moves.len(),
            state.is_final.into(),
            place(&sets.first[id]),
            place(follow),
        ]);
    }
    let rules = &automata.automata.raw[..automata.automata.len() - automata.roots.len()];
    let starts = Vec::from_iter(rules.iter().map(|it| it.start.index()));
    let entries = automata
        .roots
        .iter()
        .flat_map(|&root| &automata.states[automata.automata[root].start].transitions);
    let entries = entries.map(|transition| match transition.symbol {
        Symbol::Rule(rule) => rule.index(),
        Symbol::Token(_) => unreachable!("a root starts with its entry rule"),
    });

    let narrow = |number: usize| {
        u16::try_from(number).map_err(|_| {
            Diagnostic::at(span, "the grammar is too large for a GLL or Earley parser").note(
                format!(
                    "the limit is {} for its tokens, its states and the moves between them",
                    u16::MAX
                ),
            )
        })
    };
    let section = |numbers: &[usize]| {
        let numbers = numbers.iter().map(|&it| narrow(it).map(u16::to_le_bytes));
        numbers.collect::<Result<Vec<_>, _>>().map(Vec::into_flattened)
    };
    let contents = Contents {
        engine,
        tokens: narrow(tokens)?,
        entries: &section(&Vec::from_iter(entries))?,
        starts: &section(&starts)?,
        states: &section(&states)?,
        moves: &section(moves.as_flattened())?,
        sets: &bitmaps,
        names,
    };
    Ok(seal(Input::Automata, &contents, None))
}
