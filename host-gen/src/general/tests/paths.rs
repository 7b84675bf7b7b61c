//! Paths agree with a fixed point over relations.

use super::{Form, Heap, blob, narrow_grammar, parse, token};
use crate::grammar::{Algorithm, Expression, ExpressionKind, Grammar};
use fastrand::Rng;
use gramlet::general::{Edge, Error, Parser, Paths, Tables};
use std::collections::BTreeSet;

const VERTICES: u32 = 6;

type Relation = BTreeSet<(u32, u32)>;
type Graph = [(u32, &'static str, u32)];

fn compose(one: &Relation, other: &Relation) -> Relation {
    one.iter()
        .flat_map(|&(from, via)| other.range((via, 0)..(via + 1, 0)).map(move |it| (from, it.1)))
        .collect()
}

fn relation(expression: &Expression, graph: &Graph, rules: &[Relation]) -> Relation {
    let of = |it| relation(it, graph, rules);
    let identity = Relation::from_iter((0..VERTICES).map(|it| (it, it)));
    match &expression.kind {
        ExpressionKind::Token(token) => {
            graph.iter().filter(|it| it.1 == token.word()).map(|it| (it.0, it.2)).collect()
        }
        ExpressionKind::Rule(rule) => rules[rule.index()].clone(),
        ExpressionKind::Choice(branches) => branches.iter().flat_map(of).collect(),
        ExpressionKind::Repeat(repeat) => {
            let first = of(&repeat.item);
            let later =
                repeat.separator.as_ref().map_or(first.clone(), |it| compose(&of(it), &first));
            let powers = [identity]
                .into_iter()
                .chain(std::iter::successors(Some(first), |it| Some(compose(it, &later))));
            let most = repeat.most.unwrap_or(repeat.least + VERTICES);
            powers.take(most as usize + 1).skip(repeat.least as usize).flatten().collect()
        }
        _ => expression.children().fold(identity, |all, it| compose(&all, &of(it))),
    }
}

fn fixed_point(grammar: &Grammar, graph: &Graph) -> Relation {
    let mut rules = vec![Relation::new(); grammar.rules.len()];
    loop {
        let alternatives = grammar.rules.iter().map(|rule| rule.alternatives.iter());
        let next = Vec::from_iter(
            alternatives
                .map(|all| all.flat_map(|it| relation(&it.expression, graph, &rules)).collect()),
        );
        if next == rules {
            return rules.swap_remove(grammar.entries[0].index());
        }
        rules = next;
    }
}

#[test]
fn pairs_agree_with_a_fixed_point_and_each_has_an_accepted_witness() {
    let mut witnesses = 0;
    for seed in 0..150 {
        let rng = &mut Rng::with_seed(seed);
        let Some((text, grammar)) = narrow_grammar(rng) else { continue };
        let graph = Vec::from_iter(
            (0..9).map(|_| (rng.u32(..VERTICES), ["a", "b"][rng.usize(..2)], rng.u32(..VERTICES))),
        );
        let expected = Vec::from_iter(fixed_point(&grammar, &graph));
        for form in [Form::Minimal, Form::Bnf] {
            let blob = blob(&grammar, Algorithm::Earley, form);
            let tables = Tables::load(&blob).unwrap();
            let mut edges = Vec::from_iter(graph.iter().map(|&(from, word, to)| Edge {
                from,
                token: token(&tables, word),
                to,
            }));
            edges.sort();
            let mut paths =
                Paths::search(tables, Heap::default(), &edges, (0..VERTICES).chain([0])).unwrap();
            let mut pairs = Vec::from_iter(paths.pairs());
            pairs.sort_by_key(|it| (it.from, it.to));
            assert_eq!(
                Vec::from_iter(pairs.iter().map(|it| (it.from, it.to))),
                expected,
                "{text}{graph:?}"
            );

            for pair in pairs {
                let (mut vertex, mut words) = (pair.from, Vec::new());
                let follow = |edge: Edge| {
                    assert!(edges.contains(&edge) && edge.from == vertex);
                    vertex = edge.to;
                    words.push(tables.words().find(|it| it.0 == edge.token).unwrap().1);
                };
                paths.witness(pair, follow).unwrap();
                assert_eq!(vertex, pair.to);
                assert!(parse(&mut Parser::new(tables, Heap::default()), &tables, &words).is_ok());
                witnesses += 1;
            }
            edges.reverse();
            assert_eq!(
                Paths::search(tables, Heap::default(), &edges, [0]).err(),
                Some(Error::Unsorted)
            );
        }
    }
    assert!(witnesses > 1000, "{witnesses} witnesses");
}
