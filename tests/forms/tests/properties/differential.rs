//! Random grammars parse as the reference interpreter says.

use crate::for_each_seed;
use fastrand::Rng;
use gramlet_forms::forms_at;
use gramlet_tests::delivery::Delivery;
use gramlet_tests::outcome::Outcome;
use gramlet_tests::random::{Grammar, Verdict, damage};
use std::panic::catch_unwind;
use std::path::Path;
use std::sync::Mutex;

const USUAL_SEEDS: u64 = 300;
const INPUTS_PER_GRAMMAR: usize = 30;

/// Each must occur in a grammar that is not refused, and that reads some message.
#[rustfmt::skip]
const NOTATION: [&str; 19] = [
    " & ", ") = ", "tight(", "ahead(", "else ", " end", "-> _", " then ", "units", "varint", "zigzag",
    "{count", "bytes(", "within(", "crc16", "bits(", "both<", "either<", " ~ ",
];

#[test]
fn random_grammars_agree_with_the_reference() {
    let untried = Mutex::new(Vec::from(NOTATION));
    for_each_seed(USUAL_SEEDS, |seed| {
        let random = &mut Rng::with_seed(seed);
        let grammar = Grammar::random(random);
        let (text, messages) = (grammar.to_string(), compare(seed, &grammar, random));
        untried.lock().unwrap().retain(|it| messages == 0 || !text.contains(it));
        messages
    });
    assert_eq!(untried.into_inner().unwrap(), [""; 0]);
}

/// Tests the grammar of one seed, unless it is refused. Gives how many messages were right.
fn compare(seed: u64, grammar: &Grammar, random: &mut Rng) -> usize {
    let text = grammar.to_string();
    let built = catch_unwind(|| forms_at(Path::new("random.gram"), &text));
    let Ok(forms) = built.unwrap_or_else(|_| panic!("seed {seed}\n{text}")) else { return 0 };
    let mut messages = 0;
    for _ in 0..INPUTS_PER_GRAMMAR {
        let sample = grammar.sample(random);
        let input = if random.bool() { damage(&sample, random) } else { sample };
        let verdicts = grammar.interpret(&input);
        messages += verdicts.iter().flatten().count();
        let mut agreed = None;
        for form in &forms {
            let context = format!("seed {seed}, {}\n{text}< {}", form.name, input.escape_ascii());
            let outcomes = form.parser().parse(&input);
            assert!(
                agree(grammar, &verdicts, &outcomes),
                "{context}\nexpected {verdicts:?}\n     got {outcomes:?}"
            );
            // Where the reference leaves a choice of faults, all forms must choose alike.
            let results = Vec::from_iter(
                outcomes
                    .iter()
                    .take(verdicts.len())
                    .cloned()
                    .map(|it| it.map_err(|it| (it.kind, it.offset))),
            );
            assert_eq!(&results, agreed.get_or_insert_with(|| results.clone()), "{context}");
            let delivery = Delivery::random(random);
            assert_eq!(form.parser().run(&input, &delivery), outcomes, "{context}\n{delivery:?}");
        }
    }
    messages
}

fn agree(grammar: &Grammar, verdicts: &[Verdict], outcomes: &[Outcome]) -> bool {
    let is_partial = !grammar.recovers_by_line() && verdicts.last().is_some_and(Result::is_err);
    let matches = |pair: (&Verdict, &Outcome)| match pair {
        (Ok(expected), Ok(message)) => expected == message,
        (Err(faults), Err(error)) => faults.contains(&(error.kind, error.offset)),
        _ => false,
    };
    (verdicts.len() == outcomes.len() || is_partial && verdicts.len() < outcomes.len())
        && verdicts.iter().zip(outcomes).all(matches)
}
