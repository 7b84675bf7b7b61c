//! Random tables of operators, against precedence climbing. Small tables keep their operators off the
//! run-time stack, and large ones cannot.

use crate::{Folder, json_lines};
use fastrand::Rng;
use serde_json::{Value, json};

const INFIX: &[u8] = b"+*/&|^<>=%@?";

#[derive(Clone, Copy, PartialEq)]
enum Level {
    Left,
    Right,
    Nonassoc,
}

/// Levels from the loosest on. Infix operator `n` is on level `n % levels.len()`.
struct Table {
    levels: Vec<Level>,
    operators: usize,
    /// The level of the prefix operator, `-`.
    prefix: usize,
}

impl Table {
    fn random(random: &mut Rng) -> Self {
        let level =
            |_| [Level::Left, Level::Left, Level::Right, Level::Nonassoc][random.usize(..4)];
        let levels: Vec<_> = (0..9).map(level).collect();
        let levels = levels[..random.usize(1..=levels.len())].to_vec();
        let operators = levels.len() + random.usize(..3);
        Self { prefix: random.usize(..levels.len()), levels, operators }
    }

    fn level(&self, byte: u8) -> Option<usize> {
        INFIX[..self.operators].iter().position(|&it| it == byte).map(|it| it % self.levels.len())
    }

    fn grammar(&self) -> String {
        let mut text = "messages sum until EOL; skip / +/; depth 200;\n".to_owned();
        let operators = || INFIX[..self.operators].iter().copied();
        for (index, level) in self.levels.iter().enumerate() {
            text += ["left", "right", "nonassoc"][*level as usize];
            for operator in operators().filter(|&it| self.level(it) == Some(index)) {
                text += &format!(" \"{}\"", char::from(operator));
            }
            text += if index == self.prefix { " \"-\";\n" } else { ";\n" };
        }
        text += r#"sum = "(" sum ")" | value:u8 -> Number | "-" operand:sum -> Negate"#;
        for operator in operators() {
            let literal = char::from(operator);
            text += &format!("\n | left:sum \"{literal}\" right:sum -> Infix{operator}");
        }
        text + ";"
    }

    /// An expression, in which a byte may be wrong. No two digits touch.
    fn sample(&self, random: &mut Rng, depth: u32) -> String {
        let operator = char::from(INFIX[random.usize(..self.operators)]);
        match random.u32(..if depth == 0 { 1 } else { 100 }) {
            0..10 => random.digit(10).to_string(),
            10..20 => format!("-{}", self.sample(random, depth - 1)),
            20..40 => format!("({})", self.sample(random, depth - 1)),
            40 => ["(", ")", "", "#"][random.usize(..4)].to_owned(),
            _ => {
                let [left, right] = [(); 2].map(|()| self.sample(random, depth - 1));
                format!("{left}{operator}{right}")
            }
        }
    }

    /// Reads an operand of an operator on the level `outer`. An error leaves its byte in `rest`.
    fn climb(&self, rest: &mut &[u8], outer: Option<usize>) -> Option<Value> {
        let first = *rest.first().filter(|it| b"(-0123456789".contains(it))?;
        *rest = &rest[1..];
        let mut left = match first {
            b'-' => json!({"Negate": {"operand": self.climb(rest, Some(self.prefix))?}}),
            b'(' => {
                let inner = self.climb(rest, None)?;
                *rest = rest.strip_prefix(b")")?;
                inner
            }
            digit => json!({"Number": {"value": digit - b'0'}}),
        };
        while let [operator, later @ ..] = *rest
            && let level @ Some(index) = self.level(*operator)
            && (level > outer || level == outer && self.levels[index] != Level::Left)
        {
            if level == outer && self.levels[index] == Level::Nonassoc {
                return None;
            }
            *rest = later;
            let right = self.climb(rest, level)?;
            left = json!({format!("Infix{operator}"): {"left": left, "right": right}});
        }
        Some(left)
    }

    /// The value of a line, or the column of its error.
    fn result(&self, line: &str) -> Value {
        let mut rest = line.as_bytes();
        let value = self.climb(&mut rest, None).filter(|_| rest.is_empty());
        value.unwrap_or_else(|| json!(line.len() - rest.len() + 1))
    }
}

fn results(grammar: &str, input: &str, chunk: usize) -> Vec<Value> {
    let folder = Folder::new();
    folder.write("sum.gram", grammar);
    folder.write("input", input);
    let outcome = folder.call(&format!("run sum.gram input --json --chunk {chunk}"));
    assert_eq!(outcome.stderr, "", "{grammar}");
    json_lines(&outcome.stdout)
}

#[test]
fn values_and_errors_are_those_of_precedence_climbing() {
    let (mut values, mut errors) = (0, 0);
    for seed in 0..60 {
        let random = &mut Rng::with_seed(seed);
        let table = Table::random(random);
        let mut lines: Vec<_> = (0..100).map(|it| table.sample(random, 1 + it % 5)).collect();
        lines.retain(|line| !line.is_empty());
        let grammar = table.grammar();
        let results = results(&grammar, &lines.join("\n"), 1 << (seed % 8));
        assert_eq!(results.len(), lines.len(), "{grammar}");
        for (line, result) in lines.iter().zip(results) {
            let found = result.get("ok").unwrap_or(&result["error"]["column"]);
            assert_eq!(*found, table.result(line), "{grammar}\n{line}");
            *if found.is_number() { &mut errors } else { &mut values } += 1;
        }
    }
    assert!(values > 3_000 && errors > 300, "{values} values and {errors} errors prove little");
}

#[test]
fn operators_take_frames_only_in_a_large_grammar() {
    for (levels, error) in [(4, Value::Null), (9, json!("depth"))] {
        let table =
            Table { levels: vec![Level::Left; levels], operators: levels, prefix: levels - 1 };
        let grammar = table.grammar().replace("depth 200", "depth 2");
        let results = results(&grammar, "1+2*3/(4+5*6/(7&8))\n(((1)))", 64);
        let kinds = Vec::from_iter(results.iter().map(|it| &it["error"]["kind"]));
        assert_eq!(kinds, [&error, &json!("depth")]);
    }
}
