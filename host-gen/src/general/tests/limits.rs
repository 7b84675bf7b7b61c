//! Full arenas, long inputs and damaged blobs.

use super::{ENGINES, Form, Heap, blob, compile, parse, read, token, tree};
use crate::general::states::MOST_LEVELS;
use crate::grammar::{Associativity, Level};
use crate::tokens::tests::damage::altered;
use fastrand::Rng;
use gramlet::general::{Edge, Error, Parser, Paths, Tables, Trees};
use gramlet::tokens::TokenId;

const SUMS: &str = r#"start s; s = s "+" s | "n" | "(" s* ")";"#;

#[test]
fn an_arena_of_any_size_gives_the_result_or_says_that_it_is_full() {
    let input = ["n", "+", "n", "+", "n", "+", "n"];
    for algorithm in ENGINES {
        let blob = blob(&read(SUMS).unwrap(), algorithm, Form::Minimal);
        let tables = Tables::load(&blob).unwrap();
        let outcomes = (0..1024).map(|words| {
            let mut arena = vec![u32::MAX; words];
            let mut parser = Parser::new(tables, &mut arena[..]);
            // The rest of a message that is lost must not pass for a whole one.
            input.iter().for_each(|word| _ = parser.push(token(&tables, word)));
            let outcome = parser
                .finish()
                .and_then(|mut forest| forest.tree(4, |_| {}).map(|_| forest.trees()));
            if words > 96 {
                parser.push(token(&tables, "n")).unwrap();
                assert_eq!(parser.finish().unwrap().trees(), Trees::Exactly(1));
            }
            outcome
        });
        let mut outcomes = Vec::from_iter(outcomes);
        outcomes.dedup();
        assert_eq!(outcomes, [Err(Error::Memory), Ok(Trees::Exactly(5))]);
    }
}

#[test]
fn work_is_linear_on_ll1_grammars_and_no_depth_overflows() {
    for rules in [r#"s = "a" s?;"#, r#"s = t*; t = "a" u; u = "b"?;"#, r#"s = "a" t; t = s | ;"#] {
        for algorithm in ENGINES {
            let blob = blob(&read(&format!("start s; {rules}")).unwrap(), algorithm, Form::Minimal);
            let tables = Tables::load(&blob).unwrap();
            let mut parser = Parser::new(tables, Heap::default());
            let [short, long] = [3_000, 30_000].map(|length| {
                let mut forest = parse(&mut parser, &tables, &vec!["a"; length]).unwrap();
                assert!(tree(&mut forest, &tables, 0).unwrap().len() > length);
                forest.work().descriptors + forest.work().stack_edges
            });
            assert!(long <= 10 * short + 100, "{rules}: {short} and {long}");
        }
    }
}

#[test]
fn more_levels_than_a_rank_holds_are_refused() {
    for levels in [MOST_LEVELS, MOST_LEVELS + 1] {
        let mut grammar = read(r#"start s; nonassoc "+"; s = s "+" s | "n";"#).unwrap();
        let empty = Level { associativity: Associativity::Left, tokens: Vec::new() };
        grammar.levels.raw.splice(..0, vec![empty; levels - 1]);
        assert_eq!(compile(&grammar, Form::Minimal).is_ok(), levels == MOST_LEVELS);
    }
}

#[test]
fn a_blob_with_wrong_entries_does_no_harm() {
    let mut loaded = 0;
    for (seed, algorithm) in (0..).zip(ENGINES) {
        let (rng, original) =
            (&mut Rng::with_seed(seed), blob(&read(SUMS).unwrap(), algorithm, Form::Minimal));
        for _ in 0..1000 {
            let blob = altered(rng, &original);
            let Ok(tables) = Tables::load(&blob) else { continue };
            let mut parser = Parser::new(tables, [0; 2048]);
            let taken = (0..12).filter(|_| parser.push(TokenId(rng.u16(1..5))).is_ok()).count();
            if let Ok(mut forest) = parser.finish() {
                let _ = forest.tree(1, |event| assert!(event.end as usize <= taken));
            }
            let edges = [1, 2, 3].map(|it| Edge { from: 0, token: TokenId(it), to: 0 });
            assert!(
                Paths::search(tables, [0; 2048], &edges, [0]).map_or(0, |it| it.pairs().count())
                    <= 1
            );
            loaded += 1;
        }
    }
    assert!(loaded > 1000, "{loaded} blobs");
}
