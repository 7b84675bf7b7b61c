//! Random grammars with captures. Each input is made together with the value that it must give.

use crate::Folder;
use fastrand::Rng;
use serde_json::{Map, Value, json};

const RULES: usize = 3;
const WORDS: [&str; 10] = ["(", ")", "[", "]", "<", ">", ";", ":", "=", "!"];

#[derive(Clone, Copy)]
enum Atom {
    Number,
    Stream,
    Rule(usize),
}

/// A captured atom, the fewest and the most times that it occurs, and the literal after it.
struct Item(Atom, (usize, Option<usize>), &'static str);

/// The literal that it begins with, which may be empty, and its items.
struct Alternative(&'static str, Vec<Item>);

fn word(random: &mut Rng) -> &'static str {
    WORDS.get(random.usize(..WORDS.len() + 2)).unwrap_or(&"")
}

/// The first alternative of a rule uses no rule, and so lets it end.
fn alternative(random: &mut Rng, may_nest: bool) -> Alternative {
    let items = (0..random.usize(..3)).map(|_| {
        let atom = match random.usize(..if may_nest { 5 } else { 2 }) {
            0 => Atom::Number,
            1 => Atom::Stream,
            _ => Atom::Rule(random.usize(..RULES)),
        };
        let times = [(1, Some(1)), (1, Some(1)), (0, Some(1)), (0, None), (1, None), (1, Some(3))];
        Item(atom, times[random.usize(..times.len())], word(random))
    });
    let items = items.collect();
    Alternative(word(random), items)
}

fn written(rules: &[Vec<Alternative>]) -> String {
    let literal = |word: &str| if word.is_empty() { String::new() } else { format!(" {word:?}") };
    let mut text = "messages line until EOL; skip / +/; depth 200;\n".to_owned();
    text += "line = \"$\" values:rule0+ % \"$\" -> Line;\n";
    for (rule, alternatives) in rules.iter().enumerate() {
        text += &format!("rule{rule}");
        for (index, Alternative(first, items)) in alternatives.iter().enumerate() {
            text += &format!(" {}{}", if index == 0 { '=' } else { '|' }, literal(first));
            for (field, Item(atom, times, after)) in items.iter().enumerate() {
                let atom = match atom {
                    Atom::Number => "u16".into(),
                    Atom::Stream => "stream(/[a-z]+/)".into(),
                    Atom::Rule(rule) => format!("rule{rule}"),
                };
                let times = match times {
                    (1, Some(1)) => String::new(),
                    (_, Some(1)) => "?".into(),
                    (_, Some(most)) => format!("{{1,{most}}} % \",\""),
                    (least, None) => format!("{} % \",\"", ["*", "+"][*least]),
                };
                text += &format!(" field{field}:{atom}{times}{}", literal(after));
            }
            text += &format!(" -> Rule{rule}Way{index}");
        }
        text += ";\n";
    }
    text
}

fn sample(
    rules: &[Vec<Alternative>],
    rule: usize,
    depth: u32,
    random: &mut Rng,
    text: &mut String,
) -> Value {
    let index = if depth == 0 { 0 } else { random.usize(..rules[rule].len()) };
    let (label, Alternative(first, items)) = (format!("Rule{rule}Way{index}"), &rules[rule][index]);
    *text += &format!(" {first}");
    let mut fields = Map::new();
    for (field, &Item(atom, (least, most), after)) in items.iter().enumerate() {
        let mut values = Vec::new();
        for copy in 0..random.usize(least..=most.unwrap_or(3)) {
            *text += if copy == 0 { " " } else { ", " };
            let value = match atom {
                Atom::Number => json!(random.u16(..)),
                Atom::Stream => json!("ab".repeat(random.usize(1..4))),
                Atom::Rule(rule) => sample(rules, rule, depth - 1, random, text),
            };
            if !matches!(atom, Atom::Rule(_)) {
                *text += value.to_string().trim_matches('"');
            }
            values.push(value);
        }
        let value = if most == Some(1) { values.pop().into() } else { values.into() };
        fields.insert(format!("field{field}"), value);
        *text += &format!(" {after}");
    }
    if fields.is_empty() { json!(label) } else { json!({label: fields}) }
}

#[test]
fn every_input_gives_the_value_that_it_was_made_from() {
    let (folder, mut compiled) = (Folder::new(), 0);
    for seed in 0..150 {
        let random = &mut Rng::with_seed(seed);
        let rule =
            |_| Vec::from_iter((0..random.usize(2..4)).map(|it| alternative(random, it > 0)));
        let rules: Vec<_> = (0..RULES).map(rule).collect();
        let (mut input, mut expected) = (String::new(), Vec::new());
        for _ in 0..20 {
            input += "$";
            let value = sample(&rules, 0, 4, random, &mut input);
            expected.push(json!({"Line": {"values": [value]}}));
            input += "\n";
        }
        let grammar = written(&rules);
        folder.write("random.gram", &grammar);
        folder.write("input", &input);
        let outcome = folder.call(&format!("run random.gram input --chunk {}", 1 << (seed % 8)));
        if outcome.status == Some(2) {
            continue;
        }
        let values = outcome.stdout.lines().map(|line| line.parse().unwrap_or(json!(line)));
        assert_eq!(Vec::<Value>::from_iter(values), expected, "{grammar}{input}{}", outcome.stderr);
        compiled += 1;
    }
    assert!(compiled >= 75, "only {compiled} grammars are free of conflicts");
}
