//! Seeded inputs for the grammars of `tests/bench/general`. Each character is a token.

use fastrand::Rng;
use std::collections::HashMap;

/// A grammar, the size of its smaller input, and what makes an input of a size.
pub type Workload = (&'static str, usize, fn(&mut Rng, usize) -> String);

pub const WORKLOADS: [Workload; 4] = [
    ("json", 5_000, |random, size| format!("[{}]", list(size, ",", || value(random, 3)))),
    ("sums", 5_000, |random, size| list(size, "+", || factor(random, 3))),
    ("chain", 30, |_, size| list(size, "+", || "n".into())),
    ("paper", 10, |_, size| "a".repeat(size)),
];

/// Items and separators, until there are at least `size` tokens.
fn list(size: usize, separator: &str, mut item: impl FnMut() -> String) -> String {
    let mut text = item();
    while text.len() < size {
        text = text + separator + &item();
    }
    text
}

fn value(random: &mut Rng, depth: u32) -> String {
    let items = |key: &str, random: &mut Rng| {
        let items = (0..random.usize(..6)).map(|_| format!("{key}{}", value(random, depth - 1)));
        Vec::from_iter(items).join(",")
    };
    match random.usize(..if depth == 0 { 3 } else { 6 }) {
        scalar @ 0..3 => ["s", "n", "t"][scalar].into(),
        3 => format!("[{}]", items("", random)),
        _ => format!("{{{}}}", items("s:", random)),
    }
}

fn factor(random: &mut Rng, depth: u32) -> String {
    if depth == 0 || random.bool() {
        return "n".into();
    }
    let mut text = factor(random, depth - 1);
    for _ in 0..random.usize(1..4) {
        text = text + ["+", "*"][random.usize(..2)] + &factor(random, depth - 1);
    }
    format!("({text})")
}

/// Family trees of 51 members, with an edge each way between parent and child, and how many pairs
/// lie equally far below a common ancestor.
pub fn families(random: &mut Rng, edges: usize) -> (String, usize) {
    const CHILDREN: usize = 50;
    let (mut graph, mut generations) = (String::new(), HashMap::<_, usize>::new());
    for family in 0..edges / (2 * CHILDREN) {
        let (first, mut depths) = (family * (CHILDREN + 1), vec![0]);
        for child in first + 1..=first + CHILDREN {
            let parent = random.usize(first..child);
            depths.push(depths[parent - first] + 1);
            *generations.entry((family, depths[child - first])).or_default() += 1;
            graph += &format!("{child} up {parent}\n{parent} down {child}\n");
        }
    }
    (graph, generations.values().map(|members| members * members).sum())
}
