//! Charges the steps of a parser of bytes to the rules whose tokens they read.

use super::ledger::{Account, Accounts, Ledger};
use super::owners::Owners;
use crate::diagnostic::Span;
use crate::flatten::REGISTER_SIZE;
use crate::lower::{Lowered, Origin, Stages};
use crate::lr::{self, Automaton, StateId};
use crate::pack;
use crate::productions::{Symbol, TerminalId};
use gramlet::value::length_width;
use std::collections::HashMap;

pub(super) fn charge(
    ledger: &mut Ledger,
    owners: &Owners,
    stages: Stages<'_>,
    automaton: &Automaton,
    lowered: &Lowered,
) {
    let Stages { productions, flat, .. } = stages;
    let readers = Readers::new(owners, stages, automaton);
    for (node, bytes) in pack::node_sizes(&lowered.graph) {
        let origins = lowered.graph.origins[node].iter();
        ledger.share(bytes, &origins.flat_map(|it| readers.of(it)).cloned().collect());
    }

    let stack = flat.stack.map_or(0, |_| length_width(lowered.depth) + usize::from(lowered.depth));
    let registers = productions.register_count * REGISTER_SIZE;
    let scratch = lowered.value_bytes - flat.message_size - stack - registers;
    for (name, bytes) in [
        ("The stack, which `depth` sets", stack),
        ("Counts and checksums", registers),
        ("Values that are being read, or wait for their place", scratch),
        ("Bytes that the scanner holds back", lowered.queue_bytes),
    ] {
        ledger.of(&Account::Other(name)).ram += bytes;
    }
}

/// Who reads each token.
struct Readers<'a> {
    owners: &'a Owners,
    stages: Stages<'a>,
    /// Those that can shift a token in a state.
    shifting: HashMap<(StateId, TerminalId), Accounts>,
    /// Those that hold what is written at a place.
    holding: HashMap<Span, Accounts>,
}

impl<'a> Readers<'a> {
    fn new(owners: &'a Owners, stages: Stages<'a>, automaton: &Automaton) -> Self {
        let productions = stages.productions;
        let mut readers =
            Self { owners, stages, shifting: HashMap::new(), holding: HashMap::new() };
        for (id, state) in automaton.states.iter_enumerated() {
            for item in lr::closure(productions, &state.kernel) {
                if let Some(Symbol::Terminal(terminal)) = item.next(productions) {
                    let accounts = owners.productions[item.production.index()].iter().cloned();
                    readers.shifting.entry((id, terminal)).or_default().extend(accounts);
                }
            }
        }
        for (production, accounts) in productions.productions.iter().zip(&owners.productions) {
            for occurrence in &production.symbols {
                readers
                    .holding
                    .entry(occurrence.span)
                    .or_default()
                    .extend(accounts.iter().cloned());
            }
        }
        readers
    }

    /// Where no rule has the token, as for a `skip` or the terminator, the rules under way pay.
    fn of(&self, origin: &Origin) -> Vec<&Account> {
        let state = self.stages.flat.configurations[origin.configuration].state;
        let readers = origin.tokens.iter().filter_map(|(terminal, span)| {
            self.shifting.get(&(state, *terminal)).or_else(|| self.holding.get(span))
        });
        let readers: Vec<_> = readers.flatten().collect();
        if readers.is_empty() {
            self.owners.states[state.index()].iter().collect()
        } else {
            readers
        }
    }
}
