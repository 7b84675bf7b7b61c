//! The states of an LR parser.

use super::conflicts::Causes;
use super::sets::{MOST_IN_PLACE, Sets};
use super::vocabulary::{Vocabulary, states};
use crate::report::model::{Anchor, Block, Entry, Phrase};
use gramlet_gen::lr::{Action, Conflict, Examples, Item, State, StateId};
use gramlet_gen::productions::{Symbol, TerminalId};
use indexmap::IndexMap;
use std::collections::{BTreeMap, HashMap};

/// About so many shortcuts lead into the states.
const SHORTCUTS: usize = 30;

type Lines = Vec<(&'static str, Phrase)>;

pub fn section(words: &Vocabulary<'_>, causes: &Causes) -> Entry {
    let parser = words.parser;
    let all = &parser.automaton.states;
    let examples = Examples::of(parser.grammar, &parser.productions, &parser.automaton);
    let mut sources = vec![Vec::new(); all.len()];
    for (id, state) in all.iter_enumerated() {
        state.transitions().for_each(|(_, target)| sources[target.index()].push(id));
    }
    let mut conflicts: HashMap<_, Vec<_>> = HashMap::new();
    parser.conflicts.iter().for_each(|it| conflicts.entry(it.state).or_default().push(it));
    let mut writer = Writer { words, sets: Sets::default(), usual: usual_targets(words) };

    let entries = all.iter_enumerated().zip(sources).map(|((id, state), sources)| {
        let mut lines = Lines::new();
        let prefix = examples.prefix(id);
        lines.extend((!prefix.is_empty()).then(|| ("after", Phrase::code(prefix))));
        writer.items(state, &mut lines);
        writer.actions(state, &mut lines);
        let conflicts = conflicts.remove(&id).unwrap_or_default();
        lines.extend(conflicts.iter().flat_map(|it| writer.losers(state, it)));
        lines.extend(causes.get(&id).map(|numbers| {
            let link = |&it: &usize| Phrase::link(Anchor::Conflict(it), format!("conflict {it}"));
            ("see", Phrase::join(numbers.iter().map(link), ", "))
        }));
        lines.extend((!sources.is_empty()).then(|| ("from", states(sources.into_iter()))));
        let remark = if conflicts.is_empty() { "" } else { "has a conflict" };
        Entry { remark: remark.into(), ..entry(id.index(), lines) }
    });
    let mut section = listing(
        "A state lists its items, in which `•` is the parser's place, and what may follow them. \
         `x→5` takes `x` and leads to state 5. A state that can only reduce does not wait for a token.",
        entries.collect(),
    );
    section.blocks.extend(writer.sets.into_blocks());
    section
}

pub fn entry(number: usize, lines: Lines) -> Entry {
    Entry::new(Anchor::State(number), format!("State {number}"), vec![Block::Pairs(lines)])
}

/// A link over a symbol to a state.
pub fn step(symbol: &str, target: usize) -> Phrase {
    Phrase::link(Anchor::State(target), format!("{symbol}→{target}"))
}

/// The section that holds these states, which are numbered from zero.
pub fn listing(introduction: &str, entries: Vec<Entry>) -> Entry {
    let numbers = (0..entries.len()).step_by((entries.len() / SHORTCUTS + 1).next_multiple_of(10));
    let links = numbers.map(|it| Phrase::link(Anchor::State(it), it.to_string()));
    let mut blocks = vec![Block::prose(introduction)];
    blocks.extend((entries.len() > SHORTCUTS).then(|| Block::Shortcuts(Phrase::join(links, " "))));
    blocks.extend(entries.into_iter().map(Block::Entry));
    Entry::new(Anchor::Section("states"), "States", blocks)
}

/// Where each terminal most often leads.
fn usual_targets(words: &Vocabulary<'_>) -> HashMap<usize, StateId> {
    let mut counts = BTreeMap::new();
    for step in words.parser.automaton.states.iter().flat_map(State::transitions) {
        if let (Symbol::Terminal(terminal), target) = step {
            *counts.entry((terminal.index(), target)).or_insert(0) += 1;
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| count);
    counts.into_iter().map(|(step, _)| step).collect()
}

struct Writer<'a> {
    words: &'a Vocabulary<'a>,
    sets: Sets,
    usual: HashMap<usize, StateId>,
}

impl Writer<'_> {
    /// Items with equal lookaheads stand together.
    fn items(&mut self, state: &State, lines: &mut Lines) {
        let mut groups: IndexMap<_, Vec<_>> = IndexMap::new();
        for (&item, lookaheads) in state.kernel.iter().zip(&state.lookaheads) {
            groups.entry(lookaheads).or_default().push(self.words.item(item));
        }
        for (lookaheads, items) in groups {
            lines.extend(std::iter::once("items").chain(std::iter::repeat("")).zip(items));
            lines.push(("lookaheads", self.tokens(lookaheads.ones().collect())));
        }
    }

    fn actions(&mut self, state: &State, lines: &mut Lines) {
        let words = self.words;
        let (mut shifts, mut reductions) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (&terminal, action) in &state.actions {
            match *action {
                Action::Shift(target) => shifts.push((terminal.index(), target)),
                Action::Reduce(id) => reductions.entry(id).or_default().push(terminal.index()),
            }
        }
        lines.extend((!shifts.is_empty()).then(|| ("shift", self.shifts(shifts))));
        for (id, terminals) in reductions {
            let item = Item::complete(&words.parser.productions, id);
            let lookaheads = state.kernel.iter().zip(&state.lookaheads).find(|it| *it.0 == item);
            let terminals = match lookaheads {
                Some((_, all)) if terminals.len() > 1 && all.count_ones(..) == terminals.len() => {
                    "its lookaheads".into()
                }
                _ => self.tokens(terminals),
            };
            lines.push(match words.parser.productions.roots.contains(&id) {
                true => ("accept", Phrase::from("on ").and(terminals)),
                false => ("reduce", words.production(id).and("  on ").and(terminals)),
            });
        }
        if !state.errors.is_empty() {
            lines.push(("refuse", Phrase::code(words.terminals(state.errors.iter().copied()))));
        }
        if !state.gotos.is_empty() {
            let gotos = state.gotos.iter();
            let gotos =
                gotos.map(|(&on, to)| step(words.symbol(Symbol::Nonterminal(on)), to.index()));
            lines.push(("go to", Phrase::join(gotos, "  ")));
        }
    }

    /// The reductions that a conflict leaves undone.
    fn losers(&self, state: &State, conflict: &Conflict) -> Lines {
        let productions = &self.words.parser.productions;
        let winner = state.actions.get(&conflict.terminal);
        let complete = conflict.items.iter().filter(|it| it.next(productions).is_none());
        let losers = complete.filter(|it| winner != Some(&Action::Reduce(it.production)));
        let token = Phrase::code(self.words.terminals([conflict.terminal]));
        losers
            .map(|it| {
                ("or reduce", self.words.production(it.production).and("  on ").and(token.clone()))
            })
            .collect()
    }

    /// The keywords of a large grammar lead to the same states from nearly everywhere.
    fn shifts(&mut self, mut shifts: Vec<(usize, StateId)>) -> Phrase {
        let Self { words, sets, usual } = self;
        let link = |(terminal, target): (usize, StateId)| {
            step(words.symbol(Symbol::Terminal(TerminalId::new(terminal))), target.index())
        };
        let is_long = shifts.len() > MOST_IN_PLACE;
        let common =
            shifts.extract_if(.., |(terminal, target)| is_long && usual[terminal] == *target);
        let common: Vec<_> = common.map(|it| it.0).collect();
        let spell =
            |all: &[usize]| Phrase::join(all.iter().map(|&it| link((it, usual[&it]))), "  ");
        let common = (!common.is_empty()).then(|| sets.mention("shifts", common, spell));
        Phrase::join(shifts.into_iter().map(link).chain(common), "  ")
    }

    fn tokens(&mut self, terminals: Vec<usize>) -> Phrase {
        let words = self.words;
        let spell =
            |all: &[usize]| Phrase::code(words.terminals(all.iter().copied().map(TerminalId::new)));
        self.sets.mention("tokens", terminals, spell)
    }
}
