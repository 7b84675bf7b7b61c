//! The real runtime on seeded random grammars.

pub mod damage;
pub mod random;

use super::{Purpose, compile};
use crate::grammar::{Algorithm, Grammar};
use crate::productions::{END, Symbol, TerminalId};
use crate::{automata, ll, lr, productions};
use fastrand::Rng;
use gramlet::ErrorKind;
use gramlet::tokens::{Event, Parser, Step, Tables, TokenId, Tree};
use std::collections::BTreeSet;

/// All that a user can see of a parse, in words that do not depend on how tokens are numbered.
#[derive(Debug, Default, PartialEq)]
pub struct Trace {
    /// Before each token, up to the one that is refused.
    pub expected: Vec<BTreeSet<String>>,
    pub is_accepted: bool,
    /// The nodes of an accepted input.
    pub tree: Vec<String>,
}

pub fn trace(blob: &[u8], input: &[String]) -> (Trace, Vec<Step>) {
    let tables = Tables::load(blob).unwrap();
    let mut parser = Parser::new(tables, vec![0; tables.memory_words()]).unwrap();
    let word = |token| tables.words().find(|it| it.0 == token).map_or("", |it| it.1).to_owned();
    let (mut trace, mut steps) = (Trace::default(), Vec::new());
    for text in input.iter().map(Some).chain([None]) {
        trace.expected.push(parser.expected().tokens().map(word).collect());
        let outcome = match text {
            Some(text) => {
                let token = tables.words().find(|it| it.1 == text).map_or(TokenId(99), |it| it.0);
                parser.push(token, (), |step| steps.push(step))
            }
            None => parser.finish((), |step| steps.push(step)),
        };
        if let Err(error) = outcome {
            assert_eq!(error.kind, ErrorKind::Syntax);
            return (trace, steps);
        }
    }
    let mut tree = Tree::new(vec![0; tables.frames()]);
    let nodes = steps.iter().filter_map(|&step| match tree.event(step)? {
        Event::Token(token) => Some(word(token)),
        Event::Rule { rule, children } => {
            Some(format!("{}/{children}", tables.rules().nth(rule.0.into())?.1))
        }
    });
    (Trace { is_accepted: true, tree: nodes.collect(), ..trace }, steps)
}

/// This is much quicker than to have a grammar refused, with its rules unfolded and explained.
pub fn has_lr_conflict(grammar: &Grammar, algorithm: Algorithm) -> bool {
    !lr::build(&productions::plain(grammar).unwrap(), algorithm).unwrap().1.is_empty()
}

#[test]
fn one_token_can_finish_any_number_of_rules_or_none() {
    let mut sources = crate::diagnostic::Sources::new();
    let text = r#"start s; depth 200; s = t ";" | "(" t ")"; t = "a" t tail | "b"; tail = ;"#;
    let file = sources.add("deep.gram", text);
    let grammar = crate::notation::read(&mut sources, file).unwrap();
    for algorithm in [Algorithm::Ll1, Algorithm::Lalr] {
        let blob = compile(&Grammar { algorithm, ..grammar.clone() }, Purpose::Tree).unwrap().blob;
        for depth in 0..40 {
            let words = |last: &str| {
                Vec::from_iter(["a"].repeat(depth).into_iter().chain(["b", last]).map(String::from))
            };
            let nodes = [["a"].repeat(depth), vec!["b", "t/1"], ["tail/0", "t/3"].repeat(depth)];
            let expected = [&nodes.concat()[..], &[";", "s/2"]].concat();
            assert_eq!(trace(&blob, &words(";")).0.tree, expected);
            // LALR(1) notices the bracket only after all those reductions.
            assert_eq!(trace(&blob, &words(")")).1, trace(&blob, &words("?")).1);
        }
    }
}

#[test]
fn ll1_agrees_with_lr1_wherever_it_has_no_conflict() {
    let (mut compared, mut accepted) = (0, 0);
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let Some((text, grammar)) = random::grammar(&mut rng, false) else { continue };
        let blob = |algorithm| compile(&Grammar { algorithm, ..grammar.clone() }, Purpose::Tree);
        // Automata also take ambiguity within a rule, such as `"a"* "a"*`, which LR refuses.
        if !ll::decide(&automata::build(&grammar).unwrap()).conflicts.is_empty()
            || has_lr_conflict(&grammar, Algorithm::Lr1)
        {
            continue;
        }
        let [top_down, bottom_up] = [Algorithm::Ll1, Algorithm::Lr1].map(|it| blob(it).unwrap());
        compared += 1;
        for input in random::inputs(&mut rng, &grammar) {
            let (found, _) = trace(&top_down.blob, &input);
            assert_eq!(found, trace(&bottom_up.blob, &input).0, "{input:?} in\n{text}");
            accepted += usize::from(found.is_accepted);
        }
    }
    assert!(compared > 150 && accepted > 1500, "{compared} grammars, {accepted} inputs");
}

/// The tokens that the uncompressed automaton would shift or accept before each token of an input.
fn expected_by_automaton(parser: &lr::Parser<'_>, input: &[TerminalId]) -> Vec<Vec<TerminalId>> {
    let lr::Parser { productions, automaton, .. } = parser;
    let after = |mut stack: Vec<lr::StateId>, token| {
        // Precedence can leave a cycle of reductions, which never gets to the token.
        for _ in 0..500 {
            match *automaton.states[*stack.last()?].actions.get(&token)? {
                lr::Action::Shift(target) => return Some([stack, vec![target]].concat()),
                lr::Action::Reduce(id) if productions.roots.contains(&id) => return Some(stack),
                lr::Action::Reduce(id) => {
                    let production = &productions.productions[id];
                    stack.truncate(stack.len() - production.symbols.len());
                    stack.push(
                        automaton.states[*stack.last()?]
                            .after(Symbol::Nonterminal(production.left))?,
                    );
                }
            }
        }
        None
    };
    let mut tokens = input.iter();
    let stacks = std::iter::successors(Some(vec![automaton.starts[0]]), |stack| {
        after(stack.clone(), *tokens.next()?)
    });
    let all = || productions.terminals.indices();
    stacks.map(|stack| all().filter(|&it| after(stack.clone(), it).is_some()).collect()).collect()
}

#[test]
fn compressed_tables_agree_with_the_automaton() {
    let mut accepted = 0;
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let Some((text, mut grammar)) = random::grammar(&mut rng, true) else { continue };
        grammar.algorithm = [Algorithm::Lalr, Algorithm::Ielr][seed as usize % 2];
        if has_lr_conflict(&grammar, Algorithm::Lalr) {
            continue;
        }
        let for_tree = compile(&grammar, Purpose::Tree).unwrap();
        let for_verdict = compile(&grammar, Purpose::Verdict).unwrap();
        let parser = lr::Parser::plain(&grammar).unwrap();
        let lr::Parser { productions, automaton, .. } = &parser;
        let word = |id: TerminalId| {
            if id == END { String::new() } else { for_tree.tokens[id.index() - 1].word() }
        };
        let is_written =
            |id: usize| productions.productions[id].left.index() < grammar.reachable().len();
        for input in random::inputs(&mut rng, &grammar) {
            let terminal =
                |text: &String| productions.terminals.indices().find(|&id| word(id) == *text);
            let Some(terminals) = input.iter().map(terminal).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let expected = expected_by_automaton(&parser, &terminals).into_iter();
            let expected: Vec<BTreeSet<_>> =
                expected.map(|set| set.into_iter().map(word).collect()).collect();
            let reductions = automaton.parse(productions, automaton.starts[0], &terminals);
            let (found, steps) = trace(&for_tree.blob, &input);
            for found in [&found, &trace(&for_verdict.blob, &input).0] {
                assert_eq!(found.expected, expected, "{input:?} in\n{text}");
                assert_eq!(found.is_accepted, reductions.is_some(), "{input:?} in\n{text}");
            }
            let Some(reductions) = reductions else { continue };
            let reported = steps.iter().filter_map(|step| match *step {
                Step::Reduce { production, rule: Some(_), .. } => Some(usize::from(production)),
                _ => None,
            });
            let written = reductions.iter().map(|id| id.index()).filter(|&id| is_written(id));
            assert!(reported.eq(written), "{input:?} in\n{text}");
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "{accepted} inputs");
}
