//! Precedence picks from a forest the tree that it makes an LR parser build.

use super::{ENGINES, Form, Heap, blob, parse, read, tree};
use crate::grammar::Algorithm;
use crate::tokens::tests::trace;
use crate::tokens::{Purpose, compile};
use fastrand::Rng;
use gramlet::general::{Parser, Tables, Trees};

const INFIX: [&str; 3] = ["+", "*", "^"];

/// Infix, prefix and postfix operators and a dangling `else`, on random levels and in various forms.
fn grammar(rng: &mut Rng) -> String {
    let mut tokens = [r#""+""#, r#""*""#, r#""^""#, r#""!""#, r#""not""#, "NEGATE"];
    rng.shuffle(&mut tokens);
    let mut text = String::from(r#"start e; right "then" "else"; "#);
    let mut rest = &tokens[..];
    while !rest.is_empty() {
        let level = rest.split_off(..rng.usize(1..=rest.len().min(2))).unwrap();
        text += &format!("{} {}; ", ["left", "right"][rng.usize(..2)], level.join(" "));
    }
    let (infix, more) = [
        (r#"e ("+" | "*" | "^") e"#, ""),
        (r#"e "+" e | e "*" e | e "^" e"#, ""),
        ("infix", r#"infix = e "+" e | e ("*" | "^") e;"#),
    ][rng.usize(..3)];
    let others = r#""not" e | "+" e prec NEGATE | e "!" | "if" e "then" e ("else" e)? | "n""#;
    format!(r#"{text} e = {infix} | {others} | "(" e ")"; {more}"#)
}

fn expression(rng: &mut Rng, depth: u32) -> String {
    let (choice, operator) = (rng.usize(..10), INFIX[rng.usize(..3)]);
    let mut operand = || if depth == 0 { "n".into() } else { expression(rng, depth - 1) };
    match choice {
        0 => format!("not {}", operand()),
        1 => format!("+ {}", operand()),
        2 => format!("{} !", operand()),
        3 => format!("( {} )", operand()),
        4 => format!("if n then {}", operand()),
        5 => format!("if n then {} else {}", operand(), operand()),
        _ => format!("{} {operator} {}", operand(), operand()),
    }
}

#[test]
fn precedence_leaves_the_tree_of_an_lr_parser() {
    let mut ambiguous = 0;
    for seed in 0..60 {
        let rng = &mut Rng::with_seed(seed);
        let text = grammar(rng);
        let grammar = crate::grammar::Grammar { depth: 100, ..read(&text).unwrap() };
        let reference = compile(&grammar, Purpose::Tree).unwrap().blob;
        let blob = blob(&grammar, ENGINES[seed as usize % 2], Form::Minimal);
        let tables = Tables::load(&blob).unwrap();
        let mut parser = Parser::new(tables, Heap::default());
        for depth in [1, 2, 3].into_iter().cycle().take(21) {
            let input = expression(rng, depth);
            let words = Vec::from_iter(input.split(' ').map(String::from));
            let mut forest = parse(&mut parser, &tables, &words).unwrap();
            ambiguous += usize::from(forest.trees() != Trees::Exactly(1));
            forest.apply_precedence();
            assert_eq!(forest.trees(), Trees::Exactly(1), "{text}\n{input}");
            let expected = trace(&reference, &words).0.tree;
            assert_eq!(tree(&mut forest, &tables, 0), Some(expected), "{text}\n{input}");
        }
    }
    assert!(ambiguous > 500, "{ambiguous} inputs");
}

#[test]
fn precedence_does_not_choose_between_complete_alternatives() {
    for (rules, input) in [
        (r#"s = "k" "+" a | "k" "+" b; a = n "+" n; b = "1" "+" "1"; n = "1";"#, "k+1+1"),
        (r#"s = s "*" "n" | "n" "+" "n" | "n" y; y = "+" "n";"#, "n+n*n"),
    ] {
        let grammar = read(&format!(r#"start s; left "+"; left "*"; {rules}"#)).unwrap();
        let blob = blob(&grammar, Algorithm::Gll, Form::Minimal);
        let tables = Tables::load(&blob).unwrap();
        let mut parser = Parser::new(tables, Heap::default());
        let words = Vec::from_iter(input.chars().map(String::from));
        let mut forest = parse(&mut parser, &tables, &words).unwrap();
        forest.apply_precedence();
        assert_eq!(forest.trees(), Trees::Exactly(2), "{rules}");
    }
}

#[test]
fn what_precedence_does_not_speak_of_stays_ambiguous() {
    let text = r#"start e; nonassoc "<"; left "+"; e = e ("<" | "+" | "?") e | "n";"#;
    let blob = blob(&read(text).unwrap(), Algorithm::Gll, Form::Minimal);
    let tables = Tables::load(&blob).unwrap();
    let mut parser = Parser::new(tables, Heap::default());
    for (input, trees) in [("n<n<n", 2), ("n?n?n", 2), ("n+n?n", 2), ("n+n<n+n+n", 1)] {
        let words = Vec::from_iter(input.chars().map(String::from));
        let mut forest = parse(&mut parser, &tables, &words).unwrap();
        forest.apply_precedence();
        assert_eq!(forest.trees(), Trees::Exactly(trees), "{input}");
    }
}
