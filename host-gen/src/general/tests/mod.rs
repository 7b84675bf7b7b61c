//! The real runtime, held to references that share none of its stages.

mod brute_force;
mod limits;
mod paths;
mod precedence;

use super::{Form, Heap, compile};
use crate::diagnostic::Sources;
use crate::grammar::{Algorithm, Grammar};
use crate::tokens::tests::{Trace, has_lr_conflict, random, trace};
use crate::{notation, tokens};
use fastrand::Rng;
use gramlet::general::{Arena, Error, Event, Forest, Node, Parser, Symbol, Tables, Trees};
use gramlet::tokens::TokenId;
use std::collections::BTreeSet;

const ENGINES: [Algorithm; 2] = [Algorithm::Gll, Algorithm::Earley];

fn read(text: &str) -> Option<Grammar> {
    let mut sources = Sources::new();
    let file = sources.add("test.gram", text);
    notation::read(&mut sources, file).ok()
}

/// A random grammar of only two tokens, which is often ambiguous.
fn narrow_grammar(rng: &mut Rng) -> Option<(String, Grammar)> {
    let (text, _) = random::grammar(rng, false)?;
    let narrow = |text: String, token| {
        text.replace(&format!("\"{token}\""), ["\"a\"", "\"b\""][rng.usize(..2)])
    };
    let text = ('c'..='g').fold(text, narrow);
    Some((text.clone(), read(&text)?))
}

fn blob(grammar: &Grammar, algorithm: Algorithm, form: Form) -> Vec<u8> {
    compile(&Grammar { algorithm, ..grammar.clone() }, form).unwrap().blob
}

fn token(tables: &Tables<'_>, word: &str) -> TokenId {
    tables.words().find(|it| it.1 == word).map_or(TokenId(99), |it| it.0)
}

fn parse<'p, A: Arena>(
    parser: &'p mut Parser<'_, A>,
    tables: &Tables<'_>,
    input: &[impl AsRef<str>],
) -> Result<Forest<'p, A>, Error> {
    parser.reset();
    input.iter().try_for_each(|word| parser.push(token(tables, word.as_ref())))?;
    parser.finish()
}

fn describe(tables: &Tables<'_>, event: Event) -> String {
    match event.symbol {
        Symbol::Token(token) => tables.words().find(|it| it.0 == token).unwrap().1.into(),
        Symbol::Rule { rule, children } => {
            format!("{}/{children}", tables.rules().nth(rule.0.into()).unwrap().1)
        }
    }
}

fn tree(
    forest: &mut Forest<'_, impl Arena>,
    tables: &Tables<'_>,
    number: u32,
) -> Option<Vec<String>> {
    let mut nodes = Vec::new();
    forest.tree(number, |event| nodes.push(describe(tables, event))).unwrap().then_some(nodes)
}

#[test]
fn both_engines_count_and_list_the_trees_that_brute_force_finds() {
    let (mut ambiguous, mut infinite) = (0, 0);
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let Some((text, grammar)) = narrow_grammar(rng) else { continue };
        let blobs = ENGINES.map(|it| blob(&grammar, it, Form::Minimal));
        let rewritten = blob(&grammar, ENGINES[seed as usize % 2], Form::Bnf);
        let rewritten = Tables::load(&rewritten).unwrap();
        for input in
            BTreeSet::from_iter(random::inputs(rng, &grammar)).iter().filter(|it| it.len() <= 5)
        {
            let Some(expected) = brute_force::trees(&grammar, input) else { continue };
            let forests = blobs.each_ref().map(|blob| {
                let tables = Tables::load(blob).unwrap();
                let mut parser = Parser::new(tables, Heap::default());
                let mut forest = parse(&mut parser, &tables, input).ok();
                assert_eq!(
                    forest.as_mut().map_or(Trees::Exactly(0), Forest::trees),
                    expected,
                    "{text}{input:?}"
                );
                let mut forest = forest?;
                let listed =
                    BTreeSet::from_iter((0..30).map_while(|it| tree(&mut forest, &tables, it)));
                assert_eq!(
                    listed.len() as u32,
                    if let Trees::Exactly(all) = expected { all.min(30) } else { 30 }
                );
                assert!(
                    listed.iter().all(|tree| tree.iter().filter(|it| !it.contains('/')).eq(input))
                );
                let nodes = forest
                    .nodes()
                    .map(|it| (it.rule(), it.span().start, it.span().end, it.ways().count()));
                let mut nodes = Vec::from_iter(nodes);
                nodes.sort();
                Some(nodes)
            });
            assert_eq!(forests[0], forests[1], "{text}{input:?}");
            let is_accepted =
                parse(&mut Parser::new(rewritten, Heap::default()), &rewritten, input).is_ok();
            assert_eq!(is_accepted, forests[0].is_some(), "{text}{input:?}");
            ambiguous += usize::from(matches!(expected, Trees::Exactly(2..)));
            infinite += usize::from(expected == Trees::Infinite);
        }
    }
    assert!(ambiguous > 100 && infinite > 20, "{ambiguous} and {infinite} inputs");
}

#[test]
fn both_engines_agree_with_lr1_wherever_it_has_no_conflict() {
    let mut compared = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let Some((text, grammar)) = random::grammar(rng, false) else { continue };
        if has_lr_conflict(&grammar, Algorithm::Lr1) {
            continue;
        }
        let grammar = Grammar { algorithm: Algorithm::Lr1, ..grammar };
        let reference = tokens::compile(&grammar, tokens::Purpose::Tree).unwrap().blob;
        let blobs = ENGINES.map(|it| blob(&grammar, it, Form::Minimal));
        for input in random::inputs(rng, &grammar) {
            for blob in &blobs {
                assert_eq!(
                    general_trace(blob, &input),
                    trace(&reference, &input).0,
                    "{text}{input:?}"
                );
            }
        }
        compared += 1;
    }
    assert!(compared > 50, "{compared} grammars");
}

fn general_trace(blob: &[u8], input: &[String]) -> Trace {
    let tables = Tables::load(blob).unwrap();
    let mut parser = Parser::new(tables, Heap::default());
    let word =
        |(token, _)| tables.words().find(|it| it.0 == token).map_or("", |it| it.1).to_owned();
    let mut trace = Trace::default();
    for text in input {
        trace.expected.push(parser.expected().map(word).collect());
        assert_eq!(parser.push(TokenId(99)), Err(Error::Syntax));
        if parser.push(token(&tables, text)).is_err() {
            return trace;
        }
    }
    trace.expected.push(parser.expected().map(word).collect());
    let Ok(mut forest) = parser.finish() else { return trace };
    assert_eq!(forest.trees(), Trees::Exactly(1));
    Trace { is_accepted: true, tree: tree(&mut forest, &tables, 0).unwrap(), ..trace }
}

#[test]
fn a_function_chooses_among_trees() {
    let blob =
        blob(&read(r#"start s; s = s "-" s | "n";"#).unwrap(), Algorithm::Gll, Form::Minimal);
    let tables = Tables::load(&blob).unwrap();
    let mut parser = Parser::new(tables, Heap::default());
    let mut forest = parse(&mut parser, &tables, &["n", "-", "n", "-", "n", "-", "n"]).unwrap();
    let shortest_last = |node: Node<'_>| {
        let lengths = node.ways().map(|way| way.nodes()[1].map(|last| last.span().len()));
        lengths.enumerate().min_by_key(|it| it.1).map(|it| it.0)
    };
    let mut differences = Vec::new();
    let visit = |event: Event| {
        if let Symbol::Rule { children: 3, .. } = event.symbol {
            differences.push(event.start..event.end);
        }
    };
    forest.choose(|_| None);
    assert_eq!(forest.trees(), Trees::Exactly(5));
    forest.choose(shortest_last);
    assert_eq!((forest.trees(), forest.tree(0, visit)), (Trees::Exactly(1), Ok(true)));
    assert_eq!(differences, [0..3, 0..5, 0..7]);
}

/// The blob is of `examples/grammars/spoken.gram`, and is never rebuilt.
#[test]
fn automata_that_were_stored_in_format_2_still_parse() {
    let tables = Tables::load(include_bytes!("format-2.tables")).unwrap();
    let input = ["switch", "on", "lamp", "and", "fan", "in", "kitchen"];
    let mut parser = Parser::new(tables, [0; 1024]);
    assert_eq!(parse(&mut parser, &tables, &input).unwrap().trees(), Trees::Exactly(3));
}
