//! Scripts that control a device, indented and with a few comments.

use super::list;
use crate::bench::{choose, word};
use fastrand::Rng;

const VARIABLES: [&str; 8] =
    ["count", "i", "level", "limit", "retries", "speed", "temperature", "fan_duty"];
const FUNCTIONS: [&str; 6] = ["delay", "log", "min", "read_adc", "set_pin", "write"];

pub fn write(random: &mut Rng, bytes: &mut Vec<u8>) -> u32 {
    bytes.extend(statement(random, 0).bytes());
    1
}

fn statement(random: &mut Rng, level: usize) -> String {
    let indent = "    ".repeat(level);
    let block = |random: &mut Rng| {
        format!("{{\n{}{indent}}}", list(random.usize(1..=3), "", || statement(random, level + 1)))
    };
    let text = match random.u8(..12) {
        0 if level < 2 => format!("while {} {}", test(random), block(random)),
        1 if level < 2 => format!("if {} {}", test(random), block(random)),
        2 if level < 2 => format!("if {} {} else {}", test(random), block(random), block(random)),
        ..6 => format!("{} = {};", choose(random, &VARIABLES), sum(random, 2)),
        6..8 => format!("let {} = {};", choose(random, &VARIABLES), sum(random, 2)),
        8 => format!("log(\"{}\"); # {}", word(random, 4..=20), word(random, 8..=30)),
        _ => call(random, 1) + ";",
    };
    format!("{indent}{text}\n")
}

fn test(random: &mut Rng) -> String {
    let joint = choose(random, &[" && ", " || "]);
    list(random.usize(1..=2), joint, || {
        let operator = choose(random, &["==", "!=", "<", ">", "<=", ">="]);
        format!("{} {operator} {}", choose(random, &VARIABLES), sum(random, 0))
    })
}

fn sum(random: &mut Rng, depth: u32) -> String {
    let mut text = operand(random, depth);
    for _ in 0..random.u32(0..=depth) {
        text += choose(random, &[" + ", " - ", " * ", " / ", " % "]);
        text += &operand(random, depth);
    }
    text
}

fn operand(random: &mut Rng, depth: u32) -> String {
    match random.u8(..10) {
        0 if depth > 0 => format!("({})", sum(random, depth - 1)),
        1 if depth > 0 => call(random, depth - 1),
        ..6 => choose(random, &VARIABLES).to_owned(),
        6 => choose(random, &["true", "false", "-1"]).to_owned(),
        _ => random.u16(..1000).to_string(),
    }
}

fn call(random: &mut Rng, depth: u32) -> String {
    let function = choose(random, &FUNCTIONS);
    format!("{function}({})", list(random.usize(0..=2), ", ", || sum(random, depth)))
}
