//! The states of the rules' automata, on which LL(1), GLL and Earley work.

use super::rules::link;
use super::states::{entry, listing, step};
use crate::report::model::{Anchor, Entry, Phrase};
use gramlet_gen::automata::{self, AutomatonId, Symbol, TokenId};
use gramlet_gen::grammar::{Algorithm, Grammar};
use gramlet_gen::ll;
use gramlet_gen::productions::as_one_word;

/// The section, unless there are too many states.
pub fn section(grammar: &Grammar) -> Option<Entry> {
    let automata = automata::build(grammar).ok()?;
    let decisions = (grammar.algorithm == Algorithm::Ll1).then(|| ll::decide(&automata));
    let rule = |id: AutomatonId| &grammar.rules[automata.automata[id].rule];
    let token = |id: TokenId| {
        automata.tokens[id].as_ref().map_or("<end>".into(), |it| as_one_word(&it.description))
    };
    // The roots come last, and are no part of what the author wrote.
    let states = automata.states.iter_enumerated();
    let states = states.take_while(|(_, state)| !automata.roots.contains(&state.automaton));
    let entries = states.map(|(id, state)| {
        let is_first = automata.automata[state.automaton].start == id;
        let owner = link(&rule(state.automaton).name.text);
        let mut lines = vec![(if is_first { "start of" } else { "within" }, owner)];
        for transition in &state.transitions {
            let target = transition.target.index();
            lines.push(match transition.symbol {
                Symbol::Token(id) => ("take", step(&token(id), target)),
                Symbol::Rule(callee) => {
                    let start = automata.automata[callee].start.index();
                    let call = step(&rule(callee).name.text, target)
                        .and("  by way of ")
                        .and(Phrase::link(Anchor::State(start), start.to_string()));
                    let choices = decisions.iter().flat_map(|it| &it.states[id].by_token);
                    let choices = choices.filter(|it| *it.1 == transition.symbol);
                    let lookaheads = Vec::from_iter(choices.map(|it| token(*it.0))).join(" ");
                    match lookaheads.is_empty() {
                        true => ("call", call),
                        false => ("call", call.and("  on ").and(Phrase::code(lookaheads))),
                    }
                }
            });
        }
        lines.extend(state.is_final.then(|| ("finish", "the rule may end here".into())));
        entry(id.index(), lines)
    });
    let introduction =
        "Each rule is an automaton. `x→5` takes the token or the rule `x`, and leads to state 5.";
    Some(listing(introduction, entries.collect()))
}
